package library

import (
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var (
	fresh = &summary.Summary{Role: summary.Free, Results: []summary.Result{summary.Fresh}}

	// eachOrError is the summary of a function that maps the members of its first argument, and returns the first error.
	eachOrError = calls(summary.Unspecified, summary.Callback{Param: 1, Many: true, Passes: true})
	each        = calls(summary.Free, summary.Callback{Param: 1, Many: true})
)

// helpers describes the libraries that call a function and hand its results back.
var helpers = map[string]description{
	"golang.org/x/sync/singleflight": {members: members{
		"Group.Do": calls(summary.Unspecified, summary.Callback{Param: 2, Passes: true}),
	}},

	"github.com/samber/lo": {members: members{
		"Attempt AttemptWhile":                   reading(repeats(1), attempts(0, summary.Several)),
		"AttemptWithDelay AttemptWhileWithDelay": reading(repeats(2), attempts(0, summary.Several)),

		"Try Try1 Try2 Try3 Try4 Try5 Try6 TryCatch":      calls(summary.Unspecified, summary.Callback{Drops: true}),
		"TryOr TryOr1 TryOr2 TryOr3 TryOr4 TryOr5 TryOr6": {Callbacks: []summary.Callback{{}}, Options: &summary.Options{May: summary.FallsBack}},

		"Must0": must(0), "Must Must1": must(1), "Must2": must(2), "Must3": must(3),
		"ErrorsAs": plays(summary.Match),

		"ForEach": each,
		"MapErr FlatMapErr FilterErr RejectErr FindErr ReduceErr SumByErr MeanByErr MapValuesErr GroupByErr KeyByErr": eachOrError,

		"Filter Reject PickBy OmitBy":    plays(summary.Filter),
		"Contains IndexOf Max Min Clamp": plays(summary.Order),
		"Sum Product Mean ToPtr FromPtr FromPtrOr CoalesceOrEmpty Keys Values Flatten": computes,
	}},
	"github.com/samber/mo": {members: members{
		"Err Left TupleToResult Result.Error": plays(summary.Carry),
		"Errf":                                errorf,
		"Ok Some":                             computes,
		"Try":                                 calls(summary.Unspecified, summary.Callback{Passes: true}),
		"Result.Get":                          plays(summary.Get),
		"Result.MustGet":                      must(0),
		"Result.IsError":                      failing(summary.Shape{Labels: label.Presence, Truth: summary.True}),
		"Result.IsOk":                         failing(summary.Shape{Labels: label.Presence, Truth: summary.False}),
		"Result.OrElse Result.OrEmpty":        failing(summary.Shape{Labels: label.Dependent | label.StandIn}),

		"Result.Map Result.MapValue Result.FlatMap": failing(summary.Shape{Labels: label.Holds}),
	}},

	"github.com/sourcegraph/conc": {members: members{
		"WaitGroup.Go":   calls(summary.Free, summary.Callback{Param: 1}),
		"WaitGroup.Wait": plays(summary.Free),
	}},
	"github.com/sourcegraph/conc/pool": {rest: fresh, members: members{
		"ErrorPool.Go ContextPool.Go ResultErrorPool.Go ResultContextPool.Go":         keeps,
		"ErrorPool.Wait ContextPool.Wait ResultErrorPool.Wait ResultContextPool.Wait": plays(summary.Collect),

		"Pool.Go":         calls(summary.Free, summary.Callback{Param: 1}),
		"ResultPool.Go":   calls(summary.Unspecified, summary.Callback{Param: 1}),
		"ResultPool.Wait": nil,
	}},
	"github.com/sourcegraph/conc/iter": {members: members{"ForEach ForEachIdx": each, "MapErr": eachOrError}},
}

// must is the summary of a function that panics with a parameter that holds an error.
func must(param int) *summary.Summary {
	return &summary.Summary{Given: []summary.Given{{Param: param, Cases: []summary.Case{{Halts: true, Carried: true}}}}}
}

// failing is the summary of a method that gives such a result when its receiver holds an error.
func failing(result summary.Shape) *summary.Summary {
	ending := summary.Case{Results: &summary.Shape{Parts: []*summary.Shape{&result}}}
	return &summary.Summary{Marks: summary.Pure, Given: []summary.Given{{Cases: []summary.Case{ending}}}}
}
