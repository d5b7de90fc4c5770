// Package tools holds the actions that the claim handlers' assistant may call by name.
package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/claims/call"
)

type (
	// Handler runs a tool on its JSON arguments.
	Handler = call.Func[json.RawMessage, any]
	// Middleware decorates a Handler.
	Middleware = call.Middleware[json.RawMessage, any]
)

// ErrBadCall means that the tool or its arguments were not understood.
//
//abstain:unsent
var ErrBadCall = errors.New("bad tool call")

// Registry is filled at start-up and only read afterwards.
type Registry struct {
	common   []Middleware
	handlers map[string]Handler
}

// NewRegistry returns a registry that puts common round every tool.
func NewRegistry(common ...Middleware) *Registry {
	return &Registry{common: common, handlers: map[string]Handler{}}
}

// Register adds a tool, with middleware of its own.
func (r *Registry) Register(name string, h Handler, own ...Middleware) {
	r.handlers[name] = call.Chain(call.Chain(h, own...), r.common...)
}

// Names lists the tools.
func (r *Registry) Names() []string { return slices.Sorted(maps.Keys(r.handlers)) }

// Invoke runs a tool.
func (r *Registry) Invoke(ctx context.Context, name string, args json.RawMessage) (any, error) {
	h, found := r.handlers[name]
	if !found {
		return nil, fmt.Errorf("%w: no tool %q", ErrBadCall, name)
	}
	return h(ctx, args)
}

// Typed makes a Handler of a function with its own argument and result types.
func Typed[A, R any](f func(context.Context, A) (R, error)) Handler {
	return func(ctx context.Context, raw json.RawMessage) (any, error) {
		var args A
		if err := json.Unmarshal(raw, &args); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBadCall, err)
		}
		result, err := f(ctx, args)
		if err != nil {
			return nil, err
		}
		return result, nil
	}
}
