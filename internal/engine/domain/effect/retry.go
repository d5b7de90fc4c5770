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
	if !r.goesRound(p, v) {
		return
	}
	again := *p
	again.Region.Retrying, again.State.retrier = true, v
	r.stops = append(r.stops, v.Site.Summary.Callback(v.Index).StopsOn...)
	r.Follow(&again, 0)
}

// goesRound says whether a retry helper, with the options that it is given, may run its callback again after what that has returned.
func (r *run) goesRound(p *path, retry *ssa.Value) bool {
	helper, err := retry.Site.Summary, p.Value(retry.Args[0])
	use, options := helper.Callback(retry.Index), r.Index.OptionsOfCall(retry.Site.Call)
	switch failed := p.Truth(retry.Args[0]); {
	case p.AnyHas(retry.Args, label.Answer), !options.Retries():
		return false
	case use.Polls:
		return failed != summary.True && p.Truth(retry.Args[1]) != summary.True
	case failed == summary.False:
		return false
	case use.OnlyOn != "":
		return err.Wrapper() == use.OnlyOn
	}
	stopped := err.Wrapper() != "" && slices.Contains(use.StopsOn, err.Wrapper())
	overridden := options.May&summary.IgnoresStop != 0 && !options.Always(summary.Unlimited) && !helper.Has(summary.Inferred)
	return !stopped || overridden
}

// wrapped notes the wrapper, or the error variable, by which a retry helper may recognise the error that a call makes:
//
//	return backoff.Permanent(err)
//	return fmt.Errorf("%w: %w", ErrGiveUp, err)
func (r *run) wrapped(p *path, call *ssa.Value, a *value.Value) *value.Value {
	if c := call.Callee(); c.RoleOrNone() == summary.Unspecified || c.Wrapper == "" && !p.AnyRelated(call.Args) {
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
