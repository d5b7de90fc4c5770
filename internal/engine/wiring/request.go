package wiring

import "github.com/abstainvet/abstainvet/internal/engine/summary"

// A Request asks for a function to be analysed again, with what the whole program shows about it.
type Request struct {
	Declaration Pos
	Literal     Pos // of a literal in it that is to be analysed alone, or 0

	Callees  map[Pos]Callee   // by [Call.Site]
	Answers  map[Pos]string   // the constants that probes give, by [Probe.Site]
	Fields   map[Name]Carrier // the fields that it reads and that hold an abstention
	Channels map[Pos]bool     // the receives whose errors may carry

	// Callbacks is set if calls of the function's own parameters get their targets too.
	// Otherwise they are left to each caller, which reads its own argument where it passes it.
	Callbacks bool
}

// IsEmpty says whether the function would be analysed just as it was without its wiring.
func (r *Request) IsEmpty() bool {
	return len(r.Callees) == 0 && len(r.Answers) == 0 && len(r.Fields) == 0 && len(r.Channels) == 0
}

// A Callee says what a call does.
type Callee struct {
	// Summary joins those of the targets. For a dynamic call it has no receiver.
	Summary *summary.Summary
	Dynamic bool

	// Changed is set if the wiring has changed the summary of a target.
	Changed bool

	// Supposed is set in place of the rest, to find out whether a target with this mark would excuse a fault.
	Supposed summary.Mark
}

// A Carrier is a field that holds a carrying error or an abstention.
type Carrier struct {
	Payloads []int // the fields of the same struct that hold the results which came with it
}
