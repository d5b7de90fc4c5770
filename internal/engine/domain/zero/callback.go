package zero

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// Whether a callback is ever given a missing value depends on the code that calls it:
//
//	func (r rule) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
//		if !req.ConfigValue.IsUnknown() {
//			r.check(ctx, req, resp)
//		}
//	}
//
// That code may be analysed before the callback or after it. So a run notes which missing values it hands
// to which slots, and a callback's matches carry a condition that is decided once the whole package is done.

// A feed is a call through a slot, with an argument that holds a missing value.
type feed struct {
	fromEnd int // which argument, counted from the last, so that a receiver makes no difference
	value   *value.Value
	source  *source
}

// A condition says that a source in a parameter is missing only if a caller hands it over so.
type condition struct {
	slots   []types.Object // in which the function is stored
	fromEnd int
	path    []int

	// isRequest is set if the parameter is a request, which the framework fills unless a caller is seen.
	isRequest bool
}

// slotOf returns the unexported function, or the variable or field of this package, through which a call is made; or nil.
func (f *function) slotOf(call *ssa.Value) types.Object {
	if fn := call.Site.Callee; fn != nil {
		if fn.Pkg() == f.Index.Package && !fn.Exported() {
			return fn
		}
		return nil
	}
	held := call.Site.Func
	if held != nil && held.Op == ssa.Param && held.Index == 0 && f.Func.Signature.Recv() != nil {
		return adapter(held.Type)
	}
	for held != nil && (held.Op == ssa.Elem || held.Op == ssa.Next || held.Op == ssa.Field && held.Object == nil) {
		held = held.Args[0] // one of a list of callbacks
	}
	if held == nil || held.Object == nil || held.Object.Pkg() != f.Index.Package {
		return nil
	}
	return origin(held.Object)
}

// passedRequest adds the values in a request that is passed through a slot, whether or not the function reads them.
func (c *collector) passedRequest(call *ssa.Value) {
	slot := c.slotOf(call)
	if slot == nil {
		return
	}
	for _, arg := range call.Written() {
		request := withoutRef(arg)
		if request.Op != ssa.Param {
			continue
		}
		for _, part := range c.Index.Parts(request.Type) {
			m := c.lenient(part.Type)
			if m != nil && slices.ContainsFunc(c.Index.PresetWatches(m), func(w *preset.Watch) bool { return c.request(w.Source) == request }) {
				c.program().called[slot] = true
				c.watched(request, part.Path, m, request)
			}
		}
	}
}

// noteFeeds records the missing value that a call hands to a slot.
func (r *run) noteFeeds(p *path, call *ssa.Value) {
	slot := r.slotOf(call)
	if slot == nil || r.source.SummaryOnly || !r.source.isFromRequest() || p.after != nil {
		return
	}
	feeds := r.program().feeds
	for i, arg := range call.Written() {
		if a := p.Value(arg); a.Has(label.Holds) {
			feeds[slot] = append(feeds[slot], feed{call.Site.Written - i, a, r.source})
		}
	}
}

// conditionOf returns the condition of a source in a parameter, or nil if the function's callers cannot be told.
func (f *function) conditionOf(s *source, isRequest bool) *condition {
	slots, escapes := index.Shared(f.Index, readSlots).of(f.Func.Node, f.Index.Package)
	// A helper that is given a bare value has a summary for those who call it by name.
	if f.Self != nil && isRequest {
		slots, escapes = append(slots, f.Self), escapes || f.Self.Exported()
	}
	if len(slots) == 0 || escapes && isRequest {
		return nil
	}
	params := f.Func.Signature.Params().Len()
	if f.Func.Signature.Recv() != nil {
		params++
	}
	return &condition{slots: slots, fromEnd: params - s.Root.Index, path: s.Path, isRequest: isRequest}
}

// applies returns the test of whether a match of the watch is a fault, or nil if it always is.
func (c *condition) applies(in *program, w *preset.Watch) func() bool {
	if c == nil {
		return nil
	}
	return func() bool { return c.holds(in, w, map[*condition]bool{}) }
}

func (c *condition) holds(in *program, w *preset.Watch, seen map[*condition]bool) bool {
	if c == nil || c.isRequest && !slices.ContainsFunc(c.slots, func(slot types.Object) bool { return in.called[slot] }) {
		return true
	}
	if seen[c] {
		return false
	}
	seen[c] = true
	return slices.ContainsFunc(c.slots, func(slot types.Object) bool {
		return slices.ContainsFunc(in.feeds[slot], func(f feed) bool {
			a := f.value
			for _, step := range c.path {
				a = a.At(step)
			}
			return f.fromEnd == c.fromEnd && a.Is(label.Holds) && slices.Contains(f.source.watches, w) && f.source.condition.holds(in, w, seen)
		})
	})
}
