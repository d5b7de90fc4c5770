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
// The body is what the client reads, so a log line beside it is not enough, unless the status says that the server failed.
type response struct {
	carries summary.Truth // Unsure until something that matters is written
	at      *ssa.Value    // the first write that does not carry
	failed  summary.Truth // whether the status is one of 5xx; Unsure until it is set
}

// setStatus notes the status of the response. Only the first counts, and a body that comes before any makes it 200.
func (r *run) setStatus(p *path, call *ssa.Value) {
	body := &p.State.response
	switch status := index.Status(call); {
	case body.failed != summary.Unsure:
	case call.Callee().Has(summary.ServerError):
		body.failed = summary.True
	case status != nil:
		always := ssa.All(status.Leaves(), func(v *ssa.Value) bool { return index.IsServerError(v.Value()) })
		body.failed = summary.TruthOf(always || index.IsServerError(p.Constant(status)))
	case r.Index.WritesBody(call):
		body.failed = summary.False
	}
}

// tellsOfFailure says whether a call writes the body of a response whose status is one of 5xx. No client takes that for an answer.
func (r *run) tellsOfFailure(p *path, call *ssa.Value) bool {
	return p.State.response.failed == summary.True && r.Index.WritesBody(call)
}

// misleads says whether the body that has been written leaves the client without the abstention, and with no sign of a failure.
// Under a status of 5xx it is enough that the record is kept.
func (body response) misleads(kept bool) bool {
	return body.carries == summary.False && (body.failed != summary.True || !kept)
}

// respond notes what a call writes to the body.
func (r *run) respond(p *path, call *ssa.Value, carries bool) {
	body := &p.State.response
	chosenText := func(arg *ssa.Value) bool {
		return p.Value(arg).Has(label.Dependent) && !index.IsBasic(arg.Type, types.IsInteger)
	}
	switch {
	case carries || r.Source.Recordless():
		body.carries, body.at = summary.True, nil
	case body.carries == summary.True || p.Lapsed:
	case r.ActsOnTest(p, call) || slices.ContainsFunc(call.Args, chosenText):
		body.carries, body.at = summary.False, cmp.Or(body.at, call)
	case r.Source.Summarised():
		body.carries = summary.False // whether a test led here is for the caller to say
	}
}
