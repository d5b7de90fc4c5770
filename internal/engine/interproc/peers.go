package interproc

import (
	"go/types"
	"slices"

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

// noteDecoded finds the parameters that a call decodes into:
//
//	func getJSON(url string, into any) error {
//		…
//		return json.NewDecoder(resp.Body).Decode(into)
//	}
func (s *builder) noteDecoded(call *ssa.Value) {
	if !call.Callee().Plays(summary.Decode) {
		return
	}
	for _, arg := range call.Written()[1:] {
		whole := func(w summary.Write) bool { return w.Param == arg.Index && len(w.Path) == 0 }
		if arg.Op == ssa.Param && ssa.Nillable(arg.Type) && !index.IsText(arg.Type) && !slices.ContainsFunc(s.Writes, whole) {
			s.Writes = append(s.Writes, summary.Write{Param: arg.Index})
		}
	}
}

// noteWaits finds the durations that the function only waits for.
func (s *builder) noteWaits() {
	for _, param := range s.body.Params {
		if param.Op == ssa.Param && index.IsOnlyWaitedFor(param) {
			s.Waits |= summary.Param(param.Index)
		}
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

// noteStored finds the parameters that the function stores: themselves, in a literal or a list, or through a callee.
func (s *builder) noteStored(instr, stored *ssa.Value) {
	for v := range index.Members(stored) {
		if v.Op == ssa.Param && !s.isOptional(instr.Block) {
			s.Stores |= summary.Param(v.Index)
		}
	}
}

// isOptional says whether an argument can keep a block from running, so that a constant given for it may mean "leave it as it is":
//
//	if limit > 0 {
//		account.Limit = limit
//	}
func (s *builder) isOptional(b *ssa.Block) bool {
	isParam := func(v *ssa.Value) bool { return v.Op == ssa.Param && !ssa.Nillable(v.Type) }
	for above := b.Idom; above != nil; b, above = above, above.Idom {
		if above.Cond() == nil || b.Postdominates(above) {
			continue
		}
		asked, _ := control.Asked(above.Cond())
		if asked.Root().Op == ssa.Param && index.IsBasic(asked.Type, types.IsBoolean) || asked.IsComparison() && slices.ContainsFunc(asked.Args, isParam) {
			return true
		}
	}
	return false
}
