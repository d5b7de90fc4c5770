package zero

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// concerns says whether a watch is about what the value comes from: a test, or the payload.
func concerns(w *preset.Watch, a *value.Value) bool {
	return a.Is(label.Presence) == w.Sink.ByTest && (w.Source.Against == "" || a.Is(oneSided))
}

// isConsequence says whether v does what the watch must not see opened.
func (r *run) isConsequence(w *preset.Watch, v *ssa.Value) bool {
	if w.Sink.Opens != 0 && consequenceOf(v)&w.Sink.Opens != 0 {
		return true
	}
	return w.Sink.Yields != "" && handsOn(v) && slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return r.isYield(w, arg) })
}

// handsOn says whether an instruction returns, stores or passes on its operands. A call that gives a Boolean only tests them.
func handsOn(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Leave, ssa.Update, ssa.Store:
		return true
	}
	return v.Op == ssa.Call && !index.IsBasic(v.Type, types.IsBoolean)
}

func consequenceOf(v *ssa.Value) summary.Mark {
	if v.Op != ssa.Call || v.Site.Callee == nil {
		return 0
	}
	marks := preset.Consequence(v.Site.Callee)
	if c := v.Callee(); c != nil {
		marks |= c.Marks & preset.Consequences
	}
	return marks
}

func (r *run) reachesConsequence(p *path, v *ssa.Value) bool {
	if !p.opened {
		return false
	}
	for _, w := range r.source.watches {
		if a := p.Blend(v.Args, label.Harmful); a != nil && w.Sink.Yields != "" && handsOn(v) {
			r.raise(p, w, v, a)
			return true
		}
		if !r.isConsequence(w, v) {
			continue
		}
		for _, o := range slices.Backward(r.openings) {
			if concerns(w, o.value()) && r.blames(o.cause) && r.opens(w, o, v.Block) {
				r.raise(p, w, v, o.value())
				return true
			}
		}
	}
	return false
}

// opens says whether taking an edge is what leads to b, and whether the other edge can be spared the consequence.
func (r *run) opens(w *preset.Watch, o opening, b *ssa.Block) bool {
	region := r.Region(o.Edge)
	switch {
	case b.Order <= o.Block.Order || !r.OnTakenSide(o.Edge, b):
		return false
	case w.Source.Delegated && waitsForMore(o, b) && !r.namesAbstention(o.cause):
		return false // a denial that waits for a further condition is the function's own
	case !r.OnOtherSide(region, b):
		return r.spares(w, region, nil)
	}
	return o.Target().Dominates(b) && r.spares(w, region, o.Target())
}

// waitsForMore says whether a further condition, and no loop, lies between an opening and b.
func waitsForMore(o opening, b *ssa.Block) bool {
	return !b.Postdominates(o.Target()) && o.Target().Loop == b.Loop && b.Loop == o.Block.Loop
}

func (r *run) namesAbstention(test *ssa.Value) bool {
	return slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return index.IsSentinel(r.source.Model, arg.Value()) })
}

// spares says whether the other side can end well: with no consequence, no failure of its own, and without passing the block shared.
func (r *run) spares(w *preset.Watch, region *control.Region, shared *ssa.Block) bool {
	seen := ssa.NewSet(len(r.Func.Blocks))
	for work := region.Others(); len(work) > 0; r.Budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case b == shared:
		case b == region.Until, b == region.Block:
			return true
		case seen.Add(b.Order) && !slices.ContainsFunc(b.Instrs, func(v *ssa.Value) bool { return r.isConsequence(w, v) }):
			for i, e := range b.Succs {
				if i != r.givingUp(b) {
					work = append(work, e.To)
				}
			}
		}
	}
	return false
}

// givingUp returns the successor that b takes on an error or a failed assertion, or -1.
func (r *run) givingUp(b *ssa.Block) int {
	if b.Cond() == nil {
		return -1
	}
	switch v, sign := control.Subject(b.Cond()); {
	case has(v, preset.ShowsFailure):
		return control.Successor(sign)
	case v.Op == ssa.Field && v.Args[0].Op == ssa.Assert && v.Index == 1:
		return control.Successor(-sign)
	}
	return r.FailureEdge(b)
}

// has says whether v calls a function that the presets' tables give this habit.
func has(v *ssa.Value, habit preset.Habit) bool {
	return v.Op == ssa.Call && v.Site.Callee != nil && habit.Of(v.Site.Callee)
}

// misusesZero raises an instruction that a watch forbids on the payload itself.
func (r *run) misusesZero(p *path, v *ssa.Value) bool {
	if v.Op != ssa.Binary && v.Op != ssa.Call {
		return false
	}
	for i, operand := range v.Args {
		a := p.Value(operand)
		if !a.Is(label.Payload) || a.Is(label.Spent|label.Dependent) {
			continue
		}
		if j := slices.IndexFunc(r.source.watches, func(w *preset.Watch) bool {
			return forbids(w.Sink, v, i) && (!w.Sink.OnTime || library.Instant.Is(a.Origin().Type))
		}); j >= 0 {
			r.raise(p, r.source.watches[j], v, a)
			return true
		}
	}
	return false
}

// forbids says whether a sink is the use of operand i in an operation or a call.
func forbids(sink preset.Sink, v *ssa.Value, i int) bool {
	switch {
	case v.Op == ssa.Call:
		return sink.Calls != nil && v.Site.Callee != nil && sink.Calls.MatchString(v.Site.Callee.FullName())
	case !index.IsBasic(v.Args[i].Type, types.IsNumeric):
		return false
	case v.IsComparison() || v.MinMax:
		return sink.Ordered && !asksIfRecorded(v, i)
	}
	return sink.Computed
}

// asksIfRecorded recognises "n == 7" and "n > 0", which are rightly false for a missing n.
func asksIfRecorded(v *ssa.Value, i int) bool {
	if !v.IsComparison() || v.Token == token.EQL {
		return v.IsComparison()
	}
	other := v.Args[1-i]
	return other.IsZero() && v.Holds(i, constant.MakeInt64(0), other.Value()) != v.Holds(i, constant.MakeInt64(1), other.Value())
}
