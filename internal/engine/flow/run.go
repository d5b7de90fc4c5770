package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A run follows one source.
type run struct {
	*analysis
	source *Source

	at      cursor       // the instruction being executed
	ready   []cursor     // paths that need not wait for others
	waiting []*visit     // at merges, the latest block first
	visited []*ssa.Block // the merges that it has reached

	sightings    []Sighting
	dealt        []*ssa.Block // where it is tested or carried
	handedOver   int          // the order of the block where the last closure returned it; what dealt with it before does not count
	opened       []*region
	losses       []*ssa.Block // where paths go once they have dropped it untested
	cases        []summary.Case
	uses         []summary.Use
	discerns     bool     // it has asked the error whether it carries
	repeats      bool     // it has called the failed callback again
	ignoredStops []string // the wrappers that did not stop it
	stops        []string // the wrappers at which a retry helper gave up

	openings []opening
	derived  *ssa.Set // the values computed from the payload
}

type cursor struct {
	block *ssa.Block
	next  int
	state state
}

// A visit is a state that has reached a merge.
type visit struct {
	block  *ssa.Block
	state  state
	queued bool
}

func newRun(a *analysis, source *Source) *run {
	return &run{analysis: a, source: source}
}

func (r *run) solve() {
	defer func() {
		for _, block := range r.visited {
			r.visits[block.Order] = r.visits[block.Order][:0]
		}
	}()
	root := r.source.Root
	r.ready = append(r.ready, cursor{root.Block, slices.Index(root.Block.Instrs, root) + 1, r.begin()})
	for r.budget >= 0 {
		if n := len(r.ready); n > 0 {
			r.at, r.ready = r.ready[n-1], r.ready[:n-1]
		} else if n := len(r.waiting); n > 0 {
			v := r.waiting[n-1]
			r.at, r.waiting, v.queued = cursor{v.block, 0, v.state}, r.waiting[:n-1], false
		} else {
			return
		}
		r.advance()
	}
}

func (r *run) advance() {
	block, s := r.at.block, r.at.state
	r.budget -= 1 + len(block.Instrs) - r.at.next
	for r.at.next < len(block.Instrs) {
		r.at.next++
		if !r.execute(&s, block.Instrs[r.at.next-1]) {
			return
		}
	}
	for i := range block.Succs {
		r.follow(s, i)
	}
}

// fork lets another state go on from the current instruction.
func (r *run) fork(s state) { r.ready = append(r.ready, cursor{r.at.block, r.at.next, s}) }

// execute applies an instruction to s, and says whether s goes on to the next.
func (r *run) execute(s *state, v *ssa.Value) bool {
	if r.source.world == watched {
		return r.executeWatched(s, v)
	}
	if v == r.source.Root && v.Op != ssa.Outer && !r.again(s, v) {
		return false
	}
	switch v.Op {
	case ssa.Param, ssa.Outer:
	case ssa.Mutated:
		r.mutated(s, v)
	case ssa.Call:
		return r.call(s, v)
	case ssa.Closure:
		r.capture(s, v)
	case ssa.Store:
		r.store(s, v)
	case ssa.Send:
		r.send(s, v)
	case ssa.Leave:
		r.leave(s, v)
	case ssa.Yield:
		r.yield(s, v)
	case ssa.Gather:
		if r.anyHas(s, v.Args, holds) {
			r.carry(s)
		}
	case ssa.Return:
		r.finish(s, v)
		return false
	case ssa.Panic:
		r.halt(s, v)
		return false
	case ssa.If:
		r.branch(s, v)
		return false
	case ssa.Range:
		r.iterate(s, v)
		return false
	case ssa.Retry:
		r.retry(s, v)
		return false
	default:
		if f := r.compute(s, v); f != nil {
			s.bind(v, f)
		}
	}
	return true
}

// follow takes s along successor i of the current block.
func (r *run) follow(s state, i int) {
	from := r.at.block
	e := from.Succs[i]
	back := e.To.Order <= from.Order
	r.leaveLoops(&s, from, e.To)
	r.enterPhis(&s, e, back)
	if back {
		r.goRound(&s, e.To)
	}
	if s.region != nil && s.region.until == e.To {
		s.closeRegion()
	}
	if s.steer != nil && s.steer.Block.Ipdom == e.To {
		s.steer, s.steerTags, s.flags = nil, 0, s.flags&^steerActs
	}
	s.prune(e.To)
	s.assumed = without(s.assumed, func(a assumption) bool { return a.value.LastUse < e.To.Order })
	r.noteLoss(&s, e.To)
	if r.settled(&s) {
		return
	}
	if to := r.nextConcern(&s, e.To); len(to.Preds) == 1 {
		r.ready = append(r.ready, cursor{to, 0, s})
	} else {
		r.arrive(&s, to)
	}
}

func (r *run) enterPhis(s *state, e ssa.Edge, back bool) {
	before := *s
	r.budget -= len(e.To.Phis)
	if back {
		s.rewound = true
		s.assumed = without(s.assumed, func(a assumption) bool { return !stable(a.value, e.To) })
	}
	for _, phi := range e.To.Phis {
		arg := phi.Args[e.Slot]
		f := r.merge(&before, phi, arg)
		s.bind(phi, f)
		if kind := r.kind(phi); f.says() == summary.Unsure && (kind.Signals() || index.IsBasic(phi.Type, types.IsBoolean)) {
			s.assume(phi, r.truth(&before, arg), e.To.Order)
		}
	}
}

// stateLimit is how many states a merge keeps apart before it blurs those that are alike. Blurring can add findings, and loses none.
const stateLimit = 16

func (r *run) arrive(s *state, block *ssa.Block) {
	seen := r.visits[block.Order]
	r.budget -= len(seen)
	i := slices.IndexFunc(seen, func(v *visit) bool { return v.state.sameAs(s) })
	widened := false
	if i < 0 && len(seen) >= stateLimit {
		i = slices.IndexFunc(seen, func(v *visit) bool { return v.state.resembles(s, len(seen) < 2*stateLimit) })
		widened = i >= 0 && seen[i].state.widen(s)
	}
	var v *visit
	if i < 0 {
		v = &visit{block: block, state: *s}
		r.visits[block.Order] = append(seen, v)
		if len(seen) == 0 {
			r.visited = append(r.visited, block)
		}
	} else if v = seen[i]; !v.state.absorb(s) && !widened || v.queued {
		return
	}
	v.queued = true
	place, _ := slices.BinarySearchFunc(r.waiting, block.Order, func(w *visit, order int) int { return order - w.block.Order })
	r.waiting = slices.Insert(r.waiting, place, v)
}

// settled says whether nothing that s may still do can matter.
func (r *run) settled(s *state) bool {
	if len(s.facts) > 0 || s.region != nil || s.steer != nil || s.looseCompare != nil || s.is(ownReturn) || s.body == summary.False || s.cause != nil {
		return false
	}
	return r.source.world != unknownEffect && !r.source.summarised() && (!r.owes(s) || s.is(lost))
}

// fact returns what s knows of v.
func (r *run) fact(s *state, v *ssa.Value) *fact {
	if len(s.facts) == 0 {
		return nil
	}
	switch v.Op {
	case ssa.Const, ssa.FuncRef:
		return nil
	case ssa.Field:
		return r.project(r.fact(s, v.Args[0]), v)
	}
	return s.bound(v)
}

// anyHas says whether any of the values has one of the tags.
func (r *run) anyHas(s *state, values []*ssa.Value, tags summary.Tag) bool {
	return slices.ContainsFunc(values, func(v *ssa.Value) bool { return r.fact(s, v).has(tags) })
}

// blend returns what a value computed from all the values gets of the tags.
func (r *run) blend(s *state, values []*ssa.Value, tags summary.Tag) *fact {
	var blended *fact
	for _, v := range values {
		blended = join(blended, r.fact(s, v).flat(tags))
	}
	return blended
}
