package wiring

// Calls say where the calls of a linked program lead.
type Calls struct {
	Dynamic map[Place][]Target // by [Call.Site]
	Reached []Name             // the marked functions and interface methods that some call can reach, in order
}

// A Place is a position in a program.
type Place struct {
	Path string
	Pos  Pos
}

// A Target is the start of a function that a dynamic call can reach.
type Target struct {
	Place
	Bound bool // its first parameter is a receiver that the call does not pass
}
