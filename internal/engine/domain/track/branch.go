package track

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A TaintedBranch is an open branch on a value that inherits from the abstention without showing it:
//
//	if sum > limit { // sum leaves out the member that abstained
type TaintedBranch struct {
	If        *ssa.Value
	Labels    label.Set
	OnPartial bool // the value is a partial aggregate, so any action under the branch rests on it
}

// branch follows the edges of an If that the path can take.
func (r *Run[S]) branch(p *Path[S], v *ssa.Value) {
	cond := v.Args[0]
	a := p.Value(cond)
	if a.Is(label.Unguarded) {
		a = r.domain.Use(p, v, cond, summary.Condition)
	}
	truth := p.Truth(cond)
	// "for i := 0; i < len(abstentions); i++" runs at least once.
	if a.Is(label.Count) && v.Block.IsHeader() && truth == summary.Unsure {
		if a = nil; p.members.visit(v) {
			truth = summary.True
		}
	}
	entry := *p
	for i := range v.Block.Succs {
		if taken := summary.TruthOf(i == 0); truth != -taken {
			*p = entry
			r.take(p, v, a, taken, truth != summary.Unsure)
			r.Follow(p, i)
		}
	}
}

// take applies one edge of an If whose condition has the value a. It is certain if the path can take no other.
func (r *Run[S]) take(p *Path[S], v *ssa.Value, a *value.Value, taken summary.Truth, certain bool) {
	cond, edge := v.Args[0], control.Edge{Block: v.Block, Taken: control.Successor(taken)}
	onFailure := !certain && edge.Taken == r.FailureEdge(v.Block)
	aggregate, detail := a.Is(label.Partial|label.Tally), a.Is(label.Detail) && r.Source.Recorded()
	switch {
	case certain && a.Is(label.Presence|label.Dependent) && !aggregate:
		// A region that is open already knows nothing of this branch's other side.
		if p.Region.IsOpen() && !a.Is(label.Presence) && !r.OnOtherSide(p.Region.Region, v.Block) && ChosenByCallee(a) != nil {
			r.taint(p, v, a)
		}
		r.test(p, v, edge, a)
	case a.Is(label.Dependent) && a.Otherwise() != summary.Unsure:
		if taken != a.Otherwise() {
			r.test(p, v, edge, a)
		}
	case detail && showsPresence(cond, taken):
		r.test(p, v, edge, a)
		r.taint(p, v, a)
	case a.Is(label.Count) && !aggregate:
		r.weigh(p, v, taken)
	case detail:
		r.domain.Took(p, v, OtherClass)
		r.taint(p, v, a)
	case a.Is(label.Tainted | label.Detail | label.Answer):
		r.taint(p, v, a)
	case onFailure:
		r.domain.Took(p, v, OtherFailure)
	}
	if kept, _ := control.Asked(cond); onFailure && p.Tested && r.keepsEarlier(kept) {
		p.Bind(kept, value.New(label.Earlier, summary.True))
	} else if !certain {
		p.Assume(cond, taken, v.Block.Order+1)
	}
}

// ChosenByCallee returns the call of the helper that has chosen a because of the abstention, or nil.
func ChosenByCallee(a *value.Value) *ssa.Value {
	if origin := a.Find(label.Dependent).Origin(); origin != nil && origin.Op == ssa.Call {
		return origin
	}
	return nil
}

// keepsEarlier says whether v is a variable in which a loop keeps the first abstention of the source:
//
//	if first == nil {
//		first = abs
//	}
func (r *Run[S]) keepsEarlier(v *ssa.Value) bool {
	root := r.Source.Root
	carriedRound := v.Op == ssa.Phi && v.Block.IsHeader() && v.Block.Loop.Contains(root.Block)
	return carriedRound && r.Source.Recorded() && v.ComesFrom(root)
}

// showsPresence says whether a condition on a detail cannot have this truth for a nil abstention,
// as "abs.Class() == Timeout" and "abs.Has(Timeout)" cannot be true.
func showsPresence(cond *ssa.Value, truth summary.Truth) bool {
	v, sign := control.Subject(cond)
	equality := v.IsComparison() && v.Token == token.EQL &&
		slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return arg.Op == ssa.Const && !arg.IsZero() })
	return sign == truth && (equality || v.Callee().Plays(summary.Inspect))
}

// test applies a presence test that has found the source missing.
func (r *Run[S]) test(p *Path[S], v *ssa.Value, edge control.Edge, cond *value.Value) {
	if p.Lapsed {
		return
	}
	r.domain.Took(p, v, Missing)
	if p.Test == nil && v.Node != nil {
		p.Test = v
	}
	if open := &p.Region; !open.IsOpen() || open.Searching && !open.suspended(v.Block) {
		open.close()
		open.Region = r.Region(edge)
		if !slices.Contains(r.opened, open.Region) {
			r.opened = append(r.opened, open.Region)
		}
	}
	p.ByAssertion = p.ByAssertion || cond.Is(label.Laundered)
}

// weigh applies a comparison of the number of abstentions, such as "missing > 3".
// Only the side that many of them lead to depends on the test.
func (r *Run[S]) weigh(p *Path[S], v *ssa.Value, taken summary.Truth) {
	comparison, sign := control.Subject(v.Args[0])
	if showsSingle(comparison, taken == sign) {
		p.members.single = true
		return
	}
	many := summary.True
	if comparison.IsComparison() && comparison.Token != token.EQL {
		greater := comparison.Token == token.GTR || comparison.Token == token.GEQ
		many = summary.TruthOf(greater == p.Value(comparison.Args[0]).Is(label.Count))
	}
	if taken == sign*many && !p.Region.IsOpen() && !p.Lapsed {
		p.Region.Region = r.Region(control.Edge{Block: v.Block, Taken: control.Successor(taken)})
		p.Region.ByCount = true
	}
}

// showsSingle recognises "n == 1" being true and "n > 1" being false.
func showsSingle(comparison *ssa.Value, holds bool) bool {
	if !comparison.IsComparison() || !comparison.Args[1].IsConstant("1") {
		return false
	}
	return comparison.Token == token.EQL && holds || comparison.Token == token.GTR && !holds
}

// taint opens a [TaintedBranch].
func (r *Run[S]) taint(p *Path[S], v *ssa.Value, cond *value.Value) {
	labels := cond.AllLabels() & (label.Dependent | label.Partial | label.Tally | label.Detail | label.Answer)
	// Inside its own loop an aggregate is still being made, as in "if n > best".
	if phi := cond.Find(label.Partial | label.Tally).Origin(); phi != nil && phi.Block.Loop != nil && phi.Block.Loop.Contains(v.Block) {
		labels &^= label.Partial | label.Tally
	}
	// A detail matters only where a function turns the abstention that it is given into a number.
	if r.Source.Kind != index.Abstention || r.Source.Param < 0 {
		labels &^= label.Detail
	}
	if labels == 0 {
		return
	}
	p.Branch = TaintedBranch{
		If:        cmp.Or(p.Branch.If, v),
		Labels:    p.Branch.Labels | labels,
		OnPartial: p.Branch.OnPartial || labels&label.Partial != 0,
	}
}
