// Package link wraps a session.
package link

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Session is the program's one session.
var Session *mcp.ClientSession

// Ask gives the whole result.
// bar:good
func Ask(ctx context.Context, tool string) (*mcp.CallToolResult, error) {
	return Session.CallTool(ctx, &mcp.CallToolParams{Name: tool})
}

// Checked turns a tool's failure into an error.
// bar:good
func Checked(ctx context.Context, tool string) (*mcp.CallToolResult, error) {
	r, err := Ask(ctx, tool)
	if err == nil && r.IsError {
		return nil, errors.New(Text(r))
	}
	return r, err
}

// Text reads only the content.
// bar:good
func Text(r *mcp.CallToolResult) string {
	if r == nil || len(r.Content) == 0 {
		return ""
	}
	return r.Content[0].(*mcp.TextContent).Text
}
