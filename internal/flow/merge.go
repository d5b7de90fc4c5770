package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// merge returns the fact of a phi that takes the value arg. Inside a region, a value is
// made up if the known side would have brought another: that is law 3's "depends on the test".
func (r *run) merge(s *state, phi, arg *ir.Value) *fact {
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
	if s.region == nil || r.source.world == unknownEffect && !model.IsBasic(phi.Type, types.IsBoolean) {
		return f
	}
	if !s.suspended(phi.Block) {
		f = r.choose(s, f, phi, arg)
	}
	return f
}

func (r *run) choose(s *state, f *fact, phi, arg *ir.Value) *fact {
	harm := r.Index.Harm(arg, r.Foreclosed) != nil
	isStruct := r.kind(phi) == model.Plain && model.Fields(phi.Type) != nil
	if f.is(payload|exempt|earlier) || f.has(text) && r.kind(phi) == model.Plain || f.has(holds) && !isStruct && !harm {
		return f
	}
	rivals := r.rivals(s.region, phi, arg)
	if phi.Block == s.region.block && phi.Block.Last().Op == ir.Range && arg != phi && model.IsMagnitude(phi.Type) {
		return tagged(count, contract.Unsure).from(arg) // it moves once for each abstention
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
		return abstaining(min(r.kind(phi), model.Modelled)).saying(r.truth(s, arg))
	case f.has(partial | tally | count):
		return f
	case s.is(searching):
		return f.plus(partial).from(phi)
	}
	if tags := r.omission(s.region, phi, arg, rivals); tags != 0 && (phi.Object != nil || !model.IsBasic(phi.Type, types.IsBoolean)) {
		return f.plus(tags).from(phi).saying(r.truthOfFlag(s, arg))
	}
	return r.madeUp(s, f, arg, rivals)
}

// claimsSuccess says whether the abstaining side has a return of its own that says what the known side says.
// That depends on the test by control. It misleads if it is a nil error, or if the known side does work first.
// A closure may do it once it has put the abstention aside.
func (r *run) claimsSuccess(s *state, phi, arg *ir.Value) bool {
	from, kind := r.at.block, r.kind(phi)
	if from.Last() == nil || from.Last().Op != ir.Leave || !r.leavesApart(s, from) {
		return false
	}
	_, isClosure := r.Func.Node.(*ast.FuncLit)
	if kind == model.Plain && (isClosure || ir.Nillable(phi.Type)) || kind.Signals() && !arg.IsZero() || r.source.world == watched {
		return false
	}
	returned := slices.Contains(from.Last().Args, arg) ||
		slices.ContainsFunc(phi.Uses, func(use *ir.Value) bool {
			return use.Op == ir.Yield && (use.Index == 1 || r.source.world == notArrived)
		}) && !s.holdingIn(phi.Block)
	return returned && (kind.Signals() || r.skipsWork())
}

// leavesApart says whether only the abstaining side reaches the block.
func (r *run) leavesApart(s *state, b *ir.Block) bool {
	g := s.region
	return g != nil && b.Order > g.block.Order && s.loop == nil && !s.is(byCount) && !r.anyHas(s, b.Last().Args, holds) && !r.knownSide(g).Has(b.Order)
}

func (r *run) skipsWork() bool {
	return slices.ContainsFunc(r.opened, func(g *region) bool { return r.onKnownSide(g, works) })
}

// works says whether an instruction stores or sends something that outlives the function.
func works(v *ir.Value) bool {
	return v.Op == ir.Send || v.Op == ir.Store && v.Outlives() != 0 || v.Callee().Has(contract.Works|contract.Effect)
}

func (r *run) truthOfFlag(s *state, v *ir.Value) contract.Truth {
	if v.Op == ir.Const {
		return r.truth(s, v)
	}
	return contract.Unsure
}

func (r *run) madeUp(s *state, f *fact, arg *ir.Value, rivals []*ir.Value) *fact {
	if r.kind(arg) == model.Outcomes && (arg.Op == ir.Slice || arg.Op == ir.Concat || arg.Callee().Plays(contract.Compute)) {
		return f.plus(partial) // the member has been taken out
	}
	tags := chosen
	boolean := model.IsBasic(arg.Type, types.IsBoolean)
	if slices.ContainsFunc(rivals, r.isDerived) && !boolean && r.kind(arg) == model.Plain && r.source.world <= recordless {
		tags |= standIn
	} else if model.IsIncrement(arg) && arg.Block.Order > s.region.block.Order {
		return tagged(count, contract.True).from(arg)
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
	if g.truth = r.truth(s, arg); arg.Op == ir.Insert {
		g.truth = contract.True
	}
	if boolean && g.truth == contract.Unsure && len(rivals) > 0 && !slices.ContainsFunc(rivals, func(v *ir.Value) bool { return v.Op != ir.Const || !ir.Equal(v, rivals[0]) }) {
		g.usual = r.truth(s, rivals[0])
	}
	return g
}

// saysNoValue says whether arg carries an abstention that has no record.
func (r *run) saysNoValue(s *state, phi, arg *ir.Value) bool {
	kind := r.kind(phi)
	if kind == model.Error || kind == model.Abstention {
		return r.truth(s, arg) != contract.False
	}
	if m := r.Index.Model(phi.Type); m != nil && arg.Op == ir.Const && m.IsEnum() {
		return model.IsSentinel(m, arg.Value())
	}
	if m := r.Index.Model(phi.Type); m != nil && m.NilAbstains && arg.IsZero() {
		return true
	}
	return r.carriesNoValue(arg)
}

// carriesNoValue says whether v is, or is built around, something that says "no value".
func (r *run) carriesNoValue(v *ir.Value) bool {
	built := func(v *ir.Value) bool {
		return r.kind(v) != model.Modelled && (v.Op == ir.Update || v.Op == ir.Insert || v.Op == ir.Ref)
	}
	return ir.Any(v.Inputs(func(v *ir.Value) bool { return !built(v) }), func(v *ir.Value) bool {
		return r.Index.Says(v) == contract.True
	})
}

// rivals returns the other values that the known side brings to a phi.
func (r *run) rivals(g *region, phi, arg *ir.Value) []*ir.Value {
	var rivals []*ir.Value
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
func (r *run) differs(g *region, v, arg *ir.Value, within []*ir.Value) bool {
	r.budget--
	if ir.Equal(v, arg) || slices.Contains(within, v) {
		return false
	}
	if v.Op != ir.Phi || v.Block.Order <= g.block.Order || !r.knownSide(g).Has(v.Block.Order) || len(within) == rivalLimit {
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
func (r *run) unfilled(f *fact, arg *ir.Value, rivals []*ir.Value) *fact {
	fields := model.Fields(arg.Type)
	if fields == nil || r.kind(arg) != model.Plain {
		return f
	}
	for i := range fields.NumFields() {
		own, base := arg.Part(i)
		empty := own != nil && own.IsZero() || own == nil && base.Op == ir.Const
		if empty && f.at(i) == nil && r.Index.Kind(fields.Field(i).Type()) == model.Plain && slices.ContainsFunc(rivals, func(rival *ir.Value) bool {
			return fills(rival, i)
		}) {
			f = f.with(i, tagged(payload, contract.Unsure))
		}
	}
	return f
}

func fills(v *ir.Value, field int) bool {
	return ir.Any(v.Leaves(), func(v *ir.Value) bool {
		part, _ := v.Part(field)
		return part != nil && !part.IsZero()
	})
}

// steered passes the tags of an open branch's condition to what the branch selects.
func (r *run) steered(s *state, f *fact, phi, arg *ir.Value) *fact {
	tags := s.steerTags
	if !model.IsBasic(phi.Type, types.IsNumeric) {
		tags &^= detail
	}
	if s.steer.Block.IsHeader() && (r.kind(phi).Signals() || isInduction(phi)) {
		tags &= answer
	}
	if tags == 0 || !slices.ContainsFunc(phi.Args, func(other *ir.Value) bool { return !ir.Equal(other, arg) }) {
		return f
	}
	g := f.plus(tags)
	if g.origin == nil && tags&chosen != 0 {
		g.origin = arg
	}
	return g
}
