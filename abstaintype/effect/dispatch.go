package effect

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// Do performs op, unless it has happened already or may have. A nil error means that
// it is committed and recorded as such, by this call or an earlier one.
//
// While the outcome is unknown the error carries an Unknown abstention, and calling
// again sends nothing: see [Dispatcher.Reconcile]. A failure of the store carries one too,
// since an earlier call may have sent it. After [Operation.NotAfter] it carries a Pending one.
// [ErrRejected], [ErrUnsent], [ErrWithdrawn] and [ErrOtherTerms] are ordinary errors.
//
//abstain:idempotent a durable claim lets one caller dispatch, and none again until the provider shows that nothing happened
func (d *Dispatcher) Do(ctx context.Context, op Operation) (Evidence, error) {
	provider, err := d.provider(op)
	if err != nil {
		return Evidence{}, err
	}
	r, err := d.intend(ctx, d.Store, op)
	if err != nil {
		return Evidence{}, err
	}
	return d.send(ctx, provider, r)
}

// send dispatches the operation if it is owed, and says what became of it.
func (d *Dispatcher) send(ctx context.Context, provider Provider, r Record) (Evidence, error) {
	for r.owed() && !r.tooLate(d.now()) {
		if err := ctx.Err(); err != nil {
			return Evidence{}, fmt.Errorf("%w: %w", r.waiting(d.now()).Err(), err)
		}
		latest, claimed, err := d.claim(ctx, r.nextAttempt(provider, d.now()))
		if err != nil {
			return Evidence{}, storeFailed(r.ID, err)
		}
		if claimed {
			return d.dispatch(ctx, provider, latest, r.RepeatUntil)
		}
		r = latest
	}
	return r.result(d.now())
}

func (r Record) nextAttempt(provider Provider, now time.Time) Record {
	if n := len(r.Decisions); n > 0 && r.Decisions[n-1].Attempt == r.Attempt {
		r.Escalated = false // a person has dealt with it, and must be told if it gets stuck again
	}
	r.State, r.Evidence, r.Abstention = Dispatched, Evidence{}, nil
	r.Attempt, r.Revision, r.Claim = r.Attempt+1, r.Revision+1, newClaim()
	if r.Lifetime > 0 {
		r.Expires = now.Add(r.Lifetime)
		if r.tooLate(r.Expires) {
			r.Expires = r.NotAfter.UTC()
		}
	}
	// The provider's memory of the key runs from the first request that reached it, so the first limit stays.
	if p, idempotent := provider.(IdempotentProvider); idempotent && r.RepeatUntil.IsZero() {
		r.RepeatUntil = now.Add(p.KeyRetention() / 10 * 9)
	}
	return r
}

func newClaim() string { return fmt.Sprintf("%016x", rand.Uint64()) }

// claim saves a new attempt. Only the caller whose attempt is saved may send it.
// Any other gets the latest record.
func (d *Dispatcher) claim(ctx context.Context, attempt Record) (latest Record, claimed bool, err error) {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	saveErr := d.Store.Save(ctx, attempt)
	if saveErr == nil {
		return attempt, true, nil
	}
	// The save may have gone through in spite of its error. If nobody
	// then sent the request, the operation would be UNKNOWN for nothing.
	latest, err = d.update(ctx, attempt, func(r Record) Record { return r })
	claimed = err == nil && latest.Claim == attempt.Claim && latest.Attempt == attempt.Attempt
	if !claimed && !errors.Is(saveErr, ErrConflict) {
		return Record{}, false, saveErr
	}
	return latest, claimed, err
}

// dispatch sends a claimed attempt. If that never leaves, RepeatUntil goes back to earlierLimit.
func (d *Dispatcher) dispatch(ctx context.Context, provider Provider, r Record, earlierLimit time.Time) (Evidence, error) {
	a := d.call(ctx, provider, r)
	if !a.unsent() {
		latest, err := d.learn(ctx, r, a)
		if err != nil {
			return Evidence{}, err
		}
		return latest.result(d.now())
	}
	latest, err := d.update(ctx, r, func(latest Record) Record {
		if latest.awaits(r.Attempt) && !latest.reachedProvider() {
			latest = latest.release(Failed, Evidence{Verdict: Absent})
			latest.RepeatUntil = earlierLimit
		}
		return latest
	})
	switch {
	case err != nil:
		return Evidence{}, storeFailed(r.ID, err)
	case latest.owed():
		return Evidence{}, about(r.ID, hide(a.err))
	}
	return latest.result(d.now())
}

// call gives the request to the provider, unless it is already too late for that.
func (d *Dispatcher) call(ctx context.Context, provider Provider, r Record) answer {
	now := d.now()
	a := answer{step: dispatching, attempt: r.Attempt, asked: now}
	if !r.Expires.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Expires.Sub(now))
		defer cancel()
	}
	switch {
	case ctx.Err() != nil:
		a.err = fmt.Errorf("%w: %w", ErrUnsent, ctx.Err())
	case r.tooLate(now):
		a.err = ErrUnsent
	default:
		a.Evidence, a.err = provider.Dispatch(ctx, r.request())
	}
	return a
}

// result is what Do says of a record that it will not send.
func (r Record) result(now time.Time) (Evidence, error) {
	switch {
	case r.Open():
	case r.Evidence.Verdict == Committed:
		return r.Evidence, nil
	case r.Withdrawn:
		return Evidence{}, about(r.ID, ErrWithdrawn)
	case r.Evidence.Verdict == Rejected:
		return Evidence{}, about(r.ID, fmt.Errorf("%w (reference %q)", ErrRejected, r.Evidence.Reference))
	}
	return Evidence{}, r.waiting(now).Err()
}

// A hiddenError is a provider's [ErrUnsent] without its text, which may hold a token.
// errors.Is and errors.As still see the original. It is a function so that no verb of fmt does.
type hiddenError struct{ original func() error }

func hide(unsent error) error { return &hiddenError{func() error { return unsent }} }

func (e *hiddenError) Error() string { return ErrUnsent.Error() }

func (e *hiddenError) Unwrap() error { return e.original() }
