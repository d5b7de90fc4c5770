// Package event is the language in which domains tell rules what happens on a path.
// A domain raises an event without knowing which rules listen, and a rule cannot change the path.
package event

import (
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Listener hears the events of one run.
type Listener interface {
	// Raise returns the highest rule that the event breaks, or "".
	Raise(Path, Event) rule.Name
}

// An Event is one of the types below.
type Event interface{ at() *ssa.Value }

// At returns the instruction for which an event is raised.
func At(e Event) *ssa.Value { return e.at() }

func (e Use) at() *ssa.Value     { return e.Instr }
func (e Inspect) at() *ssa.Value { return e.Instr }
func (e Escape) at() *ssa.Value  { return e.Instr }
func (e Diverge) at() *ssa.Value { return e.Instr }
func (e Act) at() *ssa.Value     { return e.Instr }
func (e Call) at() *ssa.Value    { return e.Instr }
func (e Exit) at() *ssa.Value    { return e.Instr }
func (e Put) at() *ssa.Value     { return e.Instr }
func (e Drop) at() *ssa.Value    { return e.Instr }
func (e Match) at() *ssa.Value   { return e.Instr }

// A Use is an instruction that reads a payload which no test has guarded.
//
//	n, _ := o.Get()
//	return n < 600
type Use struct {
	Instr, Operand *ssa.Value
	As             summary.Usage
	Laundered      bool // the payload came from a type assertion
	First          bool // no other use comes before it on the path
}

// An Inspect is an instruction that looks inside the abstention or its text without testing it.
//
//	reflect.ValueOf(o).Field(0)
type Inspect struct {
	Instr, Operand *ssa.Value
	By             Means
}

// A Means is a way to look inside a value.
type Means uint8

// The means.
const (
	Reflection    Means = iota
	UnsafePointer       // unsafe.Pointer(&o)
	Assertion           // any(o).(int)
	Decoding            // json.Unmarshal(text, &n)
	Parsing             // strconv.Atoi(text), or text == "0"
	Comparison          // any(o) == any(p)
)

// An Escape is a value that leaves the function, with or without the abstention: it is returned, stored, sent or passed to a call.
// It is raised only for a value that is related to the source.
type Escape struct {
	Instr, Operand *ssa.Value
	Value          *value.Value
}

// A Diverge is a value that leaves without the abstention, and would have been different had the source been known.
type Diverge struct {
	Instr   *ssa.Value
	Operand *ssa.Value // nil if a callee makes the value up
	How     Divergence
	At      ast.Node // where the value was made, if that is a better place for a finding than Instr
}

// A Divergence is a way in which an abstention changes a value.
type Divergence uint8

// The divergences.
const (
	Invents  Divergence = iota // if abs != nil { return 650 }
	Omits                      // a sum of the members that are known
	Counts                     // the number of members that are not
	Replaces                   // if abs != nil { return errors.New("failed") }
	Succeeds                   // if abs != nil { return nil }
	Launders                   // if n, ok := any(o).(int); !ok { return 650 }
)

// An Act is something that the function does to the world outside it.
type Act struct {
	Instr *ssa.Value
	Does  Deed
	Name  string       // the adverse thing or the counter
	Value *value.Value // what a store writes there

	Rule    rule.Name  // Breaks: what the callee's summary says that it breaks
	Operand *ssa.Value // Breaks: the variable that a closure captures

	Retrier    *ssa.Value // Resends: the retry helper that goes round, if any
	Reconciler *ssa.Value // Resends: the reconciler that was asked and gave no answer, if any
}

// A Deed is a kind of act.
type Deed uint8

// The deeds.
const (
	Changes     Deed = iota // a store, a send, or a call that does more than compute or log, under a branch that the source has a part in
	Harms                   // it reaches something adverse
	Moves                   // it moves a counter
	Charges                 // it hands a carrying error to a function that counts errors, such as a breaker
	Breaks                  // it hands the abstention to a function that breaks a rule with it
	Resends                 // it dispatches the effect again
	LetsResend              // it gives a write to a function that sends it again after an error
	FallsBack               // it hands a carrying error to a function that answers for it with a value of its own
	AsksAnother             // a loop goes on to the next source until one is known
)

// A Call is any call that is made after a test has found the source missing, even one that is no [Act].
//
//	if abs != nil {
//		time.Sleep(time.Second)
//	}
type Call struct{ Instr *ssa.Value }

// An Exit is the return of the function, or of a callback in which the source lies. The results are Instr.Args.
type Exit struct {
	Instr    *ssa.Value
	Declared *types.Tuple // the types of the results
	Carries  bool         // a result carries the abstention
}

// A Put is an outcome that is stored, sent, passed to a call, made part of a struct or a list, or returned from a loop of work.
type Put struct{ Instr, Operand *ssa.Value }

// A Drop is the end of the abstention's way, without its having been returned, stored, sent or logged.
type Drop struct {
	Instr *ssa.Value
	When  Loss
}

// A Loss is a way to drop an abstention.
type Loss uint8

// The losses.
const (
	Untested   Loss = iota // Instr is the source, which nothing looked at
	AfterTest              // Instr is the test
	InResponse             // Instr writes a response body that does not carry it
)

// A Match is a place where a row of a preset's table applies. The row names the rule and words the finding.
type Match struct {
	Instr *ssa.Value // the consequence
	Cause *ssa.Value // the read or test to blame
	At    ast.Node
	Watch *preset.Watch
	Field string // the field that is meant, if Cause does not name it

	Detail   string     // for a message that has a second %s
	Caller   *ssa.Value // the call that hands over the missing value, if the rest lies in a helper
	Formerly []ast.Node // where an earlier release reported it, if that was elsewhere

	// Applies is set if the match is a fault only for some callers. It may be asked once the whole package has been analysed.
	Applies func() bool
}
