package effecttest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// TestStore checks a store against the contract of [effect.Store], and of [effect.ExclusiveStore]
// if it is one. newStore must return an empty store each time. It cannot check durability.
//
//	func TestMyStore(t *testing.T) {
//		effecttest.TestStore(t, func(t *testing.T) effect.Store { return openMyStore(t) })
//	}
func TestStore(t *testing.T, newStore func(*testing.T) effect.Store) {
	for _, c := range checks {
		t.Run(c.name, func(t *testing.T) {
			if err := c.run(context.Background(), newStore(t)); err != nil {
				t.Error(err)
			}
		})
	}
}

var checks = []struct {
	name string
	run  func(context.Context, effect.Store) error
}{
	{"keeps every field", keepsEveryField},
	{"tells IDs apart", tellsIDsApart},
	{"saves only the next revision", savesOnlyTheNextRevision},
	{"lets one of concurrent saves win", letsOneSaveWin},
	{"lists what is open", listsWhatIsOpen},
	{"shares no memory with its caller", sharesNoMemory},
	{"keeps a task exclusive", keepsATaskExclusive},
}

// moment has whole microseconds, which is all that some databases keep.
var moment = time.Date(2030, 1, 2, 3, 4, 5, 678901000, time.UTC)

func intent(id, task string) effect.Record {
	op := effect.Operation{ID: id, Task: task, Provider: "bank", Terms: []byte("100 EUR"), Deadline: moment}
	return effect.Record{Operation: op, Revision: 1, State: effect.Intended, Created: moment}
}

func keepsEveryField(ctx context.Context, s effect.Store) error {
	r := intent("p1", "order")
	r.Terms, r.Lifetime, r.NotAfter, r.Exclusive = []byte("\x00\xff'\"\n"), time.Hour, moment.Add(time.Hour), true
	if err := s.Save(ctx, r); err != nil {
		return err
	}
	r.Revision, r.State, r.Attempt, r.Expires, r.RepeatUntil = 2, effect.Failed, 3, moment.Add(time.Minute), moment.Add(time.Second)
	r.Evidence, r.OtherReferences = effect.Evidence{Verdict: effect.Rejected, Reference: "row-1", AsOf: moment}, []string{"job-9"}
	r.Abstention = abstaintype.New(abstaintype.Unknown, "dispatch", "provider-response").Through("effect")
	r.Escalated, r.Accepted, r.Withdrawn, r.Claim = true, true, true, "claim"
	r.Decisions = []effect.Decision{{Verdict: effect.Absent, Reference: "r", By: "on-call", Why: "w", Evidence: "e", Time: moment, Revision: 2, Attempt: 1}}
	if err := s.Save(ctx, r); err != nil {
		return err
	}
	return holds(ctx, s, r)
}

// holds requires that want is the stored record.
//
//abstain:boundary it checks that a store gives the abstention back unchanged
func holds(ctx context.Context, s effect.Store, want effect.Record) error {
	got, err := s.Load(ctx, want.ID)
	if err != nil {
		return fmt.Errorf("load %q: %w", want.ID, err)
	}
	for _, t := range []*time.Time{&got.Deadline, &got.NotAfter, &got.Created, &got.Expires, &got.RepeatUntil, &got.Evidence.AsOf} {
		*t = t.UTC()
	}
	gotJSON, gotErr := json.Marshal(got)
	wantJSON, wantErr := json.Marshal(want)
	if !bytes.Equal(gotJSON, wantJSON) {
		return fmt.Errorf("the store holds\n%s, want\n%s", gotJSON, wantJSON)
	}
	return errors.Join(gotErr, wantErr)
}

func tellsIDsApart(ctx context.Context, s effect.Store) error {
	for _, id := range []string{"p1", "P1", "p1 ", "p%", "p_", "é", "e", "'; --"} {
		if _, err := s.Load(ctx, id); !errors.Is(err, effect.ErrNotFound) {
			return expected(fmt.Sprintf("Load of %q, which was never saved", id), err, effect.ErrNotFound)
		}
		if err := errors.Join(s.Save(ctx, intent(id, "")), holds(ctx, s, intent(id, ""))); err != nil {
			return err
		}
	}
	return nil
}

func expected(what string, got, want error) error {
	if errors.Is(got, want) {
		return nil
	}
	return fmt.Errorf("%s: the error is %q, want %q", what, fmt.Sprint(got), want.Error())
}

func savesOnlyTheNextRevision(ctx context.Context, s effect.Store) error {
	revision := func(n int64) effect.Record {
		r := intent("p1", "order")
		r.Revision, r.State, r.Attempt = n, effect.Unknown, int(n)
		return r
	}
	stale := func(n int64) error {
		r := revision(n)
		r.Escalated = true
		return expected(fmt.Sprint("Save of revision ", n, " out of turn"), s.Save(ctx, r), effect.ErrConflict)
	}
	return errors.Join(stale(2), s.Save(ctx, revision(1)), s.Save(ctx, revision(2)), stale(1), stale(2), stale(4), holds(ctx, s, revision(2)))
}

// race calls save from several goroutines at once, and returns the one that won.
func race(save func(rival int) error) (winner int, err error) {
	errs := make([]error, 8)
	var done sync.WaitGroup
	start := make(chan struct{})
	for i := range errs {
		done.Add(1)
		go func() {
			defer done.Done()
			<-start
			errs[i] = save(i)
		}()
	}
	close(start)
	done.Wait()
	winners := 0
	for i, err := range errs {
		if err == nil {
			winner, winners = i, winners+1
		} else if !errors.Is(err, effect.ErrConflict) {
			return 0, expected("a save that lost a race", err, effect.ErrConflict)
		}
	}
	if winners != 1 {
		return 0, fmt.Errorf("%d of %d concurrent saves succeeded, want 1", winners, len(errs))
	}
	return winner, nil
}

const rounds = 10

func letsOneSaveWin(ctx context.Context, s effect.Store) error {
	for round := range 2 * rounds {
		version := func(rival int) effect.Record {
			r := intent(fmt.Sprint("p", round/2), "")
			r.Revision, r.Claim = int64(1+round%2), fmt.Sprint(rival)
			return r
		}
		winner, err := race(func(rival int) error { return s.Save(ctx, version(rival)) })
		if err == nil {
			err = holds(ctx, s, version(winner))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func listsWhatIsOpen(ctx context.Context, s effect.Store) error {
	if err := s.Save(ctx, intent("other", "another order")); err != nil {
		return err
	}
	r := intent("p1", "order")
	for i, step := range []struct {
		state   effect.State
		verdict effect.Verdict
		open    bool
	}{
		{effect.Intended, "", true}, {effect.Dispatched, "", true}, {effect.Unknown, "", true},
		{effect.Failed, effect.Absent, true}, {effect.Reconciled, effect.Absent, true}, // still owed
		{effect.Failed, effect.Rejected, false}, {effect.Succeeded, effect.Committed, false}, {effect.Reconciled, effect.Committed, false},
	} {
		r.Revision, r.State, r.Evidence.Verdict = int64(i+1), step.state, step.verdict
		var own []string
		if step.open {
			own = []string{r.ID}
		}
		err := errors.Join(s.Save(ctx, r), lists(ctx, s, "order", own), lists(ctx, s, "", append([]string{"other"}, own...)), lists(ctx, s, "ord", nil))
		if err != nil {
			return fmt.Errorf("in state %s with verdict %q: %w", step.state, step.verdict, err)
		}
	}
	return nil
}

func lists(ctx context.Context, s effect.Store, task string, want []string) error {
	open, err := s.Open(ctx, task)
	var got []string
	for _, r := range open {
		got, err = append(got, r.ID), errors.Join(err, holds(ctx, s, r))
	}
	if slices.Sort(got); err == nil && !slices.Equal(got, want) {
		return fmt.Errorf("Open(%q) lists %q, want %q", task, got, want)
	}
	return err
}

func sharesNoMemory(ctx context.Context, s effect.Store) error {
	saved := intent("p1", "order")
	if err := s.Save(ctx, saved); err != nil {
		return err
	}
	loaded, loadErr := s.Load(ctx, "p1")
	open, openErr := s.Open(ctx, "")
	for _, r := range append(open, saved, loaded) {
		clear(r.Terms)
	}
	return errors.Join(loadErr, openErr, holds(ctx, s, intent("p1", "order")))
}

func keepsATaskExclusive(ctx context.Context, store effect.Store) error {
	s, supported := store.(effect.ExclusiveStore)
	if !supported {
		return nil
	}
	exclusive := func(id, task string) effect.Record {
		r := intent(id, task)
		r.Exclusive = true
		return r
	}
	for round := range rounds { // each round's winner is closed, which frees the task
		entrant := func(rival int) effect.Record { return exclusive(fmt.Sprint("p", round, "-", rival), "order") }
		winner, err := race(func(rival int) error { return s.SaveExclusive(ctx, entrant(rival)) })
		if err != nil {
			return err
		}
		r := entrant(winner)
		listed := lists(ctx, s, "order", []string{r.ID})
		r.Revision, r.State, r.Evidence.Verdict = 2, effect.Succeeded, effect.Committed
		reused := exclusive(r.ID, "idle")
		if err := errors.Join(listed, s.Save(ctx, r), expected("SaveExclusive of a used ID", s.SaveExclusive(ctx, reused), effect.ErrConflict)); err != nil {
			return err
		}
	}
	return errors.Join(
		s.Save(ctx, intent("plain", "order")),
		expected("SaveExclusive beside an open operation that is not exclusive", s.SaveExclusive(ctx, exclusive("late", "order")), effect.ErrConflict),
		s.SaveExclusive(ctx, exclusive("elsewhere", "another order")))
}
