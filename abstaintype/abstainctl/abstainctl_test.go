package main

import (
	"bufio"
	"crypto/sha256"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/creack/pty"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

var readers = []string{
	"ops list", "ops show order-7/charge", "lineage verify", "lineage search", "lineage export", "lineage export --csv", "lineage why 5", "peers",
}

const decide = "ops decide order-7/charge --verdict committed --revision 4 --by on-call --why paid --evidence statement"

// snapshot describes every file in a directory.
func snapshot(dir string) (files string) {
	for _, file := range must(os.ReadDir(dir)) {
		files += fmt.Sprintf("%s %x\n", file.Name(), sha256.Sum256(must(os.ReadFile(filepath.Join(dir, file.Name())))))
	}
	return files
}

func changesNothing(t *testing.T, dir string) (check func()) {
	before := snapshot(dir)
	return func() {
		if after := snapshot(dir); after != before {
			t.Errorf("the files were\n%sand are now\n%s", before, after)
		}
	}
}

func TestReadingAndARefusedDecisionChangeNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, f fixture) {
		f.afterABadNight(t).exec(t, `DROP INDEX abstain_effect_owed`) // which opening the store would put back
		if f.driver == "sqlite" {
			defer changesNothing(t, filepath.Dir(f.name))()
		}
		for _, command := range readers {
			f.run(command).succeeds(t)
		}
		f.run(decide+" --revision 3").fails(t, "has changed from revision 3 to 4")
		f.run(decide+" --verdict paid").fails(t, "not committed, rejected or absent")
		f.run(decide, "--by", "").fails(t, "must say who")
		f.run("ops decide order-7/charge --verdict committed").fails(t, `"by", "evidence", "revision", "why" not set`)
		if f.driver == "pgx" {
			f.exec(t, `CREATE INDEX abstain_effect_owed ON abstain_effect (task)`) // panics if it is there
		}
	})
}

func TestALiveDatabaseIsRead(t *testing.T) {
	f := sqliteFixture(t)
	f.with(t, func(db *sql.DB) { // what is written stays in the write-ahead log while db is open
		stall(t, db, effect.Operation{ID: "live", Provider: "bank"}, "")
		if out := f.run("ops list").succeeds(t); !strings.Contains(out, "live") {
			t.Errorf("ops list prints %q", out)
		}
	})
}

func TestAWrongDatabaseIsAnErrorAndStaysAsItIs(t *testing.T) {
	dir := t.TempDir()
	ok(t, os.WriteFile(filepath.Join(dir, "list.txt"), []byte(strings.Repeat("eggs and milk\n", 100)), 0o600))
	ok(t, os.WriteFile(filepath.Join(dir, "empty.db"), nil, 0o600))
	defer changesNothing(t, dir)()
	newer := sqliteFixture(t).afterABadNight(t)
	newer.exec(t, `UPDATE abstain_schema SET version = 2`)
	defer changesNothing(t, filepath.Dir(newer.name))()
	t.Setenv(databaseEnv, "")

	for name, cause := range map[string]string{
		filepath.Join(dir, "typo.db"):  "no such file",
		filepath.Join(dir, "list.txt"): "not a database",
		filepath.Join(dir, "empty.db"): "has no table",
		postgresFixture(t).name:        "has no table",
		dir:                            "is not a file",
		newer.name:                     "use a newer release",
		"":                             "name the database",
	} {
		for _, command := range append(readers, decide) {
			if r := (fixture{name: name}).run(command).fails(t, cause); r.stdout != "" {
				t.Errorf("%s on %s prints %q", command, name, r.stdout)
			}
		}
	}
	fixture{name: filepath.Join(dir, "typo.db")}.run("migrate").fails(t, "no such file")
	abstainctl("ops", "lsit").fails(t, "unknown command")
}

func TestDamageIsNamedAndHidesNothingElse(t *testing.T) {
	onBoth(t, func(t *testing.T, f fixture) {
		f.afterABadNight(t).with(t, func(db *sql.DB) { stall(t, db, effect.Operation{ID: "intact", Provider: "bank"}, "") })
		var verified struct{ Head string }
		ok(t, json.Unmarshal([]byte(f.run("lineage verify --json").succeeds(t)), &verified))
		f.exec(t, `DELETE FROM abstain_lineage WHERE seq = 11`)
		f.run("lineage verify --head", verified.Head).fails(t, "entry 11 is missing")
		f.run("lineage verify --head 11").fails(t, "want SEQ:HASH")

		f.exec(t, `UPDATE abstain_effect SET body = substr(body, 1, 40) WHERE id = 'order-7/charge'`)
		f.exec(t, `UPDATE abstain_lineage SET body = replace(body, 'income', 'salary')`)
		if r := f.run("ops list").fails(t, `"order-7/charge" is corrupt`); !strings.Contains(r.stdout, "intact") {
			t.Errorf("ops list prints %q", r.stdout)
		}
		if r := f.run("ops show order-7/charge").fails(t, "is corrupt"); !strings.Contains(r.stdout, "reference job-9") {
			t.Errorf("ops show prints %q", r.stdout)
		}
		f.run(decide).fails(t, "is corrupt")
		for _, command := range []string{"lineage verify", "lineage export", "lineage search", "lineage why 5"} {
			f.run(command).fails(t, "entry 5 does not match its hash")
		}
	})
}

func TestNoPasswordIsPrinted(t *testing.T) {
	nowhere := "host=" + t.TempDir() // a directory with no server's socket in it
	for _, name := range []string{
		"postgres://pay:s3cret@/db?" + nowhere, "postgres:///db?password=s3cret&" + nowhere, nowhere + " password=s3cret",
		"postgres://pay:1/s3cret@/db?" + nowhere, "postgres://pay:s3cret%zz@/db?" + nowhere,
		"postgress://pay:s3cret@/db", "postgres:/pay:s3cret@/db", "sslmode=require password='x s3cret'",
	} {
		t.Setenv(databaseEnv, name)
		for _, args := range [][]string{{"ops", "list"}, {"ops", "list", "--db=" + name}, {"ops", name}, {"ops", "list", "--late=" + name}, {}} {
			if r := abstainctl(args...).fails(t, "abstainctl: "); strings.Contains(r.stdout+r.stderr, "s3cret") {
				t.Errorf("%q with %s prints %s%s", args, name, r.stdout, r.stderr)
			}
		}
	}
}

func TestStoredTextStaysText(t *testing.T) {
	const hostile = "=cmd|' /C calc'!A0\x1b[2J\r\n\u009b1A\u202e\x7f\t\U000e0001"
	f := sqliteFixture(t)
	f.with(t, func(db *sql.DB) {
		stall(t, db, effect.Operation{ID: hostile, Task: hostile, Provider: hostile, Terms: []byte(hostile + "\x9b")}, hostile)
		abs := abstaintype.New(hostile, hostile, hostile).About(hostile).Through(hostile)
		for _, data := range []string{" +1\xff", "\"\u009b\""} {
			must(must(lineage.Open(ctx, db)).Append(ctx, lineage.Entry{Kind: "@" + hostile, Subject: "-1", Abstention: abs, Data: []byte(data)}))
		}
	})
	var printed strings.Builder
	for _, format := range []string{"--json=false", "--json"} {
		printed.WriteString(f.run("ops list", format).succeeds(t) + f.run("lineage search", format).succeeds(t) + f.run("lineage why 5", format).succeeds(t))
	}
	printed.WriteString(f.run("ops decide --verdict committed --revision 4", hostile, "--by", hostile, "--why", hostile, "--evidence", hostile).succeeds(t))
	printed.WriteString(f.run("ops show", hostile).succeeds(t) + f.run("ops show", hostile+"?").fails(t, "no such operation").stderr)
	exported := f.run("lineage export --csv").succeeds(t)
	printed.WriteString(exported + f.run("lineage export").succeeds(t))
	for _, r := range printed.String() {
		if r != '\n' && !unicode.IsGraphic(r) || r == unicode.ReplacementChar {
			t.Fatalf("the output has %U: %q", r, printed.String())
		}
	}

	rows := must(csv.NewReader(strings.NewReader(exported)).ReadAll())
	for _, row := range rows {
		for _, text := range row {
			if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
				t.Errorf("a spreadsheet would run %q", text)
			}
		}
	}
	var shown struct {
		ID      string
		History []struct{ Decision struct{ By string } }
	}
	ok(t, json.Unmarshal([]byte(f.run("ops show --json", hostile).succeeds(t)), &shown))
	if len(rows) != 8 || shown.ID != hostile || shown.History[4].Decision.By != hostile {
		t.Errorf("%d rows were exported, and JSON gives %q", len(rows), shown)
	}
}

func TestSearchFilters(t *testing.T) {
	f := sqliteFixture(t).afterABadNight(t)
	var why struct{ Origins []*abstaintype.Abstention }
	ok(t, json.Unmarshal([]byte(f.run("lineage why 5 --json").succeeds(t)), &why))
	for filter, want := range map[string]string{
		"--kind effect.change --after 2":      "[3 4]",
		"--subject settler --limit 1":         "[6]",
		"--class pending":                     "[5]",
		"--abstention " + why.Origins[1].ID(): "[5]",
		"--until 2020-01-01":                  "[]",
		"--since 2020-01-01 --after 6":        "[7]",
	} {
		var found []int64
		for line := range strings.Lines(f.run("lineage search --json " + filter).succeeds(t)) {
			var e entry
			ok(t, json.Unmarshal([]byte(line), &e))
			found = append(found, e.Seq)
		}
		if fmt.Sprint(found) != want {
			t.Errorf("%s finds %v, want %s", filter, found, want)
		}
	}
}

func TestAWrongKeyIsRefused(t *testing.T) {
	f := sqliteFixture(t).afterABadNight(t)
	t.Chdir(t.TempDir())
	run := func(command string) result { return abstainctl(strings.Fields(command)...) }
	run("key new authority").succeeds(t)
	run("key new stranger").succeeds(t)
	const sign = "policy sign --id house --from 2030-01-01 --until 2031-01-01 --acceptance-window 1h --minimum-magnitude 1 --key "
	saved := "\uFEFF" + strings.ReplaceAll(string(must(os.ReadFile("authority"))), "\n", "\r\n")
	ok(t, os.WriteFile("from-windows", []byte(saved), 0o600))
	ok(t, os.WriteFile("policy", []byte(run(sign+"from-windows").succeeds(t)), 0o600))
	ok(t, os.WriteFile("reset", []byte(run("reset issue --key stranger --agent settler --agent-key stranger.pub --retire authority.pub").succeeds(t)), 0o600))
	ok(t, os.WriteFile("taken.pub", nil, 0o600))
	defer changesNothing(t, ".")()
	defer changesNothing(t, filepath.Dir(f.name))()

	run("policy show policy --trust stranger.pub --trust authority.pub").succeeds(t)
	for command, cause := range map[string]string{
		"key new authority":                           "file exists",
		"key new taken":                               "file exists",
		sign + "authority.pub":                        "holds a PUBLIC KEY, and a PRIVATE KEY is needed",
		sign + "policy":                               "not a PEM file",
		sign + "authority --reason-type late=high":    "not a number",
		sign + "authority --until 01/02/2031":         "want a date such as",
		"policy show policy --trust stranger.pub":     "no trusted key signed",
		"policy show policy --trust authority":        "holds a PRIVATE KEY",
		"policy show reset --trust stranger.pub":      "payload type",
		"policy show authority.pub --trust taken.pub": "not a PEM file",
	} {
		run(command).fails(t, cause)
	}
	f.run("reset apply reset --trust authority.pub").fails(t, "no trusted key signed")
	if mode := must(os.Stat("authority")).Mode().Perm(); mode != 0o600 {
		t.Errorf("the private key has mode %v", mode)
	}
}

func TestProgressShowsOnATerminal(t *testing.T) {
	f := sqliteFixture(t).afterABadNight(t)
	screen, terminal, err := pty.Open()
	ok(t, err)
	defer func() { _, _ = screen.Close(), terminal.Close() }()
	if status := run(ctx, []string{"lineage", "export", "--db", f.name}, io.Discard, terminal); status != 0 {
		t.Fatal("status", status)
	}
	fmt.Fprintln(terminal)
	if shown := must(bufio.NewReader(screen).ReadString('\n')); !strings.Contains(shown, "entry 1 of 7") {
		t.Errorf("the terminal shows %q", shown)
	}
}

func TestMigrateAddsWhatIsMissing(t *testing.T) {
	onBoth(t, func(t *testing.T, f fixture) {
		f.exec(t, `CREATE TABLE orders (id TEXT)`)
		f.run("migrate").succeeds(t)
		f.exec(t, `DROP INDEX abstain_effect_exclusive`)
		f.run("migrate --json").succeeds(t)
		f.exec(t, `DROP INDEX abstain_effect_exclusive`) // panics if it is not there
		if out := f.run("ops list --json").succeeds(t); out != `{"version":1,"operations":[]}`+"\n" {
			t.Errorf("ops list prints %q", out)
		}
		f.run("lineage verify --head 0:").succeeds(t)
	})
}
