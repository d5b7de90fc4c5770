// Package abstainmcp carries outcomes over the Model Context Protocol, with the official Go SDK.
//
// A server adds a tool with [AddTool]. An abstention becomes a result that has IsError, a few
// sentences for the model, and the record in _meta. A client calls any server's tool with [Call].
package abstainmcp

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainllm"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peer"
)

// MetaKey is the key of the record in a result's _meta.
const MetaKey = "abstainvet/abstention"

// A Handler runs a tool. An error that carries an abstention is sent as that abstention, without
// the error's text. Any other error is sent as the SDK sends it, and the model reads its text.
type Handler[In, Out any] func(ctx context.Context, req *mcp.CallToolRequest, in In) (abstaintype.Outcome[Out], error)

// AddTool is [mcp.AddTool] for a handler that returns an outcome. A known value becomes the
// structured content, and an abstention becomes a [Result]. Abstentions in the fields of a
// known value are redacted too.
//
// A schema that the tool lacks is inferred by [Schema]. Like mcp.AddTool, it panics if that fails.
func AddTool[In, Out any](server *mcp.Server, tool *mcp.Tool, handler Handler[In, Out], options ...abstaintype.RedactOption) {
	described := *tool
	if described.InputSchema == nil {
		described.InputSchema = mustSchema[In](tool)
	}
	if described.OutputSchema == nil {
		described.OutputSchema = mustSchema[Out](tool)
	}
	// With Out as the SDK's output type, an abstention would be sent together with Out's zero.
	mcp.AddTool(server, &described, func(ctx context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		outcome, err := handler(ctx, req, in)
		if err != nil {
			if abs := abstaintype.FromError(err); abs != nil {
				return Result(abs, options...), nil, nil
			}
			return nil, nil, err
		}
		out, abs := outcome.Get()
		if abs != nil {
			return Result(abs, options...), nil, nil
		}
		data, err := peer.EncodeValue(out, options)
		if err != nil {
			return nil, nil, fmt.Errorf("the tool ran, but its output cannot be encoded: %w", err)
		}
		result := new(mcp.CallToolResult)
		if data[0] == '{' {
			// The SDK would write this text after passing an object's numbers through float64.
			result.Content = []mcp.Content{&mcp.TextContent{Text: string(data)}}
		}
		return result, json.RawMessage(data), nil
	})
}

// mustSchema returns nil for any, which the SDK treats specially.
func mustSchema[T any](tool *mcp.Tool) any {
	if reflect.TypeFor[T]() == reflect.TypeFor[any]() {
		return nil
	}
	schema, err := Schema[T]()
	if err != nil {
		panic(fmt.Sprintf("abstainmcp.AddTool: tool %q: %v", tool.Name, err))
	}
	return schema
}

// Result returns the result that sends abs, for a handler that builds its own results. It has
// IsError, the text of [abstainllm.Message], and under [MetaKey] the record, redacted as by
// [abstaintype.Abstention.Redact]. Nil is sent as Unset.
//
// The server's middleware finds the whole abstention in the result's GetError, which is not sent.
func Result(abs *abstaintype.Abstention, options ...abstaintype.RedactOption) *mcp.CallToolResult {
	public := peer.Redact(abs, peer.MaxRecord, options)
	result := &mcp.CallToolResult{
		Meta:    mcp.Meta{MetaKey: public},
		Content: []mcp.Content{&mcp.TextContent{Text: abstainllm.Message(public)}},
	}
	result.SetError(abs.Err())
	return result
}
