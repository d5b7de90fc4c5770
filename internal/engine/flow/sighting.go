package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Kind is one way to breach the bar. Among those of one rule, an earlier kind describes a fault better.
type Kind uint8

// The kinds.
const (
	Resent Kind = iota // an effect is dispatched again

	Reflected
	Unsafe
	Asserted
	Decoded
	Parsed
	Overwritten
	Quantified // a function from an abstention to a number

	Adverse
	Counted
	Charged // a breaker is given a carrying error
	CountUsed

	PartialUsed
	Filtered // a predicate filters a collection

	Fabricated
	Watched // what a preset reports at its default level

	Used // an unguarded payload
	ComparedWhole
	PresenceUsed
	PredicatePassed
	MadeUp
	SecondSource // a loop goes on to the next source until one is known
	InCallee     // a callee that is given the abstention breaches the bar with it

	Replaced
	BareBody
	NilError
	Dropped // after a test
	Ignored // without one
)

var rules = map[Kind]rule.Name{
	Resent:    rule.Redispatch,
	Reflected: rule.Launder, Unsafe: rule.Launder, Asserted: rule.Launder, Decoded: rule.Launder,
	Parsed: rule.Launder, Overwritten: rule.Launder, Quantified: rule.Launder,
	Adverse: rule.Penalty, Counted: rule.Penalty, Charged: rule.Penalty, CountUsed: rule.Penalty,
	PartialUsed: rule.Accumulate, Filtered: rule.Accumulate,
	Fabricated:    rule.Fabricate,
	ComparedWhole: rule.Compare,
	PresenceUsed:  rule.Coerce, PredicatePassed: rule.Coerce,
	SecondSource: rule.Substitute, MadeUp: rule.Substitute,
	Replaced: rule.Discard, BareBody: rule.Discard, NilError: rule.Discard, Dropped: rule.Discard, Ignored: rule.Discard,
}

// A Sighting is one place where a fault shows.
type Sighting struct {
	Kind  Kind
	Rule  rule.Name
	At    ast.Node
	Instr *ssa.Value // what misuses the value
	Value *ssa.Value // what is misused, or made up; may be nil
	Watch *preset.Watch
	Field string // the watched field, if Value does not name it
	Harm  string // the adverse thing or the counter

	Test    *ssa.Value // the test that began the abstaining path, if any
	Exit    *ssa.Value // the return statement that the path takes, if it has got that far
	Retrier *ssa.Value // the Retry that repeats an effect

	silent *ssa.Value // the reconciler whose abstention a resend ignores
	first  bool       // no use of the payload comes before it on its path
}

// A Fault is what one source suffers, with the sighting that names it first. One found without a run has no source.
type Fault struct {
	Source    *Source
	Sightings []Sighting
}

// reports says whether what s does is this function's own fault.
func (r *run) reports(s *state) bool { return !r.source.probe || r.source.dormant && s.is(awake) }

func (r *run) applies(kind Kind) bool {
	switch {
	case r.source.world == notArrived:
		return kind == Fabricated && !r.Boundary
	case r.source.world == watched:
		return kind == Watched && !r.Boundary
	case r.source.world == unknownEffect:
		return kind == Resent
	case r.Boundary:
		return kind == Adverse
	case r.source.manner == testing:
		return kind == Used || kind < Quantified
	case r.source.manner == inspecting:
		return kind == Used || kind == ComparedWhole || kind < CountUsed && kind != Quantified
	}
	return true
}

func (r *run) sight(s *state, seen Sighting) {
	if !r.applies(seen.Kind) {
		return
	}
	if seen.Rule == "" {
		seen.Rule = rules[seen.Kind]
	}
	if seen.Kind >= MadeUp && s.is(byLaunder) {
		seen.Kind, seen.Rule = Asserted, rule.Launder
	}
	if seen.Kind >= MadeUp && s.is(byExclusion) && s.test != nil {
		seen = Sighting{Kind: Used, Rule: rule.Compare, Instr: s.test, Value: r.source.Value()}
	}
	if !r.reports(s) {
		if s.fault == "" || seen.Rule.Rank() < s.fault.Rank() {
			s.fault = seen.Rule
		}
		return
	}
	// The exit merges every return statement's results, and the user wrote only this one's.
	if seen.Instr == r.Func.Return && s.exit != nil && s.exit.Op == ssa.Leave && seen.Instr != nil {
		if i := slices.Index(seen.Instr.Args, seen.Value); i >= 0 && seen.Kind != MadeUp {
			seen.Value = s.exit.Args[i]
		}
	}
	seen.Test, seen.Exit, seen.Retrier = s.test, s.exit, s.retrier
	if seen.At == nil {
		seen.At = r.locate(s, seen.Instr)
	}
	i := slices.IndexFunc(r.sightings, func(old Sighting) bool {
		return old.At.Pos() == seen.At.Pos() && old.Rule == seen.Rule && old.Kind == seen.Kind
	})
	if i < 0 {
		r.sightings = append(r.sightings, seen)
	} else if seen.first {
		r.sightings[i].first = true
	}
}

// locate returns where an instruction stands. The shared exit stands at the return statement that led to it.
func (r *run) locate(s *state, v *ssa.Value) ast.Node {
	for _, v := range []*ssa.Value{v, s.exit, s.test, r.source.Root} {
		if v != nil && v.Node != nil && (v.Op != ssa.Return || s.exit == nil) {
			return v.Node
		}
	}
	return r.Func.Node
}

func (r *run) sightUse(s *state, v, operand *ssa.Value, as rule.Name) {
	r.sight(s, Sighting{Kind: Used, Rule: as, Instr: v, Value: operand, first: !s.is(used)})
	if r.source.world == recordless {
		s.flags |= used
	}
}

// sightMadeUp reports a chosen value where the abstaining path made it up, or else where it is used.
func (r *run) sightMadeUp(s *state, v, operand *ssa.Value, f *fact) {
	f = f.find(chosen)
	seen := Sighting{Kind: MadeUp, Instr: v, Value: operand}
	if f != nil && f.origin != nil {
		seen.Value, seen.At = f.origin, r.whereChosen(s, f.origin)
	}
	switch {
	case f.is(laundered):
		seen.Kind = Asserted
	case f.is(count):
		seen.Kind = CountUsed
	case isFlag(seen.Value) && (v.Op != ssa.Store || !r.testsDeclared(v)):
		seen.Rule = rule.Coerce
	}
	r.sight(s, seen)
}

func (r *run) whereChosen(s *state, origin *ssa.Value) ast.Node {
	if s.test != nil && origin.Node != nil && origin.Op != ssa.Field && origin.Block.Order > s.test.Block.Order {
		return origin.Node
	}
	return nil
}

// isFlag says whether v is true or false, bare or as a known outcome.
func isFlag(v *ssa.Value) bool {
	return ssa.All(v.Leaves(), func(v *ssa.Value) bool {
		if v.Callee().Plays(summary.MakeKnown) {
			v = v.Args[0]
		}
		return isBool(v.Value()) || v.IsComparison() || v.Op == ssa.Not || v.Op == ssa.Param && index.IsBasic(v.Type, types.IsBoolean)
	})
}
