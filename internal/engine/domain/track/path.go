package track

import (
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A State is what a domain adds to each path.
type State[S any] interface {
	// Same says whether paths with the two states may merge.
	Same(S) bool
}

// A Path is some of the function's paths, at one point.
type Path[S State[S]] struct {
	solve.Env
	Status
	State S

	// Test is the first presence test. It only locates a finding, so where paths merge the first to arrive keeps its own.
	Test *ssa.Value
}

// A Status is what has happened on a path that every domain needs to know. Paths with different ones stay apart.
type Status struct {
	Tested bool // a presence test has found the source missing
	Lapsed bool // the abstaining path has ended
	Asked  bool // a conditional source has been asked for an abstention

	ByAssertion bool // the test was a failed type assertion
	ByExclusion bool // the test only ruled out every other constant of an enum

	Exit    *ssa.Value // the return statement taken
	Failing bool       // it gives an error or an abstention of its own

	// Broken is the highest rule that the path has broken while it does not [Run.Reports].
	Broken rule.Name

	Region  OpenRegion
	Branch  TaintedBranch
	Error   ErrorKnowledge
	members memberCursor
}

// Undecided says whether the path is under no branch that the source has a part in.
func (s *Status) Undecided() bool { return !s.Region.IsOpen() && s.Branch.If == nil }
