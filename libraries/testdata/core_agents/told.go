package core_agents

import (
	"context"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"
	mark3 "github.com/mark3labs/mcp-go/mcp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/openai/openai-go/v3"
	community "github.com/sashabaranov/go-openai"
	"google.golang.org/genai"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

var score func() at.Outcome[int]

func text(s string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}}
}

func failed(s string) *mcp.CallToolResult {
	r := text(s)
	r.IsError = true
	return r
}

// bar:good
func FlaggedLiteral(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
	n, abs := score().Get()
	if abs != nil {
		return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: abs.String()}}}, nil, nil
	}
	return nil, n, nil
}

// bar:good
func FlaggedByHelper(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		return failed(fmt.Sprintf("no score: %v", abs)), nil
	}
	return text(fmt.Sprint(n)), nil
}

// bar:good
func FlaggedBySetError(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		var r mcp.CallToolResult
		r.SetError(abs.Err())
		return &r, nil
	}
	return text(fmt.Sprint(n)), nil
}

// bar:good
func FlaggedByMaker(context.Context, mark3.CallToolRequest) (*mark3.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		return mark3.NewToolResultError(abs.String()), nil
	}
	return mark3.NewToolResultText(fmt.Sprint(n)), nil
}

// bar:good
func FlaggedFromError(context.Context, mark3.CallToolRequest) (*mark3.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		return mark3.NewToolResultErrorFromErr("no score", abs.Err()), nil
	}
	return mark3.NewToolResultText(fmt.Sprint(n)), nil
}

// Without the flag, the text passes for the score.
// bar:bad substitute,discard,fabricate
func NotFlagged(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		return text(abs.String()), nil
	}
	return text(fmt.Sprint(n)), nil
}

// bar:bad substitute,discard,fabricate
func NotFlaggedByMaker(context.Context, mark3.CallToolRequest) (*mark3.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		return mark3.NewToolResultText(abs.String()), nil
	}
	return mark3.NewToolResultText(fmt.Sprint(n)), nil
}

// The flag alone does not say what is missing.
// bar:bad substitute,discard
func FlaggedWithoutText(context.Context, mark3.CallToolRequest) (*mark3.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		return mark3.NewToolResultError("failed"), nil
	}
	return mark3.NewToolResultText(fmt.Sprint(n)), nil
}

// bar:good
func ToolMessage(id string) (openai.ChatCompletionMessageParamUnion, error) {
	n, abs := score().Get()
	if abs != nil {
		return openai.ToolMessage(abs.String(), id), nil
	}
	return openai.ToolMessage(fmt.Sprint(n), id), nil
}

// bar:good
func ToolMessages(ids []string, ask *openai.ChatCompletionNewParams) {
	for _, id := range ids {
		var said string
		if n, abs := score().Get(); abs != nil {
			said = "unavailable: " + abs.String()
		} else {
			said = fmt.Sprint(n)
		}
		ask.Messages = append(ask.Messages, openai.ToolMessage(said, id))
	}
}

// bar:good
func ToolResultBlocks(ctx context.Context, c anthropic.Client, ids []string) (*anthropic.Message, error) {
	var blocks []anthropic.ContentBlockParamUnion
	for _, id := range ids {
		n, abs := score().Get()
		if abs != nil {
			blocks = append(blocks, anthropic.NewToolResultBlock(id, abs.String(), true))
			continue
		}
		blocks = append(blocks, anthropic.NewToolResultBlock(id, fmt.Sprint(n), false))
	}
	return c.Messages.New(ctx, anthropic.MessageNewParams{Messages: []anthropic.MessageParam{anthropic.NewUserMessage(blocks...)}})
}

// bar:good
func ToolMessageLiteral(history []community.ChatCompletionMessage, id string) []community.ChatCompletionMessage {
	n, abs := score().Get()
	if abs != nil {
		return append(history, community.ChatCompletionMessage{Role: community.ChatMessageRoleTool, ToolCallID: id, Content: abs.String()})
	}
	return append(history, community.ChatCompletionMessage{Role: community.ChatMessageRoleTool, ToolCallID: id, Content: fmt.Sprint(n)})
}

// bar:good
func FunctionResponse() *genai.Part {
	n, abs := score().Get()
	if abs != nil {
		return genai.NewPartFromFunctionResponse("score", map[string]any{"error": abs.String()})
	}
	return genai.NewPartFromFunctionResponse("score", map[string]any{"output": n})
}

// bar:good
func FunctionResponseLiteral() *genai.Part {
	n, abs := score().Get()
	if abs != nil {
		return &genai.Part{FunctionResponse: &genai.FunctionResponse{Name: "score", Response: map[string]any{"error": abs.String()}}}
	}
	return &genai.Part{FunctionResponse: &genai.FunctionResponse{Name: "score", Response: map[string]any{"output": n}}}
}

// bar:bad substitute,discard
func ToolMessageMadeUp(id string) openai.ChatCompletionMessageParamUnion {
	n, abs := score().Get()
	if abs != nil {
		return openai.ToolMessage("0", id)
	}
	return openai.ToolMessage(fmt.Sprint(n), id)
}

// bar:good
func FlaggedAfterwards(context.Context, mark3.CallToolRequest) (*mark3.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		r := mark3.NewToolResultText(abs.String())
		r.IsError = true
		return r, nil
	}
	return mark3.NewToolResultText(fmt.Sprint(n)), nil
}

func either(s string, failed bool) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}, IsError: failed}
}

// bar:good
func FlaggedByArgument(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	n, abs := score().Get()
	if abs != nil {
		return either(abs.Err().Error(), true), nil
	}
	return either(fmt.Sprint(n), false), nil
}

// bar:good
func FlaggedInTheEnd(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var said string
	n, abs := score().Get()
	if abs != nil {
		said = abs.String()
	} else {
		said = fmt.Sprint(n)
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: said}}, IsError: abs != nil}, nil
}
