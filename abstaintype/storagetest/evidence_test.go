package storagetest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

var (
	pays       = says(effect.Committed, "row-1")
	timesOut   = fails(context.DeadlineExceeded)
	errRefused = fmt.Errorf("connection refused: %w", effect.ErrUnsent)
	notFound   = absentAsOf(time.Second)
)

func both(e effect.Evidence, err error) answer {
	return func(effect.Request) (effect.Evidence, error) { return e, err }
}

func TestAnAttemptThatCameToNothingStaysOpen(t *testing.T) {
	for name, dispatch := range map[string]answer{"unsent": fails(errRefused), "absent": timesOut} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, d database) {
				bank := &scriptedBank{dispatch: dispatch, lookup: notFound}
				_, _ = d.dispatcher(t, bank).Do(ctx, payment("p1"))
				e := later(d.dispatcher(t, bank), 2*time.Hour)
				equal(t, "verdict", must(e.Reconcile(ctx, "p1")).Verdict, effect.Absent)

				equal(t, "status", must(e.Open(ctx))[0].Status(), effect.Intended)
				abstaintest.Carries(t, e.MayContinue(ctx, "order"), at.Pending)
				bank.dispatch = pays
				must(e.Do(ctx, payment("p1")))
				ok(t, e.MayContinue(ctx, "order"))
			})
		})
	}
}

func TestWhatTheProviderAcceptedIsNeverFreedByNotFound(t *testing.T) {
	for name, dispatch := range map[string]answer{
		"a job":                    says("", "job-9"),
		"a job with no name":       says("", ""),
		"a job and an error":       both(effect.Evidence{Reference: "job-9"}, io.ErrUnexpectedEOF),
		"a job and unsent":         both(effect.Evidence{Reference: "job-9"}, errRefused),
		"a commit and an error":    both(effect.Evidence{Verdict: effect.Committed}, io.ErrUnexpectedEOF),
		"a commit and also unsent": both(effect.Evidence{Verdict: effect.Committed}, errRefused),
	} {
		t.Run(name, func(t *testing.T) {
			bank := &scriptedBank{dispatch: dispatch, lookup: notFound}
			e := newDatabase(t, sqliteDriver).dispatcher(t, bank)
			abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
			abstaintest.Carries(t, errOf(later(e, 2*time.Hour).Reconcile(ctx, "p1")), at.Unknown)
			abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
			equal(t, "requests", bank.requests.Load(), 1)
		})
	}
}

func TestALateAcceptanceUndoesNotFound(t *testing.T) {
	bank := &scriptedBank{lookup: notFound}
	e := newDatabase(t, sqliteDriver).dispatcher(t, bank)
	bank.dispatch = func(r effect.Request) (effect.Evidence, error) {
		equal(t, "verdict meanwhile", must(later(e, 2*time.Hour).Reconcile(ctx, r.ID)).Verdict, effect.Absent)
		return effect.Evidence{Reference: "job-9"}, nil
	}
	for range 2 {
		abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
	}
	equal(t, "requests", bank.requests.Load(), 1)
}

func TestOnlyAnErrorWhoseEveryRouteIsUnsentFreesTheOperation(t *testing.T) {
	inFlight := at.New(at.Unknown, "primary", "provider-response").Err()
	for name, c := range map[string]struct {
		err    error
		unsent bool
	}{
		"labelled":                {fmt.Errorf("%w: %w", effect.ErrUnsent, context.DeadlineExceeded), true},
		"both routes refused":     {errors.Join(errRefused, errRefused), true},
		"one route timed out":     {errors.Join(context.DeadlineExceeded, errRefused), false},
		"one route unknown":       {errors.Join(inFlight, effect.ErrUnsent), false},
		"unknown deep in a chain": {errors.Join(at.Wrap(inFlight, at.Pending, "route", "x").Err(), effect.ErrUnsent), false},
	} {
		_, err := newDatabase(t, sqliteDriver).dispatcher(t, &scriptedBank{dispatch: fails(c.err)}).Do(ctx, payment("p1"))
		equal(t, name+": unsent", errors.Is(err, effect.ErrUnsent), c.unsent)
		equal(t, name+": unknown", at.FromError(err).Has(at.Unknown), !c.unsent)
	}
}

func TestNotFoundIsBelievedOnlyIfBothClocksAgree(t *testing.T) {
	for name, c := range map[string]struct {
		elapsed, lead time.Duration
		settles       bool
	}{
		"both past the expiry":          {2 * time.Hour, 0, true},
		"the provider a little ahead":   {2 * time.Hour, time.Minute, true},
		"only the provider past it":     {59 * time.Minute, 2 * time.Minute, false},
		"the provider implausibly fast": {2 * time.Hour, 24 * time.Hour, false},
		"a time that cannot be stored":  {2 * time.Hour, 0, false},
	} {
		bank := &scriptedBank{dispatch: timesOut}
		e := newDatabase(t, sqliteDriver).dispatcher(t, bank)
		_, _ = e.Do(ctx, payment("p1"))
		asOf := later(e, c.elapsed).Now().Add(c.lead)
		if strings.Contains(name, "stored") {
			asOf = year(10000)
		}
		bank.lookup = both(effect.Evidence{Verdict: effect.Absent, AsOf: asOf}, nil)
		equal(t, name, errOf(e.Reconcile(ctx, "p1")) == nil, c.settles)
	}
}

func TestEveryReferenceIsKept(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := new(scriptedBank)
		e, other := d.dispatcher(t, bank), d.dispatcher(t, bank)
		bank.dispatch = func(r effect.Request) (effect.Evidence, error) {
			for _, bank.lookup = range []answer{both(effect.Evidence{Reference: "job-9"}, io.EOF), says(effect.Absent, "query-1"), pays} {
				_, _ = other.Reconcile(ctx, r.ID)
			}
			return effect.Evidence{Verdict: effect.Committed, Reference: "late-receipt"}, nil
		}
		equal(t, "reference", must(e.Do(ctx, payment("p1"))).Reference, "row-1")
		equal(t, "others", fmt.Sprint(must(e.Store.Load(ctx, "p1")).OtherReferences), "[query-1 job-9 late-receipt]")
	})
}

// A hookedStore lets a test step in after each save, and change its error.
type hookedStore struct {
	effect.Store
	afterSave func(effect.Record, error) error
}

func (s hookedStore) Save(ctx context.Context, r effect.Record) error {
	return s.afterSave(r, s.Store.Save(ctx, r))
}

func TestWhatWasNeverSentIsNotLeftUnknown(t *testing.T) {
	errBroken := errors.New("connection reset")
	for _, when := range []effect.State{effect.Intended, effect.Dispatched} {
		for name, c := range map[string]struct {
			cancels bool
			err     error
		}{"cancelled": {true, nil}, "saved with an error": {false, errBroken}, "both": {true, context.Canceled}} {
			t.Run(string(when)+" "+name, func(t *testing.T) {
				d, bank := newDatabase(t, sqliteDriver), &scriptedBank{dispatch: pays}
				caller, giveUp := context.WithCancel(ctx)
				defer giveUp()
				e := d.dispatcher(t, bank)
				e.Store = hookedStore{e.Store, func(r effect.Record, err error) error {
					if r.State != when {
						return err
					}
					if c.cancels {
						giveUp()
					}
					return c.err
				}}
				_, _ = e.Do(caller, payment("p1"))
				must(d.dispatcher(t, bank).Do(ctx, payment("p1")))
				equal(t, "requests", bank.requests.Load(), 1)
			})
		}
	}
}

func TestNoErrorPrintsTheProvidersText(t *testing.T) {
	leak := func(cause error) error {
		return &url.Error{Op: "Post", URL: "https://bank.example/?token=s3cret", Err: cause}
	}
	bank := &scriptedBank{dispatch: fails(leak(effect.ErrUnsent)), lookup: fails(leak(io.EOF))}
	e := newDatabase(t, sqliteDriver).dispatcher(t, bank)
	unsent := errOf(e.Do(ctx, payment("p1")))
	_, reachable := errors.AsType[*url.Error](unsent)
	equal(t, "errors.As finds the cause of unsent", reachable, true)

	bank.dispatch = fails(leak(io.EOF))
	for _, err := range []error{unsent, errOf(e.Do(ctx, payment("p1"))), errOf(e.Reconcile(ctx, "p1")), e.MayContinue(ctx, "")} {
		if text := fmt.Sprintf("%v %+[1]v %#[1]v %[1]q %[1]d", err); err == nil || strings.Contains(text, "s3cret") {
			t.Errorf("error = %s", text)
		}
	}
}

func TestADamagedRecordHidesNoOther(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		var e *effect.Dispatcher
		for _, id := range []string{"p1", "p2", "p3", "p4"} {
			_, e = lose(t, d, overdue(id))
		}
		d.exec(t, `UPDATE abstain_effect SET body = substr(body, 1, 40) WHERE id = 'p2'`, `UPDATE abstain_effect SET task = 'x' WHERE id = 'p3'`)
		var paged []string
		err := e.Escalate(ctx, func(_ context.Context, r effect.Record) error { paged = append(paged, r.ID); return nil })
		mentions(t, err, `"p2" is corrupt`)
		mentions(t, err, `"p3" is corrupt`)
		equal(t, "paged", fmt.Sprint(paged), "[p1 p4]")
	})
}

func overdue(id string) effect.Operation {
	op := payment(id)
	op.Deadline = year(2020)
	return op
}
