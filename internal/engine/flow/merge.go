package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// merge returns the fact of a phi that takes the value arg. Inside a region, a value is
// made up if the known side would have brought another: that is law 3's "depends on the test".
func (r *run) merge(s *state, phi, arg *ssa.Value) *fact {
	if r.source.world == watched {
		return r.mergeWatched(s, phi, arg)
	}
	f := r.fact(s, arg)
	if r.source.world == unknownEffect && (arg.Block.Order <= r.source.Root.Block.Order || arg.Floats()) && phi.Block.Loop != nil {
		f = f.plus(stepped(arg))
	}
	if s.region == nil && s.steer == nil || r.isOneObject(phi) {
		return f
	}
	if s.steer != nil && !f.has(holds) {
		f = r.steered(s, f, phi, arg)
	}
	if s.region == nil || r.source.world == unknownEffect && !index.IsBasic(phi.Type, types.IsBoolean) {
		return f
	}
	if !s.suspended(phi.Block) {
		f = r.choose(s, f, phi, arg)
	}
	return f
}

func (r *run) choose(s *state, f *fact, phi, arg *ssa.Value) *fact {
	harm := r.Index.Harm(arg, r.Foreclosed) != nil
	isStruct := r.kind(phi) == index.Plain && index.Fields(phi.Type) != nil
	if f.is(payload|exempt|earlier) || f.has(text) && r.kind(phi) == index.Plain || f.has(holds) && !isStruct && !harm {
		return f
	}
	rivals := r.rivals(s.region, phi, arg)
	if phi.Block == s.region.block && phi.Block.Last().Op == ssa.Range && arg != phi && index.IsMagnitude(phi.Type) {
		return tagged(count, summary.Unsure).from(arg) // it moves once for each abstention
	}
	if harm && (len(rivals) > 0 || !r.knownSide(s.region).Has(phi.Block.Order) && phi.Block != s.region.until) {
		f = f.plus(harmful).from(arg)
	}
	switch {
	case len(rivals) == 0 && r.claimsSuccess(s, phi, arg) && !f.has(holds) && (r.source.world != recordless || !r.saysNoValue(s, phi, arg)):
		return r.madeUp(s, f, arg, nil)
	case len(rivals) == 0 && (phi.Block.Last() != r.Func.Return || s.region.until != nil || r.Func.Return == nil):
		return f
	case r.isShared(phi) && !slices.ContainsFunc(rivals, r.isDerived):
		return f // what is written there has been judged as a store
	case f.has(holds):
		return r.unfilled(f, arg, rivals)
	case (r.source.world == recordless || s.is(byCount)) && r.saysNoValue(s, phi, arg):
		return abstaining(min(r.kind(phi), index.Modelled)).saying(r.truth(s, arg))
	case f.has(partial | tally | count):
		return f
	case s.is(searching):
		return f.plus(partial).from(phi)
	}
	if tags := r.omission(s.region, phi, arg, rivals); tags != 0 && (phi.Object != nil || !index.IsBasic(phi.Type, types.IsBoolean)) {
		return f.plus(tags).from(phi).saying(r.truthOfFlag(s, arg))
	}
	return r.madeUp(s, f, arg, rivals)
}

// claimsSuccess says whether the abstaining side has a return of its own that says what the known side says.
// That depends on the test by control. It misleads if it is a nil error, or if the known side does work first.
// A closure may do it once it has put the abstention aside.
func (r *run) claimsSuccess(s *state, phi, arg *ssa.Value) bool {
	from, kind := r.at.block, r.kind(phi)
	if from.Last() == nil || from.Last().Op != ssa.Leave || !r.leavesApart(s, from) {
		return false
	}
	_, isClosure := r.Func.Node.(*ast.FuncLit)
	if kind == index.Plain && (isClosure || ssa.Nillable(phi.Type)) || kind.Signals() && !arg.IsZero() || r.source.world == watched {
		return false
	}
	returned := slices.Contains(from.Last().Args, arg) ||
		slices.ContainsFunc(phi.Uses, func(use *ssa.Value) bool {
			return use.Op == ssa.Yield && (use.Inlined || r.source.world == notArrived)
		}) && !s.holdingIn(phi.Block)
	return returned && (kind.Signals() || r.skipsWork())
}

// leavesApart says whether only the abstaining side reaches the block.
func (r *run) leavesApart(s *state, b *ssa.Block) bool {
	g := s.region
	return g != nil && b.Order > g.block.Order && s.loop == nil && !s.is(byCount) && !r.anyHas(s, b.Last().Args, holds) && !r.knownSide(g).Has(b.Order)
}

func (r *run) skipsWork() bool {
	return slices.ContainsFunc(r.opened, func(g *region) bool { return r.onKnownSide(g, works) })
}

// works says whether an instruction stores or sends something that outlives the function.
func works(v *ssa.Value) bool {
	return v.Op == ssa.Send || v.Op == ssa.Store && v.Outlives() != 0 || v.Callee().Has(summary.Works|summary.Effect)
}

func (r *run) truthOfFlag(s *state, v *ssa.Value) summary.Truth {
	if v.Op == ssa.Const {
		return r.truth(s, v)
	}
	return summary.Unsure
}

func (r *run) madeUp(s *state, f *fact, arg *ssa.Value, rivals []*ssa.Value) *fact {
	if r.kind(arg) == index.Outcomes && (arg.Op == ssa.Slice || arg.Op == ssa.Concat || arg.Callee().Plays(summary.Compute)) {
		return f.plus(partial) // the member has been taken out
	}
	tags := chosen
	boolean := index.IsBasic(arg.Type, types.IsBoolean)
	if slices.ContainsFunc(rivals, r.isDerived) && !boolean && r.kind(arg) == index.Plain && r.source.world <= recordless {
		tags |= standIn
	} else if index.IsIncrement(arg) && arg.Block.Order > s.region.block.Order {
		return tagged(count, summary.True).from(arg)
	}
	if s.is(byLaunder) {
		tags |= laundered
	}
	if s.is(byCount) {
		tags |= count
	}
	g := f.plus(tags)
	if !f.is(chosen) {
		g.origin, g.constant = arg, arg.Value()
	}
	if g.truth = r.truth(s, arg); arg.Op == ssa.Insert {
		g.truth = summary.True
	}
	if boolean && g.truth == summary.Unsure && len(rivals) > 0 && !slices.ContainsFunc(rivals, func(v *ssa.Value) bool { return v.Op != ssa.Const || !ssa.Equal(v, rivals[0]) }) {
		g.usual = r.truth(s, rivals[0])
	}
	return g
}

// saysNoValue says whether arg carries an abstention that has no record.
func (r *run) saysNoValue(s *state, phi, arg *ssa.Value) bool {
	kind := r.kind(phi)
	if kind == index.Error || kind == index.Abstention {
		return r.truth(s, arg) != summary.False
	}
	if m := r.Index.Model(phi.Type); m != nil && arg.Op == ssa.Const && m.IsEnum() {
		return index.IsSentinel(m, arg.Value())
	}
	if m := r.Index.Model(phi.Type); m != nil && m.NilAbstains && arg.IsZero() {
		return true
	}
	return r.carriesNoValue(arg)
}

// carriesNoValue says whether v is, or is built around, something that says "no value".
func (r *run) carriesNoValue(v *ssa.Value) bool {
	built := func(v *ssa.Value) bool {
		return r.kind(v) != index.Modelled && (v.Op == ssa.Update || v.Op == ssa.Insert || v.Op == ssa.Ref)
	}
	return ssa.Any(v.Inputs(func(v *ssa.Value) bool { return !built(v) }), func(v *ssa.Value) bool {
		return r.Index.Says(v) == summary.True
	})
}

// rivals returns the other values that the known side brings to a phi.
func (r *run) rivals(g *region, phi, arg *ssa.Value) []*ssa.Value {
	var rivals []*ssa.Value
	r.budget -= len(phi.Args) / 16
	for slot, other := range phi.Args {
		if other != arg && r.knownEdge(g, phi.Block, slot) && r.differs(g, other, arg, nil) {
			if rivals = append(rivals, other); len(rivals) == rivalLimit {
				break
			}
		}
	}
	return rivals
}

// differs says whether the known side can make v anything but arg.
func (r *run) differs(g *region, v, arg *ssa.Value, within []*ssa.Value) bool {
	r.budget--
	if ssa.Equal(v, arg) || slices.Contains(within, v) {
		return false
	}
	if v.Op != ssa.Phi || v.Block.Order <= g.block.Order || !r.knownSide(g).Has(v.Block.Order) || len(within) == rivalLimit {
		return true
	}
	for slot, other := range v.Args {
		if r.knownEdge(g, v.Block, slot) && r.differs(g, other, arg, append(within, v)) {
			return true
		}
	}
	return false
}

// rivalLimit bounds the values that are looked at to name a fault; one is enough to find it.
const rivalLimit = 16

// unfilled marks the fields of a struct around the abstention that only the known side fills.
func (r *run) unfilled(f *fact, arg *ssa.Value, rivals []*ssa.Value) *fact {
	fields := index.Fields(arg.Type)
	if fields == nil || r.kind(arg) != index.Plain {
		return f
	}
	for i := range fields.NumFields() {
		own, base := arg.Part(i)
		empty := own != nil && own.IsZero() || own == nil && base.Op == ssa.Const
		if empty && f.at(i) == nil && r.Index.Kind(fields.Field(i).Type()) == index.Plain && slices.ContainsFunc(rivals, func(rival *ssa.Value) bool {
			return fills(rival, i)
		}) {
			f = f.with(i, tagged(payload, summary.Unsure))
		}
	}
	return f
}

func fills(v *ssa.Value, field int) bool {
	return ssa.Any(v.Leaves(), func(v *ssa.Value) bool {
		part, _ := v.Part(field)
		return part != nil && !part.IsZero()
	})
}

// steered passes the tags of an open branch's condition to what the branch selects.
func (r *run) steered(s *state, f *fact, phi, arg *ssa.Value) *fact {
	tags := s.steerTags
	if !index.IsBasic(phi.Type, types.IsNumeric) {
		tags &^= detail
	}
	if s.steer.Block.IsHeader() && (r.kind(phi).Signals() || isInduction(phi)) {
		tags &= answer
	}
	if tags == 0 || !slices.ContainsFunc(phi.Args, func(other *ssa.Value) bool { return !ssa.Equal(other, arg) }) {
		return f
	}
	g := f.plus(tags)
	if g.origin == nil && tags&chosen != 0 {
		g.origin = arg
	}
	return g
}
