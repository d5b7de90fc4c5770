package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// leave notes a return statement.
func (r *run) leave(s *state, v *ssa.Value) {
	if v.Inlined {
		return
	}
	if r.source.summarised() && slices.ContainsFunc(v.Args, func(result *ssa.Value) bool { return r.Index.Harm(result, nil) != nil }) {
		s.flags |= harmed
	}
	r.raiseLooseCompare(s)
	s.exit = v
	if len(v.Args) > 0 && r.source.world == recorded && r.leavesApart(s, v.Block) && r.skipsWork() {
		s.flags |= ownReturn
	}
	if r.anyHas(s, v.Args, holds) {
		r.dealt = append(r.dealt, v.Block)
		s.flags |= returned
	}
	if slices.ContainsFunc(v.Args, func(result *ssa.Value) bool {
		return r.kind(result).Signals() && r.truth(s, result) == summary.True || r.kind(result).Abstains() && r.Index.Says(result) == summary.True
	}) {
		s.flags |= failing
	}
}

// yield applies the return of a closure. A callback in which the source lies is judged like a function.
func (r *run) yield(s *state, v *ssa.Value) {
	inside := func(w *ssa.Value) bool { return w != nil && v.Node.Pos() <= w.Pos() && w.Pos() < v.Node.End() }
	if inside(s.test) && r.anyHas(s, v.Args, holds) {
		s.flags &^= tested // a closure hands it over as a function would
		r.handedOver = max(r.handedOver, v.Block.Order)
	}
	// What a closure gives its caller is followed from there, but for an error or outcome that stands in place of a dropped abstention.
	signals := slices.ContainsFunc(v.Args, func(result *ssa.Value) bool { return r.kind(result) != index.Plain })
	if !inside(r.source.Root) || v.Inlined && r.source.world != notArrived && (!signals || s.holding(holds|text)) {
		return
	}
	// A callback may say "stop" once it has put the abstention aside.
	if len(v.Args) == 1 && index.IsBasic(v.Args[0].Type, types.IsBoolean) && s.holding(holds) {
		return
	}
	r.judgeResults(s, v, v.Type.(*types.Tuple))
}

// finish applies the function's return.
func (r *run) finish(s *state, v *ssa.Value) {
	carries := r.judgeResults(s, v, r.Func.Signature.Results())
	if carries {
		r.dealt = append(r.dealt, v.Block)
	}
	r.end(s, carries)
	r.record(s, v)
}

// halt applies a panic, or a call that does not return.
func (r *run) halt(s *state, v *ssa.Value) {
	r.raiseLooseCompare(s)
	if v.Op == ssa.Panic {
		r.sink(s, v, v.Args, summary.Log)
	}
	if v.Node != nil {
		s.exit = v
	}
	r.end(s, r.source.world == recordless)
	r.record(s, nil)
}

// owes says whether the path has yet to carry the abstention out.
func (r *run) owes(s *state) bool {
	return r.source.world <= recordless && !s.is(carried|delegated|lapsed) && (s.is(tested) || r.source.owed)
}

func (r *run) end(s *state, carries bool) {
	if s.body == summary.False && s.bodyAt != nil && r.reports(s) && (!carries || !s.is(failing)) {
		r.sight(s, Sighting{Kind: BareBody, Instr: s.bodyAt})
	}
	switch {
	case carries || !r.owes(s) || s.is(lost) || !r.reports(s):
	case !s.is(tested):
		r.lose(s, r.at.block)
	case s.is(failing) && (r.source.world == recordless || s.is(collected) && s.region == nil && !r.fromEffect()):
		// What was put aside may be overtaken by a failure, since nothing is then decided.
	default:
		r.sight(s, Sighting{Kind: Dropped, Instr: s.test})
	}
}
