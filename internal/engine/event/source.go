package event

import (
	"cmp"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Domain is what a run supposes of its source.
type Domain uint8

// The domains. Each is a package under domain.
const (
	Abstention Domain = iota // it holds an abstention, a sentinel, or a declared value that is not known
	Zero                     // it is a missing value of a preset at its default level, and reads as zero
	Fetch                    // its input did not arrive, and no abstention has been made yet
	Effect                   // it is an effect whose outcome is unknown
	Outage                   // it is a test that has found an error which says that no answer came
	Reply                    // it is a tool's result or a model's reply that is no answer
	Failure                  // it is a call to the outside world that gave an error which nobody identified
)

// A Source is the value, or the part of one, that a run supposes to be missing.
type Source struct {
	Domain Domain
	Root   *ssa.Value
	Path   []int      // from Root to the part
	Part   *ssa.Value // the part, if the function reads it
	Kind   index.Kind // of the part

	// Model describes a sentinel, declared or preset type, and State is the one that the value is in.
	Model *summary.Model
	State int

	Param    int // the parameter that it lies in, or -1
	Callback int // the function parameter whose call it is, or -1

	// SummaryOnly is set if only a caller can know whether it is missing, as for a parameter of type error or any.
	// What the run finds then goes into the function's summary, and is reported at the call.
	SummaryOnly bool

	// Conditional is set if a SummaryOnly source becomes the function's own concern once the function asks for an abstention in it.
	Conditional bool

	Purpose Purpose
}

// A Purpose is what a function does with a parameter that may abstain.
type Purpose uint8

// The purposes.
const (
	Decides    Purpose = iota // the laws apply in full
	Tests                     // func missing(abs *Abstention) bool { return abs != nil }
	Classifies                // func retryable(abs *Abstention) bool { return abs.Class() == Timeout }
)

// Value returns the value that is missing, or the one that it lies in.
func (s *Source) Value() *ssa.Value { return cmp.Or(s.Part, s.Root) }

// Recorded says whether the source holds a real abstention, whose record can be lost.
func (s *Source) Recorded() bool { return s.Domain == Abstention && s.Model == nil }

// Recordless says whether the source is a sentinel or a declared value. Any other "no value" carries such a one.
func (s *Source) Recordless() bool { return s.Domain == Abstention && s.Model != nil }

// IsWholeCall says whether the source is how a call ended, and not one of the values that it gave.
func (s *Source) IsWholeCall() bool {
	return s.Domain != Abstention && s.Domain != Zero
}

// Summarised says whether the function's summary needs to know how every path ends.
func (s *Source) Summarised() bool { return s.Param >= 0 || s.Callback >= 0 }
