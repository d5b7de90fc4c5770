// Package registries tells the members of a table apart by constants.
package registries

import (
	"context"

	"wiring/world"
)

var tools = map[string]world.Tool{"search": world.Search, "refund": world.Refund}

// bar:good
func ByList() (all []world.Tool) {
	for _, name := range []string{"search"} {
		all = append(all, world.Retry(tools[name]))
	}
	return all
}

// bar:good
func InLine(ctx context.Context, name, id string) error {
	tool, ok := tools[name]
	if !ok {
		return nil
	}
	err := tool(ctx, id)
	if err != nil && name == "search" {
		return tool(ctx, id)
	}
	return err
}

// bar:bad redispatch
func InLineWrongly(ctx context.Context, name, id string) error {
	tool := tools[name]
	err := tool(ctx, id)
	if err != nil && name != "search" {
		return tool(ctx, id)
	}
	return err
}

type Kind int

const (
	Read Kind = iota
	Write
	Admin
)

type Spec struct {
	Name string
	Kind Kind
	Run  world.Tool
}

func (s Spec) IsRead() bool { return s.Kind == Read }

var specs = []Spec{{"search", Read, world.Search}, {"refund", Write, world.Refund}}

// bar:good
func ByPredicate() (all []world.Tool) {
	for _, s := range specs {
		if s.IsRead() {
			all = append(all, world.Retry(s.Run))
		}
	}
	return all
}

func (s Spec) Harmless() bool {
	switch s.Kind {
	case Read, Admin:
		return true
	}
	return false
}

// bar:good
func BySwitchInPredicate() (all []world.Tool) {
	for _, s := range specs {
		if s.Harmless() {
			all = append(all, world.Retry(s.Run))
		}
	}
	return all
}

// bar:bad redispatch
func ByWrongPredicate() (all []world.Tool) {
	for _, s := range specs {
		if !s.Harmless() || !s.IsRead() {
			all = append(all, world.Retry(s.Run))
		}
	}
	return all
}

// bar:bad redispatch
func ByWrongEither() (all []world.Tool) {
	for _, s := range specs {
		if s.Kind == Read || s.Kind == Write {
			all = append(all, world.Retry(s.Run))
		}
	}
	return all
}

// bar:bad redispatch
func ByChangedKey(name, other string) world.Tool {
	tool := tools[name]
	if name = other; name == "search" {
		return world.Retry(tool)
	}
	return tool
}

type Call struct{ Name, ID string }

// bar:good
func ByRequest(ctx context.Context, call Call) error {
	tool := tools[call.Name]
	if call.Name != "refund" && call.Name != "ban" {
		tool = world.Retry(tool)
	}
	return tool(ctx, call.ID)
}

func retriable(s Spec) bool { return s.Kind == Read }

// bar:good
func ByFunction() (all []world.Tool) {
	for _, s := range specs {
		if retriable(s) {
			all = append(all, world.Retry(s.Run))
		}
	}
	return all
}

// bar:good
func ByCases() (all []world.Tool) {
	for _, s := range specs {
		switch s.Kind {
		case Write, Admin:
			all = append(all, s.Run)
		default:
			all = append(all, world.Retry(s.Run))
		}
	}
	return all
}

// bar:good
func ByEither() (all []world.Tool) {
	for _, s := range specs {
		if s.Kind == Read || s.Kind == Admin {
			all = append(all, world.Retry(s.Run))
		}
	}
	return all
}

func find(name string) world.Tool {
	for _, s := range specs {
		if s.Name == name {
			return s.Run
		}
	}
	return nil
}

// bar:good
func BySearch() world.Tool { return world.Retry(find("search")) }

// bar:bad redispatch
func ByWrongSearch() world.Tool { return world.Retry(find("refund")) }

type settings struct{ retry bool }

type Setting func(*settings)

func WithRetry() Setting { return func(s *settings) { s.retry = true } }

func New(run world.Tool, options ...Setting) world.Tool {
	var s settings
	for _, option := range options {
		option(&s)
	}
	if s.retry {
		return world.Retry(run)
	}
	return run
}

// bar:bad redispatch
func ByWrongSetting() world.Tool { return New(world.Refund, WithRetry()) }

type entry struct {
	run   world.Tool
	retry bool
}

type Option func(*entry)

func Retried() Option { return func(e *entry) { e.retry = true } }

type Registry struct{ tools map[string]world.Tool }

func (r *Registry) Add(name string, run world.Tool, options ...Option) {
	e := &entry{run: run}
	for _, option := range options {
		option(e)
	}
	if e.retry {
		run = world.Retry(e.run)
	}
	r.tools[name] = run
}

// bar:good
func ByOption(r *Registry) {
	r.Add("search", world.Search, Retried())
	r.Add("refund", world.Refund)
}

// bar:bad redispatch
func ByWrongOption(r *Registry) { r.Add("again", world.Refund, Retried()) }
