package preset

import (
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Watch is one row of what the default level reports: a missing value from the source must not reach the sink.
type Watch struct {
	Source *Source
	Sink   Sink
	Rule   rule.Name

	// Message has one %s, for the value.
	Message string

	// Guard is the method on which a function may simply return, if the value is the field of its request with one of these names.
	Guard       string
	GuardFields []string
}

// A Source says which values of the type are supposed to be missing. The zero Source takes them all.
type Source struct {
	// Request matches the qualified type of a parameter that the function must have,
	// and Fields lists the fields of that parameter from which the value must come.
	Request Pattern
	Fields  []string

	// Implies names, for a field of that parameter, another that is missing whenever it is.
	Implies map[string]string

	// Delegated limits it to values that a call returns.
	Delegated bool

	// Untested limits it to functions that never test the value. Tests lists the methods that count, beside
	// the model's own. With Request, a call of one of them counts for every value.
	Untested bool
	Tests    []string

	// Against limits it to functions that compare an enum with no constant but this one.
	Against string
}

// A Sink is what a missing value must not lead to. One of its fields, beside ByTest, is set.
type Sink struct {
	// Computed is arithmetic on a numeric payload, and Ordered is <, min and the like, other than against zero.
	Computed, Ordered bool

	// Calls matches the full names of the functions that must not be given the payload.
	Calls Pattern

	// Opens is the [Consequence] that must not be reached because the value is missing,
	// and Yields is the constant that must not be written or returned because it is.
	Opens  summary.Mark
	Yields string

	// ByTest counts only what a presence test opens. Otherwise only what the payload opens counts.
	ByTest bool
}

// IsConsequence says whether the sink lies behind a branch, and is no use of the payload itself.
func (s Sink) IsConsequence() bool { return s.Opens != 0 || s.Yields != "" }
