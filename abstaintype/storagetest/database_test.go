package storagetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/abstainvet/abstainvet/abstaintype/internal/pgtest"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

var ctx = context.Background()

func TestMain(m *testing.M) {
	if config := os.Getenv(callerEnv); config != "" {
		runCaller(config)
		return
	}
	defer pgtest.Stop()
	m.Run()
}

// A database is one test's own storage. Each open stands for a process of its own, or a restart.
type database struct{ Driver, DSN string }

const (
	sqliteDriver   = "sqlite"
	postgresDriver = "pgx"
)

var drivers = []string{sqliteDriver, postgresDriver}

func newDatabase(t testing.TB, driver string) database {
	t.Helper()
	if driver == sqliteDriver {
		d := database{driver, "file:" + filepath.Join(t.TempDir(), "test.db") + "?_pragma=busy_timeout(60000)"}
		d.exec(t, `PRAGMA journal_mode = WAL`)
		return d
	}
	dsn := pgtest.DSN(t)
	schema := "s" + strings.ToLower(rand.Text())
	d := database{driver, dsn + " search_path=" + schema}
	d.exec(t, `CREATE SCHEMA `+schema)
	return d
}

func onBoth(t *testing.T, test func(*testing.T, database)) {
	t.Helper()
	for _, driver := range drivers {
		t.Run(driver, func(t *testing.T) { test(t, newDatabase(t, driver)) })
	}
}

func (d database) open(t testing.TB) *sql.DB {
	t.Helper()
	db := must(sql.Open(d.Driver, d.DSN))
	t.Cleanup(func() { ok(t, db.Close()) })
	return db
}

func (d database) exec(t testing.TB, statements ...string) {
	t.Helper()
	db := must(sql.Open(d.Driver, d.DSN))
	defer func() { ok(t, db.Close()) }()
	for _, statement := range statements {
		_, err := db.Exec(statement)
		ok(t, err)
	}
}

func (d database) log(t testing.TB) *lineage.Log {
	t.Helper()
	log, err := lineage.Open(ctx, d.open(t))
	ok(t, err)
	return log
}

// kinds lists the kind of every entry, in order.
func kinds(t testing.TB, log *lineage.Log) string {
	t.Helper()
	var all []string
	for r, err := range log.All(ctx) {
		ok(t, err)
		all = append(all, r.Kind)
	}
	return strings.Join(all, " ")
}

func lastRecord(log *lineage.Log) lineage.Record {
	return must(log.Get(ctx, must(log.Head(ctx)).Seq))
}

func concurrently(n int, f func(i int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { f(i) })
	}
	wg.Wait()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errOf[T any](_ T, err error) error { return err }

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func is(t testing.TB, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Errorf("error = %v, want %v", err, target)
	}
}

func mentions(t testing.TB, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("error = %v, want one that mentions %q", err, cause)
	}
}
