package effect

import (
	"context"
	"errors"
	"time"
)

// Reconcile asks the provider what became of an open operation. With a nil error the verdict is
// [Committed], [Rejected] or [Absent]. After the last the operation is still open, and
// [Dispatcher.Do] or [Dispatcher.Run] will send it. An operation that was only intended is Absent.
//
// After a failed lookup, or a "not found" that a late request may yet overturn,
// the operation stays UNKNOWN and the error carries an Unknown abstention.
//
// It sends nothing, except to an [IdempotentProvider]: that is asked first by repeating the request.
//
//abstain:reconciles
//abstain:idempotent it repeats a request only to a provider that removes duplicates, and only while that remembers the key
func (d *Dispatcher) Reconcile(ctx context.Context, id string) (Evidence, error) {
	r, err := d.load(ctx, id)
	if err != nil {
		return Evidence{}, err
	}
	if r.awaits(r.Attempt) {
		if r, err = d.findOut(ctx, r); err != nil {
			return Evidence{}, err
		}
	}
	if r.owed() {
		r.Evidence.Verdict = Absent
	}
	return r.Evidence, nil
}

// findOut returns a record that is closed or owed, or else an error.
func (d *Dispatcher) findOut(ctx context.Context, r Record) (Record, error) {
	provider, err := d.provider(r.Operation)
	if err != nil {
		return Record{}, errors.Join(r.waiting(d.now()).Err(), err)
	}
	if _, idempotent := provider.(IdempotentProvider); !idempotent || !r.mayRepeat(d.now()) {
		return d.lookUp(ctx, provider, r)
	}
	latest, repeatErr := d.repeat(ctx, provider, r)
	if repeatErr == nil {
		return latest, nil
	}
	if latest, err = d.Store.Load(ctx, r.ID); err == nil {
		if latest, err = d.lookUp(ctx, provider, latest); err == nil {
			return latest, nil
		}
	}
	return Record{}, errors.Join(repeatErr, err)
}

func (d *Dispatcher) lookUp(ctx context.Context, provider Provider, r Record) (Record, error) {
	a := answer{step: lookingUp, attempt: r.Attempt, asked: d.now()}
	a.Evidence, a.err = provider.Lookup(ctx, r.request())
	a.answered = d.now()
	return d.learn(ctx, r, a)
}

// mayRepeat reports whether the provider still remembers the key, and the request is still wanted.
func (r Record) mayRepeat(now time.Time) bool {
	expired := !r.Expires.IsZero() && !now.Before(r.Expires)
	return now.Before(r.RepeatUntil) && !expired && !r.tooLate(now)
}

// repeat sends the same request again, with the same expiry.
//
// It is recorded first, as an attempt of its own. Otherwise the first sender might find
// that its request never left, and say that nothing happened while the repeat is paying.
func (d *Dispatcher) repeat(ctx context.Context, provider Provider, r Record) (Record, error) {
	if r.State == Dispatched {
		r.State, r.Abstention = Unknown, r.waiting(d.now())
	}
	r.Attempt, r.Revision, r.Claim = r.Attempt+1, r.Revision+1, ""
	switch err := d.Store.Save(ctx, r); {
	case errors.Is(err, ErrConflict): // another process is at it
		return Record{}, r.waiting(d.now()).Err()
	case err != nil:
		return Record{}, storeFailed(r.ID, err)
	}
	remembered, cancel := context.WithTimeout(ctx, r.RepeatUntil.Sub(d.now()))
	defer cancel()
	a := d.call(remembered, provider, r)
	a.step = repeating // even ErrUnsent now says nothing of the first request
	return d.learn(ctx, r, a)
}
