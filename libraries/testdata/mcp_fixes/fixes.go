// Package mcp_fixes has a handler for each way in which -fix sets IsError, and some that it leaves to their author.
package mcp_fixes

import (
	"context"
	"fmt"

	mark3 "github.com/mark3labs/mcp-go/mcp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type report struct{ Trouble string }

var (
	water func(context.Context) error
	beds  func(context.Context) ([]string, error)
)

func say(s string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}}
}

// bar:bad fabricate
func Literal(ctx context.Context) (*mcp.CallToolResult, error) {
	if err := water(ctx); err != nil {
		return &mcp.CallToolResult{
			Content: []mcp.Content{&mcp.TextContent{Text: err.Error()}},
		}, nil
	}
	return say("watered"), nil
}

// bar:bad fabricate
func SpeltFalse(ctx context.Context) (*mcp.CallToolResult, error) {
	if err := water(ctx); err != nil {
		return &mcp.CallToolResult{StructuredContent: report{err.Error()}, IsError: false}, nil
	}
	return say("watered"), nil
}

// bar:bad fabricate
func OnlyTypedOutput(ctx context.Context) (*mcp.CallToolResult, report, error) {
	if err := water(ctx); err != nil {
		return nil, report{err.Error()}, nil
	}
	return nil, report{}, nil
}

// bar:bad fabricate
func Maker(ctx context.Context) (*mark3.CallToolResult, error) {
	if err := water(ctx); err != nil {
		return mark3.NewToolResultText(fmt.Sprintf("dry: %v", err)), nil
	}
	return mark3.NewToolResultText("watered"), nil
}

// bar:bad fabricate
func OwnHelper(ctx context.Context) (*mcp.CallToolResult, error) {
	result := "watered"
	if err := water(ctx); err != nil {
		return say("dry: " + err.Error()), nil
	}
	return say(result), nil
}

// The flag would turn an empty garden into a failure too.
// bar:bad fabricate
func LeftSharedWithEmpty(ctx context.Context) (*mcp.CallToolResult, error) {
	all, err := beds(ctx)
	if err != nil || len(all) == 0 {
		return say("no beds"), nil
	}
	return say(all[0]), nil
}

// The flag would be set on success too.
// bar:bad fabricate
func LeftOneReturn(ctx context.Context) (*mcp.CallToolResult, error) {
	said := "watered"
	if err := water(ctx); err != nil {
		said = err.Error()
	}
	return say(said), nil
}
