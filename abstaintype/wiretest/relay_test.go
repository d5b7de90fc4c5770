package wiretest

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainhttp"
	"github.com/abstainvet/abstainvet/abstaintype/abstainmcp"
	"github.com/abstainvet/abstainvet/abstaintype/abstainsql"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peertest"
)

// relay sends an abstention from an MCP tool through a gRPC service and an
// HTTP service into PostgreSQL, and returns what it reads back.
func relay(t *testing.T, sent *at.Abstention, options ...at.RedactOption) at.Outcome[int] {
	db := openPostgres(t, "jsonb")

	tool := &mcp.Tool{Name: "score"}
	server := mcp.NewServer(&mcp.Implementation{Name: "bureau"}, nil)
	abstainmcp.AddTool(server, tool, func(context.Context, *mcp.CallToolRequest, struct{}) (at.Outcome[int], error) {
		return at.Abstain[int](sent), nil
	}, options...)
	mcpAddress := serveHTTP(t, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil).ServeHTTP)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).
		Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: "http://" + mcpAddress}, nil)
	ok(t, err)
	defer func() { _ = session.Close() }()

	callGRPC := dialGRPC(t, serveGRPC(t, func(ctx context.Context) error {
		score, err := abstainmcp.Call[int](ctx, session, tool, nil)
		if err != nil {
			return err
		}
		_, abs := score.Get()
		return abs.Err()
	}, options...))

	httpAddress := serveHTTP(t, func(w http.ResponseWriter, _ *http.Request) {
		abstainhttp.WriteAbstention(w, at.FromError(callGRPC()), options...)
	})
	req, err := http.NewRequest(http.MethodGet, "http://"+httpAddress, nil)
	ok(t, err)
	score, err := abstainhttp.Do[int](http.DefaultClient, req)
	ok(t, err)

	_, err = db.Exec(`INSERT INTO outcomes VALUES ($1)`, abstainsql.Value(score))
	ok(t, err)
	var stored at.Outcome[int]
	ok(t, db.QueryRow(`SELECT outcome FROM outcomes`).Scan(abstainsql.Into(&stored)))
	return stored
}

func encode(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	ok(t, err)
	return string(data)
}

func TestAnAbstentionCrossesEveryBoundary(t *testing.T) {
	score := peertest.Private()
	sent := at.Join(score.Through("limit"), score.Through("price"), at.New(at.Unknown, "pay", "réponse")).Through("decide")
	whole := encode(t, sent)

	t.Run("between trusted peers", func(t *testing.T) {
		if got := encode(t, relay(t, sent, at.KeepSubjects)); got != whole || strings.Contains(got, peertest.Secret) {
			t.Errorf("sent %s\nread %s", whole, got)
		}
	})
	t.Run("by default", func(t *testing.T) {
		read := abstaintest.Abstains(t, relay(t, sent), at.Unknown)
		want := strings.ReplaceAll(whole, `"subject":"`+peertest.Subject+`",`, "")
		if got := encode(t, read); got != want || read.ID() != sent.ID() || peertest.Leaks(got+read.LogValueWithReasons().String()) {
			t.Errorf("want %s\nread %s", want, got)
		}
	})
}
