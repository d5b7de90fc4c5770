// Package mcp_clients hands a tool's result on in many ways.
package mcp_clients

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/openai/openai-go/v3"

	"fieldcases/mcp_clients/link"
)

type step struct{ Text, Status string }

type journal struct{ notes []string }

func (j *journal) note(s string) { j.notes = append(j.notes, s) }

// bar:bad discard
func Sent(ctx context.Context, out chan<- string) error {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return err
	}
	out <- link.Text(r)
	return nil
}

// bar:bad discard
func StoredByHelper(ctx context.Context, j *journal) error {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return err
	}
	j.note(link.Text(r))
	return nil
}

// bar:bad discard
func Served(w http.ResponseWriter, req *http.Request) {
	r, err := link.Ask(req.Context(), "tide")
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	_ = json.NewEncoder(w).Encode(r.Content)
}

// bar:bad discard
func StatusWord(ctx context.Context) step {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return step{err.Error(), "failed"}
	}
	return step{link.Text(r), "done"}
}

// Logging the whole result tells the caller nothing.
// bar:bad discard
func LoggedWhole(ctx context.Context) (any, error) {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return nil, err
	}
	slog.Debug("called", slog.Any("result", r))
	return r.StructuredContent, nil
}

// bar:bad discard
func Dropped(ctx context.Context) error {
	if _, err := link.Ask(ctx, "moor"); err != nil {
		return fmt.Errorf("mooring: %w", err)
	}
	return nil
}

// The model is told of a transport error, and not of a tool's.
// bar:bad discard
func HalfFlagged(ctx context.Context, id string) anthropic.ContentBlockParamUnion {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return anthropic.NewToolResultBlock(id, err.Error(), true)
	}
	return anthropic.NewToolResultBlock(id, link.Text(r), false)
}

// bar:bad discard
func ThroughFunctionValue(ctx context.Context, ask func(context.Context, string) (*mcp.CallToolResult, error)) (string, error) {
	r, err := ask(ctx, "tide")
	if err != nil {
		return "", err
	}
	return link.Text(r), nil
}

// A tool message has no flag, so both failures are put in words.
// bar:good
func InWords(ctx context.Context, ids []string) (history []openai.ChatCompletionMessageParamUnion) {
	for _, id := range ids {
		r, err := link.Ask(ctx, id)
		if err != nil {
			log.Print(err)
			history = append(history, openai.ToolMessage(fmt.Sprintf("error: %v", err), id))
			continue
		}
		history = append(history, openai.ToolMessage(link.Text(r), id))
	}
	return history
}

// bar:good
func InWordsMerged(ctx context.Context, j *journal) {
	var said string
	if r, err := link.Ask(ctx, "tide"); err != nil {
		said = "the tool is away"
	} else {
		said = link.Text(r)
	}
	j.note(said)
}

// bar:good
func BestEffort(ctx context.Context) {
	if _, err := link.Ask(ctx, "wave"); err != nil {
		log.Print(err)
	}
}

// bar:good
func Printed(ctx context.Context) error {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return err
	}
	fmt.Println(link.Text(r))
	return nil
}

// bar:good
func KeptWhole(ctx context.Context, all map[string]*mcp.CallToolResult) (string, error) {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return "", err
	}
	all["tide"] = r
	return link.Text(r), nil
}

// bar:good
func FlagOnlyLogged(ctx context.Context) (string, error) {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return "", err
	}
	log.Print(r.IsError)
	return link.Text(r), nil
}

// The hook may read the flag, but there need be no hook.
// bar:bad discard
func WholeOnOnePath(ctx context.Context, hook func(*mcp.CallToolResult) (string, error)) (string, error) {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return "", err
	}
	if hook != nil {
		return hook(r)
	}
	return link.Text(r), nil
}

// bar:good
func WholeAfterwards(ctx context.Context, check func(*mcp.CallToolResult) error) (string, error) {
	r, err := link.Ask(ctx, "tide")
	if err != nil {
		return "", err
	}
	said := link.Text(r)
	if said != "" {
		return said, check(r)
	}
	return "", nil
}

type message struct{ Role, Content string }

// The model reads what went wrong, and its message has no flag to carry.
// bar:good
func SkippedOrTold(ctx context.Context, ids []string) (history []message) {
	for _, id := range ids {
		r, err := link.Ask(ctx, id)
		if err != nil {
			log.Print(err)
			continue
		}
		history = append(history, message{Role: "tool", Content: link.Text(r)})
	}
	return history
}

// bar:good
func SkippedOrToldBySDK(ctx context.Context, ids []string) (history []openai.ChatCompletionMessageParamUnion) {
	for _, id := range ids {
		if r, err := link.Ask(ctx, id); err == nil {
			history = append(history, openai.ToolMessage(link.Text(r), id))
		}
	}
	return history
}

// bar:bad discard
func SkippedOrCollected(ctx context.Context, ids []string) (tides []string) {
	for _, id := range ids {
		if r, err := link.Ask(ctx, id); err == nil {
			tides = append(tides, link.Text(r))
		}
	}
	return tides
}
