package flow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// The watch files run the default level of the presets. The laws do not apply there: the payload is
// given its zero, and a watch reports where that leads. The origin of a fact is the read or test to blame.

const (
	// missed values would be different had the value not been missing.
	missed = payload | presence

	// oneSided marks what comes from a comparison with the constant that a watch names as Against.
	oneSided = detail
)

// An opening is an edge that a missing value takes, or may take, because it is missing.
type opening struct {
	edge
	cause *ssa.Value
	tags  summary.Tag
}

func (o opening) fact() *fact { return tagged(o.tags, summary.Unsure).from(o.cause) }

// executeWatched is [run.execute] for a watched source. A path ends at its first finding, since one guard mends the rest.
func (r *run) executeWatched(s *state, v *ssa.Value) bool {
	if v == r.source.Root {
		s.bind(v, r.source.fact)
		return true
	}
	if r.reachesConsequence(s, v) || r.misusesZero(s, v) {
		return false
	}
	switch v.Op {
	case ssa.Param, ssa.Outer:
	case ssa.If:
		r.branchWatched(s, v)
		return false
	case ssa.Range:
		return r.iterateWatched(s, v)
	case ssa.Call:
		return r.callWatched(s, v)
	case ssa.Return:
		r.recordWatched(r.watchedResults(s, v), false)
		return false
	default:
		s.bind(v, r.computeWatched(s, v))
	}
	return true
}

func (r *run) branchWatched(s *state, v *ssa.Value) {
	cond := v.Args[0]
	f, truth := r.fact(s, cond), r.truth(s, cond)
	for i := range v.Block.Succs {
		taken, next := summary.TruthOf(i == 0), *s
		if truth == -taken {
			continue
		}
		if f.is(missed) && f.usual != taken {
			r.open(&next, edge{v.Block, i}, f)
		}
		if truth == summary.Unsure {
			next.assume(cond, taken, v.Block.Order+1)
		}
		r.follow(next, i)
	}
}

func (r *run) open(s *state, e edge, cond *fact) {
	if cond.origin == nil || cond.origin.Node == nil {
		return
	}
	s.cause = r.source.Root
	if o := (opening{e, cond.origin, cond.tags & (missed | oneSided)}); !slices.Contains(r.openings, o) {
		r.openings = append(r.openings, o)
	}
}

// iterateWatched skips a loop over an empty payload, and takes the one turn that meets the missing member of a collection.
func (r *run) iterateWatched(s *state, v *ssa.Value) bool {
	switch f := r.fact(s, v.Args[0]); {
	case f.isZero():
		r.follow(*s, 1)
	case f.is(missed) && f.usual == summary.False:
		r.open(s, edge{v.Block, 0}, f) // the missing value has added to the list
		return true
	case !f.at(summary.Member).has(holds):
		return true
	case s.is(collected):
		s.flags &^= collected
		r.follow(*s, 1)
	default:
		s.flags |= collected
		r.follow(*s, 0)
	}
	return false
}

// mergeWatched returns the fact of a phi that takes the value arg. An opening has chosen it if the other side brings another.
func (r *run) mergeWatched(s *state, phi, arg *ssa.Value) *fact {
	from, f := r.at.block, r.fact(s, arg)
	if phi.Block.Order <= from.Order {
		f = f.widened()
	}
	if f.has(holds|missed) || s.cause == nil {
		return f
	}
	for _, o := range slices.Backward(r.openings) {
		onItsSide := r.takenSide(o.edge).Has(from.Order) || from == o.block && phi.Block == o.target()
		if !onItsSide || r.knownSide(r.regionOf(o.block, o.taken)).Has(from.Order) && from != o.target() {
			continue
		}
		if rivals := r.rivals(r.regionOf(o.block, o.taken), phi, arg); len(rivals) > 0 && !r.isOneObject(phi) {
			return r.chosenBy(s, o, arg, rivals)
		}
	}
	return f
}

// chosenBy returns the fact of a value that an opening has chosen, if it is clear how it differs from its rivals.
func (r *run) chosenBy(s *state, o opening, arg *ssa.Value, rivals []*ssa.Value) *fact {
	f := o.fact().plus(chosen)
	switch {
	case slices.ContainsFunc(r.source.watches, func(w *preset.Watch) bool {
		return answers(w, f) && r.mayBe(arg, w.Yields) && slices.ContainsFunc(rivals, func(v *ssa.Value) bool { return !r.mustBe(v, w.Yields) })
	}):
		return f.plus(harmful)
	case r.Index.Model(arg.Type) != nil:
		return nil
	case arg.Value() != nil:
		return f.being(arg.Value())
	case r.truth(s, arg) != summary.Unsure:
		return f.saying(r.truth(s, arg))
	case grows(arg):
		f.usual = summary.False
	case slices.ContainsFunc(rivals, func(v *ssa.Value) bool { return ssa.Any(v.Leaves(), grows) }):
		f.usual = summary.True
	case slices.ContainsFunc(rivals, func(v *ssa.Value) bool { return ssa.Any(v.Leaves(), isFalse) }):
		f.usual = summary.False
	default:
		return nil
	}
	return f
}

// grows says whether v raises a flag, or adds to a count or a list.
func grows(v *ssa.Value) bool {
	return v.Op == ssa.Insert || index.IsIncrement(v) || isBool(v.Value()) && !v.IsZero()
}

func isFalse(v *ssa.Value) bool { return isBool(v.Value()) && v.IsZero() }

// mayBe says whether v, or a field that it was given, may be this constant of the source's preset.
func (r *run) mayBe(v *ssa.Value, value string) bool {
	built := func(v *ssa.Value) bool { return v.Op == ssa.Phi || v.Op == ssa.Update || v.Op == ssa.Ref }
	return value != "" && ssa.Any(v.Inputs(func(v *ssa.Value) bool { return !built(v) }), func(v *ssa.Value) bool { return r.isYield(v, value) })
}

func (r *run) mustBe(v *ssa.Value, value string) bool {
	return ssa.All(v.Leaves(), func(v *ssa.Value) bool {
		return r.isYield(v, value) || v.Op == ssa.Update && r.isYield(v.Args[1], value)
	})
}

func (r *run) isYield(v *ssa.Value, value string) bool {
	if !isConstant(v, value) {
		return false
	}
	m := r.Index.Model(v.Type)
	return m != nil && m.Preset == r.source.Model.Preset
}

func isConstant(v *ssa.Value, value string) bool {
	return v.Value() != nil && v.Value().ExactString() == value
}

// answers says whether a watch is about what the fact comes from.
func answers(w *preset.Watch, f *fact) bool {
	return f.is(presence) == w.ByTest && (w.Against == "" || f.is(oneSided))
}

// isConsequence says whether v does what the watch must not see opened.
func (r *run) isConsequence(w *preset.Watch, v *ssa.Value) bool {
	return consequenceOf(v)&w.Opens != 0 ||
		w.Yields != "" && yields(v) && slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return r.isYield(arg, w.Yields) })
}

func yields(v *ssa.Value) bool {
	return v.Op == ssa.Leave || v.Op == ssa.Update || v.Op == ssa.Store || v.Op == ssa.Call && !index.IsBasic(v.Type, types.IsBoolean)
}

func consequenceOf(v *ssa.Value) summary.Mark {
	if v.Op != ssa.Call || v.Site.Callee == nil {
		return 0
	}
	marks := preset.Consequence(v.Site.Callee)
	if c := v.Callee(); c != nil {
		marks |= c.Marks & (summary.Refuses | summary.Deletes)
	}
	return marks
}

func (r *run) reachesConsequence(s *state, v *ssa.Value) bool {
	if s.cause == nil {
		return false
	}
	for _, w := range r.source.watches {
		if f := r.blend(s, v.Args, harmful); f != nil && w.Yields != "" && yields(v) {
			return r.sightWatch(s, w, rule.Substitute, v, f)
		}
		if !r.isConsequence(w, v) {
			continue
		}
		for _, o := range slices.Backward(r.openings) {
			if answers(w, o.fact()) && r.opens(w, o, v.Block) {
				return r.sightWatch(s, w, ruleOf(w), v, o.fact())
			}
		}
	}
	return false
}

func ruleOf(w *preset.Watch) rule.Name {
	if w.Yields != "" {
		return rule.Substitute
	}
	return rule.Penalty
}

func (e edge) target() *ssa.Block { return e.block.Succs[e.taken].To }

// takenSide returns the blocks that an edge leads to before the sides meet.
func (r *run) takenSide(e edge) *ssa.Set { return r.knownSide(r.regionOf(e.block, 1-e.taken)) }

// opens says whether taking an edge is what leads to b, and whether the other edge can be spared the consequence.
func (r *run) opens(w *preset.Watch, o opening, b *ssa.Block) bool {
	g := r.regionOf(o.block, o.taken)
	switch {
	case b.Order <= o.block.Order || !r.takenSide(o.edge).Has(b.Order):
		return false
	case w.Delegated && !b.Postdominates(o.target()) && o.target().Loop == b.Loop && b.Loop == o.block.Loop && !r.namesAbstention(o.cause):
		return false // a denial that waits for a further condition is the function's own
	case !r.knownSide(g).Has(b.Order):
		return r.spares(w, g, nil)
	}
	return o.target().Dominates(b) && r.spares(w, g, o.target())
}

func (r *run) namesAbstention(test *ssa.Value) bool {
	return slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return index.IsSentinel(r.source.Model, arg.Value()) })
}

// spares says whether the known side can end well: with no consequence, no failure of its own, and without passing the block shared.
func (r *run) spares(w *preset.Watch, g *region, shared *ssa.Block) bool {
	seen := ssa.NewSet(len(r.Func.Blocks))
	for work := g.alternatives(); len(work) > 0; r.budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case b == shared:
		case b == g.until, b == g.block:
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
	switch v, sign := subject(b.Cond()); {
	case v.Op == ssa.Call && v.Site.Callee != nil && preset.ShowsFailure(v.Site.Callee):
		return int(1-sign) / 2
	case v.Op == ssa.Field && v.Args[0].Op == ssa.Assert && v.Index == 1:
		return int(1+sign) / 2
	}
	return r.failureEdge(b)
}

// misusesZero reports an instruction that a watch forbids on the payload itself.
func (r *run) misusesZero(s *state, v *ssa.Value) bool {
	if v.Op != ssa.Binary && v.Op != ssa.Call {
		return false
	}
	for i, operand := range v.Args {
		f := r.fact(s, operand)
		if !f.is(payload) || f.is(spent|chosen) {
			continue
		}
		as := rule.Arithmetic
		if index.IsBasic(v.Type, types.IsBoolean) || v.Op == ssa.Binary && v.MinMax || v.Callee().Plays(summary.Order) {
			as = rule.Compare
		}
		for _, w := range r.source.watches {
			if w.Arithmetic && v.Op == ssa.Binary && index.IsBasic(operand.Type, types.IsNumeric) && !asksIfRecorded(v, i) ||
				w.Calls != nil && v.Op == ssa.Call && v.Site.Callee != nil && w.Calls.MatchString(v.Site.Callee.FullName()) {
				return r.sightWatch(s, w, as, v, f)
			}
		}
	}
	return false
}

// asksIfRecorded says whether a comparison only tells its operand i from a constant, or a positive one from zero.
func asksIfRecorded(v *ssa.Value, i int) bool {
	return v.IsComparison() && (v.Token == token.EQL ||
		v.Args[1-i].IsZero() && holdsFor(v, i, constant.MakeInt64(0), v.Args[1-i].Value()) != holdsFor(v, i, constant.MakeInt64(1), v.Args[1-i].Value()))
}

// sightWatch reports what the fact has led to. A probe leaves that to its callers.
func (r *run) sightWatch(s *state, w *preset.Watch, as rule.Name, v *ssa.Value, f *fact) bool {
	if r.source.probe {
		r.recordWatched(&summary.Shape{Tags: f.tags & missed}, true)
		return true
	}
	seen := Sighting{Kind: Watched, Rule: as, Instr: v, Value: f.origin, Watch: w, At: f.origin.Node}
	if f.origin.Op == ssa.Field {
		seen.At = v.Node
	}
	// Where a helper is given a whole struct, nothing else shows which field is meant.
	if whole := r.source.value; whole != nil && r.kind(whole) != index.Modelled {
		if field := fieldAt(whole.Type, r.source.Path[len(whole.Path()):]); field != nil {
			seen.Field = field.Name()
		}
	}
	r.sight(s, seen)
	return true
}

// oneForEachConsequence keeps, of the watched values that open one consequence, the nearest.
func oneForEachConsequence(faults []Fault) []Fault {
	return without(faults, func(f Fault) bool {
		seen := f.Sightings[0]
		return seen.Kind == Watched && slices.ContainsFunc(faults, func(other Fault) bool {
			rival := other.Sightings[0]
			return rival.Kind == Watched && rival.Instr == seen.Instr && rival.At.Pos() > seen.At.Pos()
		})
	})
}
