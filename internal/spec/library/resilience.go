package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

var (
	// charges is the summary of a method that runs an operation and counts its error as a failure.
	charges = calls(summary.Unspecified, summary.Callback{Param: 1, Passes: true, Charges: true})

	// keeps is the summary of a method that runs an operation and keeps its error for later.
	keeps = &summary.Summary{Callbacks: []summary.Callback{{Param: 1, Kept: true}}, Writes: []summary.Write{{Param: 0}}}

	computes = plays(summary.Compute)
)

const (
	retryablehttp = "github.com/hashicorp/go-retryablehttp"
	temporal      = "go.temporal.io/sdk"
)

var resilience = map[string]description{
	"github.com/sony/gobreaker": {members: members{
		"CircuitBreaker.Execute":          charges,
		"Settings.IsSuccessful":           marked(summary.Steers),
		"ErrOpenState ErrTooManyRequests": timeout,
	}},
	"github.com/sony/gobreaker/v2": {members: members{
		"CircuitBreaker.Execute DistributedCircuitBreaker.Execute": charges,
		"Settings CircuitBreaker DistributedCircuitBreaker":        configurable,
		"NewCircuitBreaker NewDistributedCircuitBreaker":           computes,
		"Settings.IsExcluded":                                      setting(summary.Option{Reads: summary.Exclusion}),
		"Settings.IsSuccessful":                                    marked(summary.Steers), // a success is still a count, which is reported at Execute
		"ErrOpenState ErrTooManyRequests":                          timeout,
	}},
	"golang.org/x/sync/errgroup": {rest: plays(summary.Free), members: members{
		"Group.Go Group.TryGo": keeps,
		"Group.Wait":           plays(summary.Collect),
		"WithContext":          fresh,
	}},

	// Before version 4, WithMaxRetries(b, 0) sets no limit.
	"github.com/cenkalti/backoff":    olderBackoff("v2", "Retry RetryNotify", summary.Several),
	"github.com/cenkalti/backoff/v3": olderBackoff("v3", "Retry RetryNotify RetryNotifyWithTimer", summary.Several),
	"github.com/cenkalti/backoff/v4": olderBackoff("v4", "Retry RetryNotify RetryNotifyWithTimer RetryWithData RetryNotifyWithData RetryNotifyWithTimerAndData", summary.Once),
	"github.com/cenkalti/backoff/v5": newerBackoff("v5").with("RetryAfter", newError).with("PermanentError", &summary.Summary{Wrapper: "backoff/v5"}),
	"github.com/cenkalti/backoff/v6": newerBackoff("v6").with("RetryAfter", newError),
	"github.com/cenkalti/backoff/v7": newerBackoff("v7").with("RetryAfter", plays(summary.Carry)),

	// Version 3 returns a list of errors that has no Unwrap method, and makes no attempt under Attempts(0).
	"github.com/avast/retry-go": retryGo("v3", 0, "", summary.Several).
		with("Do", calls(summary.Unspecified, summary.Callback{Drops: true, Repeats: true, StopsOn: []string{"retry-go/v3"}})),
	"github.com/avast/retry-go/v4": retryGo("v4", 0, "Do DoWithData", summary.Unlimited).with("UntilSucceeded", untilSucceeded),
	"github.com/avast/retry-go/v5": retryGo("v5", 1, "Retrier.Do RetrierWithData.Do", summary.Unlimited).with("UntilSucceeded", untilSucceeded).
		with("Retrier RetrierWithData", configurable),

	"github.com/sethvargo/go-retry": {members: members{
		"Do DoValue Constant Exponential Fibonacci": calls(summary.Unspecified, summary.Callback{Param: 2, Passes: true, Repeats: true, OnlyOn: "go-retry"}),
		"RetryableError": {Role: summary.Carry, Wrapper: "go-retry"},
		"Backoff":        configurable,
		"WithMaxRetries": option(retries(0, summary.Once)),
		"WithJitter WithJitterPercent WithFullJitter WithCappedDuration": computes,
	}},

	retryablehttp: {members: members{
		"Client":                configurable,
		"NewClient":             option(summary.Option{Chooses: summary.Several}),
		"Client.StandardClient": computes,
		"Client.RetryMax":       setting(retries(0, summary.Once)),
		"Client.Do":             resends(summary.Method{Params: summary.Param(1)}),
		"Post PostForm Client.Post Client.PostForm": resends(write),
		"Get Head Client.Get Client.Head":           marked(summary.Fetches | summary.Remote),
		"NewRequest":                                makesRequest(0),
		"NewRequestWithContext":                     makesRequest(1),
	}},

	"k8s.io/client-go/util/retry": {members: members{
		"OnError": reading(repeats(2), summary.Option{Reads: summary.RetryCondition, Arg: 1}),

		// A conflict is the server's refusal, so what is repeated has not taken effect.
		"RetryOnConflict": calls(summary.Unspecified, summary.Callback{Param: 1, Passes: true}),
	}},
	"k8s.io/apimachinery/pkg/util/wait": {members: members{
		"PollUntil PollInfinite PollImmediateUntil PollImmediateInfinite ExponentialBackoff":                          polls(1),
		"Poll PollImmediate ExponentialBackoffWithContext":                                                            polls(2),
		"PollUntilWithContext PollInfiniteWithContext PollImmediateUntilWithContext PollImmediateInfiniteWithContext": polls(2),
		"PollUntilContextCancel PollWithContext PollImmediateWithContext":                                             polls(3),
		"PollUntilContextTimeout DelayFunc.Until":                                                                     polls(4),

		"Backoff":        configurable,
		"Backoff.Steps":  setting(attempts(0, summary.Once)),
		"ErrWaitTimeout": timeout,
		"Interrupted":    {Role: summary.Match, Marks: summary.Timeout},
	}},

	// The server repeats an activity, under the policy that the workflow's context holds.
	temporal + "/workflow": {members: members{
		"ExecuteActivity ExecuteLocalActivity":                         calls(summary.Unspecified, summary.Callback{Param: 1, Repeats: true, StopsOn: []string{"temporal"}}),
		"WithActivityOptions WithLocalActivityOptions WithRetryPolicy": option(summary.Option{Replaces: true}),

		"WithTaskQueue WithScheduleToCloseTimeout WithScheduleToStartTimeout WithStartToCloseTimeout": computes,
		"WithHeartbeatTimeout WithWaitForCancellation WithCancel WithValue NewDisconnectedContext":    computes,
	}},
	temporal + "/temporal": {members: members{
		"NewNonRetryableApplicationError": {Role: summary.NewError, Results: []summary.Result{summary.Absent}, Wrapper: "temporal"},
		"IsTimeoutError IsCanceledError":  {Role: summary.Match, Marks: summary.Timeout},
	}},
	temporal + "/internal/common/workflowcontext": {members: members{"Context": configurable}}, // older releases declare it in internal
	temporal + "/internal": {members: members{
		"Context ActivityOptions LocalActivityOptions RetryPolicy": configurable,
		"RetryPolicy.MaximumAttempts":                              setting(attempts(0, summary.Several)),
		"TimeoutError CanceledError":                               timeout,
	}},
}

var untilSucceeded = option(summary.Option{Chooses: summary.Unlimited})

// repeats is the summary of a function that runs an operation again after an error, unless that has one of the wrappers.
func repeats(param int, wrappers ...string) *summary.Summary {
	return calls(summary.Unspecified, summary.Callback{Param: param, Passes: true, Repeats: true, StopsOn: wrappers})
}

func polls(param int) *summary.Summary {
	return calls(summary.Unspecified, summary.Callback{Param: param, Passes: true, Repeats: true, Polls: true})
}

// resends is the summary of a function that sends a request, and sends it again after an error.
func resends(method summary.Method) *summary.Summary {
	return &summary.Summary{Marks: summary.Fetches | summary.Remote, Requests: summary.Requests{Sends: method, Resends: method}}
}

// Each major version knows only its own wrapper.
func backoff(version string, param int, retriers string) description {
	wrapper := "backoff/" + version
	return description{members: members{
		retriers:      repeats(param, wrapper),
		"Permanent":   {Role: summary.Carry, Wrapper: wrapper},
		"BackOff":     configurable,
		"StopBackOff": {Options: &summary.Options{}, Option: &summary.Option{Chooses: summary.Once}},
	}}
}

// olderBackoff describes the versions that take a policy as an argument.
func olderBackoff(version, retriers string, noRetries summary.Choice) description {
	return backoff(version, 0, retriers).
		with("PermanentError", &summary.Summary{Wrapper: "backoff/" + version}).
		with("WithMaxRetries", option(retries(1, noRetries))).
		with("WithContext", computes).
		with("BackOffContext", configurable)
}

// newerBackoff describes the versions that take options.
func newerBackoff(version string) description {
	return backoff(version, 1, "Retry").
		with("RetryOption", configurable).
		with("WithMaxTries", option(attempts(0, summary.Several))).
		with("WithNotify WithMaxElapsedTime", computes).
		with("WithBackOff", option(summary.Option{Replaces: true}))
}

func retryGo(version string, param int, retriers string, noAttempts summary.Choice) description {
	wrapper := "retry-go/" + version
	return description{rest: computes, members: members{
		retriers:        repeats(param, wrapper),
		"Option":        configurable,
		"Unrecoverable": {Role: summary.Carry, Wrapper: wrapper},
		"IsRecoverable": {Role: summary.Compute, Options: new(summary.Choose(summary.HeedsStop))},
		"RetryIf":       option(summary.Option{Reads: summary.RetryCondition}),
		"Attempts":      option(attempts(0, noAttempts)),
	}}
}
