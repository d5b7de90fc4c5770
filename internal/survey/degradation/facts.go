// Package degradation derives the degradation map. A row gives a stage, the input that it requires,
// the abstention that it produces without it, and the consequence that is foreclosed.
//
// [Gather] reduces a package to the calls that matter. [Derive] joins the packages, since
// a helper and its callers may be in different ones.
package degradation

import "github.com/abstainvet/abstainvet/internal/base/place"

// The functions that make a row or a link, as go/types names them.
const (
	runtimePath = "github.com/abstainvet/abstainvet/abstaintype"

	newFunc       = runtimePath + ".New"
	wrapFunc      = runtimePath + ".Wrap"
	throughFunc   = "(*" + runtimePath + ".Abstention).Through"
	magnitudeFunc = "(*" + runtimePath + "/policy.Policy).Magnitude"
)

// Facts are what one package adds to the map. They encode with encoding/gob.
type Facts struct {
	Funcs []Func
}

// A Func is a declared function, a function literal held in a variable, or the initialiser of a package's variable.
type Func struct {
	ID         string
	Name       string // for readers
	Forecloses []string
	Calls      []Call
	Returns    []Ref
}

// A Call is a static call, or a use of a function as a value, which has no arguments.
type Call struct {
	Callee string // a Func's ID
	Args   []Arg  // a method's receiver comes first
	Place  place.Place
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
