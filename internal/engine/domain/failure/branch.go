package failure

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// An opening is an edge that a path takes because of the failure.
type opening struct {
	control.Edge
	because label.Set // tested, zero or absent
}

func becauseOf(labels label.Set) label.Set {
	switch {
	case labels&absent != 0:
		return absent
	case labels&(zero|short) != 0:
		return zero
	}
	return tested
}

// closes says whether crossing an edge ends what an opening decides: its two sides meet, or its loop goes round.
func (r *run) closes(o opening, e control.Edge) bool {
	to := e.Target()
	return to == o.Block.Ipdom && to != r.exitBlock() || e.GoesBack() && to.IsHeader() && to.Loop.Contains(o.Block)
}

func (f *function) exitBlock() *ssa.Block {
	if f.Func.Return == nil {
		return nil
	}
	return f.Func.Return.Block
}

func (r *run) branch(p *path, v *ssa.Value) {
	cond := v.Args[0]
	a, truth := p.Value(cond), p.Truth(cond)
	if a.Is(fallback) || r.isOverride(p, v) {
		return // a second source decides, or the caller has
	}
	p.followed = p.followed || a.Is(followUp)
	switch failing := r.failureEdge(v.Block); {
	case p.searched == v.Block:
		r.endSearch(p)
	case a.Is(caused) && truth != summary.Unsure:
		r.open(*p, v.Block, control.Successor(truth), becauseOf(a.Labels()))
	case a.Is(short) && a.Otherwise() != summary.Unsure:
		// "len(list) == 0" may hold because the list is short.
		r.open(*p, v.Block, control.Successor(a.Otherwise()), zero)
		p.sized = true
		r.Follow(p, control.Successor(-a.Otherwise()))
	case truth != summary.Unsure:
		r.Follow(p, control.Successor(truth))
	case failing < 0 && r.identifiesByResult(cond) != summary.Unsure:
		r.Follow(p, control.Successor(r.identifiesByResult(cond)))
	case failing >= 0 && p.handedOff:
	case failing >= 0:
		p.Assume(cond, summary.TruthOf(failing == 1), v.Block.Order)
		r.Follow(p, 1-failing)
	default:
		for i := range 2 {
			side := *p
			side.Assume(cond, summary.TruthOf(i == 0), v.Block.Order)
			r.Follow(&side, i)
		}
	}
}

// identifiesByResult decides a condition that tells the kind of failure from another result of the call, which matches nothing either.
// A helper that is given the error may be given that result too.
//
//	body.Field("code").String() == "404"
func (r *run) identifiesByResult(cond *ssa.Value) summary.Truth {
	v, sign := control.Subject(cond)
	isParticular := func(arg *ssa.Value) bool {
		return arg.Value() != nil && !arg.IsZero() && !index.IsBasic(arg.Type, types.IsBoolean)
	}
	switch c := r.calls[v]; {
	case v.IsComparison() && v.Token == token.EQL && slices.ContainsFunc(v.Args, isParticular):
	case c != nil && !c.Asks && (outside.SaysAbsent(c.name) || slices.ContainsFunc(c.Written(), isParticular)):
	default:
		return summary.Unsure
	}
	s := r.source
	if s.call == nil && r.Kind(s.Root) == index.Error || s.call != nil && !s.hides && !s.call.Iterates && s.status == nil && r.fromRead(v) {
		return -sign
	}
	return summary.Unsure
}

// failureEdge returns the successor that a block takes when some call has failed, or -1.
func (f *function) failureEdge(b *ssa.Block) int {
	if b.Cond() == nil {
		return -1
	}
	v, sign := control.Subject(b.Cond())
	if v.Op == ssa.Call && v.Site.Callee != nil && preset.ShowsFailure.Of(v.Site.Callee) {
		return control.Successor(sign)
	}
	return f.FailureEdge(b)
}

// isOverride says whether a branch lets the caller choose to go on in spite of the error.
//
//	if err != nil && !force {
//	if err != nil && policy.Mode != Lenient {
func (r *run) isOverride(p *path, branch *ssa.Value) bool {
	v, _ := control.Subject(branch.Args[0])
	isSwitch := index.IsBasic(v.Type, types.IsBoolean) && (v.Root().Op == ssa.Param || v.Root().Op == ssa.Outer)
	isMode := testsMode(v) && branch.Block.Ipdom == r.exitBlock() && !p.AnyRelated(v.Args)
	if p.Value(v) != nil || !isSwitch && !isMode {
		return false
	}
	inErrorBranch := slices.ContainsFunc(p.openings, func(o opening) bool { return o.because == tested && o.Target() == branch.Block }) ||
		slices.ContainsFunc(p.openings, func(o opening) bool { return r.isErrorBranch(o, branch.Block) })
	return inErrorBranch || slices.ContainsFunc(branch.Block.Succs, func(e ssa.Edge) bool {
		if e.To.Cond() == nil || len(e.To.Preds) > 1 {
			return false
		}
		next, _ := control.Subject(e.To.Cond())
		return p.Value(next).Is(failed)
	})
}

// testsMode says whether v compares a field or a parameter with a named constant.
func testsMode(v *ssa.Value) bool {
	isNamed := func(arg *ssa.Value) bool { return arg.Op == ssa.Const && arg.Object != nil && arg.Value() != nil }
	isSetting := func(arg *ssa.Value) bool { return arg.Op == ssa.Field || arg.Op == ssa.Param }
	return v.IsComparison() && v.Token == token.EQL && slices.ContainsFunc(v.Args, isNamed) && slices.ContainsFunc(v.Args, isSetting)
}

func (r *run) isErrorBranch(o opening, b *ssa.Block) bool {
	return o.because == tested && r.FailureEdge(o.Block) == o.Taken && !r.side(o.Edge).has(b)
}

// iterate skips a loop over a collection that is empty or short: the members that matter are the missing ones.
func (r *run) iterate(p *path, v *ssa.Value) bool {
	a := p.Value(v.Args[0])
	switch {
	case a.Is(fallback):
	case p.searched == v.Block:
		r.endSearch(p)
	case a.Is(excess):
		r.Follow(p, 0)
		r.Follow(p, 1)
	case a.Is(zero|short) || a.Is(tested) && a.Truth() == summary.False:
		r.open(*p, v.Block, 1, absent)
	default:
		p.followed = p.followed || a.Is(followUp)
		return true
	}
	return false
}

// mightEndSearch says whether the other side of an opening leaves a loop because of what the source answers.
//
//	for _, zone := range zones {
//		machine, err := api.Machine(zone, id)
//		if err != nil {
//			continue
//		}
//		return machine != nil
//	}
func (r *run) mightEndSearch(o opening, header *ssa.Block) bool {
	if !isInside(header, o.Block) || o.Block == header || len(header.Succs) != 2 || header.Loop.Contains(header.Succs[1].To) {
		return false
	}
	if !isInside(header, r.source.Root.Block) {
		return false
	}
	side := r.side(o.Edge)
	return !header.Loop.Contains(o.Others()[0]) || slices.ContainsFunc(r.Func.Blocks[header.Order:], func(b *ssa.Block) bool {
		leaves := func(e ssa.Edge) bool { return !header.Loop.Contains(e.To) && side.has(e.To) }
		return side.has(b) && header.Loop.Contains(b) && b.Cond() != nil && r.fromRead(b.Cond()) && slices.ContainsFunc(b.Succs, leaves)
	})
}

// endSearch supposes that no later turn finds what the failed one might have.
func (r *run) endSearch(p *path) {
	header := p.searched
	p.searched = nil
	p.openings = append(slices.Clip(p.openings), opening{control.Edge{Block: header, Taken: 1}, zero})
	r.Follow(p, 1)
}

// open follows an edge because of the failure.
func (r *run) open(p path, b *ssa.Block, taken int, because label.Set) {
	o := opening{control.Edge{Block: b, Taken: taken}, because}
	if !slices.Contains(p.openings, o) {
		p.openings = append(slices.Clip(p.openings), o)
	}
	if b.Loop != nil && !b.Loop.Contains(o.Target()) {
		r.leaveLoop(&p, o)
	}
	r.missAdditions(&p, o)
	r.Follow(&p, taken)
}

// leaveLoop marks what a loop builds, when the failure ends the loop or keeps it from starting.
func (r *run) leaveLoop(p *path, o opening) {
	header := o.Block.Loop.Header
	for _, phi := range header.Phis {
		if p.Value(phi).Is(failed|tested) || r.Kind(phi).Signals() {
			continue
		}
		labels, truth := r.lostIf(phi), summary.Unsure
		if o.Block.Last().Op == ssa.Range || index.IsBasic(phi.Type, types.IsBoolean) || index.IsPointer(phi.Type) {
			truth = r.initialTruth(p, phi)
		}
		switch {
		case crossesOff(phi):
			labels, truth = excess, summary.Unsure
		case truth == summary.True && !index.IsPointer(phi.Type):
			labels |= absent
		case truth == summary.False && index.Member(phi.Type) == nil:
			labels |= zero | absent
		default:
			labels |= short
		}
		p.Bind(phi, value.New(labels, truth))
	}
}

// initialTruth gives the truth of a loop's variable before the first turn.
func (r *run) initialTruth(p *path, phi *ssa.Value) summary.Truth {
	if a := p.Value(phi); a != nil {
		return a.Truth()
	}
	for i, pred := range phi.Block.Preds {
		if pred.Order < phi.Block.Order {
			return r.truthOf(p, phi.Args[i])
		}
	}
	return summary.Unsure
}

func (r *run) lostIf(v *ssa.Value) label.Set { return lostUnless(!r.fromRead(v)) }

// missAdditions marks the sets that the other side of an opening would have added to through a method.
//
//	wanted.Insert(photo)
func (r *run) missAdditions(p *path, o opening) {
	for _, set := range r.side(o.Edge).sets {
		if set.Op != ssa.Field && set.Block.Dominates(o.Block) && p.Value(set) == nil {
			p.Bind(set, value.Of(short))
		}
	}
	r.unfilled |= r.side(o.Edge).maps
}
