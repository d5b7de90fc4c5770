package effect

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// update saves what change makes of the latest record, unless change returns false.
// It outlives ctx: what was learnt must be kept even if the caller has given up.
func (d *Dispatcher) update(ctx context.Context, id string, change func(*Record) bool) (Record, error) {
	ctx, cancel := sqlstore.Outlive(ctx)
	defer cancel()
	for ctx.Err() == nil {
		r, err := d.Store.Load(ctx, id)
		if err != nil || !change(&r) {
			return r, err
		}
		r.Revision++
		if err := d.Store.Save(ctx, r); !errors.Is(err, ErrConflict) {
			return r, err
		}
	}
	return Record{}, ctx.Err()
}

// awaits reports whether r is still waiting on the attempt that seen was read during.
func (r Record) awaits(seen Record) bool { return r.Open() && r.Attempt == seen.Attempt }

// settle applies evidence that was gathered about seen, and returns the latest record.
// Evidence that nothing happened says nothing about a later attempt. A commit always counts.
func (d *Dispatcher) settle(ctx context.Context, seen Record, state State, e Evidence) (Record, error) {
	return d.update(ctx, seen.ID, func(r *Record) bool {
		newCommit := e.Verdict == Committed && r.Evidence.Verdict != Committed
		if !r.awaits(seen) && !newCommit {
			return false
		}
		e.Reference = cmp.Or(e.Reference, r.Evidence.Reference)
		r.State, r.Evidence = state, e
		return true
	})
}

// noteUnsent frees the operation for another attempt, and passes the provider's error on.
func (d *Dispatcher) noteUnsent(ctx context.Context, seen Record, unsent error) error {
	_, err := d.settle(ctx, seen, Failed, Evidence{Verdict: Absent})
	return errors.Join(fmt.Errorf("effect: operation %q: %w", seen.ID, unsent), err)
}

// noteUnknown records abs and returns an error that carries it.
// The error gives the reason as text only, so that no retry library finds a timeout in it.
func (d *Dispatcher) noteUnknown(ctx context.Context, seen Record, reference string, abs *abstaintype.Abstention) error {
	_, err := d.update(ctx, seen.ID, func(r *Record) bool {
		nothingNew := r.State == Unknown && (reference == "" || reference == r.Evidence.Reference)
		if !r.awaits(seen) || nothingNew {
			return false
		}
		r.State, r.Abstention, r.Evidence.Reference = Unknown, abs, cmp.Or(reference, r.Evidence.Reference)
		return true
	})
	if reason := abs.Reason(); reason != nil {
		return errors.Join(fmt.Errorf("%w: %s", abs.Err(), reason.Error()), err)
	}
	return errors.Join(abs.Err(), err)
}
