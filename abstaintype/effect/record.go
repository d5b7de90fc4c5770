package effect

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A State is how far an operation has come.
type State string

// The states.
const (
	// Intended is recorded and not yet sent.
	Intended State = "intended"
	// Dispatched may have been sent. Its sender may have died, so it is treated as Unknown.
	Dispatched State = "dispatched"
	// Succeeded was committed, by the provider's response.
	Succeeded State = "succeeded"
	// Failed was rejected, by the provider's response, or provably never sent.
	Failed State = "failed"
	// Unknown may or may not have happened.
	Unknown State = "unknown"
	// Reconciled was settled afterwards; its evidence says how.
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
	Abstention *abstaintype.Abstention `json:"abstention,omitempty"` // how it became Unknown
	Escalated  bool                    `json:"escalated,omitempty"`
}

// Open reports whether the operation is still to be settled.
func (r Record) Open() bool {
	return !slices.Contains([]State{Succeeded, Failed, Reconciled}, r.State)
}

// Age returns how long ago the operation was first recorded.
func (r Record) Age() time.Duration { return time.Since(r.Created) }

// sendable reports whether it is certain that the effect has not happened and is not on its way.
func (r Record) sendable() bool {
	return r.State == Intended || !r.Open() && r.Evidence.Verdict == Absent
}

// settledBy reports whether e decides the latest attempt.
func (r Record) settledBy(e Evidence) bool {
	tooLateToArrive := !r.Expires.IsZero() && e.AsOf.After(r.Expires)
	return e.Verdict == Committed || e.Verdict == Rejected || e.Verdict == Absent && tooLateToArrive
}

func (r Record) request() Request {
	return Request{ID: r.ID, Terms: slices.Clone(r.Terms), Expires: r.Expires, Reference: r.Evidence.Reference}
}

// waiting says why an open operation has no result.
func (r Record) waiting() *abstaintype.Abstention {
	if r.State == Intended {
		return abstaintype.New(abstaintype.Pending, "effect", "dispatch").About(r.ID)
	}
	return abstaintype.New(abstaintype.Unknown, "effect", "provider-response", r.Abstention).About(r.ID)
}

// A Store keeps records durably. The layer that owns an effect may implement it
// on its own storage; [OpenSQL] gives one for SQLite and PostgreSQL.
type Store interface {
	// Load returns the latest saved record, or [ErrNotFound].
	Load(ctx context.Context, id string) (Record, error)
	// Save stores r if the stored revision is r.Revision-1, where 0 means none, and otherwise
	// returns [ErrConflict]. It must be atomic across processes, and durable when it returns.
	Save(ctx context.Context, r Record) error
	// Open returns the task's records for which [Record.Open] holds, or every task's for "".
	Open(ctx context.Context, task string) ([]Record, error)
}

var (
	// ErrNotFound means that no operation has the ID.
	ErrNotFound = errors.New("no such operation")
	// ErrConflict means that another caller saved that revision first.
	ErrConflict = errors.New("the record has changed")
)
