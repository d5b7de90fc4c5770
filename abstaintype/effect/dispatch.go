package effect

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A Dispatcher performs operations. All its state is in the Store, so any number
// of Dispatchers, in any number of processes, may share one.
type Dispatcher struct {
	Store     Store
	Providers map[string]Provider
}

// Do performs op, unless it has happened already or may have. A nil error means that
// it is committed and recorded as such, by this call or an earlier one.
//
// While the outcome is unknown the error carries an Unknown abstention, and calling
// again sends nothing: see [Dispatcher.Reconcile]. A failure of the store carries one too,
// since an earlier call may have sent it. [ErrRejected], [ErrUnsent] and [ErrOtherTerms] are ordinary errors.
//
//abstain:idempotent a durable claim lets one caller dispatch, and none again until the provider shows that nothing happened
func (d *Dispatcher) Do(ctx context.Context, op Operation) (Evidence, error) {
	if err := op.check(); err != nil {
		return Evidence{}, fmt.Errorf("effect: operation %.140q: %w", op.ID, err)
	}
	provider, err := d.provider(op)
	if err != nil {
		return Evidence{}, err
	}
	r, claimed, err := d.claim(ctx, op)
	if errors.Is(err, ErrOtherTerms) {
		return Evidence{}, fmt.Errorf("effect: operation %q: %w", op.ID, err)
	}
	if err != nil {
		return Evidence{}, storeFailed(op.ID, err)
	}
	if !claimed {
		return result(r)
	}
	return d.dispatch(ctx, provider, r)
}

func (d *Dispatcher) provider(op Operation) (Provider, error) {
	p := d.Providers[op.Provider]
	if p == nil {
		return nil, fmt.Errorf("effect: operation %q: the dispatcher has no provider %q", op.ID, op.Provider)
	}
	return p, nil
}

// claim records the intent, then the dispatch. Only the caller whose Save of the latter succeeds may send.
func (d *Dispatcher) claim(ctx context.Context, op Operation) (r Record, claimed bool, err error) {
	for ctx.Err() == nil {
		r, err = d.Store.Load(ctx, op.ID)
		switch {
		case errors.Is(err, ErrNotFound):
			r = Record{Operation: op, State: Intended, Created: time.Now().UTC()}
		case err != nil:
			return Record{}, false, err
		case !r.sameTerms(op):
			return Record{}, false, ErrOtherTerms
		case !r.sendable():
			return r, false, nil
		default:
			r = r.nextAttempt()
		}
		r.Revision++
		err = d.Store.Save(ctx, r)
		if err == nil && r.State == Dispatched {
			return r, true, nil
		}
		if err != nil && !errors.Is(err, ErrConflict) {
			return Record{}, false, err
		}
	}
	return Record{}, false, ctx.Err()
}

func (r Record) nextAttempt() Record {
	next := Record{Operation: r.Operation, Revision: r.Revision, State: Dispatched, Created: r.Created, Attempt: r.Attempt + 1}
	if r.Lifetime > 0 {
		next.Expires = time.Now().UTC().Add(r.Lifetime)
	}
	return next
}

func (d *Dispatcher) dispatch(ctx context.Context, provider Provider, r Record) (Evidence, error) {
	if !r.Expires.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, r.Expires)
		defer cancel()
	}
	evidence, err := provider.Dispatch(ctx, r.request())
	if errors.Is(err, ErrUnsent) {
		return Evidence{}, d.noteUnsent(ctx, r, err)
	}
	if err != nil {
		lost := abstaintype.Wrap(err, abstaintype.Unknown, "dispatch", "provider-response")
		return Evidence{}, d.noteUnknown(ctx, r, "", lost.About(r.ID))
	}
	if evidence.Verdict != Committed && evidence.Verdict != Rejected {
		undecided := abstaintype.New(abstaintype.Unknown, "dispatch", "provider-verdict")
		return Evidence{}, d.noteUnknown(ctx, r, evidence.Reference, undecided.About(r.ID))
	}
	state := Succeeded
	if evidence.Verdict == Rejected {
		state = Failed
	}
	settled, err := d.settle(ctx, r, state, evidence)
	if err != nil {
		return Evidence{}, storeFailed(r.ID, err)
	}
	return result(settled)
}

// result is what Do says of a record that it will not send.
func result(r Record) (Evidence, error) {
	switch {
	case r.Open():
		return Evidence{}, r.waiting().Err()
	case r.Evidence.Verdict == Committed:
		return r.Evidence, nil
	case r.Evidence.Verdict == Rejected:
		return Evidence{}, fmt.Errorf("effect: operation %q: %w (reference %q)", r.ID, ErrRejected, r.Evidence.Reference)
	}
	return Evidence{}, fmt.Errorf("effect: operation %q: %w", r.ID, ErrUnsent)
}

func storeFailed(id string, err error) error {
	abs := abstaintype.Wrap(err, abstaintype.Unknown, "effect", "operation-record").About(id)
	return fmt.Errorf("%w: %w", abs.Err(), err)
}
