package zero

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

func (r *run) compare(p *path, v *ssa.Value) *value.Value {
	i := slices.IndexFunc(v.Args, func(arg *ssa.Value) bool { return p.Value(arg).Is(label.Holds | missed) })
	if i < 0 {
		return nil
	}
	a, other := p.Value(v.Args[i]), v.Args[1-i]
	if a.Is(label.Holds) {
		return r.compareMissing(v, other)
	}
	// An attribute that must not change is refused on purpose while it is unknown, since it may change.
	if v.Token == token.EQL && a.Is(label.Payload) && r.isStored(other) {
		return nil
	}
	x, y := p.Constant(v.Args[i]), p.Constant(other)
	result := value.Of(a.Labels()&(missed|oneSided) | label.Spent).From(a.Origin())
	switch zero := constant.MakeInt64(0); {
	case ssa.Comparable(x, y):
		return result.WithTruth(v.Holds(i, x, y))
	case v.NilTest() != nil && a.Truth() != summary.Unsure:
		return result.WithTruth(-a.Truth())
	case a.Otherwise() != summary.Unsure && ssa.Comparable(y, zero):
		// A count that the missing value has raised or lowered tips the comparison one way.
		if low := v.Holds(i, zero, y); low != v.Holds(i, constant.BinaryOp(y, token.ADD, constant.MakeInt64(1)), y) {
			return leaning(result, low*a.Otherwise())
		}
	case !a.Is(label.Payload) || a.Is(label.Dependent):
		return nil
	case v.Token != token.EQL && isZero(a) && index.IsBasic(other.Type, types.IsNumeric):
		return leaning(result, v.Holds(i, zero, constant.MakeInt64(1))) // a count or a limit is seldom below 1
	case v.Token != token.EQL || !index.IsBasic(other.Type, types.IsString) && !isEnum(v.Args[i].Type):
	case y != nil:
		return result.WithTruth(summary.TruthOf(other.IsZero())) // what is made from an empty name is taken to be empty
	case isZero(a) && r.isNotEmptyAt(v.Block, other):
		return result.WithTruth(summary.False)
	case isZero(a) && (other.Root().Op == ssa.Next || other.Op == ssa.Elem || ssa.IsGlobal(other.Root().Object)):
		return leaning(result, summary.False) // a list of names, or a name in a global variable, is seldom empty
	}
	return result
}

// isNotEmptyAt says whether every path to the block has found that a text is not empty.
//
//	if name != "" && name == standby.ValueString() {
func (r *run) isNotEmptyAt(block *ssa.Block, text *ssa.Value) bool {
	return slices.ContainsFunc(text.Uses, func(test *ssa.Value) bool {
		return test.IsComparison() && test.Token == token.EQL && slices.ContainsFunc(test.Args, (*ssa.Value).IsZero) &&
			r.TruthAt(block, test) == summary.False
	})
}

func isEnum(t types.Type) bool { return !library.Pause.Is(t) && len(index.Constants(t)) > 0 }

// compareMissing returns the value of a comparison of the missing value as a whole.
func (r *run) compareMissing(v, other *ssa.Value) *value.Value {
	switch m := r.source.Model; {
	case v.NilTest() != nil && m.NilAbstains:
		return value.New(label.Presence, summary.True).From(v)
	case v.NilTest() != nil:
		return value.New(0, summary.False)
	case m.IsEnum() && other.Value() != nil:
		return r.testedAgainst(v, other.Value().ExactString())
	case has(other, preset.MakesMissing):
		return value.New(label.Presence, summary.True).From(v)
	case has(other, preset.MakesNull):
		return value.New(0, summary.False)
	case m.IsEnum() || r.Index.Says(other) == summary.True || r.isStored(other):
		return nil
	case r.mayBeMissingToo(other):
		return value.Of(label.Payload | label.Spent).From(v) // two missing values are equal
	}
	return value.New(label.Payload|label.Spent, summary.False).From(v)
}

// testedAgainst returns the value of a test of whether the missing value is a constant.
func (r *run) testedAgainst(test *ssa.Value, exact string) *value.Value {
	m := r.source.Model
	a := value.New(label.Presence, summary.TruthOf(exact == m.States[r.source.State].Constant)).From(test)
	if slices.ContainsFunc(r.Index.PresetWatches(m), func(w *preset.Watch) bool { return w.Source.Against == exact }) {
		return a.Plus(oneSided)
	}
	return a
}
