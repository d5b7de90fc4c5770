// Package zero is the domain of the presets' default level. The laws do not apply there: it supposes that one value of a
// preset's type is missing, gives its payload the zero that the library would, and looks for the sinks that the preset's watches list.
//
//	if req.ConfigValue.ValueInt64() < 1 { // 0 while the value is unknown
//		resp.Diagnostics.AddError(…)
//	}
//
// The origin of an abstract value is here the read or the test to blame.
package zero

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

const (
	// missed values would be different had the value not been missing.
	missed = label.Payload | label.Presence

	// oneSided marks what comes from a comparison with the constant that a watch names as Against.
	oneSided = label.Detail
)

type path struct {
	solve.Env
	state
}

type state struct {
	opened bool // the path has taken an edge because the value is missing
	inLoop bool // a loop over a collection is at the missing member

	testedNull bool       // the path has asked a question that the missing value answers as a known one does
	after      *ssa.Value // the handover that the path has been reported for
}

type run struct {
	*function
	*solve.Solver[path]
	source *source

	hits     []hit
	openings []opening
	cases    []summary.Case

	mayBeGuarded bool // a path has ended at a predicate that was not followed, so a caller's path must end too
}

// An opening is an edge that a missing value takes, or may take, because it is missing.
type opening struct {
	control.Edge
	cause  *ssa.Value
	labels label.Set
}

func (o opening) value() *value.Value { return value.Of(o.labels).From(o.cause) }

func (s *source) solve(f *function, listener event.Listener) {
	r := &run{function: f, source: s}
	r.Solver = solve.New(&f.Graph, s.Root, r)
	p := path{Env: r.NewEnv()}
	p.Bind(s.Root, s.start)
	if r.Solve(p); !r.Exhausted() {
		r.summarise()
		r.report(listener)
	}
}

// Env implements [solve.Domain].
func (r *run) Env(p *path) *solve.Env { return &p.Env }

// Same implements [solve.Domain].
func (r *run) Same(a, b *path) bool { return a.state == b.state }

// Depart implements [solve.Domain].
func (r *run) Depart(*path, control.Edge) {}

// Arrive implements [solve.Domain].
func (r *run) Arrive(p *path, e control.Edge) *ssa.Block {
	if p.Empty() && !p.opened && !r.source.Summarised() {
		return nil
	}
	return e.Target()
}

// Step implements [solve.Domain]. A path ends at its first finding, since one guard mends the rest.
func (r *run) Step(p *path, v *ssa.Value) bool {
	if v == r.source.Root {
		p.Bind(v, r.source.start)
		return true
	}
	if r.reachesConsequence(p, v) || r.misusesZero(p, v) {
		return false
	}
	r.handsOver(p, v)
	switch v.Op {
	case ssa.Param, ssa.Outer:
	case ssa.If:
		r.branch(p, v)
		return false
	case ssa.Range:
		return r.iterate(p, v)
	case ssa.Call:
		return r.call(p, v)
	case ssa.Return:
		r.noteEnding(summary.Case{Results: results(p, v)})
		return false
	case ssa.Assert:
		if _, commaOK := v.Type.(*types.Tuple); !commaOK && isZero(p.Value(v.Args[0])) {
			return false // it panics
		}
		p.Bind(v, r.compute(p, v))
	default:
		p.Bind(v, r.compute(p, v))
	}
	return true
}
