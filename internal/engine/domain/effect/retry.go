package effect

import (
	"cmp"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// retry follows the edge on which a retry helper runs its callback again.
func (r *run) retry(p *path, v *ssa.Value) {
	if err := v.Args[0]; p.Truth(err) == summary.False || !r.repeatsAfter(p.Value(err), v) {
		return
	}
	again := *p
	again.Region.Retrying, again.State.retrier = true, v
	r.stops = append(r.stops, v.Site.Summary.Callback(v.Index).StopsOn...)
	r.Follow(&again, 0)
}

// repeatsAfter says whether a retry helper, with the options that it is given, goes round after the error.
func (r *run) repeatsAfter(err *value.Value, retry *ssa.Value) bool {
	if err.Has(label.Answer) {
		return false
	}
	helper := retry.Site.Summary
	var options summary.Mark
	for _, arg := range retry.Site.Call.Written() {
		options |= r.Index.Options(arg)
	}
	stopped := err.Wrapper() != "" && slices.Contains(helper.Callback(retry.Index).StopsOn, err.Wrapper())
	overridden := options&summary.Overrides != 0 && options&summary.LiftsLimit == 0 && !helper.Has(summary.Inferred)
	return (!stopped || overridden) && options&summary.Cautious == 0
}

// wrapped notes the wrapper, or the error variable, by which a retry helper may recognise the error that a call makes:
//
//	return backoff.Permanent(err)
//	return fmt.Errorf("%w: %w", ErrGiveUp, err)
func (r *run) wrapped(p *path, call *ssa.Value, a *value.Value) *value.Value {
	if call.Callee().RoleOrNone() == summary.Unspecified || !p.AnyRelated(call.Args) {
		return a
	}
	name := call.Callee().Wrapper
	for _, operand := range r.Index.Wrapped(call) {
		if name == "" && operand.IsGlobal() && r.Kind(operand) == index.Error {
			name = r.Index.Name(operand.Object).String()
		}
	}
	return a.WithWrapper(cmp.Or(name, a.Wrapper()))
}
