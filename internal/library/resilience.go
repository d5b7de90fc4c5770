package library

import "github.com/abstainvet/abstainvet/internal/contract"

var resilience = map[string]description{
	"github.com/sony/gobreaker github.com/sony/gobreaker/v2": {members: members{
		"CircuitBreaker.Execute DistributedCircuitBreaker.Execute": calls(contract.Unspecified,
			contract.Callback{Param: 1, Passes: true, Charges: true}),
		"Settings.IsExcluded": marked(contract.Steers | contract.Excludes),
	}},
	"golang.org/x/sync/errgroup": {rest: plays(contract.Free), members: members{
		"Group.Go Group.TryGo": {
			Callbacks: []contract.Callback{{Param: 1, Kept: true}},
			Writes:    []contract.Write{{Param: 0}},
		},
		"Group.Wait":  plays(contract.Collect),
		"WithContext": {Role: contract.Free, Results: []contract.Result{contract.Fresh}},
	}},

	"github.com/cenkalti/backoff/v4": backoff("v4", 0, "Retry RetryNotify RetryNotifyWithTimer RetryWithData RetryNotifyWithData RetryNotifyWithTimerAndData"),
	"github.com/cenkalti/backoff/v5": backoff("v5", 1, "Retry"),
	"github.com/cenkalti/backoff/v6": backoff("v6", 1, "Retry"),
	"github.com/cenkalti/backoff/v7": backoff("v7", 1, "Retry"),

	"github.com/avast/retry-go":    retryGo("v3", 0, "Do"),
	"github.com/avast/retry-go/v4": retryGo("v4", 0, "Do DoWithData"),
	"github.com/avast/retry-go/v5": retryGo("v5", 1, "Retrier.Do RetrierWithData.Do"),
}

func repeats(param int, wrapper string) *contract.Contract {
	return calls(contract.Unspecified, contract.Callback{Param: param, Passes: true, Repeats: true, StopsOn: []string{wrapper}})
}

// Each major version knows only its own wrapper.
func backoff(version string, param int, retriers string) description {
	wrapper := "backoff/" + version
	return description{members: members{
		retriers:    repeats(param, wrapper),
		"Permanent": {Role: contract.Carry, Wrapper: wrapper},
	}}
}

func retryGo(version string, param int, retriers string) description {
	wrapper := "retry-go/" + version
	return description{members: members{
		retriers:        repeats(param, wrapper),
		"Unrecoverable": {Role: contract.Carry, Wrapper: wrapper},
		"IsRecoverable": {Role: contract.Compute, Marks: contract.HeedsStop},
		"RetryIf":       {Role: contract.Compute, Marks: contract.Steers},
		"Attempts":      {Role: contract.Compute, Marks: contract.LiftsLimit},
	}}
}

var errorLibraries = map[string]description{
	"github.com/pkg/errors": {members: members{
		"New Errorf": newError,
		"Is As":      plays(contract.Match),
		"Wrap Wrapf WithStack WithMessage WithMessagef Cause Unwrap": plays(contract.Carry),
	}},
	"go.uber.org/multierr":               {members: members{"Append Combine": plays(contract.Carry)}},
	"github.com/hashicorp/go-multierror": {members: members{"Append Error.ErrorOrNil": plays(contract.Carry)}},
	"google.golang.org/grpc/status":      {members: members{"Error Errorf": newError}},
}
