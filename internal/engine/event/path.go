package event

import (
	"go/ast"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A Path is a read-only view of the path on which an event happens. It is valid only during the event.
type Path interface {
	// Value says how v is related to the source.
	Value(v *ssa.Value) *value.Value

	// DependsOnTest says whether an instruction runs because a test has found the source missing.
	DependsOnTest(instr *ssa.Value) bool

	// Status says what has happened so far.
	Status() Status
}

// A Status is what has happened on a path.
type Status struct {
	Test *ssa.Value // the first test that found the source missing, if any
	Exit *ssa.Value // the return statement or panic that the path takes, if it has got that far

	// Silent is set if what the path does is for a caller to answer for: see [Source.SummaryOnly].
	Silent bool

	Tested    bool // a presence test has found the source missing
	Lapsed    bool // the abstaining path has ended: the source or a reconciler has answered, or the error was an ordinary one
	Failing   bool // the return statement gives an error or an abstention of its own
	Searching bool // the path has left a loop that a known payload could have ended

	ByAssertion bool // the test was a failed type assertion
	ByExclusion bool // the test only ruled out every other constant of an enum

	// Branch is an open branch on a value that the abstention has tainted, and BranchLabels says how.
	Branch       *ssa.Value
	BranchLabels label.Set

	// OnPartial is set if that branch tests an aggregate that leaves the abstention out.
	OnPartial bool

	Trail *solve.Trail // nil unless the function is being debugged
}

// WhereMade returns the syntax of a value that was made after the test, or nil for one that was there before.
func WhereMade(test, v *ssa.Value) ast.Node {
	if test != nil && v.Op != ssa.Field && v.Block.Order > test.Block.Order {
		return v.Node
	}
	return nil
}

// NoPath is the path of an event that needs none.
type NoPath struct{}

// Value implements [Path].
func (NoPath) Value(*ssa.Value) *value.Value { return nil }

// DependsOnTest implements [Path].
func (NoPath) DependsOnTest(*ssa.Value) bool { return false }

// Status implements [Path].
func (NoPath) Status() Status { return Status{} }
