// Package effect performs an operation on the outside world at most once, and
// keeps UNKNOWN as a durable state when the answer is lost. No response does not mean no commit.
//
//	intended → dispatched → succeeded, failed or unknown → reconciled
//
// It makes three promises:
//
//   - Never twice. A [Dispatcher] records an operation before it sends it, and sends it again
//     only when it is certain that it did not happen and no longer can.
//   - Never forgotten. An operation stays open until it is done, refused for good or withdrawn.
//     [Dispatcher.Run] sends it, looks it up, and tells somebody when it is late.
//   - Never printed. A provider's error may hold a token, so its text is in no error of this package.
//
// No method declares what happened. A [Provider]'s [Evidence] settles an operation,
// or a person does, through package operator.
//
// A runnable program is in the repository's examples/effect.
package effect

import (
	"bytes"
	"errors"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// An Operation is one intended effect. A later call with the same ID must have the same
// Task, Provider and Terms. Of the other fields, the first that were recorded stay.
type Operation struct {
	// ID must be the same on every retry and after a restart: derive it from the order, not at random.
	ID string `json:"id"`
	// Task groups operations, for Exclusive and [Dispatcher.MayContinue]. It may be empty.
	Task string `json:"task,omitempty"`
	// Provider is a key of [Dispatcher.Providers].
	Provider string `json:"provider"`
	// Terms say what to do, in the provider's own encoding, with whatever Lookup
	// needs to find it again. They are compared byte for byte and may take up to 1 MiB.
	Terms []byte `json:"terms"`
	// Deadline is when waiting must be escalated. It is required.
	Deadline time.Time `json:"deadline"`
	// Lifetime is how long after dispatch a request can still take effect. Set it only if the
	// provider enforces [Request.Expires]. With zero, "not found" never settles the operation.
	Lifetime time.Duration `json:"lifetime_ns,omitempty"`
	// NotAfter, if set, is when the operation stops being worth doing. From then on
	// it is not sent. It does not fail either: it stays open and is escalated.
	NotAfter time.Time `json:"not_after,omitzero"`
	// Exclusive refuses the operation, with [ErrTaskBusy], while another of its Task is open.
	// That stops a caller, such as a model, that retries an unknown payment under a new ID.
	Exclusive bool `json:"exclusive,omitempty"`
}

const maxTerms = 1 << 20

func (op Operation) check() error {
	switch {
	case op.ID == "":
		return errors.New("the ID is empty")
	case op.Deadline.IsZero():
		return errors.New("the deadline is not set")
	case !encodable(op.Deadline) || !encodable(op.NotAfter):
		return errors.New("a time is outside the years 0 to 9999")
	case op.Lifetime < 0:
		return errors.New("the lifetime is negative")
	case len(op.Terms) > maxTerms:
		return errors.New("the terms are larger than 1 MiB")
	case op.Exclusive && op.Task == "":
		return errors.New("an exclusive operation needs a task")
	}
	return errors.Join(sqlstore.CheckKey("ID", op.ID), sqlstore.CheckKey("task", op.Task), sqlstore.CheckKey("provider", op.Provider))
}

func encodable(t time.Time) bool {
	_, err := t.MarshalJSON()
	return err == nil
}

func (op Operation) sameTerms(other Operation) bool {
	return op.Task == other.Task && op.Provider == other.Provider && bytes.Equal(op.Terms, other.Terms)
}

// tooLate reports whether the window for sending has closed.
func (op Operation) tooLate(now time.Time) bool {
	return !op.NotAfter.IsZero() && !now.Before(op.NotAfter)
}

var (
	// ErrUnsent is for a [Provider] to wrap when it can prove that a request never left,
	// as when the connection was refused. [Dispatcher.Do] passes it on. The operation stays open,
	// to be sent later: to pay another way instead, call [Dispatcher.Withdraw] first.
	//
	//abstain:unsent
	ErrUnsent = errors.New("the request was not sent")

	// ErrRejected means that the provider refused the operation for good.
	//
	//abstain:unsent
	ErrRejected = errors.New("the provider rejected it")

	// ErrWithdrawn means that [Dispatcher.Withdraw] closed the operation before it took effect.
	//
	//abstain:unsent
	ErrWithdrawn = errors.New("it was withdrawn")

	// ErrCommitted means that the operation cannot be withdrawn, because it has happened.
	ErrCommitted = errors.New("it is already committed")

	// ErrOtherTerms means that the ID is recorded with another task, provider or terms.
	ErrOtherTerms = errors.New("the ID is already recorded with other terms")

	// ErrTaskBusy means that an exclusive operation was neither recorded nor sent, because
	// another of its task is open. The error also carries that operation's abstention.
	ErrTaskBusy = errors.New("another operation of the task is open")
)
