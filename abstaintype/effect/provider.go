package effect

import (
	"context"
	"time"
)

// A Request is an operation as its provider sees it.
type Request struct {
	ID        string // pass it on as the idempotency key, if the provider has one
	Terms     []byte
	Expires   time.Time // the provider must not act on it after this; zero without a Lifetime
	Reference string    // the provider's own name for it, if it has given one
}

// A Provider is the adapter for one outside system. It reports what that system
// said, never what a model or a heuristic believes.
//
// Both methods may return a reference beside an error, and it is kept.
type Provider interface {
	// Dispatch sends the request once, with no retry of its own.
	// Any error but [ErrUnsent] leaves the operation UNKNOWN.
	//
	//abstain:effect
	//abstain:carries
	Dispatch(ctx context.Context, r Request) (Evidence, error)

	// Lookup asks what became of the request. It changes nothing.
	//
	//abstain:reconciles
	//abstain:carries
	Lookup(ctx context.Context, r Request) (Evidence, error)
}

// An IdempotentProvider acts at most once on each [Request.ID], and answers a repeat
// with the result of the first request. [Dispatcher.Reconcile] then repeats the request.
type IdempotentProvider interface {
	Provider

	// KeyRetention is how long the provider promises to remember an ID, such as 24 hours.
	// Nothing is repeated in its last tenth, which allows for a slow request and for clocks that differ.
	KeyRetention() time.Duration
}

// A Verdict is what a provider says of a request. Any other value, the empty one
// included, settles nothing: use that for a job that was accepted and is still running.
type Verdict string

// The verdicts.
const (
	// Committed means that the effect happened.
	Committed Verdict = "committed"
	// Rejected means that the provider refused it for good.
	Rejected Verdict = "rejected"
	// Absent means that the provider has no trace of it, in its ledger or its queue. It may be sent again only if
	// [Request.Expires] has passed, by [Evidence.AsOf] and by the local clock, and the provider never accepted it.
	Absent Verdict = "absent"
)

// Evidence is a provider's answer.
type Evidence struct {
	Verdict   Verdict `json:"verdict,omitempty"`
	Reference string  `json:"reference,omitempty"` // the request, job, receipt or ledger row
	// AsOf is the time, by the provider's clock, up to which an Absent verdict is complete.
	AsOf time.Time `json:"as_of"`
}
