package summary

import "slices"

// A Failure says what a function has to do with calls that fail, and with what is stored outside the program.
type Failure struct {
	// Asks is set if it reaches a call that asks the outside world. Endings says how it returns when one of those fails.
	Asks    bool
	Endings []Ending

	// Unfinished is set if it has too many paths for all its endings to be listed.
	// It may then also fail as a function whose body is not read does, with the error and zeros.
	Unfinished bool

	// Given says what it does when a parameter is the error of a failed call, or the zero beside it.
	Given []Handling

	// Fills holds the parameters through which it hands back what it has read, and Loads those that get it in some of their fields.
	Fills, Loads Reach

	Forgets   bool // it always takes a resource out of a provider's state
	Complains bool // it always adds an error diagnostic
	Changes   bool // it may change something outside, even where Accesses cannot say what
	Random    bool // its result is a fresh secret

	// Sentinels names the "not found" errors that it mentions, or that its callees do. It cannot recognise any other.
	Sentinels []string

	// Accesses are the things that it deletes, writes over, creates or puts aside.
	Accesses []Access
}

// An Inquiry is the kind of call that has failed.
type Inquiry uint8

// The inquiries.
const (
	Request  Inquiry = iota // nothing shows what it is for
	Lookup                  // it reads what is stored
	Command                 // it changes or probes something
	Decoding                // it decodes what a lookup gave
)

// An Ending is one way for a function to return after a failed call.
type Ending struct {
	Results *Shape
	Inquiry Inquiry
	Call    string  // the call that failed, as the user wrote it
	Places  []Place // what that was reading
	Short   Reach   // the parameters that are maps, and lack what it would have added
}

// A Handling is what a function does with one parameter that a failed call gave.
type Handling struct {
	Param   int
	Returns []*Shape // the results of each way to return; there are none if it always exits or complains
	Forgets bool
	Deletes bool
}

// A Place is a file, a table's row or a store's entry. It is known by what its name is made of,
// so dir+"/a" and filepath.Join(dir, "/a") are one place.
type Place struct {
	Kind  PlaceKind
	Noun  string // the table, or what the method's name says that it acts on
	Store []Term // the receiver of the method
	Key   []Term
}

// A PlaceKind says where a place is kept.
type PlaceKind uint8

// The kinds of place.
const (
	InStore PlaceKind = iota
	InFile
	InTable
)

// A Term is a parameter or a field of one, or else a constant, a global or a function by its name.
type Term struct {
	Param int // or one of the constants below
	Name  string
}

// The terms that are no parameter.
const (
	Fixed = -1 // it means the same in every function
	Local = -2 // it is a value of one function, and equals no term of another
	Bound = -3 // it is the receiver of a method that is called as a value
)

// An Access is something that a call does to a place.
type Access struct {
	Does   Change
	Place  Place
	From   Reach // the parameters that the written data comes from
	Random bool  // the data has a fresh secret
}

// A Change is what an access does.
type Change uint8

// The changes.
const (
	Removes Change = iota
	Overwrites
	Adds
	SetsAside
)

// Failures returns what the summary, which may be nil, says of failed calls. It is never nil.
func (c *Summary) Failures() *Failure {
	if c == nil || c.Failure == nil {
		return &noFailure
	}
	return c.Failure
}

var noFailure Failure

// Handling returns what the function does with one parameter, or nil if that is not known.
func (f *Failure) Handling(param int) *Handling {
	if i := slices.IndexFunc(f.Given, func(h Handling) bool { return h.Param == param }); i >= 0 {
		return &f.Given[i]
	}
	return nil
}

// ActsOnGiven says whether the function destroys something when it is handed a failure.
func (f *Failure) ActsOnGiven() bool {
	return slices.ContainsFunc(f.Given, func(h Handling) bool { return h.Forgets || h.Deletes })
}
