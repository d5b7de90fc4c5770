package index

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// HasOptions says whether t is a retrier, a breaker or one of their options, or a list of such values.
func (x *Index) HasOptions(t types.Type) bool { return x.unseenOptions(t) != nil }

// unseenOptions returns what the library's description supposes of a value of the type whose making is out of sight.
func (x *Index) unseenOptions(t types.Type) *summary.Options {
	if member := Member(t); member != nil && Named(t) == nil {
		t = member
	}
	if c := x.OfType(t); c != nil {
		return c.Options
	}
	return nil
}

// Options returns the settings of the retrier or breaker that v is, or what the options that it is do to them.
// It follows each path, and applies options in their order:
//
//	options := []retry.Option{retry.Attempts(4)}
//	if careful {
//		options = append(options, retry.Attempts(1)) // Once on this path, Several on the other
//	}
func (x *Index) Options(v *ssa.Value) summary.Options { return x.optionReader().value(v) }

// OptionsOfCall returns the settings under which a call runs its operation: the callee's defaults, and then its arguments.
func (x *Index) OptionsOfCall(call *ssa.Value) summary.Options {
	r, c := x.optionReader(), call.Callee()
	if !c.Has(summary.Inferred) {
		return r.call(call)
	}
	// The user's own helper is taken to pass on the options that it is given, and to obey a condition.
	options := r.sequence(call.Written())
	if slices.ContainsFunc(call.Written(), func(arg *ssa.Value) bool { return x.isCondition(arg.Type) && onlyUnsent(arg) }) {
		return options.Then(summary.Choose(summary.OnlyUnsent))
	}
	return options
}

type optionReader struct {
	*Index
	seen map[*ssa.Value]summary.Options
}

func (x *Index) optionReader() optionReader { return optionReader{x, map[*ssa.Value]summary.Options{}} }

func (r optionReader) value(v *ssa.Value) summary.Options {
	options, ok := r.seen[v]
	if !ok {
		r.seen[v] = summary.Options{} // a loop that adds to a list comes back to it
		options = r.evaluate(v)
		r.seen[v] = options
	}
	return options
}

func (r optionReader) evaluate(v *ssa.Value) summary.Options {
	if call, _ := v.ResultOf(); call != nil {
		return r.result(call, v.Type)
	}
	switch v.Op {
	case ssa.Const, ssa.Make:
		if c := r.OfType(v.Type); c != nil && c.Option != nil {
			return summary.Choose(c.Option.Chooses)
		}
		return summary.Options{}
	case ssa.Phi:
		options := r.value(v.Args[0])
		for _, arg := range v.Args[1:] {
			options = options.Or(r.value(arg))
		}
		return options
	case ssa.Insert, ssa.Concat:
		if len(v.Args) == 2 {
			return r.value(v.Args[0]).Then(r.value(v.Args[1]))
		}
	case ssa.Ref:
		return r.value(v.Args[0])
	case ssa.Update:
		return r.update(v)
	case ssa.Mutated:
		if v.Index >= 0 && !v.Args[1].Callee().Has(summary.Inferred) {
			return r.value(v.Args[0])
		}
	case ssa.Field, ssa.Outer:
		if c := r.Consult(v.Object); c != nil && c.Options != nil {
			return *c.Options
		}
	}
	return r.unseen(v.Type)
}

func (r optionReader) unseen(t types.Type) summary.Options {
	if options := r.unseenOptions(t); options != nil {
		return *options
	}
	return summary.Options{}
}

// update applies "settings.IsExcluded = abstained", and a field of a literal.
func (r optionReader) update(v *ssa.Value) summary.Options {
	if v.Index == ssa.Whole {
		return r.value(v.Args[1])
	}
	base := r.value(v.Args[0])
	if c := r.Of(v.Object); c != nil && c.Option != nil {
		return r.apply(base, c.Option, v.Args[1:])
	}
	return base.Then(r.sequence(v.Args[1:]))
}

func (r optionReader) result(call *ssa.Value, t types.Type) summary.Options {
	switch c := call.Callee(); {
	case c == nil:
	case !c.Has(summary.Inferred):
		return r.call(call)
	case c.Options != nil:
		return *c.Options
	}
	return r.unseen(t)
}

// call applies a call of a library.
func (r optionReader) call(call *ssa.Value) summary.Options {
	c, args := call.Callee(), call.Written()
	var options summary.Options
	if c != nil && c.Options != nil {
		options = *c.Options
	}
	if c == nil || c.Option == nil {
		return options.Then(r.sequence(args))
	}
	inherited := args
	if c.Option.Replaces {
		inherited = args[1:]
	}
	return r.apply(options.Then(r.sequence(inherited)), c.Option, args[min(c.Option.Arg, len(args)):])
}

func (r optionReader) sequence(values []*ssa.Value) summary.Options {
	var options summary.Options
	for _, v := range values {
		if r.HasOptions(v.Type) {
			options = options.Then(r.value(v))
		}
	}
	return options
}

// apply adds an option, which reads the values given, to the earlier ones.
func (r optionReader) apply(earlier summary.Options, option *summary.Option, given []*ssa.Value) summary.Options {
	chosen := option.Chooses
	if len(given) > 0 {
		chosen |= r.read(option, given)
	}
	switch {
	case option.Builds == summary.Several && !earlier.Retries(), option.Builds > summary.Several && earlier.Always(summary.Excluded):
		return summary.Options{}
	case option.Builds != 0:
		return summary.Options{May: option.Builds}
	case option.Reads == summary.FailureCondition, option.Reads == summary.FailureList:
		chosen |= earlier.May & (summary.RetryWhen | summary.Abstentions)
	}
	return earlier.Then(summary.Choose(chosen))
}

func (r optionReader) read(option *summary.Option, given []*ssa.Value) summary.Choice {
	var chosen summary.Choice
	for v := range given[0].Leaves() {
		switch option.Reads {
		case summary.AttemptCount, summary.RetryCount:
			chosen |= attempts(option, v.Value())
		case summary.RetryCondition:
			chosen |= retryWhen(v)
		case summary.AbortCondition:
			if !abortsUnlessUnsent(v) {
				return 0
			}
			chosen |= summary.OnlyUnsent
		case summary.Exclusion:
			chosen |= pick(acceptsAbstentions(v), summary.Excluded, summary.Included)
		case summary.FailureCondition:
			chosen |= retryWhen(v) | pick(rejectsAbstentions(v), summary.Excluded, summary.Included)
		case summary.FailureList:
			maybeSent := slices.ContainsFunc(given, func(err *ssa.Value) bool { return !r.Of(err.Object).Has(summary.Unsent) })
			chosen |= pick(maybeSent, summary.IgnoresStop, summary.OnlyUnsent) | summary.Excluded
		case summary.Nothing:
		}
	}
	return chosen
}

func pick(holds bool, yes, no summary.Choice) summary.Choice {
	if holds {
		return yes
	}
	return no
}

func attempts(option *summary.Option, n constant.Value) summary.Choice {
	switch {
	case n == nil:
	case constant.Sign(n) == 0:
		return option.Zero
	case option.Reads == summary.AttemptCount && n.ExactString() == "1":
		return summary.Once
	}
	return summary.Several
}
