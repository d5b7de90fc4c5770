package failure

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// Phi implements [solve.Domain]. Where a path rejoins the other side of an opening, what the two bring differs because of the failure.
func (r *run) Phi(p *path, phi, arg *ssa.Value) *value.Value {
	a := p.Value(arg)
	if a.Is(fallback|followUp|failed) || len(p.openings) == 0 {
		return a
	}
	for _, o := range slices.Backward(p.openings) {
		side := r.side(o.Edge)
		if r.edge != o.Edge && side.has(r.edge.Block) {
			continue
		}
		if others := side.operands(phi, arg); len(others) > 0 {
			return r.chosen(p, o, arg, others)
		}
	}
	return a
}

// chosen gives the value that a path brings to a phi, where the other side of an opening brings others.
func (r *run) chosen(p *path, o opening, arg *ssa.Value, others []*ssa.Value) *value.Value {
	a, truth := p.Value(arg), r.truthOf(p, arg)
	read := lostUnless(!slices.ContainsFunc(others, r.fromRead))
	builtOn := func(other *ssa.Value) bool { return r.grows(other, arg) }
	agrees := func(other *ssa.Value) bool { return other.Op == ssa.Const && summary.TruthOf(!other.IsZero()) == truth }
	switch {
	case index.IsBasic(arg.Type, types.IsBoolean) && !a.Is(caused) && !slices.ContainsFunc(others, func(other *ssa.Value) bool { return !agrees(other) }):
		return value.New(0, truth) // err != nil && errors.Is(err, ErrGone)
	case r.Kind(arg) == index.Error && truth == summary.True:
		return theError.WithWrapper(r.absenceIn(p, arg))
	case r.Kind(arg) == index.Error && (o.because != tested || r.source.hides) && slices.ContainsFunc(others, r.isSurelyError):
		return value.New(zero, truth) // a check passes where it might have refused
	case r.Kind(arg) == index.Error:
		return value.New(0, truth)
	case slices.ContainsFunc(others, crossesOff) && !crossesOff(arg):
		return value.Of(excess)
	case a.Is(caused):
		return a.Plus(read)
	case slices.ContainsFunc(others, func(other *ssa.Value) bool { return r.grows(arg, other) }) && !slices.ContainsFunc(others, builtOn):
		return value.New(tested|r.excessIn(o, arg), summary.True) // failures++, or skipped = append(skipped, name)
	case slices.ContainsFunc(others, builtOn) && index.Fields(arg.Type) == nil:
		return value.Of(short | read)
	case read != 0 && isBlank(arg):
		return value.New(zero|lost|o.because&absent, truth)
	case truth != summary.Unsure && (index.Fields(arg.Type) == nil || arg.Op == ssa.Const):
		return value.New(o.because|read, truth)
	}
	return a.Plus(read)
}

// excessIn labels a list that has grown because of an opening, unless that only asks whether a job is done.
func (r *run) excessIn(o opening, list *ssa.Value) label.Set {
	if index.Member(list.Type) == nil || index.IsText(list.Type) || r.asksIfDone(o.Block.Last().Args[0]) || o.because == tested && r.source.inquiry != summary.Lookup {
		return 0
	}
	return excess
}

// crossesOff says whether a loop that v comes from deletes from the map, and adds nothing to it.
//
//	for _, name := range wanted {
//		delete(orphans, name)
//	}
func crossesOff(v *ssa.Value) bool {
	if _, isMap := v.Type.Underlying().(*types.Map); !isMap {
		return false
	}
	if v.Op == ssa.Phi && v.Block.IsHeader() {
		direct := func(arg *ssa.Value) bool { return arg.Op == ssa.Slice && arg.Args[0] == v }
		return slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool {
			return direct(arg) || arg.Op == ssa.Phi && !arg.Block.IsHeader() && slices.ContainsFunc(arg.Args, direct)
		})
	}
	return v.Op == ssa.Slice
}

// isBlank says whether v is a zero, an empty collection or a pointer to a zero struct.
func isBlank(v *ssa.Value) bool {
	return v.IsZero() || v.Op == ssa.Make || v.Op == ssa.Ref && v.Args[0].IsZero()
}

// grows says whether v is the base with members or a number added, on some path.
func (r *run) grows(v, base *ssa.Value) bool {
	adds := func(v *ssa.Value) bool {
		return v.Op == ssa.Insert || v.Op == ssa.Concat || v.Op == ssa.Binary && !v.IsComparison() && index.IsBasic(v.Type, types.IsNumeric)
	}
	seen := map[*ssa.Value]bool{}
	var visit func(v *ssa.Value, added bool) bool
	visit = func(v *ssa.Value, added bool) bool {
		r.Budget--
		switch {
		case v == base:
			return added
		case seen[v] || v.ID < base.ID && base.Op != ssa.Const:
			return false
		}
		seen[v] = true
		if v.Op == ssa.Phi {
			// Going back round an enclosing loop would find every addition in it.
			isOuterLoop := v.Block.IsHeader() && v.Block.Loop.Contains(r.edge.Block) && r.edge.Block != v.Block
			return !isOuterLoop && slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return visit(arg, added) })
		}
		return adds(v) && visit(v.Args[0], true)
	}
	if v.Op == ssa.Phi && v.Block.IsHeader() && slices.Contains(v.Args, base) {
		return slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return arg != base })
	}
	return visit(v, false)
}

// absenceIn returns the name of the "not found" error that v is or wraps, or "".
func (r *run) absenceIn(p *path, v *ssa.Value) string {
	if v.Callee().Plays(summary.Errorf) {
		return r.absenceAmong(p, r.kept(v))
	}
	return absenceNamedBy(v)
}

// kept returns the arguments that a call's error may wrap. What is formatted with %s or %v is only text.
func (r *run) kept(call *ssa.Value) []*ssa.Value {
	if call.Callee().Plays(summary.Errorf) {
		return r.Index.Wrapped(call)
	}
	return call.Written()
}

func (r *run) absenceAmong(p *path, errs []*ssa.Value) string {
	for _, err := range errs {
		if name := cmp.Or(absenceNamedBy(err), p.Value(err).Wrapper()); name != "" {
			return name
		}
	}
	return ""
}
