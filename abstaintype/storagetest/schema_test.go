package storagetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// with returns the same PostgreSQL database, reached with another setting.
func (d database) with(setting, value string) database {
	d.DSN += " " + setting + "=" + value
	return d
}

func (d database) serializable() database {
	return d.with("default_transaction_isolation", "serializable")
}

func (d database) schema(t *testing.T) (name string) {
	ok(t, d.open(t).QueryRow(`SELECT current_schema()`).Scan(&name))
	return name
}

// manualSQL returns the SQL that the manual gives under a heading.
func manualSQL(t *testing.T, heading string) string {
	manual := must(os.ReadFile("../../docs/storage.md"))
	found := regexp.MustCompile("(?s)\n#+ " + heading + "\n.*?```sql\n(.*?)```").FindSubmatch(manual)
	if found == nil {
		t.Fatalf("the manual has no SQL under %q", heading)
	}
	return string(found[1])
}

// asService returns d as reached by a role with the rights that the manual lists.
func (d database) asService(t *testing.T) database {
	role := "r" + strings.ToLower(rand.Text())
	d.exec(t, `CREATE ROLE `+role, `GRANT USAGE ON SCHEMA `+d.schema(t)+` TO `+role,
		strings.ReplaceAll(manualSQL(t, "Roles"), "payments_service", role))
	return d.with("role", role)
}

func TestAServiceRunsUnderARoleThatCannotCreateAndIsMigratedByHand(t *testing.T) {
	d := newDatabase(t, postgresDriver)
	restoreGolden(t, d)
	e := d.asService(t).audited(t, &scriptedBank{dispatch: pays})
	must(e.Do(ctx, payment("p1")))
	equal(t, "open", len(must(e.Open(ctx))), 1)

	op := exclusive("p2")
	op.Task = "another order"
	mentions(t, errOf(e.Do(ctx, op)), "the table's owner must create")
	for statement := range strings.SplitSeq(manualSQL(t, "Migrating"), ";") {
		d.exec(t, statement)
	}
	must(e.Do(ctx, op))

	fresh := newDatabase(t, postgresDriver)
	fresh.audited(t, nil)
	indexes := func(d database) (all string) {
		ok(t, d.open(t).QueryRow(`SELECT string_agg(replace(indexdef, schemaname, ''), '; ' ORDER BY indexname)
			FROM pg_indexes WHERE schemaname = current_schema()`).Scan(&all))
		return all
	}
	equal(t, "indexes after the manual's migration", indexes(d), indexes(fresh))
}

func TestAnEarlierSchemaHidesNothing(t *testing.T) {
	d, bank := newDatabase(t, postgresDriver), &scriptedBank{dispatch: pays}
	must(d.audited(t, bank).Do(ctx, payment("p1")))
	front := newDatabase(t, postgresDriver)
	moved := d.with("search_path", front.schema(t)+","+d.schema(t))

	must(moved.audited(t, bank).Do(ctx, payment("p1")))
	equal(t, "requests", bank.requests.Load(), 1)
	equal(t, "entries", must(moved.log(t).Head(ctx)).Seq, 3)

	front.audited(t, bank) // leaves empty tables in front
	mentions(t, errOf(effect.OpenSQL(ctx, moved.open(t))), "hides")
	mentions(t, errOf(lineage.Open(ctx, moved.open(t))), "hides")
}

func TestATableThatIsGoneIsNotMadeAnew(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		d.audited(t, nil)
		d.exec(t, `DROP TABLE abstain_effect`, `DROP TABLE abstain_lineage`)
		mentions(t, errOf(effect.OpenSQL(ctx, d.open(t))), "is gone")
		mentions(t, errOf(lineage.Open(ctx, d.open(t))), "is gone")
	})
}

func TestProcessesThatStartTogetherAllOpen(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		dbs := []*sql.DB{d.open(t), d.open(t), d.open(t), d.open(t)}
		concurrently(len(dbs), func(i int) {
			e := effect.Dispatcher{Store: must(effect.OpenSQLWithLineage(ctx, dbs[i]))}
			op := exclusive(rand.Text())
			op.Task = op.ID
			equal(t, "error", e.Intend(ctx, op), nil)
		})
	})
}

func TestConcurrentAppendsSucceedWhenSerializable(t *testing.T) {
	d := newDatabase(t, postgresDriver).serializable()
	logs := []*lineage.Log{d.log(t), d.log(t), d.log(t)}
	concurrently(len(logs), func(i int) { appendNotes(logs[i], 30) })
	equal(t, "entries", must(logs[0].Verify(ctx, lineage.Position{})).Seq, 90)
}

// The rival appends until the large entry is in, so a starved one would never end.
func TestALargeAppendIsNotStarvedAndLargeEntriesAreAllRead(t *testing.T) {
	d := newDatabase(t, postgresDriver)
	rival, slow := d.log(t), d.log(t)
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	var small atomic.Int64
	concurrently(2, func(i int) {
		if i == 0 {
			for limited.Err() == nil {
				appendNotes(rival, 1)
				small.Add(1)
			}
			return
		}
		defer cancel()
		for range 3 { // more than a page in all
			must(slow.Append(ctx, lineage.Entry{Kind: "large", Data: make([]byte, 2<<20)}))
		}
	})
	equal(t, "entries", must(slow.Verify(ctx, lineage.Position{})).Seq, small.Load()+3)
}
