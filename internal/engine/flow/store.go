package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// store applies a write through a pointer, map or slice. Into the function's own memory, it is only a copy.
func (r *run) store(s *state, v *ssa.Value) {
	value := v.Args[1]
	f := r.fact(s, value)
	if value.Op == ssa.Mutated || r.source.world > recordless || f == nil && s.region == nil && s.steer == nil && s.looseCompare == nil &&
		!r.source.summarised() && !r.anyHas(s, v.Args, labelled|holds) {
		return
	}
	reach := v.Outlives()
	if reach == 0 {
		if f.has(holds) && isPublished(v.Args[0]) {
			r.keep(s, summary.Elsewhere)
		}
		return
	}
	r.raiseLooseCompare(s)
	for _, object := range v.Place.Objects {
		if !r.Index.IsAdverse(object, r.Foreclosed) {
			continue
		}
		r.harm(s, v, object.Name())
		if f.has(presence | chosen) {
			r.sight(s, Sighting{Kind: Adverse, Instr: v, Harm: object.Name()})
		}
	}
	if harm := r.Index.Harm(value, r.Foreclosed); harm != nil {
		r.harm(s, v, harm.Name())
	}
	switch keys := v.Args[3:]; {
	case r.source.probe && r.source.param >= 0 && r.kind(v) == index.Error && r.fact(s, v.Args[2]).has(holds) && !f.has(holds) && !s.is(lapsed):
		r.sight(s, Sighting{Kind: Replaced, Instr: v, Value: value}) // the caller's error, through a pointer
	case f.has(holds) || f.is(text) && r.kind(value) == index.Plain || r.anyHas(s, keys, holds):
		r.judgeAlways(s, v, value)
		r.keep(s, reach)
	case !index.Moves(v):
		r.put(s, v, reach)
	case r.anyHas(s, keys, labelled) || r.fact(s, v.Args[0]).is(labelled):
		r.carry(s)
	default:
		r.move(s, v, placeName(v))
		if f.has(presence|chosen) && !f.has(standIn) {
			r.sight(s, Sighting{Kind: Counted, Instr: v, Harm: placeName(v)})
		}
		if !r.fact(s, v.Args[0]).has(holds) || f.has(count) {
			r.handOver(s, v, v.Args[1:2])
		}
	}
}

func placeName(store *ssa.Value) string {
	if n := len(store.Place.Objects); n > 0 {
		return store.Place.Objects[n-1].Name()
	}
	return ""
}

// isPublished says whether memory that the function made has been put where others can see it.
func isPublished(v *ssa.Value) bool {
	return ssa.Any(v.Inputs(func(v *ssa.Value) bool { return v.Op != ssa.Update && v.Op != ssa.Phi }), func(v *ssa.Value) bool {
		return ssa.Nillable(v.Type) && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
			return (use.Op == ssa.Store || use.Op == ssa.Send || use.Op == ssa.Insert) && use.Args[1] == v && index.Fields(v.Type) != nil
		})
	})
}

func (r *run) send(s *state, v *ssa.Value) {
	if r.source.world > recordless {
		return
	}
	r.raiseLooseCompare(s)
	if f := r.fact(s, v.Args[1]); f.has(holds) || f.is(text) && r.kind(v.Args[1]) == index.Plain {
		r.judgeAlways(s, v, v.Args[1])
		r.carry(s)
		return
	}
	if harm := r.Index.Harm(v.Args[1], r.Foreclosed); harm != nil {
		r.harm(s, v, harm.Name())
	}
	r.put(s, v, summary.Elsewhere)
}

// put applies law 3 to a store or a send of a value that does not hold the abstention.
func (r *run) put(s *state, v *ssa.Value, reach summary.Reach) {
	value := v.Args[1]
	f := r.fact(s, value)
	beside := func() bool {
		return v.Op == ssa.Store && (r.storedBeside(v, v.Args[:1]) || f.has(partial|tally) && r.fact(s, v.Args[0]).has(holds))
	}
	if f.has(unguarded|tainted|harmful) && (f.has(presence|harmful) || !beside()) {
		r.handOver(s, v, v.Args[1:2])
		return
	}
	r.underSteer(s, v)
	// Taking the abstention out of its place leaves nothing there.
	if v.Op == ssa.Store && r.fact(s, v.Args[2]).has(holds) && (value.IsZero() || value.Op == ssa.Slice) && r.source.world == recorded && !s.is(returned) && r.kind(v) != index.Error {
		return
	}
	if s.region == nil || f.has(exempt|unguarded|tainted|earlier) || f.has(text) && r.kind(value) == index.Plain {
		return
	}
	if (r.source.world == recordless || s.is(byCount)) && (r.carriesNoValue(value) || r.kind(value) == index.Error && r.truth(s, value) == summary.True) {
		r.keep(s, reach)
		return
	}
	var rival, rivalIsPayload bool
	r.onKnownSide(s.region, func(w *ssa.Value) bool {
		if w != v && sameTarget(v, w) && !ssa.Equal(w.Args[1], value) {
			rival, rivalIsPayload = true, rivalIsPayload || r.isDerived(w.Args[1])
		}
		return rivalIsPayload
	})
	switch {
	case isSignal(value) || value.Op == ssa.Make || index.Is(value.Type, "time", "Time") && !rivalIsPayload:
		return
	case beside():
		if !rivalIsPayload || value.IsZero() {
			return
		}
	case !rivalIsPayload && !isLiteral(value) && (!rival || value.Op == ssa.Insert):
		return
	}
	if !r.acts(s, v) {
		return
	}
	if kind := r.Index.Kind(v.Type); r.isReplacement(value) || (kind.Signals() || r.kind(value).Signals()) && !value.IsZero() {
		r.sight(s, Sighting{Kind: Replaced, Instr: v, Value: value})
	} else if s.is(byCount) {
		r.sight(s, Sighting{Kind: CountUsed, Instr: v, Value: value})
	} else {
		r.sightMadeUp(s, v, value, nil)
	}
}

func isSignal(v *ssa.Value) bool {
	fields, ok := v.Type.Underlying().(*types.Struct)
	return ok && fields.NumFields() == 0
}

// isLiteral says whether v is made of constants alone, or appends such a value.
func isLiteral(v *ssa.Value) bool {
	switch c := v.Callee(); {
	case v.Op == ssa.Insert && v.Args[0].Op != ssa.Make:
		return isLiteral(v.Args[1])
	case v.Op == ssa.Update, v.Op == ssa.Insert, v.Op == ssa.Convert, v.Op == ssa.Ref, c.Plays(summary.MakeKnown):
		return !slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return !isLiteral(arg) })
	}
	return v.Op == ssa.Const || v.Op == ssa.Make
}

func sameTarget(v, w *ssa.Value) bool {
	if v.Op != w.Op {
		return false
	}
	if v.Op == ssa.Send {
		return sameObject(v.Args[0], w.Args[0])
	}
	return slices.Equal(v.Place.Objects, w.Place.Objects)
}

// storedBeside says whether an abstention is stored in one of the objects whenever v runs, which makes it a struct around that abstention.
func (r *run) storedBeside(v *ssa.Value, objects []*ssa.Value) bool {
	r.budget -= len(r.Func.Values) / 16
	return slices.ContainsFunc(r.Func.Values, func(w *ssa.Value) bool {
		if w == v || w.Op != ssa.Store || w.Args[1].Op == ssa.Const || !r.Index.Watches(w.Type) && !r.testsDeclared(w) {
			return false
		}
		if !w.Block.Dominates(v.Block) && !w.Block.Postdominates(v.Block) {
			return false
		}
		captured := v.Op == ssa.Store && v.Place.Outer && w.Place.Outer && w.Block == v.Block && !ssa.IsGlobal(v.Place.Objects[0])
		return captured || slices.ContainsFunc(objects, func(object *ssa.Value) bool { return sameObject(object, w.Args[0]) })
	})
}

// testsDeclared says whether a store sets the test field of a declared value.
func (r *run) testsDeclared(store *ssa.Value) bool {
	m := r.Index.Model(store.Args[0].Type)
	return m != nil && m.States[0].Answer(placeName(store)) != summary.Unsure
}
