// Package summary says what is known about an object: from a directive, from a library's
// description, or by inference. Summaries encode deterministically with encoding/gob.
//
// Parameters are numbered from 0, and a method's receiver comes first.
package summary

import "go/types"

// A Summary describes one function, method, type, field, variable or constant.
type Summary struct {
	Marks Mark

	// Model makes a type an abstention type.
	Model *Model

	// Role is set for the library functions whose behaviour the solver knows.
	Role Role

	// Results has an entry for each result of a function whose body was read.
	Results []Result

	// Gaps are the abstentions that the function makes or fetches itself, as they stand in its results.
	Gaps []*Shape

	// Given says what becomes of an abstention in a parameter.
	Given []Given

	// Captured gives, for each variable that a closure captures, how it is used.
	Captured []Usage

	// Closure describes the function that it returns, if that is always the same one.
	Closure *Summary

	// Callbacks are the function parameters that it calls before it returns.
	Callbacks []Callback

	// Effects are the effects that it dispatches, by qualified name.
	Effects []string

	// Unknown holds its possible results while the outcome of an effect is unknown.
	Unknown []*Shape

	// Writes lists what it overwrites through its parameters.
	Writes []Write

	// Counts says through which parameters it moves a counter, and Resets through which it stores a constant.
	Counts, Resets Reach

	// Stores holds the parameters whose values it stores where they outlive the call.
	Stores Reach

	// Failure says what becomes of a call to the outside world that fails. See [Summary.Failures].
	Failure *Failure

	// Waits holds the durations that it only waits for.
	Waits Reach

	// Harm names the adverse thing that it reaches, or else the counter that it moves.
	Harm string

	// Beside lists, for a field that carries, the fields of the same struct that hold its payload.
	Beside []int

	// Fills lists the fields in which the function itself leaves an abstention.
	Fills []Fill

	// Wrapper is the type of the error that it wraps its argument in, if a retry helper may stop at it.
	Wrapper string

	// Outages names the errors of other packages that it returns because no answer came.
	Outages []string

	// Decodes holds the parameters that it reads or parses, and Status the one that it sets as the status of an HTTP response.
	Decodes, Status Reach

	Requests  Requests
	Assertion *Assertion

	// Options are the settings of the retrier or breaker that it returns or holds.
	// For a library's function they are its defaults, and for a type what a value from out of sight may have.
	Options *Options

	// Option is what a library's function or field does to such settings.
	Option *Option

	// Replies says what it does with a tool's result or a model's reply.
	Replies Replies
}

// A Mark is a set of properties that a directive states or inference finds.
type Mark uint64

// The marks.
const (
	Adverse Mark = 1 << iota
	Boundary
	Effect
	Reconciles
	Idempotent
	Unsent
	Carries

	Inferred    // the body was read, so what the summary leaves out does not happen
	Inert       // neither it nor its callees make a dynamic call, or move a function, an interface value or a stored error
	NoReturn    // it panics or exits
	Pure        // it has no effect but its results
	Quiet       // it has no effect but its results and its logging
	Contained   // it has no effect but its results, its logging and its writes through its parameters
	Refuses     // it always adds an error diagnostic
	Deletes     // it always deletes or evicts an object
	Vets        // it is a predicate that searches a whole value for unknown parts
	Shallow     // it asks whether values are null or unknown, and looks no further into them
	Boxes       // it only returns a pointer to a copy of its argument
	Timeout     // an error, or a code, type or test of one, that says that no answer came
	KeepsNil    // its result is nil exactly when its receiver is
	Recovers    // deferred, it stops a panic
	Predicate   // its only result is the presence of a parameter
	Tests       // it is a predicate, or would be one if the error that it tests carried
	Collects    // its error is what has been kept in its receiver
	Yields      // it is or returns an iterator whose errors may carry
	Works       // it stores or sends something that outlives it
	Alters      // it does so other than by its own writes to a parameter, or by sending on a channel that it is given as a worker sends its result
	Pending     // it belongs to a recursive cycle and has not been analysed yet
	Fetches     // its error may mean that an input did not arrive
	Discerns    // it asks whether an error carries an abstention
	Responds    // it writes an HTTP response body
	Drains      // its effects act on what it reads anew, so calling it again is another operation
	Steers      // a predicate put in this field or given to this function only steers
	Remote      // its error may mean that a peer did not answer, and its results are what the peer sent
	Unmarshals  // its results, or what it writes through its parameters, are what a codec has decoded
	ErrorCode   // a type whose constants tell errors apart, and whose zero stands for no error
	ServerError // it gives an HTTP response a status of 5xx before it writes the body
	Memoizes    // it returns a function that calls its argument once, and always gives those results
	HaltsChain  // the chain of logging calls that it is a link of ends the program
	Answers     // it makes or returns an outcome, so an input that fails to arrive matters to it
)

// Has says whether the summary, which may be nil, has any of the marks.
func (c *Summary) Has(marks Mark) bool { return c != nil && c.Marks&marks != 0 }

// Plays says whether the summary, which may be nil, has the role.
func (c *Summary) Plays(role Role) bool { return c != nil && c.Role == role }

// RoleOrNone returns the role of the summary, which may be nil.
func (c *Summary) RoleOrNone() Role {
	if c == nil {
		return Unspecified
	}
	return c.Role
}

// HarmOr names what a call is faulted for: the harm in its summary, which may be nil, or else the callee.
func (c *Summary) HarmOr(callee *types.Func) string {
	switch {
	case c != nil && c.Has(Adverse) && c.Harm != "":
		return c.Harm
	case callee != nil:
		return callee.Name()
	}
	return ""
}

// Depth counts the summary, which may be nil, and those nested in it.
func (c *Summary) Depth() int {
	if c == nil {
		return 0
	}
	return 1 + c.Closure.Depth()
}

// Callback returns what the function does with its parameter, or nil if it does not call it.
func (c *Summary) Callback(param int) *Callback {
	if c == nil {
		return nil
	}
	for i := range c.Callbacks {
		if c.Callbacks[i].Param == param {
			return &c.Callbacks[i]
		}
	}
	return nil
}

// EnsureCallback is [Summary.Callback] that adds the parameter if it is not listed yet.
func (c *Summary) EnsureCallback(param int) *Callback {
	if c.Callback(param) == nil {
		c.Callbacks = append(c.Callbacks, Callback{Param: param})
	}
	return c.Callback(param)
}

// Result describes result i, of which nothing may be known.
func (c *Summary) Result(i int) Result {
	if c == nil || i >= len(c.Results) {
		return 0
	}
	return c.Results[i]
}

// A Result is a set of properties that one result has on every return.
type Result uint8

// The properties of a result.
const (
	Known    Result = 1 << iota // it never abstains
	Absent                      // it says "no value": an abstention, a sentinel or a non-nil error
	Borrowed                    // it abstains only if an argument does
	Fresh                       // it points to memory that nothing else does
)

// A Reach is a set of parameters, and perhaps memory that no parameter leads to.
type Reach uint32

// Elsewhere stands for globals and whatever else outlives a call, and for the parameters past the 31st.
const Elsewhere Reach = 1 << 31

// Param is the Reach of one parameter.
func Param(i int) Reach { return 1 << min(i, 31) }

// A Write is a part of an argument that a call overwrites.
type Write struct {
	Param int
	Path  []int
}

// A Callback is a parameter that a function calls.
type Callback struct {
	Param   int
	Many    bool     // it is called for each of several items
	Passes  bool     // its error or outcome comes back in the function's results
	Drops   bool     // its error is lost
	Kept    bool     // its error is kept in the receiver
	Charges bool     // any error from it moves a counter
	Repeats bool     // it is called again after an error
	StopsOn []string // the wrappers that end the repetition
	OnlyOn  string   // the wrapper without which it is not repeated, if there is one
	Polls   bool     // it is called again until it gives true or an error
}
