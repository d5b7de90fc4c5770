package solve_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/testing/ssatest"
)

// A taint is the smallest domain: what source() returns is a payload, sums inherit it, and sink(x) notes what it is given.
// A call of mark() sets the domain's own state.
type taint struct {
	*solve.Solver[path]
	sunk []path // the paths that reached sink with a payload
}

type path struct {
	solve.Env
	marked bool
}

func (*taint) Env(p *path) *solve.Env                         { return &p.Env }
func (*taint) Part(a *value.Value, v *ssa.Value) *value.Value { return a.At(v.Index) }
func (*taint) Depart(*path, control.Edge)                     {}
func (*taint) Phi(p *path, _, arg *ssa.Value) *value.Value    { return p.Value(arg) }
func (*taint) Arrive(_ *path, e control.Edge) *ssa.Block      { return e.Target() }
func (*taint) Same(a, b *path) bool                           { return a.marked == b.marked }

func (d *taint) Step(p *path, v *ssa.Value) bool {
	switch {
	case v.Op == ssa.If:
		for i, taken := range []summary.Truth{summary.True, summary.False} {
			if next := *p; p.Truth(v.Args[0]) != -taken {
				next.Assume(v.Args[0], taken, v.Block.Order+1)
				d.Follow(&next, i)
			}
		}
		return false
	case v.Op == ssa.Binary && !v.IsComparison():
		p.Bind(v, p.Blend(v.Args, label.Payload))
	case v.Op == ssa.Update:
		p.Bind(v, p.Value(v.Args[0]).With(v.Index, p.Value(v.Args[1])))
	case v.Op == ssa.Ref:
		p.Bind(v, p.Value(v.Args[0]))
	case calls(v, "mark"):
		p.marked = true
	case calls(v, "sink") && p.AnyHas(v.Args, label.Payload):
		d.sunk = append(d.sunk, *p)
	}
	return true
}

func calls(v *ssa.Value, name string) bool { return v.Op == ssa.Call && v.Site.Callee.Name() == name }

func run(t *testing.T, budget int, body string) (*taint, *control.Graph) {
	t.Helper()
	graph := &ssatest.Unit(t, "func f(c, d bool, flags [40]bool) {\n"+body+`}
type link struct { n int; next *link }
func source() int
func sink(...any)
func mark()`).Graph
	graph.Budget = budget
	start := graph.Func.Values[slices.IndexFunc(graph.Func.Values, func(v *ssa.Value) bool { return calls(v, "source") })]
	d := &taint{}
	d.Solver = solve.New(graph, start, d)
	first := path{Env: d.NewEnv()}
	first.Bind(start, value.Of(label.Payload))
	d.Solve(first)
	return d, graph
}

const ample = 20_000

func TestPaths(t *testing.T) {
	tests := []struct {
		name, body string
		want       int
	}{
		{"a value flows through arithmetic", "n := source(); sink(n + 1)", 1},
		{"and not where it is replaced", "n := source(); n = 2; sink(n)", 0},
		{"a phi takes its operand from the path", "n := source(); if c { n = 2 }; sink(n)", 1},
		{"a condition keeps its truth", "n := source(); if c { n = 2 }; if c { sink(n) }", 0},
		{"another condition does not", "n := source(); if c { n = 2 }; if d { sink(n) }", 1},
		{"a branch before the source counts", "if c { n := source(); if !c { sink(n) } }", 0},
		{"paths that agree merge", "n := source(); if c { sink() }; if d { sink() }; sink(n)", 1},
		{"the domain's state keeps them apart", "n := source(); if c { mark() }; sink(n)", 2},
		{"a loop carries a value round", "n, m := source(), 0; for c { sink(m); m = n }", 1},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if d, graph := run(t, ample, test.body); len(d.sunk) != test.want || graph.Exhausted() {
				t.Errorf("%d paths reach the sink, want %d; budget left: %d", len(d.sunk), test.want, graph.Budget)
			}
		})
	}
}

func TestAValueThatGrowsInALoopSettles(t *testing.T) {
	d, graph := run(t, ample, "list := &link{n: source()}; for flags[0] { list = &link{next: list} }; sink(list)")
	if graph.Exhausted() || len(d.sunk) == 0 {
		t.Errorf("%d paths reach the sink; budget left: %d", len(d.sunk), graph.Budget)
	}
}

// Twenty copies that may each be taken make a million paths. Widening keeps them few, and loses none of the copies.
func TestWideningLosesNoValue(t *testing.T) {
	body, sinks := "n := source()\n", ""
	for i := range 20 {
		body += fmt.Sprintf("x%d := 0; if flags[%d] { x%[1]d = n }\n", i, i)
		sinks += fmt.Sprintf("sink(x%d)\n", i)
	}
	d, graph := run(t, 10*ample, body+sinks)
	if graph.Exhausted() {
		t.Fatal("the budget ran out")
	}
	for _, v := range graph.Func.Values {
		if calls(v, "sink") && !slices.ContainsFunc(d.sunk, func(p path) bool { return p.AnyHas(v.Args, label.Payload) }) {
			t.Errorf("no path brings the payload to %s", v.Instruction())
		}
	}
}

func TestTheBudgetStopsARun(t *testing.T) {
	if d, graph := run(t, 2, "n := source(); if c { mark() }; if d { mark() }; sink(n)"); !graph.Exhausted() || len(d.sunk) > 0 {
		t.Error("the run went on past its budget")
	}
}
