package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

const failsafeGo = "github.com/failsafe-go/failsafe-go"

// An executor of failsafe-go runs its operation once and judges nothing, until it is given policies.
// Each policy has settings of its own, so its builder leaves only what the finished policy does.
var failsafe = map[string]description{
	failsafeGo: {members: members{
		"Executor.Run Executor.RunWithExecution Executor.Get Executor.GetWithExecution":                     executes(),
		"Executor.RunAsync Executor.RunAsyncWithExecution Executor.GetAsync Executor.GetAsyncWithExecution": executes(),
		"ExecutionResult.Get ExecutionResult.Error":                                                         plays(summary.Collect),

		"Executor Policy ResultAgnosticPolicy": mayBe(0),
		"With WithAny Executor.*":              computes,
		"ErrExecutionCanceled":                 timeout,

		"FailurePolicyBuilder.HandleIf":                                           option(summary.Option{Reads: summary.FailureCondition, Arg: 1}),
		"FailurePolicyBuilder.HandleErrors FailurePolicyBuilder.HandleErrorTypes": option(summary.Option{Reads: summary.FailureList, Arg: 1}),
		"FailurePolicyBuilder.* DelayablePolicyBuilder.*":                         computes,
	}},
	failsafeGo + "/retrypolicy": policy("RetryPolicy", "NewWithDefaults", summary.Several).
		with("Builder.WithMaxAttempts", option(attempts(1, summary.Several))).
		with("Builder.WithMaxRetries", option(retries(1, summary.Once))).
		with("Builder.AbortIf", &summary.Summary{Role: summary.Compute, Marks: summary.Steers, Option: &summary.Option{Reads: summary.AbortCondition, Arg: 1}}),
	failsafeGo + "/hedgepolicy": policy("HedgePolicy", "NewWithDelay NewWithDelayFunc NewWithDelayQuantile", summary.Several),
	failsafeGo + "/circuitbreaker": policy("CircuitBreaker", "NewWithDefaults", summary.Included).with("ErrOpen", timeout).
		with("CircuitBreaker.*", nil).with("CircuitBreaker.RecordFailure", counter),
	failsafeGo + "/fallback": policy("Fallback", "NewWithResult NewWithError NewWithFunc", summary.FallsBack),

	failsafeGo + "/timeout " + failsafeGo + "/ratelimiter": {members: members{"ErrExceeded": timeout}},
	failsafeGo + "/bulkhead":                               {members: members{"ErrFull": timeout}},
}

func executes() *summary.Summary {
	c := calls(summary.Unspecified, summary.Callback{Param: 1, Passes: true, Repeats: true, Charges: true})
	c.Options = new(summary.Choose(summary.Once | summary.Excluded))
	return c
}

// policy describes a package with a type of policy, functions that make one with its defaults, and a Builder.
func policy(name, makers string, does summary.Choice) description {
	return description{rest: computes, members: members{
		name:                      mayBe(does),
		"Builder":                 configurable,
		makers + " Builder.Build": option(summary.Option{Builds: does}),
	}}
}
