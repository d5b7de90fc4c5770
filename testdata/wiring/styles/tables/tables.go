package tables

import (
	"context"
	"slices"

	"wiring/world"
)

type Spec struct {
	Name     string
	ReadOnly bool
	Run      world.Tool
}

var specs = []Spec{
	{Name: "search", ReadOnly: true, Run: world.Search},
	{Name: "refund", Run: world.Refund},
}

// bar:good
func Guarded() map[string]world.Tool {
	tools := map[string]world.Tool{}
	for _, s := range specs {
		run := world.Logged(s.Run)
		if s.ReadOnly {
			run = world.Retry(run)
		}
		tools[s.Name] = run
	}
	return tools
}

// bar:bad redispatch
func Inverted() map[string]world.Tool {
	tools := map[string]world.Tool{}
	for _, s := range specs {
		run := world.Logged(s.Run)
		if !s.ReadOnly {
			run = world.Retry(run)
		}
		tools[s.Name] = run
	}
	return tools
}

// bar:good
func ByIndex() (tools []world.Tool) {
	for i := range specs {
		if specs[i].ReadOnly {
			tools = append(tools, world.Retry(specs[i].Run))
		}
	}
	return tools
}

// bar:good
func ByKey() (tools []world.Tool) {
	for name, run := range map[string]world.Tool{"search": world.Search, "refund": world.Refund} {
		if name == "search" {
			run = world.Retry(run)
		}
		tools = append(tools, run)
	}
	return tools
}

type Middleware func(world.Tool) world.Tool

func Chain(layers ...Middleware) Middleware {
	return func(t world.Tool) world.Tool {
		for i := len(layers) - 1; i >= 0; i-- {
			t = layers[i](t)
		}
		return t
	}
}

func Attempts(n int) Middleware {
	return func(next world.Tool) world.Tool {
		return func(ctx context.Context, id string) (err error) {
			for range n {
				if err = next(ctx, id); err == nil {
					break
				}
			}
			return err
		}
	}
}

var (
	reads  = Chain(world.Logged, Attempts(3))
	writes = Chain(world.Logged)
)

// bar:good
func Stacks() []world.Tool { return []world.Tool{reads(world.Search), writes(world.Refund)} }

// bar:bad redispatch
func WrongStack() world.Tool { return reads(world.Refund) }

// bar:good
func Appended() []world.Tool {
	common := []Middleware{world.Logged}
	retried := append(slices.Clone(common), world.Retry)
	return []world.Tool{Chain(retried...)(world.Search), Chain(common...)(world.Refund)}
}

type Router struct {
	layers []Middleware
	routes map[string]world.Tool
}

func NewRouter() *Router { return &Router{routes: map[string]world.Tool{}} }

func (r *Router) Use(m ...Middleware) { r.layers = append(r.layers, m...) }

func (r *Router) Handle(name string, t world.Tool) {
	for _, m := range r.layers {
		t = m(t)
	}
	r.routes[name] = t
}

// bar:good
func TwoRouters() (a, b *Router) {
	a, b = NewRouter(), NewRouter()
	a.Use(world.Retry)
	a.Handle("search", world.Search)
	b.Use(world.Logged)
	b.Handle("refund", world.Refund)
	return a, b
}

// bar:bad redispatch
func OneRouter() *Router {
	r := NewRouter()
	r.Use(world.Retry)
	r.Handle("search", world.Search)
	r.Handle("refund", world.Refund)
	return r
}

type Builder struct{ tool world.Tool }

func Build(t world.Tool) Builder { return Builder{t} }

func (b Builder) Retried() Builder { return Builder{world.Retry(b.tool)} }

func (b Builder) Logged() Builder { return Builder{world.Logged(b.tool)} }

// bar:good
func Built() []Builder {
	return []Builder{Build(world.Search).Logged().Retried(), Build(world.Refund).Logged()}
}

// bar:bad redispatch
func BuiltWrongly() Builder { return Build(world.Refund).Logged().Retried() }

// bar:bad redispatch
func MethodValue(b *world.Bank) world.Tool { return world.Retry(b.Pay) }
