package interproc

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// noteFetch says what it means that the function returns the error of a call.
func (s *builder) noteFetch(call *ssa.Value) {
	if c := call.Callee(); c.Plays(summary.Decode) || c.Has(summary.Unmarshals) {
		s.Marks |= summary.Unmarshals
	}
	for _, arg := range index.Decoded(call) {
		for v := range index.Content(arg) {
			if v.Op == ssa.Param && (index.IsText(v.Type) || types.IsInterface(v.Type) && !index.IsAny(v.Type)) {
				s.Decodes |= summary.Param(v.Index)
			}
			if index.IsReply(v) {
				s.Marks |= summary.Remote
			}
		}
	}
	if index.Fetches(call) {
		s.Marks |= summary.Fetches
	}
	if index.AsksPeer(call) {
		s.Marks |= summary.Remote
	}
}

// noteStatus finds the status that the function gives an HTTP response before it writes any of the body.
//
//	func fail(w http.ResponseWriter, status int, text string) {
//		w.WriteHeader(status)
//		fmt.Fprintln(w, text)
//	}
func (s *builder) noteStatus(call *ssa.Value) {
	status := index.Status(call)
	fails := call.Callee().Has(summary.ServerError) || status != nil && index.IsServerError(status.Value())
	if s.statusAt != nil && s.statusAt.Dominates(call.Block) {
		return
	}
	switch {
	case fails:
		s.statusAt, s.failures = call.Block, true
	case status != nil && status.Op == ssa.Param:
		s.statusAt, s.Status = call.Block, summary.Param(status.Index)
	case status != nil || s.index.WritesBody(call):
		s.otherStatus = true
	}
}

// settleStatus keeps what noteStatus has found only if every response of the function has that status.
func (s *builder) settleStatus() {
	switch {
	case s.otherStatus:
		s.Status = 0
	case s.failures && s.Status == 0 && s.statusAt.Postdominates(s.body.Blocks[0]):
		s.Marks |= summary.ServerError
	}
}

// noteStored finds the parameters that the function always stores: themselves, in a literal or a list, or through a callee.
func (s *builder) noteStored(instr, stored *ssa.Value) {
	if !s.always(instr.Block) {
		return
	}
	for v := range index.Members(stored) {
		if v.Op == ssa.Param {
			s.Stores |= summary.Param(v.Index)
		}
	}
}

// always says whether a block runs on every path, but for those that leave on an error.
func (s *builder) always(b *ssa.Block) bool {
	graph := control.Graph{Func: s.body, Index: s.index}
	for above := b.Idom; above != nil; b, above = above, above.Idom {
		failure := graph.FailureEdge(above)
		if !b.Postdominates(above) && (failure < 0 || above.Succs[failure].To == b) {
			return false
		}
	}
	return true
}
