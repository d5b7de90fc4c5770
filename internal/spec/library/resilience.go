package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

var (
	// charges is the summary of a method that runs an operation and counts its error as a failure.
	charges = calls(summary.Unspecified, summary.Callback{Param: 1, Passes: true, Charges: true})

	// keeps is the summary of a method that runs an operation and keeps its error for later.
	keeps = &summary.Summary{Callbacks: []summary.Callback{{Param: 1, Kept: true}}, Writes: []summary.Write{{Param: 0}}}

	unlimited = &summary.Summary{Role: summary.Compute, Marks: summary.LiftsLimit}
)

var resilience = map[string]description{
	"github.com/sony/gobreaker": {members: members{
		"CircuitBreaker.Execute": charges,
		"Settings.IsSuccessful":  marked(summary.Steers),
	}},
	"github.com/sony/gobreaker/v2": {members: members{
		"CircuitBreaker.Execute DistributedCircuitBreaker.Execute": charges,
		"Settings.IsExcluded":   marked(summary.Steers | summary.Excludes),
		"Settings.IsSuccessful": marked(summary.Steers), // a success is still a count, which is reported at Execute
	}},
	"golang.org/x/sync/errgroup": {rest: plays(summary.Free), members: members{
		"Group.Go Group.TryGo": keeps,
		"Group.Wait":           plays(summary.Collect),
		"WithContext":          {Role: summary.Free, Results: []summary.Result{summary.Fresh}},
	}},

	"github.com/cenkalti/backoff/v4": backoff("v4", 0, "Retry RetryNotify RetryNotifyWithTimer RetryWithData RetryNotifyWithData RetryNotifyWithTimerAndData"),
	"github.com/cenkalti/backoff/v5": backoff("v5", 1, "Retry").with("RetryAfter", newError),
	"github.com/cenkalti/backoff/v6": backoff("v6", 1, "Retry").with("RetryAfter", newError),
	"github.com/cenkalti/backoff/v7": backoff("v7", 1, "Retry").with("RetryAfter", plays(summary.Carry)),

	// Version 3 returns a list of errors that has no Unwrap method, and makes no attempt under Attempts(0).
	"github.com/avast/retry-go": retryGo("v3", 0, "").with("Attempts", &summary.Summary{Role: summary.Compute, Marks: summary.Once}).
		with("Do", calls(summary.Unspecified, summary.Callback{Drops: true, Repeats: true, StopsOn: []string{"retry-go/v3"}})),
	"github.com/avast/retry-go/v4": retryGo("v4", 0, "Do DoWithData").with("UntilSucceeded", unlimited),
	"github.com/avast/retry-go/v5": retryGo("v5", 1, "Retrier.Do RetrierWithData.Do").with("UntilSucceeded", unlimited),
}

func repeats(param int, wrapper string) *summary.Summary {
	return calls(summary.Unspecified, summary.Callback{Param: param, Passes: true, Repeats: true, StopsOn: []string{wrapper}})
}

// Each major version knows only its own wrapper.
func backoff(version string, param int, retriers string) description {
	wrapper := "backoff/" + version
	return description{members: members{
		retriers:    repeats(param, wrapper),
		"Permanent": {Role: summary.Carry, Wrapper: wrapper},
	}}
}

func retryGo(version string, param int, retriers string) description {
	wrapper := "retry-go/" + version
	return description{members: members{
		retriers:        repeats(param, wrapper),
		"Unrecoverable": {Role: summary.Carry, Wrapper: wrapper},
		"IsRecoverable": {Role: summary.Compute, Marks: summary.HeedsStop},
		"RetryIf":       {Role: summary.Compute, Marks: summary.Steers},
		"Attempts":      {Role: summary.Compute, Marks: summary.LiftsLimit | summary.Once},
	}}
}
