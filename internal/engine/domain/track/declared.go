package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// method applies a method of a declared value that is not known: a test, or a read of its payload.
func (r *Run[S]) method(p *Path[S], v *ssa.Value) (*value.Value, bool) {
	if v.Site.Callee == nil || v.Site.Callee.Signature().Recv() == nil || !p.Value(v.Args[0]).Is(label.Holds) {
		return nil, false
	}
	m := r.Index.Model(v.Args[0].Type)
	if m == nil || m.IsEnum() {
		return nil, false
	}
	name := v.Site.Callee.Name()
	if slices.Contains(library.Renderers, name) {
		r.domain.Handled(p, v, Released)
		return nil, true
	}
	return domain.EachResult(v, func(t types.Type) *value.Value {
		switch kind := r.Index.Kind(t); {
		case kind == index.Plain, kind == index.Error && m.IsTest(name):
			return r.memberOf(m, name)
		case kind == index.Modelled, kind == index.Outcome:
			return value.Of(label.Holds)
		}
		return nil
	}), true
}

// StateOf returns the state that a value of the model is in when it holds the abstention.
func (r *Run[S]) StateOf(m *summary.Model) summary.State {
	if state := r.Source.State; r.Source.Recordless() && state < len(m.States) && m.States[state].Abstains {
		return m.States[state]
	}
	return m.States[slices.IndexFunc(m.States, func(s summary.State) bool { return s.Abstains })]
}

// memberOf returns the value of a field or a method's result, for a declared value that is not known.
func (r *Run[S]) memberOf(m *summary.Model, name string) *value.Value {
	switch reply := r.StateOf(m).Answer(name); {
	case slices.Contains(m.Neutral, name):
		return nil
	case reply == summary.Unsure:
		return value.Of(label.Payload)
	case reply == m.States[0].Answer(name):
		return value.New(0, reply) // it says the same of a known value, so it is no test
	default:
		return value.New(label.Presence, reply)
	}
}
