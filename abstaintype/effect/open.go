package effect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Open returns every operation that is neither done nor refused for good, oldest first.
// If some records are damaged, it returns the others together with an error that names them.
func (d *Dispatcher) Open(ctx context.Context) ([]Record, error) {
	open, err := d.Store.Open(ctx, "")
	slices.SortFunc(open, func(a, b Record) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	if err != nil {
		err = fmt.Errorf("effect: list open operations: %w", err)
	}
	return open, err
}

// MayContinue returns nil if the task has no open operation; "" asks about all tasks.
// Otherwise its error carries an abstention with an origin for each.
func (d *Dispatcher) MayContinue(ctx context.Context, task string) error {
	return d.waitingIn(ctx, d.Store, task)
}

func (d *Dispatcher) waitingIn(ctx context.Context, store Store, task string) error {
	open, err := store.Open(ctx, task)
	var waiting []*abstaintype.Abstention
	for _, r := range open {
		waiting = append(waiting, r.waiting(d.now()))
	}
	if err != nil {
		return errors.Join(abstaintype.Join(waiting...).Err(), storeFailed(task, err))
	}
	return abstaintype.Join(waiting...).Err()
}

// Escalate calls notify for each open operation that is past its Deadline or NotAfter, so that
// somebody can decide what to do. The operation stays as it is: it is not failed and not sent.
// One failure, or one damaged record, does not stop it.
//
// Once notify has returned nil for an operation it is not called for it again,
// though a crash or a concurrent Escalate can repeat it.
func (d *Dispatcher) Escalate(ctx context.Context, notify func(context.Context, Record) error) error {
	open, err := d.Open(ctx)
	failures := []error{err}
	for _, r := range open {
		failures = append(failures, d.escalate(ctx, r, notify))
	}
	return errors.Join(failures...)
}

func (r Record) needsEscalation(now time.Time) bool { return r.Late(now) && !r.Escalated }

func (d *Dispatcher) escalate(ctx context.Context, r Record, notify func(context.Context, Record) error) error {
	if !r.needsEscalation(d.now()) {
		return nil
	}
	err := notify(ctx, r)
	if err == nil {
		_, err = d.update(ctx, r, func(r Record) Record {
			r.Escalated = r.Escalated || r.Open()
			return r
		})
	}
	if err != nil {
		return fmt.Errorf("effect: escalate operation %q: %w", r.ID, err)
	}
	return nil
}

// A Stat sums up the open operations that have one provider and one status.
type Stat struct {
	Provider string
	Status   State // Intended, Dispatched or Unknown: see [Record.Status]
	Count    int
	Late     int           // how many are past their Deadline or NotAfter
	Oldest   time.Duration // the age of the oldest
}

// Stats returns figures for metrics, sorted by provider and status. Each of the dispatcher's
// providers has all three statuses, so that a gauge goes back to zero.
// If some records are damaged, it returns the figures of the others together with an error.
func (d *Dispatcher) Stats(ctx context.Context) ([]Stat, error) {
	open, err := d.Open(ctx)
	if err != nil && len(open) == 0 {
		return nil, err // zeros would say that all is well
	}
	type key struct {
		provider string
		status   State
	}
	groups, now := map[key]Stat{}, d.now()
	for provider := range d.Providers {
		for _, status := range []State{Intended, Dispatched, Unknown} {
			groups[key{provider, status}] = Stat{}
		}
	}
	for _, r := range open {
		k := key{r.Provider, r.Status()}
		s := groups[k]
		s.Count, s.Oldest = s.Count+1, max(s.Oldest, now.Sub(r.Created))
		if r.Late(now) {
			s.Late++
		}
		groups[k] = s
	}
	var stats []Stat
	for k, s := range groups {
		s.Provider, s.Status = k.provider, k.status
		stats = append(stats, s)
	}
	slices.SortFunc(stats, func(a, b Stat) int {
		return cmp.Or(cmp.Compare(a.Provider, b.Provider), cmp.Compare(a.Status, b.Status))
	})
	return stats, err
}
