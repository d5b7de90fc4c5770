// Package effect performs an operation on the outside world at most once, and
// keeps UNKNOWN as a durable state when the answer is lost. No response does not mean no commit.
//
//	intended → dispatched → succeeded, failed or unknown → reconciled
//
// A [Dispatcher] records an operation before it sends it, and sends it again only
// after the provider has shown that it did not happen and no longer can. No
// function sets a state: only a [Provider]'s [Evidence] settles an operation.
//
// A runnable program is in the repository's examples/effect.
package effect

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// An Operation is one intended effect.
type Operation struct {
	// ID must be the same on every retry and after a restart: derive it from the order, not at random.
	ID string `json:"id"`
	// Task groups operations for [Dispatcher.MayContinue]. It may be empty.
	Task string `json:"task,omitempty"`
	// Provider is a key of [Dispatcher.Providers].
	Provider string `json:"provider"`
	// Terms say what to do, in the provider's own encoding, with whatever Lookup
	// needs to find it again. They are compared byte for byte and may take up to 1 MiB.
	Terms []byte `json:"terms"`
	// Deadline is when waiting must be escalated. It is required, and the first one recorded stays.
	Deadline time.Time `json:"deadline"`
	// Lifetime is how long after dispatch a request can still take effect. Set it only if the
	// provider enforces [Request.Expires]. With zero, "not found" never settles the operation.
	Lifetime time.Duration `json:"lifetime_ns,omitempty"`
}

const maxTerms = 1 << 20

func (op Operation) check() error {
	switch {
	case op.ID == "":
		return errors.New("the ID is empty")
	case op.Deadline.IsZero():
		return errors.New("the deadline is not set")
	case op.Lifetime < 0:
		return errors.New("the lifetime is negative")
	case len(op.Terms) > maxTerms:
		return errors.New("the terms are larger than 1 MiB")
	}
	return errors.Join(sqlstore.CheckKey("ID", op.ID), sqlstore.CheckKey("task", op.Task), sqlstore.CheckKey("provider", op.Provider))
}

func (op Operation) sameTerms(other Operation) bool {
	return op.Task == other.Task && op.Provider == other.Provider && bytes.Equal(op.Terms, other.Terms)
}

// A Request is an operation as its provider sees it.
type Request struct {
	ID        string // pass it on as the idempotency key, if the provider has one
	Terms     []byte
	Expires   time.Time // the provider must not act on it after this; zero without a Lifetime
	Reference string    // the provider's own name for it, if it has given one
}

// A Provider is the adapter for one outside system. It reports what that system
// said, never what a model or a heuristic believes.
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

// A Verdict is what a provider says of a request. Any other value, the empty one
// included, settles nothing: use that for a job that was accepted and is still running.
type Verdict string

// The verdicts.
const (
	// Committed means that the effect happened.
	Committed Verdict = "committed"
	// Rejected means that the provider refused it for good.
	Rejected Verdict = "rejected"
	// Absent means that the provider has no trace of it. That settles an operation
	// only if [Evidence.AsOf] is after [Request.Expires]. Then it may be sent again.
	Absent Verdict = "absent"
)

// Evidence is a provider's answer.
type Evidence struct {
	Verdict   Verdict `json:"verdict,omitempty"`
	Reference string  `json:"reference,omitempty"` // the request, job, receipt or ledger row
	// AsOf is the time, by the provider's clock, up to which an Absent verdict is complete.
	AsOf time.Time `json:"as_of"`
}

var (
	// ErrUnsent is for a [Provider] to wrap when it can prove that a request never left,
	// as when the connection was refused. [Dispatcher.Do] passes it on and may be called again.
	//
	//abstain:unsent
	ErrUnsent = errors.New("the request was not sent")

	// ErrRejected means that the provider refused the operation for good.
	//
	//abstain:unsent
	ErrRejected = errors.New("the provider rejected it")

	// ErrOtherTerms means that the ID is recorded with another task, provider or terms.
	ErrOtherTerms = errors.New("the ID is already recorded with other terms")
)
