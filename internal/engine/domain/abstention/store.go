package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// store applies a write through a pointer, map or slice. Into the function's own memory, it is only a copy.
func (r *run) store(p *path, v *ssa.Value) {
	stored := v.Args[1]
	a := p.Value(stored)
	unrelated := a == nil && p.Undecided() && p.State.enum.loose == nil && !p.AnyHas(v.Args, label.Category|label.Holds)
	byCallee := stored.Op == ssa.Mutated && stored.Node == v.Node
	if byCallee || unrelated && !r.Source.Summarised() {
		return
	}
	if index.MarksNotice(v) {
		return
	}
	reach := v.Outlives()
	if reach == 0 {
		if a.Has(label.Holds) && isPublished(v.Args[0]) {
			r.keep(p, summary.Elsewhere)
		}
		return
	}
	r.raiseLooseCompare(p)
	for _, object := range v.Place.Objects {
		if r.Index.IsAdverse(object, r.Foreclosed) {
			r.harms(p, v, object.Name(), a)
		}
	}
	r.yieldsHarm(p, v, stored)
	switch keys := v.Args[3:]; {
	case r.replacesCallersError(p, v):
		r.Raise(p, event.Diverge{Instr: v, Operand: stored, How: event.Replaces})
	case r.carries(p, stored) || p.AnyHas(keys, label.Holds):
		r.Escape(p, v, stored)
		r.keep(p, reach)
		r.publish(stored)
	case !index.Moves(v):
		r.put(p, v, reach)
	case p.AnyHas(keys, label.Category) || p.Value(v.Args[0]).Is(label.Category):
		r.release(p) // byClass[abs.Class()]++
	default:
		r.moves(p, v, v.Target(), a)
		if !p.Value(v.Args[0]).Has(label.Holds) || a.Has(label.Count) {
			r.HandOver(p, v, v.Args[1:2])
		}
	}
}

// carries says whether storing or sending v keeps the abstention or its text.
func (r *run) carries(p *path, v *ssa.Value) bool {
	a := p.Value(v)
	return a.Has(label.Holds) || a.Is(label.Text) && r.Kind(v) == index.Plain
}

// replacesCallersError recognises a helper that is deferred with &err:
//
//	*errp = fmt.Errorf("loading: %v", *errp)
func (r *run) replacesCallersError(p *path, store *ssa.Value) bool {
	if !r.Source.SummaryOnly || r.Source.Param < 0 || r.Kind(store) != index.Error || p.Lapsed {
		return false
	}
	return p.Value(store.Args[2]).Has(label.Holds) && !p.Value(store.Args[1]).Has(label.Holds)
}

// isPublished says whether memory that the function made has been put where others can see it.
func isPublished(v *ssa.Value) bool {
	return ssa.Any(v.Inputs(func(v *ssa.Value) bool { return v.Op != ssa.Update && v.Op != ssa.Phi }), func(v *ssa.Value) bool {
		return ssa.Nillable(v.Type) && index.Fields(v.Type) != nil && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
			return (use.Op == ssa.Store || use.Op == ssa.Send || use.Op == ssa.Insert) && use.Args[1] == v
		})
	})
}

func (r *run) send(p *path, v *ssa.Value) {
	r.raiseLooseCompare(p)
	if sent := v.Args[1]; r.carries(p, sent) {
		r.Escape(p, v, sent)
		r.publish(sent)
		r.summariser.needsRecord = true
		r.release(p)
	} else {
		r.yieldsHarm(p, v, sent)
		r.put(p, v, summary.Elsewhere)
	}
}

// put applies law 3 to a store or a send of a value that does not hold the abstention.
func (r *run) put(p *path, v *ssa.Value, reach summary.Reach) {
	stored := v.Args[1]
	a := p.Value(stored)
	if chosen := a.Find(label.Dependent).Origin(); r.saysUndetermined(chosen) && !a.Has(label.Harmful) {
		r.invents(p, v, chosen)
		return
	}
	if a.Has(label.Presence|label.Harmful) || a.Has(label.Unguarded|label.Tainted) && (!r.putsBeside(p, v) || r.outlastsAbstention(p, v)) {
		r.HandOver(p, v, v.Args[1:2])
		return
	}
	r.changes(p, v)
	judged := a.Has(label.Exempt|label.Unguarded|label.Tainted|label.Earlier) || a.Has(label.Text) && r.Kind(stored) == index.Plain
	if judged || !p.Region.IsOpen() || r.takesOut(p, v) {
		return
	}
	saysNoValue := func() bool {
		return r.Index.CarriesNoValue(stored) || r.Kind(stored) == index.Error && p.Truth(stored) == summary.True
	}
	switch {
	case (r.Source.Recordless() || p.Region.ByCount) && saysNoValue():
		r.keep(p, reach)
	case !r.passesForAnswer(p, v) || !r.ActsOnTest(p, v):
	case r.isReplacement(stored) || (r.Kind(v).Signals() || r.Kind(stored).Signals()) && !stored.IsZero():
		r.Raise(p, event.Diverge{Instr: v, Operand: stored, How: event.Replaces})
	case p.Region.ByCount:
		r.Raise(p, event.Diverge{Instr: v, Operand: stored, How: event.Counts})
	default:
		r.invents(p, v, stored)
	}
}

// takesOut recognises the removal of the abstention from its place, which leaves nothing there: "s.pending = nil".
func (r *run) takesOut(p *path, v *ssa.Value) bool {
	if v.Op != ssa.Store || !r.Source.Recorded() || p.State.obligation.returned || r.Kind(v) == index.Error {
		return false
	}
	return p.Value(v.Args[2]).Has(label.Holds) && (v.Args[1].IsZero() || v.Args[1].Op == ssa.Slice)
}

// passesForAnswer says whether what the abstaining side stores or sends could be taken for what the other side does.
func (r *run) passesForAnswer(p *path, v *ssa.Value) bool {
	stored := v.Args[1]
	var contested, inPlaceOfPayload bool
	r.OtherSideHas(p.Region.Region, func(w *ssa.Value) bool {
		if w != v && sameTarget(v, w) && !ssa.Equal(w.Args[1], stored) {
			contested, inPlaceOfPayload = true, r.IsDerived(w.Args[1])
		}
		return inPlaceOfPayload
	})
	switch {
	case isEmptyStruct(stored.Type), stored.Op == ssa.Make:
		return false
	case library.Instant.Is(stored.Type) && !inPlaceOfPayload && !r.putsBeside(p, v):
		return !isClockReading(stored)
	case r.putsBeside(p, v):
		return inPlaceOfPayload && !stored.IsZero()
	}
	return inPlaceOfPayload || isLiteral(stored) || contested && stored.Op != ssa.Insert
}

// putsBeside says whether a store goes into an object that gets the abstention too.
func (r *run) putsBeside(p *path, v *ssa.Value) bool {
	if v.Op != ssa.Store {
		return false
	}
	return r.storedBeside(v, v.Args[:1]) || p.Value(v.Args[1]).Has(label.Partial|label.Tally) && p.Value(v.Args[0]).Has(label.Holds)
}

// outlastsAbstention says whether a payload, a default or a partial total is stored when nothing is left of its abstention to be put beside it:
//
//	if lenient {
//		abs = nil
//	}
//	row.Score, row.Missing = n, abs
func (r *run) outlastsAbstention(p *path, store *ssa.Value) bool {
	if store.Place.Outer || !r.Source.Recorded() || !p.Value(store.Args[1]).Has(label.Payload|label.Partial|label.Tally|label.Dependent) {
		return false
	}
	for holder := range p.Live() {
		if isNeededAfter(p, holder, store) {
			return false
		}
	}
	return !p.Value(store.Args[0]).Has(label.Holds)
}

// isNeededAfter says whether v holds the abstention in a part that is used after an instruction.
// The path itself forgets a value only at the end of a block.
func isNeededAfter(p *path, v, instr *ssa.Value) bool {
	return p.Value(v).Has(label.Holds) && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
		if use.Op == ssa.Field {
			return isNeededAfter(p, use, instr)
		}
		if loop := instr.Block.Loop; use.Block != instr.Block {
			return use.Block.Order > instr.Block.Order || loop != nil && loop.Contains(use.Block)
		}
		return use.ID > instr.ID
	})
}

// storedBeside says whether an abstention is stored in one of the objects whenever v runs, which makes it a struct around that abstention:
//
//	row.Score = 0
//	row.Missing = abs
func (r *run) storedBeside(v *ssa.Value, objects []*ssa.Value) bool {
	r.Budget -= len(r.Func.Values) / 16
	return slices.ContainsFunc(r.Func.Values, func(w *ssa.Value) bool {
		if w == v || w.Op != ssa.Store || w.Args[1].Op == ssa.Const {
			return false
		}
		if !r.Index.Watches(w.Type) && !r.Index.SetsTest(w) || !w.Block.Dominates(v.Block) && !w.Block.Postdominates(v.Block) {
			return false
		}
		return setCapturedTogether(v, w) || slices.ContainsFunc(objects, func(object *ssa.Value) bool { return control.SameObject(object, w.Args[0]) })
	})
}

// setCapturedTogether recognises a closure that sets two variables of its maker: "score, abs = n, a".
func setCapturedTogether(v, w *ssa.Value) bool {
	return v.Op == ssa.Store && v.Place.Outer && !ssa.IsGlobal(v.Place.Objects[0]) && w.Place.Outer && w.Block == v.Block
}

func isEmptyStruct(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && fields.NumFields() == 0
}

// isLiteral says whether v is made of constants alone, or appends such a value.
func isLiteral(v *ssa.Value) bool {
	switch {
	case v.Op == ssa.Insert && v.Args[0].Op != ssa.Make:
		return isLiteral(v.Args[1])
	case v.Op == ssa.Update, v.Op == ssa.Insert, v.Op == ssa.Convert, v.Op == ssa.Ref, v.Callee().Plays(summary.MakeKnown):
		return !slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return !isLiteral(arg) })
	}
	return v.Op == ssa.Const || v.Op == ssa.Make
}

func sameTarget(v, w *ssa.Value) bool {
	if v.Op != w.Op {
		return false
	}
	if v.Op == ssa.Send {
		return control.SameObject(v.Args[0], w.Args[0])
	}
	return slices.Equal(v.Place.Objects, w.Place.Objects)
}
