package abstainmcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainmcp"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peertest"
)

type receipt struct {
	Cents int64 `json:"cents"`
}

var (
	writes     = &mcp.Tool{Name: "tool"}
	reads      = &mcp.Tool{Name: "tool", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
	idempotent = &mcp.Tool{Name: "tool", Annotations: &mcp.ToolAnnotations{IdempotentHint: true}}
)

// A link is a server and a client that is connected to it over HTTP on loopback.
type link struct {
	server        *mcp.Server
	http          *httptest.Server
	session       *mcp.ClientSession
	dropResponses atomic.Bool
}

func connect(t *testing.T) *link {
	l := &link{server: mcp.NewServer(&mcp.Implementation{Name: "server"}, nil)}
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return l.server }, nil)
	l.http = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if l.dropResponses.Load() {
			handler.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(l.http.Close)
	transport := &mcp.StreamableClientTransport{Endpoint: l.http.URL, HTTPClient: l.http.Client(), DisableStandaloneSSE: true}
	var err error
	if l.session, err = mcp.NewClient(&mcp.Implementation{Name: "client"}, nil).Connect(t.Context(), transport, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.session.Close() })
	return l
}

// answering has a tool that returns the outcome and the error.
func answering[T any](t *testing.T, o at.Outcome[T], err error, options ...at.RedactOption) *link {
	l := connect(t)
	abstainmcp.AddTool(l.server, writes, func(context.Context, *mcp.CallToolRequest, struct{}) (at.Outcome[T], error) {
		return o, err
	}, options...)
	return l
}

// foreign has a tool that knows nothing of abstentions.
func foreign(t *testing.T, result *mcp.CallToolResult) *link {
	l := connect(t)
	mcp.AddTool(l.server, writes, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
		return result, nil, nil
	})
	return l
}

func text(s string) []mcp.Content { return []mcp.Content{&mcp.TextContent{Text: s}} }

// call requires a nil error.
func call[T any](t *testing.T, l *link, tool *mcp.Tool) at.Outcome[T] {
	t.Helper()
	o, err := abstainmcp.Call[T](t.Context(), l.session, tool, nil)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// plainCall gives the result as a client that knows nothing of abstentions has it, and its JSON.
func plainCall(t *testing.T, l *link) (*mcp.CallToolResult, string) {
	t.Helper()
	result, err := l.session.CallTool(t.Context(), &mcp.CallToolParams{Name: "tool"})
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(result)
	if err != nil {
		t.Fatal(err)
	}
	return result, string(data)
}

func roundTrip[T any](t *testing.T, v T) {
	t.Helper()
	if got := abstaintest.Known(t, call[T](t, answering(t, at.Known(v), nil), writes)); fmt.Sprint(got) != fmt.Sprint(v) {
		t.Errorf("sent %v, got %v", v, got)
	}
}

func TestKnownValues(t *testing.T) {
	roundTrip(t, receipt{0})
	roundTrip(t, receipt{1<<53 + 1})
	roundTrip(t, &receipt{5})
	roundTrip(t, false)
	roundTrip(t, "")
	roundTrip(t, `say "7"`)
	roundTrip(t, []int(nil))
	roundTrip(t, map[string]int(nil))
	roundTrip(t, struct{}{})
	roundTrip[any](t, map[string]any{"a": 1})
}

func TestAnAbstentionIsAFlaggedResultWithNoValue(t *testing.T) {
	sent := peertest.Private()
	for name, l := range map[string]*link{
		"in the outcome": answering(t, at.Abstain[receipt](sent), nil),
		"in the error":   answering(t, at.Known(receipt{}), fmt.Errorf("score of %s: %w", peertest.Subject, sent.Err())),
	} {
		t.Run(name, func(t *testing.T) {
			result, encoded := plainCall(t, l)
			said := result.Content[0].(*mcp.TextContent).Text
			if !result.IsError || result.StructuredContent != nil || !strings.Contains(said, "credit-score") || peertest.Leaks(encoded) {
				t.Errorf("the result is %s", encoded)
			}
			got := abstaintest.Abstains(t, call[receipt](t, l, writes), at.NotDeterminable)
			if got.ID() != sent.ID() || got.Origins()[0].ID() != sent.Origins()[0].ID() {
				t.Errorf("sent %v, got %v", sent, got)
			}
		})
	}
	abstaintest.Abstains(t, call[receipt](t, answering(t, at.Outcome[receipt]{}, nil), writes), at.Unset)
}

func TestOptions(t *testing.T) {
	o := at.Abstain[int](at.New(at.Pending, "offer", "terms", peertest.Private()).About(peertest.Subject))
	result, encoded := plainCall(t, answering(t, o, nil, at.KeepSubjects))
	if !strings.Contains(encoded, peertest.Subject) || peertest.Leaks(result.Content[0].(*mcp.TextContent).Text) {
		t.Errorf("the subject belongs in the record, and not in the model's text: %s", encoded)
	}
	if _, encoded := plainCall(t, answering(t, o, nil, at.OmitCauses)); strings.Contains(encoded, "credit-score") {
		t.Errorf("without causes: %s", encoded)
	}
}

func TestMiddlewareSeesTheWholeAbstention(t *testing.T) {
	sent := peertest.Private()
	l := answering(t, at.Abstain[int](sent), nil)
	seen := make(chan *at.Abstention, 1)
	l.server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, req)
			if result, ok := result.(*mcp.CallToolResult); ok {
				seen <- at.FromError(result.GetError())
			}
			return result, err
		}
	})
	plainCall(t, l)
	if got := <-seen; got != sent {
		t.Errorf("saw %v", got)
	}
}

func TestOutcomeFields(t *testing.T) {
	type report struct {
		Score    at.Outcome[int]                `json:"score"`
		Receipts []at.Outcome[receipt]          `json:"receipts"`
		Tags     at.Outcome[[]string]           `json:"tags"`
		Optional *at.Outcome[bool]              `json:"optional"`
		Nested   at.Outcome[[]at.Outcome[bool]] `json:"nested"`
		Gap      *at.Abstention                 `json:"gap"`
	}
	sent := peertest.Private()
	l := answering(t, at.Known(report{
		Score:    at.Abstain[int](sent),
		Receipts: []at.Outcome[receipt]{at.Known(receipt{5}), at.Abstain[receipt](sent)},
		Tags:     at.Known([]string(nil)),
		Optional: new(at.Known(true)),
		Nested:   at.Known([]at.Outcome[bool]{{}}),
		Gap:      sent,
	}), nil)

	result, encoded := plainCall(t, l)
	err := json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), new(struct{ Score int }))
	if result.IsError || err == nil || peertest.Leaks(encoded) {
		t.Errorf("a plain client reads %s with error %v", encoded, err)
	}
	got := abstaintest.Known(t, call[report](t, l, writes))
	if abstaintest.Abstains(t, got.Score, at.NotDeterminable).ID() != sent.ID() || abstaintest.Known(t, got.Receipts[0]).Cents != 5 {
		t.Errorf("got %v", got)
	}
}

func TestSchemaStillChecksTheKnownValue(t *testing.T) {
	schema, err := abstainmcp.Schema[struct{ Score at.Outcome[uint8] }]()
	if err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for score, valid := range map[string]bool{
		`7`: true, `["$abstention", {"version": 1, "id": "a", "class": "pending"}]`: true,
		`300`: false, `"7"`: false, `{}`: false, `[1, 2]`: false, `["$abstention", {}]`: false,
	} {
		var doc any
		if err := json.Unmarshal([]byte(`{"Score": `+score+`}`), &doc); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(doc); (err == nil) != valid {
			t.Errorf("%s: %v", score, err)
		}
	}
}

type node struct{ Next at.Outcome[*node] }

func TestSchemaRefusesARecursiveType(t *testing.T) {
	if _, err := abstainmcp.Schema[node](); err == nil || !strings.Contains(err.Error(), "contains itself") {
		t.Error(err)
	}
}

func TestAnyServersFailureAbstains(t *testing.T) {
	for name, l := range map[string]*link{
		"foreign":           foreign(t, &mcp.CallToolResult{IsError: true, Content: text("no route"), StructuredContent: receipt{}}),
		"an ordinary error": answering(t, at.Known(receipt{}), errors.New("no route")),
	} {
		t.Run(name, func(t *testing.T) {
			abstaintest.Abstains(t, call[receipt](t, l, reads), at.NotDeterminable)
			abs := abstaintest.Abstains(t, call[string](t, l, writes), at.Unknown)
			if failure, ok := errors.AsType[*abstainmcp.ToolError](abs.Reason()); !ok || failure.Text != "no route" {
				t.Errorf("the reason is %v", abs.Reason())
			}
		})
	}
}

func TestAnyServersAnswer(t *testing.T) {
	onlyText := foreign(t, &mcp.CallToolResult{Content: text(`{"cents": 5}`)})
	both := foreign(t, &mcp.CallToolResult{Content: text("Paid."), StructuredContent: receipt{5}})
	for _, l := range []*link{onlyText, both} {
		if got := abstaintest.Known(t, call[receipt](t, l, writes)); got.Cents != 5 {
			t.Errorf("got %v", got)
		}
	}
	if got := abstaintest.Known(t, call[string](t, both, writes)); got != "Paid." {
		t.Errorf("the text is %q", got)
	}
	if got := abstaintest.Known(t, call[*mcp.CallToolResult](t, both, writes)); len(got.Content) != 1 {
		t.Errorf("the result is %v", got)
	}
}

func TestALostResponse(t *testing.T) {
	for tool, class := range map[*mcp.Tool]at.Class{writes: at.Unknown, reads: at.NotDeterminable, idempotent: at.NotDeterminable} {
		l := connect(t)
		var runs atomic.Int32
		abstainmcp.AddTool(l.server, tool, func(context.Context, *mcp.CallToolRequest, any) (at.Outcome[int32], error) {
			return at.Known(runs.Add(1)), nil
		})
		l.dropResponses.Store(true)
		abstaintest.Abstains(t, call[int](t, l, tool), class)
		if runs.Load() != 1 {
			t.Errorf("the tool ran %d times", runs.Load())
		}
	}
}

func TestARequestThatNeverLeft(t *testing.T) {
	l := answering(t, at.Known(1), nil)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, afterCancel := abstainmcp.Call[int](ended, l.session, writes, nil)
	_, unencodable := abstainmcp.Call[int](t.Context(), l.session, writes, make(chan int))
	l.http.Close()
	l.http.Client().CloseIdleConnections()
	_, serverDown := abstainmcp.Call[int](t.Context(), l.session, writes, nil)
	for i, err := range []error{afterCancel, unencodable, serverDown} {
		if !errors.Is(err, effect.ErrUnsent) {
			t.Errorf("error %d is %v", i, err)
		}
	}
}

func TestAToolThatTheServerLacksIsAnOrdinaryError(t *testing.T) {
	_, err := abstainmcp.Call[int](t.Context(), answering(t, at.Known(1), nil).session, &mcp.Tool{Name: "other"}, nil)
	if _, ok := errors.AsType[*jsonrpc.Error](err); !ok || at.FromError(err) != nil {
		t.Error(err)
	}
}

func requireUnreadable[T any](t *testing.T, result *mcp.CallToolResult, problem string) {
	t.Helper()
	o, err := abstainmcp.Call[T](t.Context(), foreign(t, result).session, writes, nil)
	abstaintest.Abstains(t, o, at.Unknown)
	abstaintest.Carries(t, err, at.Unknown)
	if !strings.Contains(err.Error(), problem) {
		t.Errorf("want %q in %q", problem, err)
	}
}

func TestABadResultIsAClearError(t *testing.T) {
	for _, bad := range peertest.BadRecords {
		t.Run(bad.Name, func(t *testing.T) {
			meta := mcp.Meta{abstainmcp.MetaKey: json.RawMessage(bad.JSON)}
			requireUnreadable[receipt](t, &mcp.CallToolResult{Meta: meta, StructuredContent: receipt{5}}, bad.Problem)
		})
	}
	requireUnreadable[receipt](t, &mcp.CallToolResult{}, "unexpected end")
	requireUnreadable[receipt](t, &mcp.CallToolResult{Content: text("harbour unreachable")}, "invalid character")
	requireUnreadable[receipt](t, &mcp.CallToolResult{StructuredContent: map[string]string{"error": "down"}}, "lacks cents")
	requireUnreadable[string](t, &mcp.CallToolResult{Content: []mcp.Content{&mcp.ImageContent{}}}, "no text")
}
