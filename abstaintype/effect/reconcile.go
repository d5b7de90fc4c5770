package effect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Reconcile asks the provider what became of an open operation, and sends nothing.
// With a nil error the verdict is [Committed], [Rejected] or [Absent]; after the last,
// [Dispatcher.Do] will send it. An operation that was only intended is Absent.
//
// After a failed lookup, or a "not found" that a late request may yet overturn,
// the operation stays UNKNOWN and the error carries an Unknown abstention.
//
//abstain:reconciles
func (d *Dispatcher) Reconcile(ctx context.Context, id string) (Evidence, error) {
	r, err := d.Store.Load(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return Evidence{}, fmt.Errorf("effect: operation %q: %w", id, err)
	}
	if err != nil {
		return Evidence{}, storeFailed(id, err)
	}
	if !r.Open() {
		return r.Evidence, nil
	}
	if r.State == Intended {
		return d.conclude(ctx, r, Evidence{Verdict: Absent})
	}
	provider, err := d.provider(r.Operation)
	if err != nil {
		return Evidence{}, errors.Join(r.waiting().Err(), err)
	}
	evidence, err := provider.Lookup(ctx, r.request())
	if err != nil {
		failed := abstaintype.Wrap(err, abstaintype.Unknown, "reconcile", "provider-lookup")
		return Evidence{}, d.noteUnknown(ctx, r, "", failed.About(id))
	}
	if !r.settledBy(evidence) {
		undecided := abstaintype.New(abstaintype.Unknown, "reconcile", "provider-verdict")
		return Evidence{}, d.noteUnknown(ctx, r, evidence.Reference, undecided.About(id))
	}
	return d.conclude(ctx, r, evidence)
}

func (d *Dispatcher) conclude(ctx context.Context, seen Record, e Evidence) (Evidence, error) {
	r, err := d.settle(ctx, seen, Reconciled, e)
	if err != nil {
		return Evidence{}, storeFailed(seen.ID, err)
	}
	if r.Open() { // another caller has dispatched it meanwhile
		return Evidence{}, r.waiting().Err()
	}
	return r.Evidence, nil
}

// Open returns every operation that is still to be settled, oldest first.
// After a restart, reconcile each.
func (d *Dispatcher) Open(ctx context.Context) ([]Record, error) {
	open, err := d.Store.Open(ctx, "")
	if err != nil {
		return nil, fmt.Errorf("effect: list open operations: %w", err)
	}
	slices.SortStableFunc(open, func(a, b Record) int { return a.Created.Compare(b.Created) })
	return open, nil
}

// MayContinue returns nil if the task has no open operation; "" asks about all tasks.
// Otherwise its error carries an abstention with an origin for each.
func (d *Dispatcher) MayContinue(ctx context.Context, task string) error {
	open, err := d.Store.Open(ctx, task)
	if err != nil {
		return storeFailed(task, err)
	}
	var waiting []*abstaintype.Abstention
	for _, r := range open {
		waiting = append(waiting, r.waiting())
	}
	return abstaintype.Join(waiting...).Err()
}

// Escalate calls notify for each open operation that is past its deadline, so that somebody
// can decide what to do. The operation stays as it is: it is not failed and not sent.
//
// Once notify has returned nil for an operation it is not called for it again,
// though a crash or a concurrent Escalate can repeat it.
func (d *Dispatcher) Escalate(ctx context.Context, notify func(context.Context, Record) error) error {
	open, err := d.Open(ctx)
	if err != nil {
		return err
	}
	var failures []error
	for _, r := range open {
		if r.Escalated || time.Now().Before(r.Deadline) {
			continue
		}
		err := notify(ctx, r)
		if err == nil {
			_, err = d.update(ctx, r.ID, func(r *Record) bool { r.Escalated = true; return true })
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("effect: escalate operation %q: %w", r.ID, err))
		}
	}
	return errors.Join(failures...)
}
