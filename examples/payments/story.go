package main

import (
	"context"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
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
	ask(ctx, w, string(action)+" "+id, "/jobs", job{ID: id, Action: action, Cents: 25_00, Deadline: time.Now().Add(time.Hour)})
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
	if err := w.stopSettler(); err != nil {
		return err
	}
	if err := w.startSettler(ctx); err != nil {
		return err
	}
	open, err := w.settler.effects.Open(ctx)
	if err != nil {
		return err
	}
	for _, op := range open {
		fmt.Fprintf(w.out, "%-24s %s is %s\n", "after a restart", op.ID, op.State)
		w.reconcile(ctx, op.ID)
	}
	w.submit(ctx, payout, "p4")
	w.showLedger("p4")
	w.showPeer()
	return nil
}

func (w *world) reconcile(ctx context.Context, id string) {
	evidence, err := w.settler.effects.Reconcile(ctx, id)
	if err != nil {
		w.report("reconcile "+id, err)
		return
	}
	fmt.Fprintf(w.out, "%-24s %s, %s\n", "reconcile "+id, evidence.Verdict, evidence.Reference)
}

func (w *world) missingInputs(ctx context.Context) error {
	reviewer := w.router.reviewer
	if _, err := reviewer.log.Append(ctx, lineage.Entry{Kind: kindConduct, Subject: "order-1", Data: []byte("late")}); err != nil {
		return err
	}
	hear := func(id string, change func(*claim)) {
		c := claim{
			ID: id, Order: "order-1", Accuser: "shop", Accused: "settler",
			Conduct: "late", ReasonType: "lateness", AssertedAt: time.Now().Add(-2 * time.Hour),
		}
		change(&c)
		if id != "unanswered" {
			reviewer.noteAnswer(id, answer{at: c.AssertedAt.Add(time.Minute), accepts: true})
		}
		ask(ctx, w, "claim "+id, "/claims", c)
	}
	showStanding := func() { fmt.Fprintf(w.out, "%-24s %s\n", "settler's standing", reviewer.standing("settler")) }

	hear("unrecorded", func(c *claim) { c.Order = "order-2" })
	hear("from-last-year", func(c *claim) { c.AssertedAt = c.AssertedAt.AddDate(-1, 0, 0) })
	hear("unanswered", func(*claim) {})
	hear("by-a-stranger", func(c *claim) { c.Accuser = "stranger" })
	hear("on-a-newcomer", func(c *claim) { c.Accused = "courier" })
	w.submit(ctx, "swap", "s1")
	showStanding()
	hear("without-a-reason", func(c *claim) { c.ReasonType = "" })
	hear("complete", func(*claim) {})
	showStanding()
	return w.trace(ctx, reviewer.log, "from-last-year")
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
	w.bank.LoseResponses(2) // the payment's and the lookup's
	ask(ctx, w, "payout p5", "/jobs", job{ID: "p5", Action: payout, Cents: 25_00, Deadline: deadline})
	w.reconcile(ctx, "p5")
	time.Sleep(time.Until(deadline) + time.Millisecond)
	err := w.settler.effects.Escalate(ctx, func(_ context.Context, op effect.Record) error {
		fmt.Fprintf(w.out, "%-24s %s is still %s after %d dispatch\n", "escalated", op.ID, op.State, op.Attempt)
		return nil
	})
	if err != nil {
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
