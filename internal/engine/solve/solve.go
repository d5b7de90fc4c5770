// Package solve runs a function on abstract values, from one instruction on. It knows no rule and no kind of source:
// a [Domain] says what each instruction does.
//
// Paths stay apart while they differ in their abstract values or in the domain's own state, and merge where they
// differ only in other conditions. So the cost of a run does not depend on how many other sources the function has.
package solve

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A Domain gives the meaning of instructions for paths of type P, which holds an [Env] and the domain's own state.
// A P is copied by assignment, so nothing that it points to may be changed in place.
type Domain[P any] interface {
	// Env returns the path's abstract values.
	Env(*P) *Env

	// Part returns the abstract value of a field, given that of the struct or tuple, which is not nil.
	Part(whole *value.Value, field *ssa.Value) *value.Value

	// Step applies an instruction, and says whether the path goes on to the next one.
	// It may call [Solver.Fork]. For a branch, it calls [Solver.Follow] on the possible edges and returns false.
	Step(*P, *ssa.Value) bool

	// Depart is called when a path takes an edge, before the target's phis get their values.
	Depart(*P, control.Edge)

	// Phi returns the abstract value of a phi that takes the operand arg. It must not change the path.
	Phi(p *P, phi, arg *ssa.Value) *value.Value

	// Arrive is called when a path has crossed an edge, and dead values are gone. It returns the block
	// at which to go on: the edge's target, a later block if those between cannot matter, or nil to end the path.
	Arrive(*P, control.Edge) *ssa.Block

	// Same says whether two paths agree in the domain's own state. Paths that do not are never merged.
	Same(a, b *P) bool
}

// A Solver makes one run.
type Solver[P any] struct {
	graph  *control.Graph
	domain Domain[P]
	scope  scope
	depth  int // how many levels of a value go round a loop

	at      cursor[P]   // the instruction being executed
	ready   []cursor[P] // paths that need not wait for others
	waiting []*visit[P] // paths at merges, the latest block first
	visits  map[*ssa.Block][]*visit[P]

	// The domain gets pointers, so a path in a local variable would move to the heap at every edge.
	crossing, before P
}

type cursor[P any] struct {
	block *ssa.Block
	next  int
	path  P
}

// loopDepth is how many levels a loop may wrap around the source before the inner ones are collapsed.
const loopDepth = 3

// New returns a solver for a run that starts after the instruction start.
func New[P any](graph *control.Graph, start *ssa.Value, domain Domain[P]) *Solver[P] {
	return &Solver[P]{graph: graph, domain: domain, scope: scope{graph, start, domain}}
}

// NewEnv returns the empty environment of the run's first path.
func (s *Solver[P]) NewEnv() Env { return Env{scope: &s.scope} }

// Solve follows a path and all that fork from it, until none is left or the budget has run out.
func (s *Solver[P]) Solve(first P) {
	start := s.scope.start
	s.at = cursor[P]{start.Block, slices.Index(start.Block.Instrs, start) + 1, first}
	s.depth = loopDepth + s.domain.Env(&s.at.path).bound(start).Depth()
	s.domain.Env(&s.at.path).enter(start.Block)
	s.ready = append(s.ready, s.at)
	for !s.graph.Exhausted() {
		if n := len(s.ready); n > 0 {
			s.at, s.ready = s.ready[n-1], s.ready[:n-1]
		} else if n := len(s.waiting); n > 0 {
			v := s.waiting[n-1]
			s.at, s.waiting, v.queued = cursor[P]{v.block, 0, v.path}, s.waiting[:n-1], false
		} else {
			return
		}
		s.advance()
	}
}

// Block returns the block being executed.
func (s *Solver[P]) Block() *ssa.Block { return s.at.block }

func (s *Solver[P]) advance() {
	block, p := s.at.block, &s.at.path
	s.graph.Budget -= 1 + len(block.Instrs) - s.at.next
	for s.at.next < len(block.Instrs) {
		s.at.next++
		if !s.domain.Step(p, block.Instrs[s.at.next-1]) {
			return
		}
	}
	for i := range block.Succs {
		s.Follow(p, i)
	}
}

// Fork lets a copy of p go on after the current instruction.
func (s *Solver[P]) Fork(p *P) { s.ready = append(s.ready, cursor[P]{s.at.block, s.at.next, *p}) }

// Follow takes a copy of a path along successor i of the current block.
func (s *Solver[P]) Follow(from *P, i int) {
	s.crossing = *from
	p, e := &s.crossing, control.Edge{Block: s.at.block, Taken: i}
	s.domain.Depart(p, e)
	s.enterPhis(p, e)
	s.domain.Env(p).prune(e.Target())
	s.domain.Env(p).enter(e.Target())
	switch to := s.domain.Arrive(p, e); {
	case to == nil:
	case len(to.Preds) == 1:
		s.ready = append(s.ready, cursor[P]{to, 0, *p})
	default:
		s.merge(p, to)
	}
}

// enterPhis gives all the phis their values at once, from the path as it was before the edge.
func (s *Solver[P]) enterPhis(p *P, edge control.Edge) {
	e, env := edge.Block.Succs[edge.Taken], s.domain.Env(p)
	s.before = *p
	s.graph.Budget -= len(e.To.Phis)
	if edge.GoesBack() {
		env.rewind(e.To)
	}
	for _, phi := range e.To.Phis {
		arg := phi.Args[e.Slot]
		a := s.domain.Phi(&s.before, phi, arg)
		if edge.GoesBack() {
			a = a.Truncate(s.depth)
		}
		env.Bind(phi, a)
		if a.Truth() == summary.Unsure && (s.graph.Kind(phi).Signals() || index.IsBasic(phi.Type, types.IsBoolean)) {
			env.Assume(phi, s.domain.Env(&s.before).Truth(arg), e.To.Order)
		}
	}
}
