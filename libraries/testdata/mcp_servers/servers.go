// Package mcp_servers spells a tool's failure in many ways.
package mcp_servers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	mark3 "github.com/mark3labs/mcp-go/mcp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	result = mcp.CallToolResult
	query  struct{ Shelf string }
	stock  struct {
		Count int
		Note  string
	}
)

// Depot is the warehouse behind the tools.
type Depot interface {
	Count(ctx context.Context, shelf string) (int, error)
	List(ctx context.Context, shelf string) ([]string, error)
	Move(ctx context.Context, shelf string) error
}

var depot Depot

func text(s string, failed bool) *result {
	return &result{Content: []mcp.Content{&mcp.TextContent{Text: s}}, IsError: failed}
}

// bar:good
func encoded(v any) (*mark3.CallToolResult, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return mark3.NewToolResultErrorFromErr("encoding", err), nil
	}
	return mark3.NewToolResultText(string(data)), nil
}

func flag(r *result) { r.IsError = true }

func argument(req mark3.CallToolRequest, name string) (string, error) { return req.RequireString(name) }

// bar:bad fabricate
func FalseToHelper(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return text(err.Error(), false), nil, nil
	}
	return text("moved", false), nil, nil
}

// bar:good
func TrueToHelper(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return text(err.Error(), true), nil, nil
	}
	return text("moved", false), nil, nil
}

// bar:bad fabricate
func OneReturn(ctx context.Context, in query) (*result, any, error) {
	said := "moved"
	if err := depot.Move(ctx, in.Shelf); err != nil {
		said = "stuck: " + err.Error()
	}
	return text(said, false), nil, nil
}

// bar:good
func OneReturnFlagged(ctx context.Context, in query) (*result, any, error) {
	said := "moved"
	err := depot.Move(ctx, in.Shelf)
	if err != nil {
		said = "stuck: " + err.Error()
	}
	return text(said, err != nil), nil, nil
}

// bar:bad fabricate
func Encoded(ctx context.Context, req mark3.CallToolRequest) (*mark3.CallToolResult, error) {
	shelf, err := argument(req, "shelf")
	if err != nil {
		return nil, err
	}
	n, err := depot.Count(ctx, shelf)
	if err != nil {
		return encoded(map[string]string{"shelf": shelf, "error": err.Error()})
	}
	return encoded(n)
}

// bar:bad fabricate
func Built(ctx context.Context, in query) (*result, any, error) {
	var b strings.Builder
	if err := depot.Move(ctx, in.Shelf); err == nil {
		b.WriteString("moved")
	} else {
		fmt.Fprintf(&b, "stuck: %v", err)
	}
	return text(b.String(), false), nil, nil
}

// What the failed call itself printed is no answer.
// bar:bad fabricate
func WithOutput(ctx context.Context, in query) (*result, any, error) {
	out, err := exec.CommandContext(ctx, "audit", in.Shelf).CombinedOutput()
	if err != nil {
		return text(fmt.Sprintf("%v\n%s", err, out), false), nil, nil
	}
	return text(string(out), false), nil, nil
}

// bar:bad fabricate
func InHelper(s string, err error) *result {
	if err != nil {
		return text(err.Error(), false)
	}
	return text(s, false)
}

// The helper is reported, and not each of its callers.
// bar:good
func ThroughFaultyHelper(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return InHelper("", err), nil, nil
	}
	return InHelper("moved", nil), nil, nil
}

// bar:bad fabricate
func OnlyOneIdentified(_ context.Context, in query) (*result, any, error) {
	page, err := os.ReadFile(in.Shelf)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return text(err.Error(), true), nil, nil
	case err != nil:
		return text(err.Error(), false), nil, nil
	}
	return text(string(page), false), nil, nil
}

// bar:bad fabricate
func EmptyFirst(ctx context.Context, in query) (*result, any, error) {
	items, err := depot.List(ctx, in.Shelf)
	if len(items) == 0 || err != nil {
		return text("the shelf is bare", false), nil, nil
	}
	return text(strings.Join(items, ","), false), nil, nil
}

// bar:bad fabricate
func EmptyInverted(ctx context.Context, in query) (*result, any, error) {
	if items, err := depot.List(ctx, in.Shelf); err == nil && len(items) > 0 {
		return text(strings.Join(items, ","), false), nil, nil
	}
	return text("the shelf is bare", false), nil, nil
}

// bar:bad fabricate
func NamedResults(ctx context.Context, in query) (r *result, out stock, err error) {
	defer log.Print("counted")
	n, failure := depot.Count(ctx, in.Shelf)
	if failure != nil {
		out.Note = failure.Error()
		return
	}
	out.Count = n
	return
}

// bar:bad fabricate
func Retried(ctx context.Context, in query) (*result, any, error) {
	var err error
	for range 3 {
		if err = depot.Move(ctx, in.Shelf); err == nil {
			break
		}
	}
	if err != nil {
		return text("gave up: "+err.Error(), false), nil, nil
	}
	return text("moved", false), nil, nil
}

var locked func(func() (*result, error)) (*result, error)

// bar:bad fabricate
func InCallback(ctx context.Context, in query) (*result, error) {
	return locked(func() (*result, error) {
		if err := depot.Move(ctx, in.Shelf); err != nil {
			return text(err.Error(), false), nil
		}
		return text("moved", false), nil
	})
}

// bar:bad fabricate
func LocalHelper(ctx context.Context, in query) (*result, error) {
	fail := func(err error) (*result, error) { return text("error: "+err.Error(), false), nil }
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return fail(err)
	}
	return text("moved", false), nil
}

// bar:good
func FlaggedByHelper(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		r := text(err.Error(), false)
		flag(r)
		return r, nil, nil
	}
	return text("moved", false), nil, nil
}

// bar:good
func FlaggedWhenDeferred(ctx context.Context, in query) (r *result, err error) {
	failed := false
	defer func() { r.IsError = failed }()
	if err := depot.Move(ctx, in.Shelf); err != nil {
		failed = true
		return text(err.Error(), false), nil
	}
	return text("moved", false), nil
}

// bar:good
func ErrorToo(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return text(err.Error(), false), nil, err
	}
	return text("moved", false), nil, nil
}

// bar:good
func IdentifiedEarlier(_ context.Context, in query) (*result, any, error) {
	err := os.Mkdir(in.Shelf, 0o700)
	if err != nil && !os.IsExist(err) {
		return nil, nil, err
	}
	if err != nil {
		return text("nothing to do: "+err.Error(), false), nil, nil
	}
	return text("made", false), nil, nil
}

// bar:good
func IdentifiedByText(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		if strings.Contains(err.Error(), "already") {
			return text(err.Error(), false), nil, nil
		}
		return nil, nil, err
	}
	return text("moved", false), nil, nil
}

// bar:good
func IdentifiedByType(ctx context.Context, in query) (*result, any, error) {
	if err := exec.CommandContext(ctx, "diff", in.Shelf, "plan").Run(); err != nil {
		if exit, ok := err.(*exec.ExitError); ok && exit.ExitCode() == 1 {
			return text("they differ: "+err.Error(), false), nil, nil
		}
		return nil, nil, err
	}
	return text("the same", false), nil, nil
}

var lookUp func(context.Context, string) (*http.Response, error)

// bar:good
func IdentifiedByStatus(ctx context.Context, in query) (*result, any, error) {
	resp, err := lookUp(ctx, in.Shelf)
	if err != nil {
		if resp != nil && resp.StatusCode == http.StatusNotFound {
			return text("no such shelf: "+err.Error(), false), nil, nil
		}
		return nil, nil, err
	}
	return text(resp.Status, false), nil, nil
}

// bar:good
func EachShelf(ctx context.Context, shelves []string) (*result, any, error) {
	var lines []string
	for _, shelf := range shelves {
		if n, err := depot.Count(ctx, shelf); err != nil {
			lines = append(lines, shelf+": "+err.Error())
		} else {
			lines = append(lines, fmt.Sprint(shelf, n))
		}
	}
	return text(strings.Join(lines, "\n"), false), nil, nil
}

// bar:good
func WithCaveat(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return nil, nil, err
	}
	if err := os.WriteFile("moves", nil, 0o600); err != nil {
		return text("moved, but not noted: "+err.Error(), false), nil, nil
	}
	return text("moved", false), nil, nil
}

// bar:good
func CacheMiss(ctx context.Context, in query) (*result, any, error) {
	if cached, err := os.ReadFile(in.Shelf); err == nil && len(cached) > 0 {
		return text(string(cached), false), nil, nil
	}
	n, err := depot.Count(ctx, in.Shelf)
	return text(fmt.Sprint(n), false), nil, err
}

var render func(error) *result

// bar:good
func NotFollowed(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return render(err), nil, nil
	}
	return text("moved", false), nil, nil
}

var allowed func(context.Context, string) (bool, error)

// A check that fails closed has no payload to be empty.
// bar:good
func FailsClosed(ctx context.Context, in query) (*result, any, error) {
	if ok, err := allowed(ctx, in.Shelf); err != nil || !ok {
		return text("withheld", false), nil, nil
	}
	return text(in.Shelf, false), nil, nil
}

// Nothing was done, so the wording excuses nothing.
// bar:bad fabricate
func OnlyAWarning(ctx context.Context, in query) (*result, any, error) {
	if err := depot.Move(ctx, in.Shelf); err != nil {
		return text("warning: not moved successfully: "+err.Error(), false), nil, nil
	}
	return text("moved", false), nil, nil
}

// A shell tool answers with the exit status, however the command ended.
// bar:good
func Shell(ctx context.Context, in query) (*result, any, error) {
	out, err := exec.CommandContext(ctx, "audit", in.Shelf).CombinedOutput()
	status, trouble := 0, ""
	if err != nil {
		status, trouble = -1, err.Error()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			status = exit.ExitCode()
		}
	}
	return text(fmt.Sprintf("%s\nexit %d %s", out, status, trouble), false), nil, nil
}

// bar:bad fabricate
func Walked(_ context.Context, in query) (*result, any, error) {
	var found []string
	err := filepath.WalkDir(in.Shelf, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		found = append(found, path)
		return nil
	})
	if err != nil {
		return text(err.Error(), false), nil, nil
	}
	return text(strings.Join(found, "\n"), false), nil, nil
}
