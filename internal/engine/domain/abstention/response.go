package abstention

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A response is the body of an HTTP response, as far as a path has written it.
// The body is what the client reads, so a log line beside it is not enough.
type response struct {
	carries summary.Truth // Unsure until something that matters is written
	at      *ssa.Value    // the first write that does not carry
}

// respond notes what a call writes to the body.
func (r *run) respond(p *path, call *ssa.Value, carries bool) {
	body := &p.State.response
	chosenText := func(arg *ssa.Value) bool {
		return p.Value(arg).Has(label.Dependent) && !index.IsBasic(arg.Type, types.IsInteger)
	}
	switch {
	case carries || r.Source.Recordless():
		*body = response{carries: summary.True}
	case body.carries == summary.True || p.Lapsed:
	case r.ActsOnTest(p, call) || slices.ContainsFunc(call.Args, chosenText):
		*body = response{summary.False, cmp.Or(body.at, call)}
	case r.Source.Summarised():
		body.carries = summary.False // whether a test led here is for the caller to say
	}
}
