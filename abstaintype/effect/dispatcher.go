package effect

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// A Dispatcher performs operations. All its state is in the Store, so any number
// of Dispatchers, in any number of processes, may share one.
type Dispatcher struct {
	Store     Store
	Providers map[string]Provider
	Now       func() time.Time // for tests; nil means time.Now
}

func (d *Dispatcher) now() time.Time {
	if d.Now == nil {
		return time.Now().UTC()
	}
	return d.Now().UTC()
}

func (d *Dispatcher) provider(op Operation) (Provider, error) {
	p := d.Providers[op.Provider]
	if p == nil {
		return nil, about(op.ID, fmt.Errorf("the dispatcher has no provider %q", op.Provider))
	}
	return p, nil
}

func (d *Dispatcher) load(ctx context.Context, id string) (Record, error) {
	r, err := d.Store.Load(ctx, id)
	switch {
	case errors.Is(err, ErrNotFound):
		return Record{}, about(id, err)
	case err != nil:
		return Record{}, storeFailed(id, err)
	}
	return r, nil
}

// update saves what change makes of the latest record, and returns that. It starts from r,
// which spares a read if r is still the latest. change may be called several times.
//
// What was learnt must be kept, so it outlives ctx and bears with a store that fails briefly.
func (d *Dispatcher) update(ctx context.Context, r Record, change func(Record) Record) (Record, error) {
	ctx, cancel := sqlstore.Outlive(ctx)
	defer cancel()
	if next, changed := successor(r, change); changed && d.Store.Save(ctx, next) == nil {
		return next, nil
	}
	pauses := []time.Duration{20 * time.Millisecond, 200 * time.Millisecond}
	for {
		latest, err := d.reloadAndSave(ctx, r.ID, change)
		switch {
		case err == nil || ctx.Err() != nil:
			return latest, err
		case errors.Is(err, ErrConflict):
		case len(pauses) == 0:
			return Record{}, err
		default:
			time.Sleep(pauses[0])
			pauses = pauses[1:]
		}
	}
}

func (d *Dispatcher) reloadAndSave(ctx context.Context, id string, change func(Record) Record) (Record, error) {
	r, err := d.Store.Load(ctx, id)
	if err != nil {
		return Record{}, err
	}
	if next, changed := successor(r, change); changed {
		return next, d.Store.Save(ctx, next)
	}
	return r, nil
}

func successor(r Record, change func(Record) Record) (next Record, changed bool) {
	next = change(r)
	changed = !reflect.DeepEqual(next, r) //abstain:allow compare this only spares a write, and the record keeps its abstention either way
	next.Revision++
	return next, changed
}

// grace is how long a step may go on after its caller has given up, where cutting it short
// would leave an operation UNKNOWN for no reason.
const grace = 3 * time.Second

// withGrace returns a context that ends some time after ctx does.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-time.After(grace):
			cancel()
		case <-lasting.Done():
		}
	})
	return lasting, func() { stop(); cancel() }
}

func about(id string, err error) error { return fmt.Errorf("effect: operation %.140q: %w", id, err) }

// storeFailed carries Unknown, since the record that is out of reach may be of a payment that was sent.
// The store's error is named in the text, and so is not the abstention's reason.
func storeFailed(subject string, err error) error {
	abs := abstaintype.New(abstaintype.Unknown, "effect", "operation-record").About(subject)
	return fmt.Errorf("%w: %w", abs.Err(), err)
}
