package libraries

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	retry3 "github.com/avast/retry-go"
	retry4 "github.com/avast/retry-go/v4"
	retry5 "github.com/avast/retry-go/v5"
	backoff2 "github.com/cenkalti/backoff"
	backoff3 "github.com/cenkalti/backoff/v3"
	backoff4 "github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	backoff6 "github.com/cenkalti/backoff/v6"
	backoff7 "github.com/cenkalti/backoff/v7"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/samber/lo"
	sethvargo "github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
	k8sretry "k8s.io/client-go/util/retry"
)

const limit = 3

// A retrier runs an operation up to limit times.
type retrier func(operation func() error) error

// attempts counts the calls of an operation that keeps returning failure, and gives what the retrier returns.
// The pauses between them take no real time.
func attempts(t *testing.T, retry retrier, failure error) (n int, err error) {
	synctest.Test(t, func(*testing.T) {
		err = retry(func() error {
			if n++; n > limit {
				return nil
			}
			return failure
		})
	})
	return n, err
}

func withData(operation func() error) func() (int, error) {
	return func() (int, error) { return 0, operation() }
}

func errorOf(_ int, err error) error { return err }

func TestBackoffStopsOnlyAtItsOwnPermanent(t *testing.T) {
	versions := map[string]struct {
		permanent func(error) error
		retry     retrier
	}{
		"v4": {backoff4.Permanent, func(op func() error) error {
			return backoff4.Retry(op, backoff4.WithMaxRetries(backoff4.NewExponentialBackOff(), limit-1))
		}},
		"v5": {backoff5.Permanent, func(op func() error) error {
			return errorOf(backoff5.Retry(context.Background(), withData(op), backoff5.WithMaxTries(limit)))
		}},
		"v6": {backoff6.Permanent, func(op func() error) error {
			return errorOf(backoff6.Retry(context.Background(), withData(op), backoff6.WithMaxTries(limit)))
		}},
		"v7": {backoff7.Permanent, func(op func() error) error {
			return errorOf(backoff7.Retry(context.Background(), withData(op), backoff7.WithMaxTries(limit)))
		}},
	}
	for retrying, r := range versions {
		for wrapping, w := range versions {
			want := limit
			if retrying == wrapping {
				want = 1
			}
			if n, err := attempts(t, r.retry, w.permanent(errAbstained)); n != want || !carries(err) {
				t.Errorf("%s with the Permanent of %s made %d attempts and returned %q, want %d and the abstention", retrying, wrapping, n, err, want)
			}
		}
	}
}

func TestRetryGo(t *testing.T) {
	v3 := func(options ...retry3.Option) retrier {
		return func(op func() error) error { return retry3.Do(op, options...) }
	}
	v4 := func(options ...retry4.Option) retrier {
		return func(op func() error) error { return retry4.Do(op, options...) }
	}
	v5 := func(options ...retry5.Option) retrier {
		return func(op func() error) error { return retry5.New(options...).Do(op) }
	}
	always := func(error) bool { return true }
	stop3, stop4, stop5 := retry3.Unrecoverable(errAbstained), retry4.Unrecoverable(errAbstained), retry5.Unrecoverable(errAbstained)

	for _, test := range []struct {
		name     string
		retry    retrier
		failure  error
		attempts int
		carries  bool
	}{
		{"v3 stops at Unrecoverable, and loses the abstention", v3(retry3.Attempts(limit)), stop3, 1, false},
		{"v3 keeps it under LastErrorOnly", v3(retry3.LastErrorOnly(true)), stop3, 1, true},
		{"v3 lets RetryIf override", v3(retry3.Attempts(limit), retry3.RetryIf(always)), stop3, limit, false},
		{"v3 makes no attempt under Attempts(0)", v3(retry3.Attempts(0)), stop3, 0, false},

		{"v4 stops at Unrecoverable", v4(retry4.Attempts(limit)), stop4, 1, true},
		{"v4 lets RetryIf override", v4(retry4.Attempts(limit), retry4.RetryIf(always)), stop4, limit, true},
		{"v4 stops under IsRecoverable", v4(retry4.Attempts(limit), retry4.RetryIf(retry4.IsRecoverable)), stop4, 1, true},
		{"v4 stops under Attempts(0)", v4(retry4.Attempts(0), retry4.RetryIf(always)), stop4, 1, true},

		{"v5 stops at Unrecoverable", v5(retry5.Attempts(limit)), stop5, 1, true},
		{"v5 lets RetryIf override", v5(retry5.Attempts(limit), retry5.RetryIf(always)), stop5, limit, true},
		{"v5 stops under Attempts(0)", v5(retry5.Attempts(0), retry5.RetryIf(always)), stop5, 1, true},
		{"v5 retries the Unrecoverable of v4", v5(retry5.Attempts(limit)), stop4, limit, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			if n, err := attempts(t, test.retry, test.failure); n != test.attempts || carries(err) != test.carries {
				t.Errorf("%d attempts, carries = %t; want %d, %t", n, carries(err), test.attempts, test.carries)
			}
		})
	}
}

func TestHowManyAttemptsTheOtherRetriersMake(t *testing.T) {
	ctx := context.Background()
	fixed := sethvargo.NewConstant(time.Second)
	goRetry := func(retries uint64) retrier {
		return func(op func() error) error {
			return sethvargo.Do(ctx, sethvargo.WithMaxRetries(retries, fixed), func(context.Context) error { return op() })
		}
	}
	under := func(policy retrypolicy.Builder[any]) retrier { return failsafe.With(policy.Build()).Run }
	steps := wait.Backoff{Steps: limit}
	onError := func(retriable bool) retrier {
		return func(op func() error) error { return k8sretry.OnError(steps, func(error) bool { return retriable }, op) }
	}
	attempt := func(times int) retrier {
		return func(op func() error) error { return errorOf(lo.Attempt(times, func(int) error { return op() })) }
	}
	v2 := func(op func() error) error {
		return backoff2.Retry(op, backoff2.WithMaxRetries(&backoff2.ZeroBackOff{}, 0))
	}
	v3 := func(op func() error) error {
		return backoff3.Retry(op, backoff3.WithMaxRetries(&backoff3.ZeroBackOff{}, 0))
	}
	v4 := func(op func() error) error {
		return backoff4.Retry(op, backoff4.WithMaxRetries(&backoff4.ZeroBackOff{}, 0))
	}
	const untilSuccess = limit + 1

	for _, test := range []struct {
		name     string
		retry    retrier
		failure  error
		attempts int
	}{
		{"backoff v2 takes 0 retries for no limit", v2, errAbstained, untilSuccess},
		{"backoff v3 takes 0 retries for no limit", v3, errAbstained, untilSuccess},
		{"backoff v4 takes 0 retries for none", v4, errAbstained, 1},
		{"backoff v2 stops at Permanent", v2, backoff2.Permanent(errAbstained), 1},
		{"backoff v3 stops at Permanent", v3, backoff3.Permanent(errAbstained), 1},

		{"go-retry stops at a plain error", goRetry(limit - 1), errAbstained, 1},
		{"go-retry repeats a RetryableError", goRetry(limit - 1), sethvargo.RetryableError(errAbstained), limit},
		{"go-retry takes 0 retries for none", goRetry(0), sethvargo.RetryableError(errAbstained), 1},

		{"failsafe-go repeats by default", under(retrypolicy.NewBuilder[any]()), errAbstained, limit},
		{"failsafe-go takes 0 retries for none", under(retrypolicy.NewBuilder[any]().WithMaxRetries(0)), errAbstained, 1},
		{"failsafe-go repeats only what it handles", under(retrypolicy.NewBuilder[any]().HandleErrors(io.EOF)), errAbstained, 1},

		{"OnError repeats what its condition accepts", onError(true), errAbstained, limit},
		{"OnError stops at anything else", onError(false), errAbstained, 1},
		{"RetryOnConflict stops at anything but a conflict", func(op func() error) error { return k8sretry.RetryOnConflict(steps, op) }, errAbstained, 1},
		{"a poll stops at an error", func(op func() error) error {
			return wait.ExponentialBackoff(steps, func() (bool, error) { return false, op() })
		}, errAbstained, 1},

		{"lo makes one attempt", attempt(1), errAbstained, 1},
		{"lo takes 0 attempts for no limit", attempt(0), errAbstained, untilSuccess},
	} {
		t.Run(test.name, func(t *testing.T) {
			n, err := attempts(t, test.retry, test.failure)
			if n != test.attempts || carries(err) != (n != untilSuccess) {
				t.Errorf("%d attempts that end in %v; want %d, and the abstention unless one succeeded", n, err, test.attempts)
			}
		})
	}
}

func TestRetryablehttpSendsAWriteAgain(t *testing.T) {
	for _, retries := range []int{0, 2} {
		var received atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			received.Add(1)
			w.WriteHeader(http.StatusBadGateway)
		}))
		t.Cleanup(server.Close)
		client := retryablehttp.NewClient()
		client.RetryMax, client.RetryWaitMin, client.RetryWaitMax, client.Logger = retries, 0, 0, nil
		if _, err := client.Post(server.URL, "text/plain", nil); err == nil || received.Load() != int64(retries+1) { //nolint:bodyclose // there is no response
			t.Errorf("with RetryMax = %d the server got %d requests, and the client returned %v", retries, received.Load(), err)
		}
	}
}
