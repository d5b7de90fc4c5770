package storagetest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// checkNothingHappens sets up both stores, lets breakIt damage them, and
// requires errors that name the cause, and no dispatch.
func checkNothingHappens(t *testing.T, d database, breakIt func() database, cause string) {
	t.Helper()
	setUp := d.open(t)
	must(lineage.Open(ctx, setUp))
	must(effect.OpenSQL(ctx, setUp))
	ok(t, setUp.Close())
	d = breakIt()

	big := make([]byte, 64<<10)
	mentions(t, errOf(d.log(t).Append(ctx, lineage.Entry{Kind: "note", Data: big})), cause)

	bank, op := &scriptedBank{dispatch: says(effect.Committed, "")}, payment("p1")
	op.Terms = big
	_, err := d.dispatcher(t, bank).Do(ctx, op)
	mentions(t, err, cause)
	abstaintest.Carries(t, err, at.Unknown)
	equal(t, "requests", bank.requests.Load(), 0)
}

// refuseWrites makes PostgreSQL raise the error of a full disk. Filling one would take a mount.
var refuseWrites = []string{
	`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
		$$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$`,
	`CREATE TRIGGER no_room BEFORE INSERT ON abstain_lineage EXECUTE FUNCTION no_room()`,
	`CREATE TRIGGER no_room BEFORE INSERT ON abstain_effect EXECUTE FUNCTION no_room()`,
}

func TestAFullDiskIsNamedAndNothingIsSent(t *testing.T) {
	t.Run(sqliteDriver, func(t *testing.T) {
		d := newDatabase(t, sqliteDriver)
		checkNothingHappens(t, d, func() database { return database{d.Driver, d.DSN + "&_pragma=max_page_count(1)"} }, "disk is full")
	})
	t.Run(postgresDriver, func(t *testing.T) {
		d := newDatabase(t, postgresDriver)
		checkNothingHappens(t, d, func() database { d.exec(t, refuseWrites...); return d }, "No space left")
	})
}

func TestALockedDatabaseIsNamedAndNothingIsSent(t *testing.T) {
	lock := func(t *testing.T, d database, statement string) {
		tx := must(d.open(t).Begin())
		t.Cleanup(func() { ok(t, tx.Rollback()) })
		must(tx.Exec(statement))
	}
	t.Run(sqliteDriver, func(t *testing.T) {
		d := sqliteFile(filepath.Join(t.TempDir(), "test.db"))
		checkNothingHappens(t, d, func() database { lock(t, d, `DELETE FROM abstain_effect`); return d }, "database is locked")
	})
	t.Run(postgresDriver, func(t *testing.T) {
		d := newDatabase(t, postgresDriver)
		d.DSN += " lock_timeout=200"
		checkNothingHappens(t, d, func() database { lock(t, d, `LOCK abstain_lineage, abstain_effect`); return d }, "lock timeout")
	})
}

// sqliteFile has SQLite's defaults: everything is in the one file, and nobody waits for a lock.
func sqliteFile(path string) database { return database{sqliteDriver, path} }

func TestACorruptFileIsNamedAndNothingIsSent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	d := sqliteFile(path)
	checkNothingHappens(t, d, func() database {
		const intact = 3 * 4096 // the catalogue, and the table of versions with its index
		data := must(os.ReadFile(path))
		copy(data[intact:], bytes.Repeat([]byte{0xAA}, len(data)))
		ok(t, os.WriteFile(path, data, 0o600))
		return d
	}, "malformed")

	ok(t, os.WriteFile(path, []byte("this is a shopping list, and long enough for a header"), 0o600))
	mentions(t, errOf(lineage.Open(ctx, d.open(t))), "not a database")
	mentions(t, errOf(effect.OpenSQL(ctx, d.open(t))), "not a database")
}

func TestACorruptRecordIsNeverSentAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		for id, damage := range map[string]string{
			"cut":      `substr(body, 1, 40)`,
			"emptied":  `'{}'`,
			"reopened": `replace(body, '"state":"unknown"', '"state":"intended"')`,
		} {
			bank, e := lose(t, d, payment(id))
			d.exec(t, `UPDATE abstain_effect SET body = `+damage+` WHERE id = '`+id+`'`)
			mentions(t, errOf(e.Do(ctx, payment(id))), `operation "`+id+`" is corrupt`)
			mentions(t, e.MayContinue(ctx, "order"), "is corrupt")
			equal(t, "requests", bank.requests.Load(), 1)
		}
	})
}

func TestACommitThatCannotBeRecordedIsUnknown(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := &scriptedBank{lookup: says(effect.Committed, "row-1")}
		bank.dispatch = func(r effect.Request) (effect.Evidence, error) {
			d.exec(t, `ALTER TABLE abstain_effect RENAME TO away`)
			return bank.lookup(r)
		}
		e := d.dispatcher(t, bank)
		abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
		d.exec(t, `ALTER TABLE away RENAME TO abstain_effect`)
		equal(t, "verdict", must(e.Reconcile(ctx, "p1")).Verdict, effect.Committed)
		equal(t, "requests", bank.requests.Load(), 1)
	})
}

func TestWhatANewerReleaseWroteIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		_, e := lose(t, d, payment("p1"))
		log := d.log(t)
		appendNotes(log, 1)
		rewrite(t, d, 1, `"version":1`, `"version":2`)
		d.exec(t, `UPDATE abstain_schema SET version = 2`, `UPDATE abstain_effect SET body = replace(body, '{"version":1', '{"version":3')`)

		mentions(t, errOf(lineage.Open(ctx, d.open(t))), "schema version 2")
		mentions(t, errOf(effect.OpenSQL(ctx, d.open(t))), "schema version 2")
		mentions(t, errOf(log.Get(ctx, 1)), "format version 2")
		mentions(t, errOf(e.Do(ctx, payment("p1"))), "format version 3")
	})
}
