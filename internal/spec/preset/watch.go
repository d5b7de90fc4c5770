package preset

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/schema"
)

// A Watch is one row of what the default level reports: a missing value from the source must not reach the sink.
type Watch struct {
	Source *Source
	Sink   Sink
	Rule   rule.Name

	// Message has one %s, for the value. One about a Go type that cannot hold the value has a second, for that type.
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

	// Receiver matches the requests that are about the function's receiver, so that the value may come from that.
	Receiver Pattern

	// Stored lists the fields of the request that hold what an earlier run has stored. Those values are never missing.
	Stored []string

	// MostlyResults matches the requests whose model is mostly filled in by the server.
	// A field of such a model is taken to be known unless the schema shows otherwise.
	MostlyResults Pattern

	// ObjectsWrittenOut takes an object to be known unless the schema lets the server fill it in. Its attributes may still be missing.
	ObjectsWrittenOut bool

	// LeftOpen limits it to the attributes that the schema declares, and that pass this test.
	LeftOpen func(*schema.Attribute) bool

	// Implies names, for a field of that parameter, another that is missing whenever it is.
	Implies map[string]string

	// Delegated limits it to values that a call returns.
	Delegated bool

	// Untested limits it to functions that never test the value. Tests lists the methods that count, beside
	// the model's own.
	Untested bool
	Tests    []string

	// ExceptFieldsOf leaves out the fields of the structs that such a package declares.
	ExceptFieldsOf func(*types.Package) bool

	// ExceptFilledBy leaves out what a call fills in, such as Scan, if a constant text that leads to the call passes this test.
	ExceptFilledBy func(query string) bool

	// Against limits it to functions that compare an enum with no constant but this one.
	Against string
}

// A Sink is what a missing value must not lead to. One of its fields, beside ByTest and OnTime, is set.
type Sink struct {
	// Computed is arithmetic on a numeric payload, and Ordered is <, min and the like, other than against zero.
	Computed, Ordered bool

	// OnTime limits Computed and Ordered to a number that stands for a time, such as the result of Unix.
	OnTime bool

	// Calls matches the full names of the functions that must not be given the payload.
	Calls Pattern

	// Opens is the [Consequence] that must not be reached because the value is missing,
	// and Yields is the constant that must not be written or returned because it is.
	Opens  summary.Mark
	Yields string

	// Handed is the party that must not be given the value or its zero.
	Handed Handover

	// ByTest counts only what a presence test opens. Otherwise only what the payload opens counts.
	ByTest bool
}

// IsConsequence says whether the sink lies behind a branch, and is no use of the payload itself.
func (s Sink) IsConsequence() bool { return s.Opens != 0 || s.Yields != "" }

// A Handover is a way to give a missing value, or its zero, to someone who takes it for a real one.
type Handover uint8

// The handovers.
const (
	Unpacked       Handover = iota + 1 // to a method that fails for it
	UnpackedInside                     // the collection that it lies in, to a method that fails because the target cannot hold it
	Asked                              // its zero, in a question to a server whose refusal is passed on
	Planned                            // a known value made from its zero, to the plan
	Sent                               // its zero, in a request to a server
)

// Fails says whether the harm is a failure, which counts only if it is passed on.
func (h Handover) Fails() bool { return h == Unpacked || h == UnpackedInside || h == Asked }
