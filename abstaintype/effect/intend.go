package effect

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Intend records op and sends nothing. [Dispatcher.Run], or a later [Dispatcher.Do], sends it.
// It is safe to repeat. A dispatcher that only records operations needs no Providers.
//
//abstain:idempotent it records an ID once and sends nothing
func (d *Dispatcher) Intend(ctx context.Context, op Operation) error {
	_, err := d.intend(ctx, d.Store, op)
	return err
}

// IntendTx is [Dispatcher.Intend] as part of the caller's transaction on the store's database,
// so that an order and its payment are recorded together or not at all.
// After an error, roll back. Call [Dispatcher.Do] only after the commit.
//
//abstain:idempotent it records an ID once and sends nothing
func (d *Dispatcher) IntendTx(ctx context.Context, tx *sql.Tx, op Operation) error {
	store, supported := d.Store.(TxStore)
	switch {
	case !supported:
		return about(op.ID, fmt.Errorf("the store, a %T, is not a TxStore", d.Store))
	case tx == nil:
		return about(op.ID, errors.New("the transaction is nil"))
	}
	_, err := d.intend(ctx, store.InTx(tx), op)
	return err
}

// intend returns the record of op, which it makes if there is none.
func (d *Dispatcher) intend(ctx context.Context, store Store, op Operation) (Record, error) {
	if err := op.check(); err != nil {
		return Record{}, about(op.ID, err)
	}
	if _, err := d.provider(op); err != nil && d.Providers != nil {
		return Record{}, err
	}
	save := store.Save
	if op.Exclusive {
		exclusive, supported := store.(ExclusiveStore)
		if !supported {
			return Record{}, about(op.ID, fmt.Errorf("it is exclusive, and the store, a %T, is not an ExclusiveStore", store))
		}
		save = exclusive.SaveExclusive
	}
	if err := ctx.Err(); err != nil {
		return Record{}, storeFailed(op.ID, err)
	}

	// Most operations are new, so writing first spares a read.
	fresh := Record{Operation: op, Revision: 1, State: Intended, Created: d.now()}
	saveErr := save(ctx, fresh)
	if saveErr == nil {
		return fresh, nil
	}
	r, err := store.Load(ctx, op.ID)
	switch {
	case err == nil && r.sameTerms(op):
		return r, nil
	case err == nil:
		return Record{}, about(op.ID, ErrOtherTerms)
	case !errors.Is(saveErr, ErrConflict):
		return Record{}, storeFailed(op.ID, saveErr)
	case op.Exclusive && errors.Is(err, ErrNotFound):
		return Record{}, d.taskBusy(ctx, store, op)
	}
	return Record{}, storeFailed(op.ID, err)
}

func (d *Dispatcher) taskBusy(ctx context.Context, store Store, op Operation) error {
	waiting := d.waitingIn(ctx, store, op.Task)
	if waiting == nil { // it has closed this very moment, perhaps by paying
		waiting = abstaintype.New(abstaintype.Unknown, "effect", "other-operation").About(op.Task).Err()
	}
	return about(op.ID, fmt.Errorf("%w: %w", ErrTaskBusy, waiting))
}

// Withdraw closes an operation that is no longer wanted, so that it is never sent.
// A nil error means that it has not happened and never will.
//
// It cannot withdraw one that may have happened: the error then carries an Unknown
// abstention, or is [ErrCommitted].
//
//abstain:reconciles
func (d *Dispatcher) Withdraw(ctx context.Context, id string) error {
	r, err := d.load(ctx, id)
	if err != nil {
		return err
	}
	r, err = d.update(ctx, r, func(r Record) Record {
		if r.owed() {
			r.State, r.Evidence, r.Abstention, r.Withdrawn = Failed, Evidence{Verdict: Rejected}, nil, true
		}
		return r
	})
	switch {
	case err != nil:
		return storeFailed(id, err)
	case r.Evidence.Verdict == Committed:
		return about(id, ErrCommitted)
	case r.Evidence.Verdict == Rejected:
		return nil
	}
	return r.waiting(d.now()).Err()
}
