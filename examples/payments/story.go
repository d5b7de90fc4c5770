package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/acceptance"
	"github.com/abstainvet/abstainvet/abstaintype/attest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// play is the orchestrator. It arranges each situation and prints what comes back.
func (w *world) play(ctx context.Context) error {
	for _, scene := range []struct {
		title string
		play  func(context.Context) error
	}{
		{"The settler withholds payouts", w.withholding},
		{"The bank commits a payment and its response is lost", w.lostResponse},
		{"A claim waits for an acceptance that does not come", w.silence},
		{"Each input goes missing in turn", w.missingInputs},
		{"An UNKNOWN passes its deadline", w.overdue},
		{"The settler really goes down", w.outage},
	} {
		fmt.Fprintf(w.out, "# %s\n", scene.title)
		if err := scene.play(ctx); err != nil {
			return fmt.Errorf("%s: %w", scene.title, err)
		}
		fmt.Fprintln(w.out)
	}
	return nil
}

// ask sends one request to the router and prints its answer.
func ask[In any](ctx context.Context, w *world, label, path string, in In) {
	answer, err := call(ctx, w.routerHost.URL+path, in)
	if err != nil {
		w.report(label, err)
		return
	}
	fmt.Fprintf(w.out, "%-24s %s\n", label, answer)
}

// report is where an abstention ends: on the screen.
//
//abstain:boundary it shows the class and the missing inputs to the reader
func (w *world) report(label string, err error) {
	abs := abstaintype.FromError(err)
	if abs == nil {
		fmt.Fprintf(w.out, "%-24s failed: %v\n", label, err)
		return
	}
	for _, origin := range abs.Origins() {
		fmt.Fprintf(w.out, "%-24s abstained: %s (no %s at %s)\n", label, abs.Class(), origin.Input(), origin.Stage())
	}
}

func (w *world) submit(ctx context.Context, action attest.Action, id string) {
	ask(ctx, w, string(action)+" "+id, "/jobs", job{ID: id, Order: id, Action: action, Cents: 25_00, Deadline: time.Now().Add(time.Hour)})
}

func (w *world) showPeer() { fmt.Fprintf(w.out, "%-24s %v\n", "router on settler", w.settlerPeer) }

func (w *world) showLedger(id string) {
	fmt.Fprintf(w.out, "%-24s %v\n", "bank ledger for "+id, w.bank.Statement(id).Rows)
}

func (w *world) attest(ctx context.Context, actions ...attest.Action) error {
	message, err := w.settler.agent.Withhold(ctx, attest.Withholding{Actions: actions, Basis: attest.InputUnavailable, Marker: marker})
	if err != nil {
		return err
	}
	ask(ctx, w, fmt.Sprint("withholding ", actions), "/attestations", message)
	return nil
}

func (w *world) withholding(ctx context.Context) error {
	if err := w.attest(ctx, payout); err != nil {
		return err
	}
	for _, id := range []string{"p1", "p2", "p3"} {
		w.submit(ctx, payout, id)
	}
	w.showPeer()
	w.submit(ctx, refund, "r1")
	if err := w.attest(ctx); err != nil {
		return err
	}
	w.submit(ctx, payout, "p1")
	w.showPeer()
	return nil
}

func (w *world) lostResponse(ctx context.Context) error {
	w.bank.LoseResponses(1)
	w.submit(ctx, payout, "p4")
	w.submit(ctx, payout, "p4")
	ask(ctx, w, "p4 under a new id", "/jobs", job{ID: "p4-again", Order: "p4", Action: payout, Cents: 25_00, Deadline: time.Now().Add(time.Hour)})
	if err := w.stopSettler(); err != nil {
		return err
	}
	if err := w.startSettler(ctx); err != nil {
		return err
	}
	if err := w.runLoopUntil(ctx, "p4", func(r effect.Record) bool { return !r.Open() }); err != nil {
		return err
	}
	var steps []effect.State
	for entry, err := range w.settler.agent.Log.History(ctx, effect.KindChange, "p4") {
		if err != nil {
			return err
		}
		change, err := effect.ParseChange(entry.Data)
		if err != nil {
			return err
		}
		steps = append(steps, change.Status)
	}
	fmt.Fprintf(w.out, "%-24s %v\n", "p4 after a restart", steps)
	w.submit(ctx, payout, "p4")
	w.showLedger("p4")
	w.showPeer()
	return nil
}

// runLoopUntil runs the settler's loop until an operation has come so far. A real
// service runs it all the time. The story does not, so that it always prints the same.
func (w *world) runLoopUntil(ctx context.Context, id string, reached func(effect.Record) bool) error {
	running, stop := context.WithTimeout(ctx, time.Minute)
	stopped := make(chan error)
	go func() { stopped <- w.settler.run(running, w.page) }()
	r, err := w.settler.effects.Store.Load(running, id)
	for err == nil && !reached(r) {
		time.Sleep(10 * time.Millisecond)
		r, err = w.settler.effects.Store.Load(running, id)
	}
	stop()
	return errors.Join(err, <-stopped)
}

func (w *world) page(_ context.Context, op effect.Record) error {
	fmt.Fprintf(w.out, "%-24s %s is still %s after %d dispatch\n", "escalated", op.ID, op.Status(), op.Attempt)
	return nil
}

func (w *world) newClaim(id string) claim {
	return claim{ID: id, Order: "order-1", Accuser: "shop", Accused: "settler", Conduct: "late", ReasonType: "lateness", AssertedAt: w.now()}
}

func (w *world) showStanding() {
	fmt.Fprintf(w.out, "%-24s %s\n", "settler's standing", w.router.reviewer.standing("settler"))
}

func (w *world) silence(ctx context.Context) error {
	reviewer, c := w.router.reviewer, w.newClaim("unanswered")
	if _, err := reviewer.log.Append(ctx, lineage.Entry{Kind: kindConduct, Subject: c.Order, Data: []byte(c.Conduct)}); err != nil {
		return err
	}
	ask(ctx, w, "claim "+c.ID, "/claims", c)
	w.skipped.Add(int64(2 * time.Hour))
	if err := reviewer.claims.CloseDue(ctx); err != nil {
		return err
	}
	ask(ctx, w, "two hours later", "/claims", c)
	status, err := reviewer.claims.Answer(ctx, c.ID, c.Accused, acceptance.Contested)
	if err != nil {
		return err
	}
	fmt.Fprintf(w.out, "%-24s %s, in a new entry; the gate is %s\n", "late answer", status.Late, status.Gate)
	w.showStanding()
	return nil
}

// accept has the accused accept a claim in time.
func (w *world) accept(ctx context.Context, c claim) error {
	if _, err := w.router.reviewer.claims.Assert(ctx, c.assertion()); err != nil {
		return err
	}
	_, err := w.router.reviewer.claims.Answer(ctx, c.ID, c.Accused, acceptance.Accepted)
	return err
}

func (w *world) missingInputs(ctx context.Context) error {
	w.submit(ctx, "swap", "s1")
	for _, story := range []struct {
		id       string
		accepted bool
		change   func(*claim)
	}{
		{"unrecorded", false, func(c *claim) { c.Order = "order-2" }},
		{"from-last-year", false, func(c *claim) { c.AssertedAt = c.AssertedAt.AddDate(-1, 0, 0) }},
		{"by-a-stranger", true, func(c *claim) { c.Accuser = "stranger" }},
		{"on-a-newcomer", true, func(c *claim) { c.Accused = "courier" }},
		{"without-a-reason", true, func(c *claim) { c.ReasonType = "" }},
		{"complete", true, func(*claim) {}},
	} {
		c := w.newClaim(story.id)
		if story.change(&c); story.accepted {
			if err := w.accept(ctx, c); err != nil {
				return err
			}
		}
		ask(ctx, w, "claim "+c.ID, "/claims", c)
	}
	w.showStanding()
	return w.trace(ctx, w.router.reviewer.log, "from-last-year")
}

// trace follows a recorded abstention back to the input that was missing.
//
//abstain:boundary it shows a recorded chain to the reader
func (w *world) trace(ctx context.Context, log *lineage.Log, subject string) error {
	head, err := log.Verify(ctx, lineage.Position{})
	if err != nil {
		return err
	}
	record, err := log.Last(ctx, lineage.KindAbstention, subject)
	if err != nil {
		return err
	}
	fmt.Fprintf(w.out, "%-24s %d entries verified\n", "router's lineage", head.Seq)
	fmt.Fprintf(w.out, "%-24s %s", fmt.Sprint("entry ", record.Seq), record.Abstention.Stage())
	for causes := record.Abstention.Causes(); len(causes) > 0; causes = causes[0].Causes() {
		fmt.Fprintf(w.out, " ← %s", causes[0].Stage())
	}
	fmt.Fprintf(w.out, ", which had no %s\n", record.Abstention.Origins()[0].Input())
	return nil
}

func (w *world) overdue(ctx context.Context) error {
	deadline := time.Now().Add(100 * time.Millisecond)
	w.bank.LoseResponses(math.MaxInt) // the payment's, and every lookup's
	ask(ctx, w, "payout p5", "/jobs", job{ID: "p5", Order: "p5", Action: payout, Cents: 25_00, Deadline: deadline})
	if err := w.runLoopUntil(ctx, "p5", func(r effect.Record) bool { return r.Escalated }); err != nil {
		return err
	}
	if err := w.settler.effects.MayContinue(ctx, "p5"); err != nil {
		w.report("continue task p5", err)
	}
	w.showLedger("p5")
	return nil
}

func (w *world) outage(ctx context.Context) error {
	if err := w.stopSettler(); err != nil {
		return err
	}
	for _, id := range []string{"r2", "r3", "r4"} {
		w.submit(ctx, refund, id)
	}
	w.showPeer()
	return nil
}
