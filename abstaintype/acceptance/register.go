package acceptance

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

// A Register keeps assertions in a lineage, so any number of Registers, in any number of processes,
// may share one. Set the fields before first use; after that it is safe for concurrent use and must not be copied.
type Register struct {
	Log      *lineage.Log
	Policies policy.Set
	Now      func() time.Time // for tests; nil means time.Now

	// What CloseDue has read, so that it need not read it again.
	mu      sync.Mutex
	readTo  int64
	waiting map[string]time.Time // when each window closes, by ID
}

func (r *Register) now() time.Time {
	if r.Now == nil {
		return time.Now()
	}
	return r.Now()
}

// Assert records a and opens its window. It is safe to repeat, and the first window stays.
//
// If no policy was in force at a.AssertedAt, there is no window: the error carries
// a Pending abstention, as from [policy.Set.Resolve]. Assert it again once the policy is found.
func (r *Register) Assert(ctx context.Context, a Assertion) (Status, error) {
	if err := a.check(); err != nil {
		return Status{}, about(a.ID, err)
	}
	for {
		h, err := r.read(ctx, a.ID)
		switch {
		case err != nil:
			return Status{}, lineageFailed(a.ID, err)
		case h.lastSeq != 0 && h.same(a):
			return r.Status(ctx, a.ID)
		case h.lastSeq != 0:
			return Status{}, about(a.ID, ErrOtherAssertion)
		}
		p, err := r.Policies.Resolve(ctx, r.Log, policy.Artifact{ID: a.ID, AssertedAt: a.AssertedAt, Data: a.Data})
		if err != nil {
			return Status{}, about(a.ID, err)
		}
		terms := p.Terms()
		closes := a.AssertedAt.Add(terms.AcceptanceWindow).UTC()
		e := event{Event: asserted, Assertion: &a, Policy: terms.ID, Closes: &closes}
		if err := r.append(ctx, a.ID, 0, e, noAcceptance(abstaintype.Pending, a.ID)); err != nil {
			return Status{}, err
		}
	}
}

func noAcceptance(class abstaintype.Class, id string) *abstaintype.Abstention {
	return abstaintype.New(class, "await-acceptance", "acceptance").About(id)
}

// Answer records the party's answer. The caller must have authenticated the party.
// After the window has closed, the answer is a new entry that refers to the silence: see [Status.Late].
func (r *Register) Answer(ctx context.Context, id, party string, answer Answer) (Status, error) {
	if answer != Accepted && answer != Contested {
		return Status{}, about(id, fmt.Errorf("the answer %.40q is neither %s nor %s", answer, Accepted, Contested))
	}
	arrived := r.now()
	for {
		h, err := r.history(ctx, id, arrived)
		switch {
		case err != nil:
			return Status{}, err
		case party != h.Party:
			return Status{}, about(id, fmt.Errorf("only %q can answer it, not %.140q", h.Party, party))
		case h.given == answer:
			return h.Status, nil
		case h.given != "":
			return Status{}, about(id, ErrAnswered)
		}
		e := event{Event: answered, Answer: answer}
		if h.last == silence {
			e.Event = answeredLate
		}
		if err := r.append(ctx, id, h.lastSeq, e, nil); err != nil {
			return Status{}, err
		}
	}
}

// Status returns where an assertion stands. If its window has closed in silence, it records that first.
// If the lineage cannot be read or written, the error carries a NotDeterminable abstention.
func (r *Register) Status(ctx context.Context, id string) (Status, error) {
	h, err := r.history(ctx, id, r.now())
	if err != nil {
		return Status{}, err
	}
	return h.Status, nil
}

// CloseDue records the silence of each assertion whose window has closed, so that the lineage
// shows it even if nobody asks. Call it on a timer. One failure does not stop it.
//
// Its first call reads the whole lineage, and later ones only what is new.
func (r *Register) CloseDue(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	failures, now := []error{r.catchUp(ctx)}, r.now()
	for _, id := range slices.Sorted(maps.Keys(r.waiting)) {
		if !now.Before(r.waiting[id]) {
			_, err := r.history(ctx, id, now)
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// catchUp goes on past an entry that is damaged.
func (r *Register) catchUp(ctx context.Context) error {
	if r.waiting == nil {
		r.waiting = map[string]time.Time{}
	}
	head, err := r.Log.Head(ctx)
	if err != nil {
		return err
	}
	var failures []error
	for entry, err := range r.Log.Find(ctx, lineage.Filter{Kind: Kind, After: r.readTo}) {
		var broken *lineage.BrokenError
		if errors.As(err, &broken) {
			r.readTo = broken.Seq
			return errors.Join(append(failures, err, r.catchUp(ctx))...)
		}
		if err != nil {
			return errors.Join(append(failures, err)...)
		}
		switch e, err := parseEvent(entry); {
		case err != nil:
			failures = append(failures, about(entry.Subject, err))
		case e.Event == asserted:
			r.waiting[entry.Subject] = *e.Closes
		default:
			delete(r.waiting, entry.Subject)
		}
		r.readTo = entry.Seq
	}
	r.readTo = max(r.readTo, head.Seq)
	return errors.Join(failures...)
}

// history reads an assertion's entries, and records its silence if that is due.
func (r *Register) history(ctx context.Context, id string, now time.Time) (history, error) {
	for {
		h, err := r.read(ctx, id)
		switch {
		case err != nil:
			return history{}, lineageFailed(id, err)
		case h.lastSeq == 0:
			return history{}, about(id, ErrNotFound)
		case h.last != asserted || now.Before(h.Closes):
			return h, nil
		}
		if err := r.append(ctx, id, h.lastSeq, event{Event: silence}, noAcceptance(abstaintype.NotDeterminable, id)); err != nil {
			return history{}, err
		}
	}
}

func (r *Register) read(ctx context.Context, id string) (h history, _ error) {
	for entry, err := range r.Log.History(ctx, Kind, id) {
		if err != nil {
			return history{}, err
		}
		e, err := parseEvent(entry)
		if err != nil {
			return history{}, err
		}
		h.add(e, entry)
	}
	return h, nil
}

// append adds the event unless another process has added one after last. Either way its caller reads again.
func (r *Register) append(ctx context.Context, id string, last int64, e event, abs *abstaintype.Abstention) error {
	e.Version = eventVersion
	data, err := json.Marshal(e)
	if err == nil {
		entry := chain.Entry{Kind: Kind, Subject: id, Abstention: abs, Data: data, Refers: last}
		_, err = (*chain.Log)(r.Log).Append(ctx, entry, chain.Latest{Kind: Kind, Seq: last})
	}
	if err != nil && !errors.Is(err, lineage.ErrSuperseded) {
		return errors.Join(abs.Err(), lineageFailed(id, err))
	}
	return nil
}

func about(id string, err error) error {
	return fmt.Errorf("acceptance: assertion %.140q: %w", id, err)
}

func lineageFailed(id string, err error) error {
	return errors.Join(abstaintype.New(abstaintype.NotDeterminable, "await-acceptance", "lineage").About(id).Err(), err)
}
