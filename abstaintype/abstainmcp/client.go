package abstainmcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peer"
)

// Call calls a tool of any server, and decodes its structured content, or else its text as JSON, into T.
// With string for T it gives the text, with *mcp.CallToolResult the whole result, and with struct{} nothing.
//
// Of the tool it reads the name and the annotations. Pass the one that the server lists if you trust
// its hints, and otherwise one of your own, such as &mcp.Tool{Name: "refund"}.
//
// The outcome abstains with the server's own record if it sent one. For any other result that has IsError,
// and for a lost response, the class is Unknown, or NotDeterminable if the tool is read-only or idempotent.
//
// The error is not nil in three cases, and the outcome then abstains too:
//   - The request provably never left. The error wraps effect.ErrUnsent.
//   - The server refused the request, as it does for a tool that it lacks. The error wraps a [*jsonrpc.Error].
//   - The result cannot be read: it is malformed, lacks a required field, is larger than 16 MiB, or
//     holds a record of a later version. The error says which, and carries the abstention of a lost response.
func Call[T any](ctx context.Context, session *mcp.ClientSession, tool *mcp.Tool, arguments any) (abstaintype.Outcome[T], error) {
	hints := tool.Annotations
	call := peer.Call[T]{Stage: stage(tool), Repeatable: hints != nil && (hints.ReadOnlyHint || hints.IdempotentHint)}
	if _, err := json.Marshal(arguments); err != nil {
		return call.Unsent(err)
	}
	if err := ctx.Err(); err != nil {
		return call.Unsent(err)
	}
	ctx, neverConnected := peer.WatchConnections(ctx)
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: arguments})
	switch code := errorCode(err); {
	case err == nil:
		return read(call, result)
	case code == codeTransportRejected && neverConnected():
		return call.Unsent(err)
	case code == jsonrpc.CodeInvalidParams, code == jsonrpc.CodeMethodNotFound, code == jsonrpc.CodeInvalidRequest:
		// A server may also answer so when the tool has run and its output is invalid.
		return abstaintype.Abstain[T](abstaintype.Wrap(err, call.Class(), call.Stage, "response")), err
	}
	return call.Lost(err)
}

// codeTransportRejected is the SDK's code for any failure of an HTTP request.
// By itself it proves nothing: a connection that broke after the tool ran has it too.
const codeTransportRejected = -32005

func errorCode(err error) int64 {
	var rpcErr *jsonrpc.Error
	if !errors.As(err, &rpcErr) {
		return 0
	}
	return rpcErr.Code
}

// stage is the tool's name, escaped because it may be the server's text and a stage is printed as it is.
func stage(tool *mcp.Tool) string {
	quoted := fmt.Sprintf("%.128q", tool.Name)
	return quoted[1 : len(quoted)-1]
}

func read[T any](call peer.Call[T], result *mcp.CallToolResult) (abstaintype.Outcome[T], error) {
	if record, sent := result.Meta[MetaKey]; sent {
		data, err := json.Marshal(record)
		if err != nil {
			return call.Unreadable(err)
		}
		return call.Record(data)
	}
	text := textOf(result)
	switch {
	case len(text) > peer.MaxValue:
		return call.Unreadable(fmt.Errorf("the text is larger than %d MiB", peer.MaxValue>>20))
	case result.IsError:
		return abstaintype.Abstain[T](abstaintype.Wrap(&ToolError{text}, call.Class(), call.Stage, "tool-result")), nil
	case result.NeedsInput():
		return abstaintype.Abstain[T](abstaintype.New(abstaintype.Pending, call.Stage, "client-input")), nil
	}
	var v T
	switch v := any(&v).(type) {
	case **mcp.CallToolResult:
		*v = result
	case *string:
		*v = text
		if structured, ok := result.StructuredContent.(string); ok {
			*v = structured
		} else if text == "" && (result.StructuredContent != nil || len(result.Content) > 0) {
			return call.Unreadable(errors.New("the result has content, but no text"))
		}
	default:
		data, err := jsonOf(result, text)
		if err != nil {
			return call.Unreadable(err)
		}
		return call.Value(data)
	}
	return abstaintype.Known(v), nil
}

func textOf(result *mcp.CallToolResult) string {
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// jsonOf prefers the text where it repeats the structured content, as the protocol advises that it should.
// The SDK has decoded that content's numbers as float64, which rounds an integer above 2^53.
func jsonOf(result *mcp.CallToolResult, text string) ([]byte, error) {
	var decoded any
	repeats := json.Unmarshal([]byte(text), &decoded) == nil && reflect.DeepEqual(decoded, result.StructuredContent)
	if repeats || result.StructuredContent == nil {
		return []byte(text), nil
	}
	return json.Marshal(result.StructuredContent)
}

// A ToolError is the Reason of the abstention for a result that has IsError and no record.
type ToolError struct {
	// Text is what the server said. A model may need it to correct its call.
	Text string
}

// Error quotes the start of the text.
func (e *ToolError) Error() string { return fmt.Sprintf("the tool failed: %.500q", e.Text) }
