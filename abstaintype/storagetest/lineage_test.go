package storagetest

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

func TestAnEntryReadsBackUnchangedAfterARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		entry := lineage.Entry{
			Kind: "decision", Subject: `Zoë'); DROP TABLE abstain_lineage; --`, Data: []byte("\x00\xff <raw>\r\n"),
			Abstention: at.New("sanctions-hold", "screen", "list").About("a\x00b").Through("decide"),
		}
		before := time.Now()
		position := must(d.log(t).Append(ctx, entry))

		got := must(d.log(t).Last(ctx, entry.Kind, entry.Subject))
		equal(t, "entry is unchanged", reflect.DeepEqual(got.Entry, entry), true)
		equal(t, "position", got.Position, position)
		equal(t, "stamped when appended", !got.Time.Before(before) && !got.Time.After(time.Now()), true)
	})
}

func appendNotes(log *lineage.Log, n int) (head lineage.Position) {
	for i := range n {
		head = must(log.Append(ctx, lineage.Entry{Kind: "note", Subject: fmt.Sprint("s", i+1)}))
	}
	return head
}

// rewrite edits an entry and gives it the hash of its new body.
func rewrite(t *testing.T, d database, seq int, old, replacement string) {
	db := d.open(t)
	var body string
	ok(t, db.QueryRow(`SELECT body FROM abstain_lineage WHERE seq = $1`, seq).Scan(&body))
	body = strings.Replace(body, old, replacement, 1)
	must(db.Exec(`UPDATE abstain_lineage SET body = $1, hash = $2 WHERE seq = $3`, body, fmt.Sprintf("%x", sha256.Sum256([]byte(body))), seq))
}

func TestVerificationNamesTheDamagedEntry(t *testing.T) {
	run := func(statements ...string) func(*testing.T, database) {
		return func(t *testing.T, d database) { d.exec(t, statements...) }
	}
	backdate := func(seq int) func(*testing.T, database) {
		return func(t *testing.T, d database) { rewrite(t, d, seq, `"time":"2`, `"time":"1`) }
	}
	for name, c := range map[string]struct {
		damage func(*testing.T, database)
		entry  int64
	}{
		"edit":                 {run(`UPDATE abstain_lineage SET body = replace(body, 's3', 's9')`), 3},
		"edit of a column":     {run(`UPDATE abstain_lineage SET subject = 'x' WHERE seq = 2`), 2},
		"edit with a new hash": {backdate(3), 3},
		"edit of the head":     {backdate(5), 5},
		"deletion":             {run(`DELETE FROM abstain_lineage WHERE seq = 1`), 1},
		"truncation":           {run(`DELETE FROM abstain_lineage WHERE seq > 3`), 4},
		"planted row":          {run(`INSERT INTO abstain_lineage SELECT -1, kind, subject, hash, body FROM abstain_lineage WHERE seq = 1`), -1},
		"reordering": {run(`UPDATE abstain_lineage SET seq = 9 WHERE seq = 2`,
			`UPDATE abstain_lineage SET seq = 2 WHERE seq = 4`, `UPDATE abstain_lineage SET seq = 4 WHERE seq = 9`), 2},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, d database) {
				log := d.log(t)
				saved := appendNotes(log, 5)
				equal(t, "head of the whole log", must(log.Verify(ctx, saved)), saved)
				c.damage(t, d)
				_, err := log.Verify(ctx, saved)
				if broken, isBroken := errors.AsType[*lineage.BrokenError](err); !isBroken || broken.Seq != c.entry {
					t.Errorf("error = %v, want entry %d named", err, c.entry)
				}
				mentions(t, err, fmt.Sprintf("entry %d ", c.entry))
			})
		})
	}
}

func TestALogMayGrowPastItsSavedHead(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		log := d.log(t)
		equal(t, "head of an empty log", must(log.Verify(ctx, lineage.Position{})), lineage.Position{})
		saved := appendNotes(log, 2)
		head := appendNotes(log, 2)
		equal(t, "head", must(log.Verify(ctx, saved)), head)
		mentions(t, errOf(log.Verify(ctx, lineage.Position{Hash: saved.Hash})), "not a position")
	})
}

func TestLaterEvidenceIsANewEntryThatRefersToTheOld(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		log := d.log(t)
		old := must(log.Append(ctx, lineage.Entry{Kind: "score", Subject: "c1", Abstention: at.New(at.Pending, "fetch", "score")}))
		must(log.Append(ctx, lineage.Entry{Kind: "score", Subject: "c1", Data: []byte("720"), Refers: old.Seq}))

		latest := must(log.Last(ctx, "score", "c1"))
		equal(t, "latest data", string(latest.Data), "720")
		equal(t, "class of the entry it refers to", must(log.Get(ctx, latest.Refers)).Abstention.Class(), at.Pending)
		is(t, errOf(log.Append(ctx, lineage.Entry{Kind: "score", Refers: 3})), lineage.ErrNotFound)
		is(t, errOf(log.Last(ctx, "score", "c2")), lineage.ErrNotFound)
	})
}

func TestTheLastAbstentionLeadsToTheInputsThatWereMissing(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		score, income := at.New(at.NotDeterminable, "bureau", "score"), at.New(at.Pending, "payroll", "income")
		last := at.Join(score.Through("rate"), income).Through("decide").About("c1")
		expired, cancel := context.WithCancel(ctx)
		cancel()
		equal(t, "carried", at.FromError(d.log(t).Abstain(expired, last)), last)

		abstaintest.Missing(t, must(d.log(t).Last(ctx, lineage.KindAbstention, "c1")).Abstention, "score", "income")
	})
}

func TestConcurrentWritersLoseNothingAndForkNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		const writers, each = 6, 50 // more than a page in all
		logs := make([]*lineage.Log, writers/2)
		concurrently(len(logs), func(i int) { logs[i] = must(lineage.Open(ctx, d.open(t))) })
		concurrently(writers, func(w int) {
			for i := range each {
				must(logs[w/2].Append(ctx, lineage.Entry{Kind: "note", Subject: strconv.Itoa(w), Data: []byte{byte(i)}}))
			}
		})
		equal(t, "entries", must(logs[0].Verify(ctx, lineage.Position{})).Seq, writers*each)
		for w := range writers {
			next := byte(0)
			for r, err := range logs[0].History(ctx, "note", strconv.Itoa(w)) {
				ok(t, err)
				equal(t, "entry of one writer", r.Data[0], next)
				next++
			}
			equal(t, "entries of one writer", next, each)
		}
	})
}

func TestOnlyOneWriterSucceedsAGivenEntry(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		logs := []*lineage.Log{d.log(t), d.log(t), d.log(t), d.log(t)}
		state := lineage.Entry{Kind: "state", Subject: "door"}
		first := must(logs[0].AppendAfter(ctx, 0, state))
		appendNotes(logs[0], 1)
		concurrently(len(logs), func(i int) {
			if _, err := logs[i].AppendAfter(ctx, first.Seq, state); err != nil {
				is(t, err, lineage.ErrSuperseded)
			}
		})
		equal(t, "entries", kinds(t, logs[0]), "state note state")
	})
}

func TestALoopMayAppendOnASingleConnection(t *testing.T) {
	db := newDatabase(t, sqliteDriver).open(t)
	db.SetMaxOpenConns(1)
	log := must(lineage.Open(ctx, db))
	appendNotes(log, 1)
	for r, err := range log.History(ctx, "note", "s1") {
		ok(t, err)
		must(log.Append(ctx, lineage.Entry{Kind: "seen", Refers: r.Seq}))
	}
	equal(t, "entries", kinds(t, log), "note seen")
}

func TestABadEntryIsRefusedAlikeEverywhere(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		log := d.log(t)
		for cause, entry := range map[string]lineage.Entry{
			"kind is empty":      {},
			"without NUL":        {Kind: "k", Subject: "a\x00b"},
			"not UTF-8":          {Kind: "\xff"},
			"longer than 1024":   {Kind: "k", Subject: strings.Repeat("x", 1025)},
			"larger than 64 MiB": {Kind: "k", Data: make([]byte, 64<<20+1)},
		} {
			mentions(t, errOf(log.Append(ctx, entry)), cause)
		}
		equal(t, "entries", kinds(t, log), "")
	})
}
