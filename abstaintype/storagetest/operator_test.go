package storagetest

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/effect/operator"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// audited returns a dispatcher whose store writes to the lineage.
func (d database) audited(t testing.TB, bank effect.Provider) *effect.Dispatcher {
	return &effect.Dispatcher{Store: must(effect.OpenSQLWithLineage(ctx, d.open(t))), Providers: map[string]effect.Provider{"bank": bank}}
}

func changes(t testing.TB, log *lineage.Log, id string) (all []effect.Change) {
	for entry, err := range log.History(ctx, effect.KindChange, id) {
		ok(t, err)
		all = append(all, must(effect.ParseChange(entry.Data)))
	}
	return all
}

func decision(verdict effect.Verdict) effect.Decision {
	return effect.Decision{Verdict: verdict, By: "on-call", Why: "the bank's desk checked", Evidence: "ticket 4471"}
}

func TestTheLineageHasEachChangeAndThePersonsDecision(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := &scriptedBank{dispatch: says("", "job-9"), lookup: notFound}
		e, op := d.audited(t, bank), overdue("p1")
		op.Lifetime = 0
		pages := 0
		page := func(context.Context, effect.Record) error { pages++; return nil }
		abstaintest.Carries(t, errOf(e.Do(ctx, op)), at.Unknown)
		abstaintest.Carries(t, errOf(e.Reconcile(ctx, "p1")), at.Unknown) // learns nothing, and so adds nothing
		ok(t, e.Escalate(ctx, page))

		must(operator.Decide(ctx, e.Store, must(e.Store.Load(ctx, "p1")), decision(effect.Absent)))
		bank.dispatch = timesOut
		abstaintest.Carries(t, errOf(e.Do(ctx, op)), at.Unknown)
		ok(t, e.Escalate(ctx, page))
		equal(t, "pages", pages, 2)

		paid := decision(effect.Committed)
		paid.Reference = "row-7"
		r := must(operator.Decide(ctx, e.Store, must(e.Store.Load(ctx, "p1")), paid))
		equal(t, "reference", must(e.Do(ctx, op)).Reference, "row-7")
		equal(t, "kept", fmt.Sprint(r.OtherReferences, len(r.Decisions)), "[job-9] 2")

		var story []string
		for _, c := range changes(t, d.log(t), "p1") {
			if story = append(story, string(c.Status)); c.Decision != nil {
				story = append(story, "("+c.Decision.By+")")
			}
		}
		equal(t, "story", strings.Join(story, " "),
			"intended dispatched unknown unknown intended (on-call) dispatched unknown unknown reconciled (on-call)")
		abstaintest.Missing(t, must(d.log(t).Get(ctx, 3)).Abstention, "provider-verdict")
		must(d.log(t).Verify(ctx, lineage.Position{}))
	})
}

func TestNothingIsSentThatTheLineageCannotRecord(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := &scriptedBank{dispatch: pays}
		e := d.audited(t, bank)
		d.exec(t, `ALTER TABLE abstain_lineage RENAME COLUMN body TO away`)
		mentions(t, errOf(e.Do(ctx, payment("p1"))), "body")
		is(t, errOf(e.Store.Load(ctx, "p1")), effect.ErrNotFound)
		equal(t, "requests", bank.requests.Load(), 0)
	})
}

func TestAnUnsoundDecisionIsRefused(t *testing.T) {
	bank, e := lose(t, newDatabase(t, sqliteDriver), payment("p1"))
	seen := must(e.Store.Load(ctx, "p1"))
	for cause, spoil := range map[string]func(*effect.Decision){
		"is not committed, rejected or absent": func(d *effect.Decision) { d.Verdict = "probably" },
		"must say who":                         func(d *effect.Decision) { d.By = " " },
		"on what evidence":                     func(d *effect.Decision) { d.Evidence = "" },
		"UTF-8":                                func(d *effect.Decision) { d.Why = "\xff" },
		"can still take effect":                func(d *effect.Decision) { d.Verdict = effect.Absent },
		"has no reference":                     func(d *effect.Decision) { d.Verdict, d.Reference = effect.Absent, "row-1" },
	} {
		d := decision(effect.Committed)
		spoil(&d)
		mentions(t, errOf(operator.Decide(ctx, e.Store, seen, d)), cause)
	}
	equal(t, "revision", must(e.Store.Load(ctx, "p1")).Revision, seen.Revision)

	bank.lookup = says("", "job-9")
	_, _ = e.Reconcile(ctx, "p1")
	is(t, errOf(operator.Decide(ctx, e.Store, seen, decision(effect.Committed))), effect.ErrConflict)
	bank.lookup = pays
	must(e.Reconcile(ctx, "p1"))
	is(t, errOf(operator.Decide(ctx, e.Store, must(e.Store.Load(ctx, "p1")), decision(effect.Rejected))), operator.ErrClosed)

	tooLate := payment("p2")
	tooLate.NotAfter = time.Now().Add(-time.Minute)
	ok(t, e.Intend(ctx, tooLate))
	mentions(t, errOf(operator.Decide(ctx, e.Store, must(e.Store.Load(ctx, "p2")), decision(effect.Absent))), "may not be sent after")
}
