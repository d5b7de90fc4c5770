package track

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A Domain is a [solve.Domain] that is also asked at the points where the domains differ.
// [Run] has a default for every method but Returned and Identified.
type Domain[S State[S]] interface {
	solve.Domain[Path[S]]

	// Use applies an instruction that reads an operand, and returns what the result inherits from it.
	Use(p *Path[S], instr, operand *ssa.Value, as summary.Usage) *value.Value

	// CompareDeclared returns the value of a comparison of a sentinel or declared value that is not known.
	// There is no other operand where a call ranks the members of a list.
	CompareDeclared(p *Path[S], comparison, operand, other *ssa.Value) *value.Value

	// Took is told of an edge of an If that the path takes.
	Took(p *Path[S], branch *ssa.Value, why Choice)

	// Handled is told of an instruction that does something with the abstention.
	Handled(p *Path[S], instr *ssa.Value, how Handling)

	// IsKept says whether the abstention has been stored, sent or logged.
	IsKept(p *Path[S]) bool

	// Calls is told of a call whose summary does not say what becomes of the abstention, before its result is worked out.
	Calls(p *Path[S], call *ssa.Value)

	// CalleeUses is told that a callee or a closure uses an argument before it tests the abstention beside it.
	CalleeUses(p *Path[S], call, arg *ssa.Value, use summary.Use)

	// CallEnds is told of one way in which a call that was given the abstention ends.
	CallEnds(p *Path[S], call *ssa.Value, ending summary.Case)

	// Returned gives the final value of a call that has come back with the value a.
	Returned(p *Path[S], call *ssa.Value, a *value.Value) *value.Value

	// Identified applies what a test has shown about the error err, and says whether the path is possible and still matters.
	// The target is the variable or type that the error was found to be, if the test names one.
	Identified(p *Path[S], err *value.Value, verdict summary.Verdict, target types.Object) bool

	// Lapse ends the abstaining path.
	Lapse(p *Path[S])
}

// A Choice is the reason why a path takes an edge of an If.
type Choice uint8

// The choices.
const (
	Missing      Choice = iota // a presence test has found the source missing
	OtherClass                 // "abs.Class() == Timeout" is false, or another question about its details has been asked
	OtherFailure               // some other error or abstention is not nil
)

// A Handling is something that an instruction does with the abstention.
type Handling uint8

// The handlings.
const (
	Released  Handling = iota // it is sent, logged, or given to a function that keeps it
	Delegated                 // it now lies in a value that is a source of its own, such as the result of Sum
	Collected                 // it is put together with others, as by append or errors.Join
	Wrapped                   // the instruction's result is an error or abstention around it
)

// Env implements [solve.Domain].
func (r *Run[S]) Env(p *Path[S]) *solve.Env { return &p.Env }

// Same implements [solve.Domain].
func (r *Run[S]) Same(a, b *Path[S]) bool { return a.Status == b.Status && a.State.Same(b.State) }

// Use ends the following of an unguarded value, since the first use is the one that matters.
func (r *Run[S]) Use(p *Path[S], _, operand *ssa.Value, _ summary.Usage) *value.Value {
	if a := p.Value(operand); !a.Has(label.Payload | label.StandIn) {
		return a.Flat(label.Inherited)
	}
	return nil
}

// CompareDeclared knows nothing of the result.
func (r *Run[S]) CompareDeclared(_ *Path[S], _, _, _ *ssa.Value) *value.Value { return nil }

// Took notes a presence test.
func (r *Run[S]) Took(p *Path[S], _ *ssa.Value, why Choice) { p.Tested = p.Tested || why == Missing }

// Handled does nothing.
func (r *Run[S]) Handled(*Path[S], *ssa.Value, Handling) {}

// IsKept is false.
func (r *Run[S]) IsKept(*Path[S]) bool { return false }

// Calls does nothing.
func (r *Run[S]) Calls(*Path[S], *ssa.Value) {}

// CalleeUses does nothing.
func (r *Run[S]) CalleeUses(_ *Path[S], _, _ *ssa.Value, _ summary.Use) {}

// CallEnds does nothing.
func (r *Run[S]) CallEnds(*Path[S], *ssa.Value, summary.Case) {}

// Lapse forgets what the test had decided. What was left out of an aggregate stays left out.
func (r *Run[S]) Lapse(p *Path[S]) {
	p.Region.close()
	p.Lapsed = true
	p.Kill(func(a *value.Value) bool {
		return a.Has(label.Dependent|label.Count) && !a.Has(label.Holds|label.Partial|label.Tally)
	})
}
