package summary

// A Role is a behaviour of library functions that the solver implements once.
type Role uint8

// The roles.
const (
	Unspecified Role = iota

	Get       // splits an outcome into payload and abstention
	MakeKnown // makes a known outcome
	Carry     // its result carries whatever its arguments carry
	Combine   // as Carry, and may also abstain for a reason of its own
	Originate // makes an abstention, which carries whatever its arguments carry
	Extract   // finds the abstention in an error
	Label     // gives an abstention's class, stage or input
	Inspect   // gives another detail of an abstention

	NewError // makes an error that carries nothing
	Errorf   // makes an error that carries the operands of %w
	Match    // asks whether an error is a specific one
	Render   // turns its arguments into text
	Parse    // keeps text as text, and launders it by turning it into anything else
	Decode   // fills its pointer arguments from text
	Reflect  // looks inside a value
	Equal    // compares its arguments deeply
	Order    // compares its arguments
	Filter   // keeps or drops the members of a collection
	Compute  // has no effect but its result

	View    // its result writes to or reads from its first argument
	Emit    // writes its other arguments to its first
	Print   // a sink for the program's output
	Log     // a sink for diagnostics
	Free    // takes any value that is not a payload: a status, a header, a lock, a pause
	Collect // returns the errors kept in its receiver
	Expire  // returns a channel that fires because something did not arrive
)
