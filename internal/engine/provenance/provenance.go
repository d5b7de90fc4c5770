// Package provenance summarises where a function's abstentions come from and go to, whatever the path:
// which calls and parameters each argument and each result may carry. The degradation map joins these summaries.
// They encode with encoding/gob.
package provenance

import (
	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A Func is the summary of a declared function, a closure, or the initialiser of a package's variables.
type Func struct {
	ID         string // as [types.Func.FullName] gives it; a closure's extends that of the function around it
	Name       string // for readers
	Start      wiring.Place
	Forecloses []string
	Calls      []Call
	Returns    []Ref
}

// A Call is a call of a named function, of a closure, or of whatever the wiring brings to it.
type Call struct {
	Callee string // a Func's ID; empty if the call is of a function value
	Args   []Arg  // one for each parameter; a method's receiver comes first
	Place  place.Place

	// AsValue is set for a function that is used as a value, which counts as a call without arguments.
	AsValue bool

	// These are for a dynamic call. Its targets are filled in once the program is linked.
	Site    wiring.Pos
	Method  bool
	Targets []wiring.Target
}

// Arg returns argument i, of which nothing may be known.
func (c Call) Arg(i int) Arg {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return Arg{}
}

// An Arg says what text an argument has, or which abstentions it may carry.
type Arg struct {
	Constant bool
	Text     string
	Param    Param // if it is a parameter passed on unchanged
	From     []Ref
}

// A Param is a parameter of a function.
type Param struct {
	Func  string
	Index int
}

// A Ref is where a value comes from: a parameter, or else a call.
type Ref struct {
	Param Param
	Call  place.Place
}
