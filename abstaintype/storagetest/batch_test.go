package storagetest

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

type opener func(context.Context, *sql.DB) (effect.Store, error)

var openers = map[string]opener{"plain": effect.OpenSQL, "with-lineage": effect.OpenSQLWithLineage}

// inBatches runs a test on each kind of store in PostgreSQL. With one processor,
// the callers that start together have all queued by the time that the first goes on.
func inBatches(t *testing.T, test func(t *testing.T, d database, open func() effect.Store)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for name, open := range openers {
		t.Run(name, func(t *testing.T) {
			d := newDatabase(t, postgresDriver)
			test(t, d, func() effect.Store { return must(open(ctx, d.open(t))) })
		})
	}
}

func revision(id string, n int64) effect.Record {
	return effect.Record{Operation: payment(id), Revision: n, State: effect.Intended}
}

func count(t *testing.T, d database, query string) (n int) {
	ok(t, d.open(t).QueryRow(query).Scan(&n))
	return n
}

func TestWritesThatShareACommitGetTheirOwnResults(t *testing.T) {
	inBatches(t, func(t *testing.T, d database, open func() effect.Store) {
		store := open()
		type step struct {
			stored, saved, after int64
			want                 error
		}
		steps := []step{{0, 1, 1, nil}, {1, 2, 2, nil}, {1, 1, 1, effect.ErrConflict}, {1, 3, 1, effect.ErrConflict}, {0, 2, 0, effect.ErrConflict}}
		var ids []string // each means something in the text of an array
		for _, name := range []string{`"`, `\`, `\"`, `","`, `{a,b}`, ` `, "é\n"} {
			for i, s := range steps {
				if ids = append(ids, fmt.Sprint(name, i, name)); s.stored == 1 {
					ok(t, store.Save(ctx, revision(ids[len(ids)-1], 1)))
				}
			}
		}
		concurrently(len(ids), func(i int) {
			s := steps[i%len(steps)]
			is(t, store.Save(ctx, revision(ids[i], s.saved)), s.want)
		})
		for i, id := range ids {
			r, err := store.Load(ctx, id)
			if !errors.Is(err, effect.ErrNotFound) {
				ok(t, err)
			}
			equal(t, "the revision of "+id, r.Revision, steps[i%len(steps)].after)
		}
		if count(t, d, `SELECT count(*) - count(DISTINCT xmin::text) FROM abstain_effect`) == 0 {
			t.Error("no two rows were written in one transaction")
		}
		if entries := must(d.log(t).Verify(ctx, lineage.Position{})).Seq; entries > 0 {
			equal(t, "entries", int(entries), count(t, d, `SELECT sum(revision) FROM abstain_effect`))
		}
	})
}

func TestOfRivalsInOneBatchOrInSeveralOneWins(t *testing.T) {
	inBatches(t, func(t *testing.T, d database, open func() effect.Store) {
		const operations, rivals = 6, 6
		processes := []effect.Store{open(), open(), open()}
		d.exec(t, // so that the batches of the processes overlap
			`CREATE FUNCTION slowly() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(0.002); RETURN NEW; END $$`,
			`CREATE TRIGGER slowly BEFORE INSERT ON abstain_effect FOR EACH ROW EXECUTE FUNCTION slowly()`)
		for n := range int64(4) {
			var winners [operations]atomic.Int64
			concurrently(operations*rivals, func(i int) {
				op, rival := i/rivals, i%rivals
				if err := processes[rival%len(processes)].Save(ctx, revision(fmt.Sprint("p", op), n+1)); err == nil {
					winners[op].Add(1)
				} else {
					is(t, err, effect.ErrConflict)
				}
			})
			for op := range winners {
				equal(t, "winners", winners[op].Load(), 1)
			}
		}
	})
}

// SQLite runs the writes of a batch one by one, so it would not refuse two for one row as PostgreSQL does.
func TestOfRivalsThatQueueForSQLiteOneWins(t *testing.T) {
	const operations, rivals = 4, 8
	d := newDatabase(t, sqliteDriver)
	store, tx := d.audited(t, nil).Store, must(d.open(t).Begin())
	must(tx.Exec(`DELETE FROM abstain_effect`)) // takes the lock, so that they queue
	defer time.AfterFunc(50*time.Millisecond, func() { _ = tx.Rollback() }).Stop()
	var winners atomic.Int64
	concurrently(operations*rivals, func(i int) {
		if err := store.Save(ctx, revision(fmt.Sprint("p", i%operations), 1)); err == nil {
			winners.Add(1)
		} else {
			is(t, err, effect.ErrConflict)
		}
	})
	equal(t, "winners", winners.Load(), operations)
	equal(t, "entries", must(d.log(t).Verify(ctx, lineage.Position{})).Seq, operations)
}

func TestOneBadWriteFailsNoOtherThatIsCommittedWithIt(t *testing.T) {
	inBatches(t, func(t *testing.T, d database, open func() effect.Store) {
		store := open()
		d.exec(t, `ALTER TABLE abstain_effect ADD CHECK (id NOT LIKE 'bad%')`)
		concurrently(16, func(i int) {
			good := i%4 != 0
			id := fmt.Sprint(map[bool]string{true: "good", false: "bad"}[good], i)
			equal(t, id+" is saved", store.Save(ctx, revision(id, 1)) == nil, good)
		})
		equal(t, "open", len(must(store.Open(ctx, ""))), 12)
		if entries := must(d.log(t).Verify(ctx, lineage.Position{})).Seq; entries > 0 {
			equal(t, "entries", entries, 12)
		}
	})
}

func TestABatchWhoseConnectionEndsIsNotRepeated(t *testing.T) {
	inBatches(t, func(t *testing.T, d database, open func() effect.Store) {
		store := open()
		d.exec(t, `CREATE SEQUENCE commits`,
			`CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS
				$$ BEGIN PERFORM nextval('commits'), pg_terminate_backend(pg_backend_pid()), pg_sleep(60); RETURN NULL; END $$`,
			`CREATE CONSTRAINT TRIGGER hang_up AFTER INSERT ON abstain_effect INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()`)
		const callers = 8
		concurrently(callers, func(i int) { mentions(t, store.Save(ctx, revision(fmt.Sprint("p", i), 1)), "terminating connection") })
		// Had the commit gone through, a second try would have called its own write a conflict.
		if commits := count(t, d, `SELECT last_value FROM commits`); commits >= callers {
			t.Errorf("%d commits were tried for %d callers", commits, callers)
		}
	})
}

func TestALockedRowHoldsUpNoOtherWrite(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	d := newDatabase(t, postgresDriver)
	e, tx := d.dispatcher(t, nil), must(d.open(t).Begin())
	ok(t, e.Store.(effect.TxStore).InTx(tx).Save(ctx, revision("p0", 1)))
	limited, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	const callers = 8
	var saved atomic.Int64
	concurrently(callers, func(i int) {
		err := e.Store.Save(limited, revision(fmt.Sprint("p", (i+callers/2)%callers), 1))
		switch {
		case i == callers/2:
			is(t, err, effect.ErrConflict)
		case err != nil:
			t.Error(err)
		case saved.Add(1) == callers-1:
			equal(t, "error", tx.Commit(), nil)
		}
	})
}

func TestACallerThatLeavesTakesNoOtherWithIt(t *testing.T) {
	inBatches(t, func(t *testing.T, d database, open func() effect.Store) {
		store, tx := open(), must(d.open(t).Begin())
		must(tx.Exec(`LOCK abstain_effect`))
		impatient, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
		defer cancel()
		const callers = 8
		var left atomic.Int64
		concurrently(callers, func(i int) {
			r := revision(fmt.Sprint("p", i), 1)
			if i%2 == 1 {
				equal(t, "error", store.Save(ctx, r), nil)
				return
			}
			is(t, store.Save(impatient, r), context.DeadlineExceeded)
			if left.Add(1) == callers/2 {
				equal(t, "error", tx.Rollback(), nil)
			}
		})
	})
}
