// Package core_agents uses the runtime beside the SDKs, with no preset.
package core_agents

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	mark3 "github.com/mark3labs/mcp-go/mcp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/openai/openai-go/v3"
	"google.golang.org/genai"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

func missing[T any]() at.Outcome[T] {
	return at.Abstain[T](at.New(at.NotDeterminable, "review", "reply"))
}

func denied() at.Outcome[bool] { return at.Known(false) }

func words(r *mcp.CallToolResult) string { return r.Content[0].(*mcp.TextContent).Text }

func failure(r *mcp.CallToolResult) error {
	if r.IsError {
		return errors.New(words(r))
	}
	return nil
}

func cutOff(c openai.ChatCompletionChoice) bool { return c.FinishReason == "length" }

// bar:bad fabricate
func ToolFailed(r *mcp.CallToolResult) at.Outcome[int] {
	if r.IsError {
		return at.Known(0)
	}
	return at.Known(len(r.Content))
}

// bar:bad fabricate
func ToolFailedOrEmpty(r *mark3.CallToolResult) at.Outcome[bool] {
	if r.IsError || len(r.Content) == 0 {
		return denied()
	}
	return at.Known(true)
}

// bar:bad fabricate
func EitherFailure(ctx context.Context, s *mcp.ClientSession) at.Outcome[string] {
	r, err := s.CallTool(ctx, &mcp.CallToolParams{Name: "rate"})
	if err != nil || r.IsError {
		return at.Known("none")
	}
	return at.Known(words(r))
}

// bar:bad fabricate
func DefaultKept(r *mcp.CallToolResult) at.Outcome[string] {
	said := "none"
	if !r.IsError {
		said = words(r)
	}
	return at.Known(said)
}

// bar:bad fabricate
func OutcomeKept(r *mcp.CallToolResult) at.Outcome[string] {
	o := at.Known("none")
	if !r.IsError {
		o = at.Known(words(r))
	}
	return o
}

// bar:bad fabricate
func ToldByHelper(r *mcp.CallToolResult) at.Outcome[string] {
	if err := failure(r); err != nil {
		return at.Known("")
	}
	return at.Known(words(r))
}

// bar:good
func ToolFailedAbstains(r *mcp.CallToolResult) at.Outcome[string] {
	if r.IsError {
		return missing[string]()
	}
	return at.Known(words(r))
}

// One failure is identified as an answer.
// bar:good
func ToolFoundNothing(r *mcp.CallToolResult) at.Outcome[bool] {
	if r.IsError {
		if strings.Contains(words(r), "no such order") {
			return at.Known(false)
		}
		return missing[bool]()
	}
	return at.Known(true)
}

// bar:bad fabricate
func Refused(r *openai.ChatCompletion) at.Outcome[bool] {
	if r.Choices[0].Message.Refusal != "" {
		return at.Known(false)
	}
	return at.Known(r.Choices[0].Message.Content == "yes")
}

// bar:bad fabricate
func ByConstant(m *anthropic.Message) at.Outcome[string] {
	switch m.StopReason {
	case anthropic.StopReasonRefusal:
		return missing[string]()
	case anthropic.StopReasonMaxTokens:
		return at.Known(m.Content[0].Text + "…")
	}
	return at.Known(m.Content[0].Text)
}

// bar:bad fabricate
func AnythingButStop(c *genai.Candidate) at.Outcome[bool] {
	if c.FinishReason != genai.FinishReasonStop {
		return at.Known(false)
	}
	return at.Known(c.Content.Parts[0].Text == "yes")
}

// bar:bad fabricate
func PromptBlocked(r *genai.GenerateContentResponse) at.Outcome[bool] {
	if r.PromptFeedback != nil && r.PromptFeedback.BlockReason == genai.BlockedReasonSafety {
		return at.Known(true)
	}
	return at.Known(r.Text() == "unsafe")
}

// bar:bad fabricate
func CutOffByHelper(c openai.ChatCompletionChoice) at.Outcome[string] {
	if cutOff(c) {
		return at.Known("")
	}
	return at.Known(c.Message.Content)
}

type reply struct{ Why, Text string }

var complete func(ctx context.Context, limit int) (reply, error)

// bar:bad fabricate
func PlainString(ctx context.Context) at.Outcome[bool] {
	r, err := complete(ctx, 100)
	if err != nil {
		return missing[bool]()
	}
	if r.Why == "length" {
		return at.Known(false)
	}
	return at.Known(r.Text == "yes")
}

// bar:bad fabricate
func PlainStringDecoded(url string) at.Outcome[bool] {
	resp, err := http.Get(url)
	if err != nil {
		return missing[bool]()
	}
	defer resp.Body.Close()
	var r reply
	if err := json.NewDecoder(resp.Body).Decode(&r); err != nil {
		return missing[bool]()
	}
	if r.Why == "content_filter" {
		return at.Known(true)
	}
	return at.Known(r.Text == "yes")
}

// bar:good
func AskedAgain(ctx context.Context) at.Outcome[string] {
	r, err := complete(ctx, 100)
	if err != nil {
		return missing[string]()
	}
	if r.Why == "max_tokens" {
		longer, err := complete(ctx, 1000)
		if err != nil || longer.Why == "max_tokens" {
			return missing[string]()
		}
		return at.Known(longer.Text)
	}
	return at.Known(r.Text)
}

// bar:good
func FinishedOnly(c openai.ChatCompletionChoice) at.Outcome[string] {
	switch c.FinishReason {
	case "stop":
		return at.Known(c.Message.Content)
	case "tool_calls":
		return at.Known(c.Message.ToolCalls[0].ID)
	}
	return missing[string]()
}

// The word is the function's own argument, and no part of a reply.
// bar:good
func Measure(what, of string) at.Outcome[int] {
	if what == "length" {
		return at.Known(len(of))
	}
	return missing[int]()
}
