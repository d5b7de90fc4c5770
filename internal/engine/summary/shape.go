package summary

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Tag is a set of ways in which a value is related to the abstention being followed.
type Tag uint32

// The tags.
const (
	Holds     Tag = 1 << iota // carries it
	Payload                   // is its unguarded payload
	Presence                  // is computed from its presence
	Chosen                    // would have been another value without it
	StandIn                   // is chosen in place of the payload
	Partial                   // is an aggregate that leaves it out
	Tally                     // is a count of the work done, which leaves it out
	Count                     // counts it
	Text                      // renders it
	Detail                    // is computed from one of its details
	Labelled                  // is computed from its class, stage or input
	Laundered                 // was reached by getting round the type
	Mixed                     // is an error that wraps others beside it
	Doubtful                  // is an error that may be an ordinary one instead
	Harmful                   // is marked adverse
	Exempt                    // is the result of a boundary
	Earlier                   // is an abstention that the same source gave on an earlier turn
	Handed                    // is a parameter that a caller may have filled with the payload
	Answer                    // is computed from a reconciler's known result
	Advanced                  // is a loop variable that has moved on
	Spent                     // is a payload or a count that has been put to work, and is no mere copy
	Another                   // comes from the next element of a loop, or from a store read anew
	Dequeued                  // has been taken from a queue since
)

// Truth says whether a value is true, non-nil, non-empty or positive.
type Truth int8

// The truths. Negating the number negates the truth.
const (
	False  Truth = -1
	Unsure Truth = 0
	True   Truth = 1
)

// TruthOf converts a Boolean.
func TruthOf(b bool) Truth {
	if b {
		return True
	}
	return False
}

// Steps of a path that are not field numbers.
const (
	Member  = -1 // some element of a collection
	Pointee = -2 // what a pointer to a non-struct points to
)

// A Shape tags a value and its parts. The shape of a function's results has a part for each result.
type Shape struct {
	Step    int // within the enclosing shape
	Tags    Tag
	Truth   Truth
	Param   int // with Handed: the parameter that the value is
	Wrapper string
	Parts   []*Shape
}

// A Given says what a function does when one part of one parameter abstains.
type Given struct {
	Param int
	Path  []int
	State int // of the part's model
	Cases []Case
	Uses  []Use
}

// A Case is one way for such a call to end.
type Case struct {
	Results *Shape
	Match   Verdict // what the call found out about an error
	Halts   bool
	Fails   bool // it returns an error
	Carried bool
	Excused bool  // it dropped the abstention untested, and deals with it on another path
	Into    Reach // where it stored the abstention
	Body    Truth // whether the response body that it wrote, if any, carries
	Counts  bool  // it moved a counter
	Harms   bool  // it reached something adverse
	Fault   rule.Name
}

// A Verdict is what a test has shown about an error.
type Verdict uint8

// The verdicts.
const (
	Unmatched Verdict = iota
	Ordinary          // it carries no abstention
	Late              // it is a timeout or a cancellation
	Specific          // it is another specific error
	NotSent           // it is marked unsent
)

// A Use is a use of a parameter that does not wait for the abstention beside it to be tested.
type Use struct {
	Param int
	Path  []int
	Rule  rule.Name
}

// At returns one part of the shape. Both may be nil.
func (s *Shape) At(step int) *Shape {
	if s == nil {
		return nil
	}
	for _, part := range s.Parts {
		if part.Step == step {
			return part
		}
	}
	return nil
}

// Says returns the truth of a shape, which may be nil.
func (s *Shape) Says() Truth {
	if s == nil {
		return Unsure
	}
	return s.Truth
}

// Has says whether the shape, which may be nil, or any part of it has one of the tags.
func (s *Shape) Has(tags Tag) bool {
	return s != nil && (s.Tags&tags != 0 || slices.ContainsFunc(s.Parts, func(part *Shape) bool { return part.Has(tags) }))
}
