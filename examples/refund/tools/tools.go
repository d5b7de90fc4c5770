// Package tools keeps the tools that a model may call, and middleware for them.
package tools

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"google.golang.org/genai"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A Tool takes a model's arguments, and gives its result or says why it has none.
type Tool func(ctx context.Context, args map[string]any) abstaintype.Outcome[map[string]any]

// A Middleware wraps a tool.
type Middleware func(next Tool) Tool

// A Registry finds tools by name. The zero value is empty.
type Registry struct {
	declarations []*genai.FunctionDeclaration
	tools        map[string]Tool
}

// Register adds a tool. The first middleware is the outermost.
func (r *Registry) Register(declaration *genai.FunctionDeclaration, tool Tool, middleware ...Middleware) {
	for _, wrap := range slices.Backward(middleware) {
		tool = wrap(tool)
	}
	if r.tools == nil {
		r.tools = map[string]Tool{}
	}
	r.tools[declaration.Name] = tool
	r.declarations = append(r.declarations, declaration)
}

// Declarations describes the tools to a model.
func (r *Registry) Declarations() []*genai.Tool {
	return []*genai.Tool{{FunctionDeclarations: r.declarations}}
}

// Call runs the tool that a model asked for.
func (r *Registry) Call(ctx context.Context, call *genai.FunctionCall) abstaintype.Outcome[map[string]any] {
	tool, ok := r.tools[call.Name]
	if !ok {
		reason := fmt.Errorf("the model called %q", call.Name)
		return abstaintype.Abstain[map[string]any](abstaintype.Wrap(reason, abstaintype.NotDeterminable, "registry", "tool"))
	}
	return tool(ctx, call.Args)
}

// Retry calls a tool once more if it abstains. It is only for tools that change nothing.
func Retry(next Tool) Tool {
	return func(ctx context.Context, args map[string]any) abstaintype.Outcome[map[string]any] {
		if result, abs := next(ctx, args).Get(); abs == nil {
			return abstaintype.Known(result)
		}
		return next(ctx, args)
	}
}

// Logged logs each call at the debug level.
func Logged(next Tool) Tool {
	return func(ctx context.Context, args map[string]any) abstaintype.Outcome[map[string]any] {
		start := time.Now()
		result := next(ctx, args)
		slog.DebugContext(ctx, "tool called", "args", args, "result", result, "took", time.Since(start))
		return result
	}
}
