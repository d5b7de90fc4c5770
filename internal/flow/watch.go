package flow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
	"github.com/abstainvet/abstainvet/internal/preset"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// This file runs the default level of the presets. The laws do not apply there: the payload is
// given its zero, and a watch reports where that leads.

// An opening is an edge that a missing value takes, or may take, because it is missing.
type opening struct {
	edge
	cause  *ir.Value // the read of the payload, or the test
	byTest bool
}

// watchesOver returns those watches of a type that apply to one value of it.
func (a *analysis) watchesOver(v *ir.Value, t types.Type) []*preset.Watch {
	var watches []*preset.Watch
	all := a.Index.PresetWatches(t)
	for i := range all {
		w := &all[i]
		call, _ := v.ResultOf()
		if (w.Within == nil || a.comesFromRequest(v, w)) && (!w.Delegated || call != nil) &&
			(!w.Untested || !a.everTests(v, w)) && (w.Against == "" || a.onlyAgainst(v, w.Against)) {
			watches = append(watches, w)
		}
	}
	return watches
}

func (a *analysis) comesFromRequest(v *ir.Value, w *preset.Watch) bool {
	i := slices.IndexFunc(a.Func.Params, func(p *ir.Value) bool {
		named := model.Named(p.Type)
		return named != nil && named.Obj().Pkg() != nil && w.Within.MatchString(named.Obj().Pkg().Path()+"."+named.Obj().Name())
	})
	// What a call has overwritten comes from that call alone.
	if root := v.Root(); root.Op == ir.Mutated && root.Args[1].Op == ir.Call && len(root.Args[1].Args) > 0 {
		v = root.Args[1].Args[0]
	}
	return i >= 0 && ir.Any(v.Inputs(nil), func(v *ir.Value) bool {
		return v.Op == ir.Field && v.Args[0] == a.Func.Params[i] && slices.Contains(w.From, v.Object.Name())
	})
}

// everTests says whether the function tests the value anywhere, under any spelling of its name.
func (a *analysis) everTests(v *ir.Value, w *preset.Watch) bool {
	return slices.ContainsFunc(a.Func.Values, func(test *ir.Value) bool {
		var tested *ir.Value
		switch {
		case test.NilTest() != nil && a.Index.Model(v.Type).NilAbstains:
			tested = test.NilTest()
		case (test.Op == ir.Field || test.Op == ir.Call) && a.testMember(test):
			tested = test.Args[0]
		case test.Op == ir.Call && test.Site.Method && slices.Contains(w.Tests, test.Site.Callee.Name()):
			if tested = test.Args[0]; tested.Op == ir.Field && a.kind(tested) != model.Modelled {
				tested = tested.Args[0]
			}
		default:
			return false
		}
		return ir.Equal(tested, v) || spelling(v) != "" && spelling(tested) == spelling(v)
	})
}

// spelling is the name of the field that v is read from, directly or by its getter.
func spelling(v *ir.Value) string {
	switch {
	case v.Op == ir.Call && v.Site.Callee != nil:
		return strings.TrimPrefix(v.Site.Callee.Name(), "Get")
	case v.Op == ir.Ref:
		return spelling(v.Args[0])
	case v.Object != nil:
		return v.Object.Name()
	}
	return ""
}

func (a *analysis) onlyAgainst(v *ir.Value, value string) bool {
	return !slices.ContainsFunc(a.Func.Values, func(test *ir.Value) bool {
		return test.IsComparison() && slices.ContainsFunc(test.Args, func(arg *ir.Value) bool { return ir.Equal(arg, v) }) &&
			!slices.ContainsFunc(test.Args, func(arg *ir.Value) bool { return isConstant(arg, value) })
	})
}

func isConstant(v *ir.Value, value string) bool {
	return v.Value() != nil && v.Value().ExactString() == value
}

// zeroOf returns the fact of a payload that v reads from a missing value.
func zeroOf(v *ir.Value, t types.Type) *fact {
	f := tagged(payload, contract.Unsure).from(v)
	if f.constant = ir.Zero(t); isBool(f.constant) || model.Member(t) != nil {
		f.truth = contract.False
	}
	return f
}

// useZero applies an instruction to a payload that is zero, and returns what its result inherits.
func (r *run) useZero(s *state, v, operand *ir.Value, f *fact) *fact {
	read := f.find(payload)
	if read == nil {
		return f.flat(inherited)
	}
	for _, w := range r.source.watches {
		switch {
		case !f.is(payload) || read.is(spent):
		case w.Arithmetic && v.Op == ir.Binary && v.Token != token.EQL && model.IsBasic(operand.Type, types.IsNumeric):
			if !v.IsComparison() {
				r.sightWatch(s, w, rule.Arithmetic, v, read.origin)
			} else if !v.Args[0].IsZero() && !v.Args[1].IsZero() {
				r.sightWatch(s, w, rule.Compare, v, read.origin)
			}
		case w.Calls != nil && r.calls(v, w.Calls.MatchString):
			as := rule.Arithmetic
			if model.IsBasic(v.Type, types.IsBoolean) {
				as = rule.Compare
			}
			r.sightWatch(s, w, as, v, read.origin)
		}
	}
	result := tagged(payload|spent, contract.Unsure).from(read.origin)
	switch {
	case v.Op == ir.Convert && model.IsBasic(v.Type, types.IsNumeric) && read.constant != nil, v.Callee().Has(contract.KeepsZero) && v.Args[0] == operand && f.constant != nil:
		return zeroOf(read.origin, v.Type).plus(read.tags)
	case v.Op == ir.If:
		return f
	case v.Op == ir.Not:
		result.truth = -f.truth
	case v.Op == ir.Len && (f.constant != nil || f.truth == contract.False):
		result.constant = constant.MakeInt64(0)
	}
	return result
}

func (r *run) calls(v *ir.Value, matches func(string) bool) bool {
	if v.Op != ir.Call || v.Site.Callee == nil {
		return false
	}
	name := r.Index.Name(v.Site.Callee)
	return matches(strings.TrimSuffix(name.Package+"."+name.Object+"."+name.Member, "."))
}

func (r *run) sightWatch(s *state, w *preset.Watch, as rule.Name, v, cause *ir.Value) {
	seen := Sighting{Kind: Watched, Rule: as, Instr: v, Value: cause, Watch: w, At: cause.Node}
	if cause.Name != nil && cause.Op == ir.Field {
		seen.At = v.Node
	}
	r.sight(s, seen)
}

// open notes an edge that depends on the missing value.
func (r *run) open(s *state, v *ir.Value, taken int, cond *fact) {
	o := opening{edge: edge{v.Block, taken}}
	if read := cond.find(payload); read != nil && read.origin != nil {
		o.cause = read.origin
	} else if !cond.is(presence) || cond.is(chosen) {
		o = opening{o.edge, s.cause, s.is(causeIsTest)}
	} else {
		o.cause, _ = subject(v.Args[0])
		o.byTest = !r.source.Model.IsEnum()
	}
	if o.cause == nil || o.cause.Node == nil {
		return
	}
	if s.cause, s.flags = o.cause, s.flags&^causeIsTest; o.byTest {
		s.flags |= causeIsTest
	}
	if !slices.Contains(r.openings, o) {
		r.openings = append(r.openings, o)
	}
}

// watch looks at an instruction for a consequence that a watch names.
func (r *run) watch(s *state, v *ir.Value) {
	for _, w := range r.source.watches {
		reached := w.Opens != nil && r.calls(v, w.Opens.MatchString)
		if w.Yields != "" && (v.Op == ir.Leave || v.Op == ir.Update || v.Op == ir.Call) {
			for _, arg := range v.Args {
				if m := r.Index.Model(arg.Type); m == nil || m.Preset != r.source.Model.Preset {
					continue
				}
				reached = reached || isConstant(arg, w.Yields)
				f := r.fact(s, arg)
				if s.cause != nil && (f.is(chosen) && isConstant(f.origin, w.Yields) ||
					f.is(partial|tally) && ir.Any(arg.Leaves(), func(v *ir.Value) bool { return isConstant(v, w.Yields) })) {
					r.sightWatch(s, w, rule.Substitute, v, s.cause)
				}
			}
		}
		for _, o := range r.openings {
			if reached && o.byTest == w.ByTest && r.opens(o.edge, v.Block) {
				as := rule.Penalty
				if w.Yields != "" {
					as = rule.Substitute
				}
				r.sightWatch(s, w, as, v, o.cause)
				break
			}
		}
	}
}

// opens says whether taking an edge is what leads to b: the other edge does not, or this one always does.
func (r *run) opens(e edge, b *ir.Block) bool {
	g := r.regionOf(e.block, e.taken)
	if !r.knownSide(r.regionOf(e.block, 1-e.taken)).Has(b.Order) {
		return false
	}
	return !r.knownSide(g).Has(b.Order) || b == e.block.Succs[e.taken].To
}
