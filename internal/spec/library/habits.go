package library

import "go/types"

// A Type names a type of the standard library that the engine treats apart.
type Type struct{ Path, Name string }

// The types.
var (
	Context  = Type{"context", "Context"} // is no part of what a call asks
	Pause    = Type{"time", "Duration"}   // is waited for, and measures nobody
	Instant  = Type{"time", "Time"}       // on a channel, says that a wait is over
	LogValue = Type{"log/slog", "Value"}  // is a text for a log
	Response = Type{"net/http", "Response"}
	Test     = Type{"testing", "T"}  // is a parameter of a test
	AnyTest  = Type{"testing", "TB"} // is a parameter of a test's helper
)

// Is says whether t is the type, or a pointer to it.
func (want Type) Is(t types.Type) bool {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == want.Name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == want.Path
}

// Renderers are the methods by which the standard library's interfaces print or store a value whole.
var Renderers = []string{"String", "GoString", "Format", "LogValue", "MarshalJSON", "MarshalText", "Value"}

// The methods by which the standard library asks an error about itself.
const (
	UnwrapMethod  = "Unwrap"
	TimeoutMethod = "Timeout"
	IsMethod      = "Is"
)

// IsErrorStream says whether the object is the stream that a program writes its diagnostics to.
func IsErrorStream(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Pkg().Path() == "os" && object.Name() == "Stderr"
}
