package effect

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// Inside a function that is marked as an effect, the effect is the write that it sends:
//
//	//abstain:effect
//	func (c *Client) Pay(ctx context.Context, body []byte) (err error) {
//		for range 3 {
//			if _, err = c.http.Post(c.url, "application/json", bytes.NewReader(body)); err == nil {
//
// Any other function may send its writes again. Its summary says so, for the effects that call it.

// writes lists the calls that send a write and may be followed by another.
func writes(unit *domain.Unit) []*ssa.Value {
	var all []*ssa.Value
	for _, call := range unit.Func.Values {
		if isWrite(call) {
			all = append(all, call)
			unit.Summary.Requests.Sends = unit.Summary.Requests.Sends.Or(index.Sends(call))
		}
	}
	return solve.Without(all, func(call *ssa.Value) bool {
		another := func(other *ssa.Value) bool { return other.ID > call.ID && other.Site.Callee == call.Site.Callee }
		return call.Block.Loop == nil && !unit.Recursive && !slices.ContainsFunc(all, another)
	})
}

func isWrite(v *ssa.Value) bool {
	return v.Op == ssa.Call && !dispatches(v) && v.CalledParam() < 0 && index.Sends(v).MayWrite()
}

// resendingCalls lists a run for each call whose callee sends a write again by itself, as a retrying HTTP client does.
func resendingCalls(unit *domain.Unit) []domain.Run {
	var runs []domain.Run
	for _, call := range unit.Func.Values {
		if call.Op != ssa.Call {
			continue
		}
		method := unit.Index.Resends(call)
		unit.Summary.Requests.Resends = unit.Summary.Requests.Resends.Or(method)
		if method.MayWrite() && unit.IsEffect {
			source := &event.Source{Domain: event.Effect, Root: call, Param: -1, Callback: -1}
			runs = append(runs, domain.Run{Source: source, Order: call.ID, Solve: func(listener event.Listener) {
				listener.Raise(event.NoPath{}, event.Act{Instr: call, Does: event.LetsResend})
			}})
		}
	}
	return runs
}

// writeShare is the part of the function's remaining budget that one write may use, as a divisor.
const writeShare = 8

// summariseWrite finds out whether a function that is no effect sends a write again. Most such functions have no effect among their callers,
// so one with too many paths is not unanalysed. It is taken to send the write again.
func (r *run) summariseWrite(start *value.Value) {
	left := r.Budget
	r.Budget /= writeShare
	if r.Solve(*r.Begin(start)); r.Exhausted() {
		r.noteResend()
	} else {
		r.summarise()
	}
	r.Budget, r.Unfinished = left, nil
}

// sameWrite tells a write that is repeated from another that follows its failure, such as the one that records it.
// Their statements, paths and methods differ.
func sameWrite(first, second *ssa.Value) bool {
	if first.Site.Callee != second.Site.Callee || !isWrite(second) {
		return false
	}
	return slices.EqualFunc(texts(first), texts(second), ssa.Equal)
}

func texts(call *ssa.Value) []*ssa.Value {
	var found []*ssa.Value
	for _, arg := range call.Written() {
		for v := range arg.Inputs(func(v *ssa.Value) bool { return v.Type != nil && index.IsContext(v.Type) }) {
			named := v.Op == ssa.Const || v.IsGlobal()
			if named && index.IsText(v.Type) && !slices.ContainsFunc(found, func(w *ssa.Value) bool { return ssa.Equal(v, w) }) {
				found = append(found, v)
			}
		}
	}
	return found
}

// noteResend records for the function's callers that it sends a write again.
// A helper that is given the method and branches on it is taken to repeat only reads:
//
//	if err == nil || method != http.MethodGet {
//		return resp, err
//	}
func (r *run) noteResend() {
	method := index.Sends(r.Source.Root)
	isMethod := func(v *ssa.Value) bool {
		if v.Op == ssa.Field && library.IsRequest(v.Args[0].Type) {
			return v.Object != nil && v.Object.Name() == library.MethodField
		}
		return v.Op == ssa.Param && method.Params&summary.Param(v.Index) != 0 && index.IsText(v.Type)
	}
	isOpaque := func(v *ssa.Value) bool { return v.Op == ssa.Call && !index.IsBasic(v.Type, types.IsBoolean) }
	if !slices.ContainsFunc(r.Func.Blocks, func(b *ssa.Block) bool { return b.Cond() != nil && ssa.Any(b.Cond().Inputs(isOpaque), isMethod) }) {
		r.Summary.Requests.Resends = r.Summary.Requests.Resends.Or(method)
	}
}
