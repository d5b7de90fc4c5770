package storagetest

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

const small, large = 10_000, 1_000_000

func benchBoth(b *testing.B, bench func(b *testing.B, driver string)) {
	for _, driver := range drivers {
		b.Run(driver, func(b *testing.B) { bench(b, driver) })
	}
}

// compare alternates two operations, so that other load on the machine falls on both alike.
func compare(b *testing.B, baseName string, base func(), name string, measured func()) {
	var spent [2]time.Duration
	for b.Loop() {
		for i, f := range []func(){base, measured} {
			start := time.Now()
			f()
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N)/spent[0].Seconds(), baseName+"/s")
	b.ReportMetric(float64(b.N)/spent[1].Seconds(), name+"/s")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "cost-ratio")
}

func appender(log *lineage.Log) func() {
	n := 0
	return func() {
		n++
		subject := fmt.Sprint("customer-", n*7919%small)
		must(log.Append(ctx, lineage.Entry{Kind: "note", Subject: subject, Abstention: at.New(at.Pending, "fetch", "score").About(subject)}))
	}
}

func BenchmarkAppendBesideInsert(b *testing.B) {
	benchBoth(b, func(b *testing.B, driver string) {
		d := newDatabase(b, driver)
		d.exec(b, `CREATE TABLE plain (body TEXT)`)
		db, body := d.open(b), strings.Repeat("x", 400) // about the size of the entry
		insert := func() { must(db.ExecContext(ctx, `INSERT INTO plain (body) VALUES ($1)`, body)) }
		compare(b, "inserts", insert, "appends", appender(must(lineage.Open(ctx, db))))
	})
}

// fill writes n rows in one transaction, far faster than the API could.
func fill(db *sql.DB, table string, n int, values func(i int) string) {
	tx := must(db.Begin())
	var batch []string
	for i := 1; i <= n; i++ {
		if batch = append(batch, values(i)); len(batch) == 1000 || i == n {
			must(tx.Exec(`INSERT INTO ` + table + ` VALUES ` + strings.Join(batch, ",")))
			batch = batch[:0]
		}
	}
	if err := tx.Commit(); err != nil {
		panic(err)
	}
}

func filledLog(b *testing.B, driver string, n int) *lineage.Log {
	d := newDatabase(b, driver)
	log, hash := d.log(b), ""
	fill(d.open(b), "abstain_lineage", n, func(i int) string {
		subject := fmt.Sprint("customer-", i%small)
		body := fmt.Sprintf(`{"version":1,"seq":%d,"previous":%q,"kind":"note","subject":%q}`, i, hash, subject)
		hash = fmt.Sprintf("%x", sha256.Sum256([]byte(body)))
		return fmt.Sprintf(`(%d, 'note', '%s', '%s', '%s')`, i, subject, hash, body)
	})
	return log
}

func BenchmarkLineageGrowth(b *testing.B) {
	benchBoth(b, func(b *testing.B, driver string) {
		short, long := filledLog(b, driver, small), filledLog(b, driver, large)
		b.Run("verify", func(b *testing.B) {
			b.ReportMetric(peakLiveMiB(short), "MiB-at-10k")
			b.ReportMetric(peakLiveMiB(long), "MiB-at-1M")
		})
		b.Run("append", func(b *testing.B) { compare(b, "at-10k", appender(short), "at-1M", appender(long)) })
	})
}

// peakLiveMiB samples the live Go heap while the log is verified.
func peakLiveMiB(log *lineage.Log) float64 {
	runtime.GC()
	done := make(chan lineage.Position)
	go func() { done <- must(log.Verify(ctx, lineage.Position{})) }()
	sample, peak := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
	for {
		metrics.Read(sample)
		peak = max(peak, sample[0].Value.Uint64())
		select {
		case <-done:
			return float64(peak) / (1 << 20)
		case <-time.After(time.Millisecond):
		}
	}
}

// listOpen lists 100 open operations among n settled ones of the same task.
func listOpen(b *testing.B, driver string, n int) func() {
	const open = 100
	d := newDatabase(b, driver)
	e := d.dispatcher(b, nil)
	fill(d.open(b), "abstain_effect", n, func(i int) string {
		return fmt.Sprintf(`('p%d', 'order', 3, 0, '{"version":1,"id":"p%[1]d","state":"succeeded","evidence":{"verdict":"committed"}}')`, i)
	})
	for i := range open {
		ok(b, e.Store.Save(ctx, effect.Record{Operation: payment(fmt.Sprint("open-", i)), Revision: 1, State: effect.Intended}))
	}
	return func() { equal(b, "open", len(must(e.Open(ctx))), open) }
}

func BenchmarkOpenAmongSettled(b *testing.B) {
	benchBoth(b, func(b *testing.B, driver string) {
		compare(b, "at-1k", listOpen(b, driver, 1000), "at-1M", listOpen(b, driver, large))
	})
}

// Each round has 16 callers make 20 payments each, or the 60 writes that those take.
func BenchmarkDoBesideBareWrites(b *testing.B) {
	const callers, each, writesInDo = 16, 20, 3
	for name, open := range openers {
		b.Run(name, func(b *testing.B) {
			d := newDatabase(b, postgresDriver)
			d.exec(b, `CREATE TABLE plain (id TEXT PRIMARY KEY, body TEXT)`)
			db, body := d.open(b), strings.Repeat("x", 300) // about the size of a record
			db.SetMaxIdleConns(callers)
			e := effect.Dispatcher{Store: must(open(ctx, db)), Providers: map[string]effect.Provider{"bank": &scriptedBank{dispatch: pays}}}
			var ids atomic.Int64
			round := func(n int, f func(id string)) func() {
				return func() {
					concurrently(callers, func(int) {
						for range n {
							f(fmt.Sprint("p", ids.Add(1)))
						}
					})
				}
			}
			write := round(each*writesInDo, func(id string) { must(db.ExecContext(ctx, `INSERT INTO plain VALUES ($1, $2)`, id, body)) })
			write() // opens the connections
			compare(b, "bare-rounds", write, "do-rounds", round(each, func(id string) { must(e.Do(ctx, payment(id))) }))
		})
	}
}
