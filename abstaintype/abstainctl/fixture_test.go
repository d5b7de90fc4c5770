package main

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/internal/pgtest"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

var ctx = context.Background()

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "abstainctl" { // see installed
		main()
	}
	defer pgtest.Stop()
	m.Run()
}

// installed returns a directory in which the test binary is the abstainctl command.
func installed(t testing.TB) string {
	dir := t.TempDir()
	ok(t, os.Symlink(must(os.Executable()), filepath.Join(dir, "abstainctl")))
	return dir
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A fixture is a database, by the name that abstainctl takes and as a service would open it.
type fixture struct{ name, driver, dsn string }

func sqliteFixture(t testing.TB) fixture {
	path := filepath.Join(t.TempDir(), "pay ments?#%.db")
	return fixture{path, "sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=journal_mode(WAL)"}).String()}
}

func postgresFixture(t testing.TB) fixture {
	schema := "s" + strings.ToLower(rand.Text())
	query := url.Values{"search_path": {schema}}
	for setting := range strings.FieldsSeq(pgtest.DSN(t)) {
		name, value, _ := strings.Cut(setting, "=")
		query.Set(name, value)
	}
	address := "postgres:///?" + query.Encode()
	f := fixture{address, "pgx", address}
	f.exec(t, `CREATE SCHEMA `+schema)
	return f
}

var fixtures = map[string]func(testing.TB) fixture{"sqlite": sqliteFixture, "postgres": postgresFixture}

func onBoth(t *testing.T, test func(*testing.T, fixture)) {
	for name, newFixture := range fixtures {
		t.Run(name, func(t *testing.T) { test(t, newFixture(t)) })
	}
}

func (f fixture) with(t testing.TB, use func(*sql.DB)) {
	db := must(sql.Open(f.driver, f.dsn))
	use(db)
	ok(t, db.Close())
}

func (f fixture) exec(t testing.TB, statement string) {
	f.with(t, func(db *sql.DB) { must(db.Exec(statement)) })
}

// jobBank takes each payment as a job, and never says what became of it.
type jobBank struct{ reference string }

func (b jobBank) Dispatch(context.Context, effect.Request) (effect.Evidence, error) {
	return effect.Evidence{Reference: b.reference}, nil
}

func (jobBank) Lookup(context.Context, effect.Request) (effect.Evidence, error) {
	return effect.Evidence{}, nil
}

// stall leaves an operation unknown and escalated. It adds four entries to the lineage.
func stall(t testing.TB, db *sql.DB, op effect.Operation, reference string) {
	d := effect.Dispatcher{Store: must(effect.OpenSQLWithLineage(ctx, db)), Providers: map[string]effect.Provider{op.Provider: jobBank{reference}}}
	op.Deadline = time.Now().Add(-time.Hour)
	if _, err := d.Do(ctx, op); !abstaintype.FromError(err).Has(abstaintype.Unknown) {
		t.Fatal(err)
	}
	ok(t, d.Escalate(ctx, func(context.Context, effect.Record) error { return nil }))
}

// afterABadNight is the database that the manual's examples show.
func (f fixture) afterABadNight(t testing.TB) fixture {
	f.with(t, func(db *sql.DB) {
		stall(t, db, effect.Operation{ID: "order-7/charge", Task: "order-7", Provider: "bank", Terms: []byte("100 EUR to DE02"), Exclusive: true}, "job-9")
		log := must(lineage.Open(ctx, db))
		score := abstaintype.New(abstaintype.NotDeterminable, "bureau", "credit-score").About("customer-3")
		income := abstaintype.New(abstaintype.Pending, "payroll", "income").About("customer-3")
		limit := abstaintype.New(abstaintype.NotDeterminable, "limit", "inputs", score.Through("rate"), income, score).About("customer-3")
		must(log.Append(ctx, lineage.Entry{Kind: lineage.KindAbstention, Subject: limit.Subject(), Abstention: limit}))

		public, private, err := ed25519.GenerateKey(nil)
		ok(t, err)
		from, until := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
		terms := policy.Terms{ID: "house", From: from, Until: until, AcceptanceWindow: time.Hour, Markers: []string{"hold"}, MinimumMagnitude: 1}
		agent := attest.Agent{Name: "settler", Key: private, Log: log, Credential: must(attest.Issue(attest.Credential{Agent: "settler", Key: public, Until: until}, private))}
		peers := attest.Receiver{Log: log, Authorities: []ed25519.PublicKey{public}, Policies: policy.Set{must(policy.Verify(must(policy.Sign(terms, private)), public))}}
		ok(t, peers.Admit(ctx, must(agent.Withhold(ctx, attest.Withholding{Actions: []attest.Action{"payout"}, Basis: attest.EffectUnknown, Marker: "hold"}))))
	})
	return f
}

type result struct {
	status         int
	stdout, stderr string
}

func abstainctl(args ...string) result {
	var stdout, stderr bytes.Buffer
	status := run(ctx, args, &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

func (f fixture) run(command string, more ...string) result {
	return abstainctl(append(append(strings.Fields(command), more...), "--db", f.name)...)
}

func (r result) succeeds(t testing.TB) string {
	t.Helper()
	if r.status != 0 || r.stderr != "" {
		t.Fatalf("status %d: %s", r.status, r.stderr)
	}
	return r.stdout
}

func (r result) fails(t testing.TB, cause string) result {
	t.Helper()
	if r.status == 0 || !strings.Contains(r.stderr, cause) {
		t.Errorf("status %d with %q, want a failure that mentions %q", r.status, r.stderr, cause)
	}
	return r
}
