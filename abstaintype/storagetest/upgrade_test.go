package storagetest

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/effect/operator"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// buildRelease1 builds testdata/release1 against the runtime of the first release.
// The archive is from git archive, and like the golden files it never changes.
func buildRelease1(t *testing.T) string {
	dir := t.TempDir()
	archive := must(zip.OpenReader("testdata/release1/abstaintype.zip"))
	ok(t, errors.Join(os.CopyFS(filepath.Join(dir, "abstaintype"), archive), archive.Close()))
	goMod := strings.Replace(string(must(os.ReadFile("go.mod"))), "=> ../", "=> "+filepath.Join(dir, "abstaintype"), 1)
	ok(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o600))
	ok(t, os.WriteFile(filepath.Join(dir, "go.sum"), must(os.ReadFile("go.sum")), 0o600))
	program := filepath.Join(dir, "release1")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-modfile", filepath.Join(dir, "go.mod"), "-o", program, "./testdata/release1")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

// An oldProcess runs the first release on a database.
type oldProcess struct {
	commands *json.Encoder
	replies  *json.Decoder
	paid     int64
}

type oldCommand struct {
	Name      string
	Operation effect.Operation
	Entry     lineage.Entry
	Dispatch  string
}

func startOld(t *testing.T, program string, d database) *oldProcess {
	cmd := exec.Command(program, d.Driver, d.DSN)
	cmd.Stderr = os.Stderr
	in := must(cmd.StdinPipe())
	p := &oldProcess{commands: json.NewEncoder(in), replies: json.NewDecoder(must(cmd.StdoutPipe()))}
	ok(t, cmd.Start())
	t.Cleanup(func() { ok(t, errors.Join(in.Close(), cmd.Wait())) })
	ok(t, p.run(oldCommand{Name: "open"}))
	return p
}

func (p *oldProcess) run(c oldCommand) error {
	var reply struct {
		Error string
		Paid  bool
	}
	if err := errors.Join(p.commands.Encode(c), p.replies.Decode(&reply)); err != nil {
		panic(err)
	}
	if reply.Paid {
		p.paid++
	}
	if reply.Error != "" {
		return errors.New(reply.Error)
	}
	return nil
}

func (p *oldProcess) do(op effect.Operation, dispatch string) error {
	return p.run(oldCommand{Name: "do", Operation: op, Dispatch: dispatch})
}

func TestBesideTheFirstRelease(t *testing.T) {
	program := buildRelease1(t)
	for name, test := range map[string]func(*testing.T, database, *oldProcess){
		"what it closed though it was owed is listed and escalated, and not sent unasked": owedByTheOldRelease,
		"its note under a reserved kind is passed over":                                   noteOfTheOldRelease,
		"racing with it pays each operation once":                                         raceWithTheOldRelease,
		"its appends between batches fork nothing":                                        batchesBesideTheOldRelease,
		"it does not send again a job that this release saw accepted":                     acceptedByThisRelease,
		"it refuses what it cannot honour":                                                refusedByTheOldRelease,
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, d database) { test(t, d, startOld(t, program, d)) })
		})
	}
}

func owedByTheOldRelease(t *testing.T, d database, old *oldProcess) {
	bank := &scriptedBank{dispatch: pays, lookup: notFound}
	e := later(d.dispatcher(t, bank), time.Minute)
	for _, dispatch := range []string{"refuse", "lose", "accept"} {
		op := overdue(dispatch)
		op.Lifetime = time.Nanosecond
		equal(t, "paid", old.do(op, dispatch) == nil, false)
		ok(t, old.run(oldCommand{Name: "reconcile", Operation: op}))
	}
	var paged sync.WaitGroup
	paged.Add(3)
	stop := runLoop(e, effect.Loop{Interval: time.Millisecond, Escalate: func(context.Context, effect.Record) error { paged.Done(); return nil }})
	paged.Wait()
	stop()

	var open []string
	for _, r := range must(e.Open(ctx)) {
		open = append(open, fmt.Sprint(r.ID, ":", r.Status(), ":", r.Attempt))
	}
	equal(t, "open", fmt.Sprint(open), "[refuse:intended:1 lose:intended:1 accept:unknown:1]")
	abstaintest.Carries(t, errOf(e.Do(ctx, overdue("accept"))), at.Unknown)
	is(t, errOf(e.Do(ctx, exclusive("another"))), effect.ErrTaskBusy)
	equal(t, "requests", bank.requests.Load(), 0)
}

func noteOfTheOldRelease(t *testing.T, d database, old *oldProcess) {
	agent, r := bob(t, d), receiver(t, d)
	for _, note := range []string{"seen by the night shift", `{"shift":"night"}`, `{"version":1}`} {
		ok(t, r.Admit(ctx, must(agent.Withhold(ctx, holding("settle")))))
		mentions(t, old.run(oldCommand{Name: "check"}), "dispatch-authority")
		for _, kind := range []string{attest.KindReceived, attest.KindEmitted, attest.KindReset} {
			ok(t, old.run(oldCommand{Name: "append", Entry: lineage.Entry{Kind: kind, Subject: "bob", Data: []byte(note)}}))
		}
		abstaintest.Carries(t, r.CheckDispatch(ctx, "bob", "settle"), at.DispatchAuthority)
		abstaintest.Carries(t, agent.Execute(ctx, "settle", succeed), at.NonExecution)
		ok(t, errors.Join(r.CheckDispatch(ctx, "bob", "quote"), agent.Execute(ctx, "quote", succeed)))
	}
	equal(t, "messages", len(must(agent.Since(ctx, 0))), 3)
	equal(t, "peers", len(must(r.Peers(ctx))), 1)
}

func raceWithTheOldRelease(t *testing.T, d database, old *oldProcess) {
	const operations = 30
	bank := &scriptedBank{dispatch: pays, lookup: says("", "")}
	e, down := d.audited(t, bank), d.audited(t, &scriptedBank{dispatch: fails(errRefused)})
	stop := runLoop(e, effect.Loop{Interval: 5 * time.Millisecond})
	for n := range operations {
		op := payment(fmt.Sprint("p", n))
		switch n % 3 { // it starts as new, or as owed by one release or the other
		case 1:
			_, _ = down.Do(ctx, op)
		case 2:
			_ = old.do(op, "refuse")
		}
		concurrently(2, func(i int) {
			if i == 0 {
				_, _ = e.Do(ctx, op)
				return
			}
			_ = old.do(op, "pay")
			equal(t, "error", old.run(oldCommand{Name: "append", Entry: lineage.Entry{Kind: "note"}}), nil)
		})
	}
	stop()
	equal(t, "open", len(must(e.Open(ctx))), 0)
	equal(t, "payments", old.paid+bank.requests.Load(), operations)
	ok(t, old.run(oldCommand{Name: "verify"}))
}

func batchesBesideTheOldRelease(t *testing.T, d database, old *oldProcess) {
	const callers, each, notes, entriesInDo = 8, 5, 40, 3
	e := d.audited(t, &scriptedBank{dispatch: pays})
	concurrently(callers+1, func(i int) {
		if i == callers {
			for range notes {
				equal(t, "error", old.run(oldCommand{Name: "append", Entry: lineage.Entry{Kind: "note"}}), nil)
			}
			return
		}
		for n := range each {
			equal(t, "error", errOf(e.Do(ctx, payment(fmt.Sprint("p", i, "-", n)))), nil)
		}
	})
	equal(t, "entries", must(d.log(t).Verify(ctx, lineage.Position{})).Seq, callers*each*entriesInDo+notes)
	ok(t, old.run(oldCommand{Name: "verify"}))
}

func refusedByTheOldRelease(t *testing.T, d database, old *oldProcess) {
	e, windowed := d.dispatcher(t, new(scriptedBank)), payment("windowed")
	windowed.NotAfter = year(2020)
	ok(t, errors.Join(e.Intend(ctx, exclusive("exclusive")), e.Intend(ctx, windowed), e.Intend(ctx, payment("decided"))))
	must(operator.Decide(ctx, e.Store, must(e.Store.Load(ctx, "decided")), decision(effect.Absent)))
	for _, id := range []string{"exclusive", "windowed", "decided"} {
		mentions(t, old.do(payment(id), "pay"), "format version 2: use a newer release")
	}
	equal(t, "payments", old.paid, 0)
}

func acceptedByThisRelease(t *testing.T, d database, old *oldProcess) {
	e, op := later(d.dispatcher(t, &scriptedBank{dispatch: says("", "job-9")}), -24*time.Hour), payment("p1")
	abstaintest.Carries(t, errOf(e.Do(ctx, op)), at.Unknown)
	ok(t, old.run(oldCommand{Name: "open"}))
	mentions(t, old.run(oldCommand{Name: "reconcile", Operation: op}), "abstained: unknown")
	mentions(t, old.do(op, "pay"), "abstained: unknown")
}
