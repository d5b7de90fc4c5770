package wiretest

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/failsafe-go/failsafe-go/failsafegrpc"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainhttp"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
)

// A backend abstains until it is broken. Each test breaks it at the end, to
// show that the retrier or proxy in front of it does react to a real fault.
type backend struct {
	abstention *at.Abstention
	broken     atomic.Bool
	requests   atomic.Int32
}

func newBackend() *backend { return &backend{abstention: at.New(at.Unknown, "pay", "bank-response")} }

func (b *backend) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	b.requests.Add(1)
	if b.broken.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	abstainhttp.WriteAbstention(w, b.abstention)
}

func (b *backend) handleGRPC(context.Context) error {
	b.requests.Add(1)
	if b.broken.Load() {
		return status.Error(codes.Unavailable, "down")
	}
	return b.abstention.Err()
}

// requireSentOnce makes enough calls to open a breaker, and requires each to arrive once and bring the abstention back.
func (b *backend) requireSentOnce(t *testing.T, call func() error) {
	t.Helper()
	for range 10 {
		got := abstaintest.Carries(t, call(), at.Unknown)
		if n := b.requests.Swap(0); n != 1 || got.ID() != b.abstention.ID() {
			t.Fatalf("%d requests arrived, and gave %v", n, got)
		}
	}
}

func (b *backend) requireFaultResent(t *testing.T, call func() error) {
	t.Helper()
	b.broken.Store(true)
	if err := call(); err == nil || b.requests.Load() < 2 {
		t.Errorf("a real fault took %d requests, and gave %v", b.requests.Load(), err)
	}
}

// post returns a function that makes a call and gives its abstention as an error.
func post(client *http.Client, address string) func() error {
	return func() error {
		req, err := http.NewRequest(http.MethodPost, "http://"+address, nil)
		if err != nil {
			return err
		}
		o, err := abstainhttp.Do[int](client, req)
		if err != nil {
			return err
		}
		_, abs := o.Get()
		return abs.Err()
	}
}

func TestHTTPRetriersDoNotResend(t *testing.T) {
	hashicorp := retryablehttp.NewClient()
	hashicorp.Logger, hashicorp.RetryWaitMax = nil, time.Millisecond
	for name, client := range map[string]*http.Client{
		"go-retryablehttp": hashicorp.StandardClient(),
		"failsafe-go":      {Transport: failsafehttp.NewRoundTripper(nil, failsafehttp.NewRetryPolicyBuilder().Build())},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBackend()
			call := post(client, serveHTTP(t, b.ServeHTTP))
			b.requireSentOnce(t, call)
			b.requireFaultResent(t, call)
		})
	}
}

const retryPolicy = `{"methodConfig": [{"name": [{}], "retryPolicy": {
	"maxAttempts": 3, "initialBackoff": "0.001s", "maxBackoff": "0.001s", "backoffMultiplier": 1,
	"retryableStatusCodes": ["UNAVAILABLE", "DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED", "ABORTED", "INTERNAL", "UNKNOWN"]
}}]}`

func TestGRPCRetriersDoNotResend(t *testing.T) {
	for name, option := range map[string]grpc.DialOption{
		"grpc-go":     grpc.WithDefaultServiceConfig(retryPolicy),
		"failsafe-go": grpc.WithChainUnaryInterceptor(failsafegrpc.NewUnaryClientInterceptor[any](failsafegrpc.NewRetryPolicyBuilder[any]().Build())),
	} {
		t.Run(name, func(t *testing.T) {
			b := newBackend()
			call := dialGRPC(t, serveGRPC(t, b.handleGRPC), option)
			b.requireSentOnce(t, call)
			b.requireFaultResent(t, call)
		})
	}
}

// gobreaker sees no status, and counts every error unless it is told otherwise.
func TestABreakerCanExcludeWhatGRPCBringsBack(t *testing.T) {
	b := newBackend()
	direct := dialGRPC(t, serveGRPC(t, b.handleGRPC))
	breaker := gobreaker.NewCircuitBreaker[any](gobreaker.Settings{
		IsExcluded: func(err error) bool { return at.FromError(err) != nil },
	})
	call := func() error {
		_, err := breaker.Execute(func() (any, error) { return nil, direct() })
		return err
	}
	b.requireSentOnce(t, call)
	b.broken.Store(true)
	for range 10 {
		_ = call()
	}
	if breaker.State() != gobreaker.StateOpen {
		t.Errorf("after real faults the breaker is %v", breaker.State())
	}
}
