package effect

import (
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A State is the last step that an operation took. See also [Record.Status].
type State string

// The states.
const (
	// Intended is recorded and not yet sent.
	Intended State = "intended"
	// Dispatched may have been sent. Its sender may have died, so it is treated as Unknown.
	Dispatched State = "dispatched"
	// Succeeded was committed, by the provider's response.
	Succeeded State = "succeeded"
	// Failed was rejected by the provider's response, withdrawn, or provably never sent.
	Failed State = "failed"
	// Unknown may or may not have happened.
	Unknown State = "unknown"
	// Reconciled was found out afterwards; its evidence says what.
	Reconciled State = "reconciled"
)

// A Record is an operation with all that is known of it. It encodes as JSON.
type Record struct {
	Operation
	Revision   int64                   `json:"revision"` // 1 when first saved, then one more each time
	State      State                   `json:"state"`
	Created    time.Time               `json:"created"`
	Attempt    int                     `json:"attempt"` // how often it was dispatched
	Expires    time.Time               `json:"expires"` // of the latest attempt
	Evidence   Evidence                `json:"evidence"`
	Abstention *abstaintype.Abstention `json:"abstention,omitempty"` // what it waits or waited for
	Escalated  bool                    `json:"escalated,omitempty"`

	// OtherReferences are those that the provider gave besides the one in Evidence, oldest first.
	OtherReferences []string `json:"other_references,omitempty"`
	// Accepted says that the provider took the request without giving a reference.
	Accepted bool `json:"accepted,omitempty"`
	// Withdrawn says that the verdict is Rejected because of [Dispatcher.Withdraw].
	Withdrawn bool `json:"withdrawn,omitempty"`
	// RepeatUntil is when a repeat to an [IdempotentProvider] stops being safe.
	RepeatUntil time.Time `json:"repeat_until,omitzero"`
	// Claim is random. By it a sender knows its own dispatch after the store gave an error.
	Claim string `json:"claim,omitempty"`
	// Decisions are what people decided, oldest first.
	Decisions []Decision `json:"decisions,omitempty"`
}

// A Decision is a person's finding on an operation that no lookup could settle. Package operator records one.
type Decision struct {
	Verdict   Verdict `json:"verdict"`
	Reference string  `json:"reference,omitempty"` // the provider's receipt, for Committed
	By        string  `json:"by"`                  // who decided
	Why       string  `json:"why"`
	Evidence  string  `json:"evidence"` // where an auditor can check it: a statement line, a ticket

	// These are filled in when it is recorded.
	Time     time.Time `json:"time"`
	Revision int64     `json:"revision"` // of the record that it made
	Attempt  int       `json:"attempt"`  // the last dispatch that it speaks of
}

// Open reports whether the operation is neither done nor refused for good.
func (r Record) Open() bool { return !r.hasVerdict() || r.Evidence.Verdict == Absent }

// Status is where the operation stands now. It is the State, except after an attempt that
// came to nothing: the State is then Failed or Reconciled, but the operation is Intended again.
func (r Record) Status() State {
	switch {
	case r.owed():
		return Intended
	case r.Open() && r.State != Dispatched:
		return Unknown
	}
	return r.State
}

// Age returns how long ago the operation was first recorded.
func (r Record) Age() time.Duration { return time.Since(r.Created) }

func (r Record) hasVerdict() bool {
	return r.State == Succeeded || r.State == Failed || r.State == Reconciled
}

// owed reports whether it is certain that the effect has not happened and is not on its way.
func (r Record) owed() bool {
	neverSent := r.State == Intended && r.Attempt == 0
	cameToNothing := r.hasVerdict() && r.Evidence.Verdict == Absent
	return (neverSent || cameToNothing) && !r.reachedProvider()
}

// reachedProvider reports whether the provider has shown that it has the request.
// A later "not found" then only means that the job has not run yet.
func (r Record) reachedProvider() bool { return r.Accepted || r.Evidence.Reference != "" }

// Late reports whether the operation is still open at its Deadline or its NotAfter.
func (r Record) Late(now time.Time) bool {
	return r.Open() && (!now.Before(r.Deadline) || r.tooLate(now))
}

func (r Record) request() Request {
	return Request{ID: r.ID, Terms: slices.Clone(r.Terms), Expires: r.Expires, Reference: r.Evidence.Reference}
}

// waiting says why an open operation has no result.
func (r Record) waiting(now time.Time) *abstaintype.Abstention {
	switch {
	case !r.owed():
		return abstaintype.New(abstaintype.Unknown, "effect", "provider-response", r.Abstention).About(r.ID)
	case r.tooLate(now):
		return abstaintype.New(abstaintype.Pending, "effect", "send-window").About(r.ID)
	}
	return awaitingDispatch(r.ID)
}

func awaitingDispatch(id string) *abstaintype.Abstention {
	return abstaintype.New(abstaintype.Pending, "effect", "dispatch").About(id)
}
