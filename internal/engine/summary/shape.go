package summary

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/rule"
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

// A Shape labels a value and its parts. The shape of a function's results has a part for each result.
type Shape struct {
	Step    int // within the enclosing shape
	Labels  label.Set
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

	// NeedsRecord is set if the function stores or sends the abstention, or makes it a cause. Its text would not do there.
	NeedsRecord bool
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

	// With Harms, for a preset: to whom it handed the value, if that is the harm, and the number of the place within its package.
	Handed uint8
	Latent int

	// Unfinished is set if the callee has too many paths to say. A caller that hands it an abstention cannot be analysed.
	Unfinished bool
}

// Keeps says whether the call has stored, sent or logged the abstention.
func (c Case) Keeps() bool { return c.Carried || c.Into != 0 }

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
	As    Usage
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

// Has says whether the shape, which may be nil, or any part of it has one of the labels.
func (s *Shape) Has(labels label.Set) bool {
	return s != nil && (s.Labels&labels != 0 || slices.ContainsFunc(s.Parts, func(part *Shape) bool { return part.Has(labels) }))
}

// Equal says whether two shapes, which may be nil, say the same.
func (s *Shape) Equal(t *Shape) bool {
	if s == nil || t == nil {
		return s == t
	}
	sameFacts := s.Labels == t.Labels && s.Truth == t.Truth && s.Wrapper == t.Wrapper
	return sameFacts && s.Step == t.Step && s.Param == t.Param && slices.EqualFunc(s.Parts, t.Parts, (*Shape).Equal)
}

// Equal says whether two cases say the same.
func (c Case) Equal(d Case) bool {
	sameResults := c.Results.Equal(d.Results)
	c.Results = d.Results
	return sameResults && c == d
}
