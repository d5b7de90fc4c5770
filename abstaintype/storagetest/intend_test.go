package storagetest

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/effect/effecttest"
)

func TestTheSQLStoresConform(t *testing.T) {
	for _, driver := range drivers {
		t.Run(driver, func(t *testing.T) {
			effecttest.TestStore(t, func(t *testing.T) effect.Store { return must(effect.OpenSQL(ctx, newDatabase(t, driver).open(t))) })
		})
		t.Run(driver+" with lineage", func(t *testing.T) {
			effecttest.TestStore(t, func(t *testing.T) effect.Store { return newDatabase(t, driver).audited(t, nil).Store })
		})
	}
	t.Run("serializable", func(t *testing.T) {
		effecttest.TestStore(t, func(t *testing.T) effect.Store {
			return newDatabase(t, postgresDriver).serializable().dispatcher(t, nil).Store
		})
	})
}

func exclusive(id string) effect.Operation {
	op := payment(id)
	op.Exclusive = true
	return op
}

func TestARetryUnderANewIDIsRefusedWhileTheFirstIsOpen(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank, e := lose(t, d, exclusive("p1"))
		refused := func(class at.Class) {
			t.Helper()
			_, err := e.Do(ctx, exclusive("p2"))
			is(t, err, effect.ErrTaskBusy)
			equal(t, "waits for", abstaintest.Carries(t, err, class).Subject(), "p1")
			is(t, errOf(e.Store.Load(ctx, "p2")), effect.ErrNotFound)
		}
		refused(at.Unknown)
		bank.dispatch, bank.lookup = pays, notFound
		must(e.Reconcile(ctx, "p1"))
		refused(at.Pending) // the loop will still pay p1

		ok(t, e.Withdraw(ctx, "p1"))
		must(e.Do(ctx, exclusive("p2")))
		is(t, errOf(e.Do(ctx, exclusive("p1"))), effect.ErrWithdrawn)
		equal(t, "requests", bank.requests.Load(), 2)
	})
}

func TestOnlyWhatCannotHaveHappenedIsWithdrawn(t *testing.T) {
	bank, e := lose(t, newDatabase(t, sqliteDriver), payment("p1"))
	abstaintest.Carries(t, e.Withdraw(ctx, "p1"), at.Unknown)
	bank.lookup = pays
	must(e.Reconcile(ctx, "p1"))
	is(t, e.Withdraw(ctx, "p1"), effect.ErrCommitted)
	is(t, e.Withdraw(ctx, "p2"), effect.ErrNotFound)
}

func TestAStoreThatLacksAFeatureSaysSo(t *testing.T) {
	d := newDatabase(t, sqliteDriver)
	e := effect.Dispatcher{Store: struct{ effect.Store }{new(effecttest.MemoryStore)}}
	mentions(t, e.Intend(ctx, exclusive("p1")), "not an ExclusiveStore")
	tx := must(d.open(t).Begin())
	mentions(t, e.IntendTx(ctx, tx, payment("p1")), "not a TxStore")
	ok(t, tx.Rollback())
}

func TestAnOperationCommitsOrRollsBackWithItsOrder(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db, bank := d.open(t), &scriptedBank{dispatch: pays}
		db.SetMaxOpenConns(1) // so that a statement outside the transaction would hang
		e := effect.Dispatcher{Store: must(effect.OpenSQLWithLineage(ctx, db)), Providers: map[string]effect.Provider{"bank": bank}}

		tx := must(db.Begin())
		ok(t, e.IntendTx(ctx, tx, exclusive("abandoned")))
		is(t, e.IntendTx(ctx, tx, exclusive("second")), effect.ErrTaskBusy)
		ok(t, tx.Rollback())
		equal(t, "entries", kinds(t, d.log(t)), "")

		tx = must(db.Begin())
		ok(t, errors.Join(e.IntendTx(ctx, tx, exclusive("p1")), e.IntendTx(ctx, tx, exclusive("p1")), tx.Commit()))
		equal(t, "requests before Do", bank.requests.Load(), 0)
		equal(t, "open", len(must(e.Open(ctx))), 1)
		must(e.Do(ctx, exclusive("p1")))
	})
}

func TestATaskStaysExclusiveInATransactionWithAnOldSnapshot(t *testing.T) {
	d := newDatabase(t, postgresDriver)
	e := d.dispatcher(t, &scriptedBank{dispatch: timesOut})
	tx := must(d.open(t).BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead}))
	must(tx.Exec(`SELECT 1 FROM abstain_effect`))
	abstaintest.Carries(t, errOf(e.Do(ctx, exclusive("p1"))), at.Unknown)
	mentions(t, e.IntendTx(ctx, tx, exclusive("p2")), "could not serialize")
	ok(t, tx.Rollback())
}

func TestAClosedWindowEscalatesAndNeitherSendsNorFails(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		op := payment("p1")
		op.NotAfter = time.Now().Add(time.Minute)
		bank := &scriptedBank{lookup: notFound, dispatch: func(r effect.Request) (effect.Evidence, error) {
			equal(t, "the request expires with the window", r.Expires.Equal(op.NotAfter), true)
			return timesOut(r)
		}}
		e := d.dispatcher(t, bank)
		abstaintest.Carries(t, errOf(e.Do(ctx, op)), at.Unknown)
		must(later(e, 2*time.Minute).Reconcile(ctx, "p1"))

		abstaintest.Missing(t, abstaintest.Carries(t, errOf(e.Do(ctx, op)), at.Pending), "send-window")
		var paged []string
		ok(t, e.Escalate(ctx, func(_ context.Context, r effect.Record) error {
			paged = append(paged, fmt.Sprint(r.ID, " ", r.Status()))
			return nil
		}))
		equal(t, "paged", fmt.Sprint(paged), "[p1 intended]")
		equal(t, "requests", bank.requests.Load(), 1)
	})
}

// A keyedBank remembers each key for ten hours.
type keyedBank struct{ *scriptedBank }

func (keyedBank) KeyRetention() time.Duration { return 10 * time.Hour }

func TestAnIdempotentProviderIsReconciledByARepeatWhileItRemembers(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := &scriptedBank{dispatch: timesOut, lookup: says("", "")}
		e := d.dispatcher(t, keyedBank{bank})
		for _, id := range []string{"p1", "p2"} {
			op := payment(id)
			op.Lifetime = 0
			abstaintest.Carries(t, errOf(e.Do(ctx, op)), at.Unknown)
		}
		bank.dispatch = fails(errRefused) // says nothing of the first request
		_, err := later(e, 8*time.Hour).Reconcile(ctx, "p1")
		abstaintest.Carries(t, err, at.Unknown)
		equal(t, "the error says unsent", errors.Is(err, effect.ErrUnsent), false)

		bank.dispatch = pays
		equal(t, "reference", must(e.Reconcile(ctx, "p1")).Reference, "row-1")
		equal(t, "requests", bank.requests.Load(), 4)
		abstaintest.Carries(t, errOf(later(e, 90*time.Minute).Reconcile(ctx, "p2")), at.Unknown)
		equal(t, "requests in the last tenth", bank.requests.Load(), 4)
	})
}

func TestUnsentDoesNotFreeWhatWasRepeatedMeanwhile(t *testing.T) {
	bank := &scriptedBank{lookup: says("", "")}
	e := newDatabase(t, sqliteDriver).dispatcher(t, keyedBank{bank})
	bank.dispatch = func(r effect.Request) (effect.Evidence, error) {
		bank.dispatch = timesOut
		_, _ = e.Reconcile(ctx, r.ID)
		return effect.Evidence{}, errRefused
	}
	abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
	abstaintest.Carries(t, e.Withdraw(ctx, "p1"), at.Unknown)
}
