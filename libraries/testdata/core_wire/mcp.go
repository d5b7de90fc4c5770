package core_wire

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainmcp"
)

var scoreTool = &mcp.Tool{Name: "score"}

type customer struct{ ID string }

// bar:good
func ToolAdded(server *mcp.Server) {
	abstainmcp.AddTool(server, scoreTool, func(_ context.Context, _ *mcp.CallToolRequest, in customer) (at.Outcome[int], error) {
		return score(in.ID), nil
	})
}

// bar:good
func ToolByHand(_ context.Context, _ *mcp.CallToolRequest, in customer) (*mcp.CallToolResult, any, error) {
	points, abs := score(in.ID).Get()
	if abs != nil {
		return abstainmcp.Result(abs), nil, nil
	}
	return nil, points, nil
}

// bar:good
func ToolCalled(ctx context.Context, session *mcp.ClientSession) (int, error) {
	o, err := abstainmcp.Call[int](ctx, session, scoreTool, nil)
	if err != nil {
		return 0, err
	}
	points, abs := o.Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return points, nil
}

// bar:bad discard
func ToolErrorFlattened(ctx context.Context, session *mcp.ClientSession) (at.Outcome[int], error) {
	o, err := abstainmcp.Call[int](ctx, session, scoreTool, nil)
	if err != nil {
		return at.Outcome[int]{}, fmt.Errorf("score: %v", err)
	}
	return o, nil
}

// bar:bad substitute,fabricate
func ToolErrorAsZero(ctx context.Context, session *mcp.ClientSession) at.Outcome[int] {
	o, err := abstainmcp.Call[int](ctx, session, scoreTool, nil)
	if err != nil {
		return at.Known(0)
	}
	return o
}
