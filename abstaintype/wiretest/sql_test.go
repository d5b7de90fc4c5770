package wiretest

import (
	"database/sql"
	"math"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainsql"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peertest"
	"github.com/abstainvet/abstainvet/abstaintype/internal/pgtest"
)

// open gives a database with a table that lasts as long as its one connection.
func open(t *testing.T, driver, dsn, columnType string) *sql.DB {
	db, err := sql.Open(driver, dsn)
	ok(t, err)
	t.Cleanup(func() { ok(t, db.Close()) })
	db.SetMaxOpenConns(1)
	_, err = db.Exec("CREATE TEMPORARY TABLE outcomes (outcome " + columnType + ")")
	ok(t, err)
	return db
}

func openPostgres(t *testing.T, columnType string) *sql.DB {
	return open(t, "pgx", pgtest.DSN(t), columnType)
}

func openSQLite(t *testing.T, columnType string) *sql.DB {
	return open(t, "sqlite", ":memory:", columnType)
}

// store inserts a value and scans it into an outcome that held something else.
func store[T any](t *testing.T, db *sql.DB, value any) (at.Outcome[T], error) {
	t.Helper()
	_, err := db.Exec("DELETE FROM outcomes")
	ok(t, err)
	_, err = db.Exec("INSERT INTO outcomes VALUES ($1)", value)
	ok(t, err)
	o := at.Known(*new(T))
	err = db.QueryRow("SELECT outcome FROM outcomes").Scan(abstainsql.Into(&o))
	return o, err
}

func requireKept[T any](t *testing.T, db *sql.DB, o at.Outcome[T]) {
	t.Helper()
	got, err := store[T](t, db, abstainsql.Value(o))
	if err != nil || encode(t, got) != encode(t, o) {
		t.Errorf("stored %v, read %v with error %v", o, got, err)
	}
}

func TestAnOutcomeIsStoredWhole(t *testing.T) {
	for name, openWith := range map[string]func(*testing.T, string) *sql.DB{"postgres": openPostgres, "sqlite": openSQLite} {
		for _, columnType := range []string{"json", "jsonb", "text"} {
			t.Run(name+"/"+columnType, func(t *testing.T) {
				db := openWith(t, columnType)
				requireKept(t, db, at.Abstain[int](peertest.Private()))
				requireKept(t, db, at.Outcome[int]{})
				requireKept(t, db, at.Known(0))
				requireKept(t, db, at.Known(int64(math.MaxInt64)))
				requireKept(t, db, at.Known(0.1))
				requireKept(t, db, at.Known(false))
				requireKept(t, db, at.Known("7'); DROP TABLE outcomes; --"))
				requireKept(t, db, at.Known([]int(nil)))

				null, err := store[int](t, db, nil)
				ok(t, err)
				abstaintest.Abstains(t, null, at.Unset)

				newer, err := store[int](t, db, `["$abstention", {"version": 2}]`)
				if abstaintest.Abstains(t, newer, at.Unset); err == nil || !strings.Contains(err.Error(), "version 2") {
					t.Errorf("a newer record gives %v", err)
				}
			})
		}
	}
}

func TestAnIntegerThatSQLiteRoundsIsAnError(t *testing.T) {
	if got, err := store[uint64](t, openSQLite(t, "json"), abstainsql.Value(at.Known[uint64](1<<63+1))); err == nil {
		t.Errorf("read %v", got)
	}
}

func TestPgxWithoutDatabaseSQL(t *testing.T) {
	conn, err := pgx.Connect(t.Context(), pgtest.DSN(t))
	ok(t, err)
	defer func() { ok(t, conn.Close(t.Context())) }()
	sent := at.Abstain[string](peertest.Private())
	abstained, known, null := at.Known("a"), at.Known("b"), at.Known("c")
	ok(t, conn.QueryRow(t.Context(), "SELECT $1::jsonb, $2::json, NULL::jsonb", abstainsql.Value(sent), abstainsql.Value(at.Known("yes"))).
		Scan(abstainsql.Into(&abstained), abstainsql.Into(&known), abstainsql.Into(&null)))
	if abstaintest.Abstains(t, null, at.Unset); encode(t, abstained) != encode(t, sent) || abstaintest.Known(t, known) != "yes" {
		t.Errorf("read %v and %v", abstained, known)
	}
}
