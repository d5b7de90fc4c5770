package failure

import (
	"cmp"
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
	if p.Value(v) != nil || !isSwitch && !(testsMode(v) && branch.Block.Ipdom == r.exitBlock() && !p.AnyRelated(v.Args)) {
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

// A side is what the other edge of an opening leads to while every call succeeds, until the two meet for certain.
type side struct {
	control.Edge
	blocks *ssa.Set
	sets   []*ssa.Value  // the receivers of the methods that add a member there
	maps   summary.Reach // the parameters that are maps, and get a member there
}

func (s *side) has(b *ssa.Block) bool { return s.blocks.Has(b.Order) }

func (f *function) side(e control.Edge) *side {
	if s := f.sides[e]; s != nil {
		return s
	}
	s := &side{Edge: e, blocks: ssa.NewSet(len(f.Func.Blocks))}
	for work := e.Others(); len(work) > 0; f.Budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == e.Block || b == e.Block.Ipdom || !s.blocks.Add(b.Order) {
			continue
		}
		for _, v := range b.Instrs {
			if c := f.calls[v]; c != nil && c.Site.Method && !c.Asks && isSet(v.Args[0].Type) && outside.Gathers.In(c.name) {
				s.sets = append(s.sets, v.Args[0])
			}
			if v.Op == ssa.Insert {
				s.maps |= mapParameter(v.Args[0])
			}
		}
		failing := f.failureEdge(b)
		for i, next := range b.Succs {
			if i != failing {
				work = append(work, next.To)
			}
		}
	}
	if f.sides == nil {
		f.sides = map[control.Edge]*side{}
	}
	f.sides[e] = s
	return s
}

// mapParameter returns the parameter that v is a version of, if that is a map.
func mapParameter(v *ssa.Value) summary.Reach {
	if _, isMap := v.Type.Underlying().(*types.Map); !isMap {
		return 0
	}
	for leaf := range v.Leaves() {
		if leaf.Op == ssa.Param {
			return summary.Param(leaf.Index)
		}
	}
	return 0
}

func isSet(t types.Type) bool {
	return index.HasMember(t, "Has") || index.HasMember(t, "Contains") || index.HasMember(t, "has") || index.HasMember(t, "contains")
}

// operands returns what the side brings to a phi, where that is not arg.
func (s *side) operands(phi, arg *ssa.Value) []*ssa.Value {
	var others []*ssa.Value
	for slot, pred := range phi.Block.Preds {
		direct := pred == s.Block && s.Block.Succs[s.Taken] != ssa.Edge{To: phi.Block, Slot: slot}
		if other := phi.Args[slot]; (direct || s.has(pred)) && !ssa.Equal(other, arg) {
			others = append(others, other)
		}
	}
	return others
}
