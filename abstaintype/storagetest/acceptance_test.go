package storagetest

import (
	"errors"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/acceptance"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

// registerAt returns a new process's register, at some time after the claims were made. Its window is an hour.
func registerAt(t *testing.T, d database, elapsed time.Duration) *acceptance.Register {
	return &acceptance.Register{
		Log: d.log(t), Policies: policy.Set{policyFor(2020, 2999)}, Now: func() time.Time { return year(2025).Add(elapsed) },
	}
}

func claim(id string) acceptance.Assertion {
	return acceptance.Assertion{ID: id, By: "shop", Party: "bob", AssertedAt: year(2025), Data: []byte("late")}
}

func TestAnAssertionWaitsForItsAnswerAcrossARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		s := must(registerAt(t, d, 0).Assert(ctx, claim("c1")))
		abstaintest.Abstains(t, s.Answer, at.Pending)
		equal(t, "gate", s.Gate, acceptance.ProvisionallyGranting)

		r, retry := registerAt(t, d, time.Hour-1), claim("c1")
		retry.AssertedAt = year(2026)
		equal(t, "closes", must(r.Assert(ctx, retry)).Closes, year(2025).Add(time.Hour))
		retry.Party = "carol"
		is(t, errOf(r.Assert(ctx, retry)), acceptance.ErrOtherAssertion)
		mentions(t, errOf(r.Answer(ctx, "c1", "shop", acceptance.Accepted)), `only "bob"`)
		mentions(t, errOf(r.Answer(ctx, "c1", "bob", "")), "neither")
		is(t, errOf(r.Answer(ctx, "c2", "bob", acceptance.Accepted)), acceptance.ErrNotFound)
		for range 2 {
			must(r.Answer(ctx, "c1", "bob", acceptance.Contested))
		}
		is(t, errOf(r.Answer(ctx, "c1", "bob", acceptance.Accepted)), acceptance.ErrAnswered)

		r = registerAt(t, d, 24*time.Hour)
		ok(t, r.CloseDue(ctx))
		s = must(r.Status(ctx, "c1"))
		equal(t, "answer", abstaintest.Known(t, s.Answer), acceptance.Contested)
		equal(t, "gate", s.Gate, acceptance.Answered)
		equal(t, "entries", must(r.Log.Head(ctx)).Seq, 2)
	})
}

func TestSilenceIsRecordedOnceAndALateAnswerIsANewEntry(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		must(registerAt(t, d, 0).Assert(ctx, claim("c1")))
		processes := []*acceptance.Register{registerAt(t, d, time.Hour), registerAt(t, d, time.Hour), registerAt(t, d, time.Hour)}
		concurrently(len(processes), func(i int) { equal(t, "error", processes[i].CloseDue(ctx), nil) })
		r := processes[0]
		silence := lastRecord(r.Log)
		equal(t, "entries", silence.Seq, 2)
		equal(t, "class", silence.Abstention.Class(), at.NotDeterminable)

		s := must(r.Answer(ctx, "c1", "bob", acceptance.Accepted))
		equal(t, "still undetermined", abstaintest.Abstains(t, s.Answer, at.NotDeterminable).ID(), silence.Abstention.ID())
		equal(t, "gate", s.Gate, acceptance.ProvisionallyGranting)
		equal(t, "late", s.Late, acceptance.Accepted)
		equal(t, "refers to the silence", lastRecord(r.Log).Refers, silence.Seq)
	})
}

func TestALateAnswerIsLateEvenIfNobodyClosedTheWindow(t *testing.T) {
	d := newDatabase(t, sqliteDriver)
	must(registerAt(t, d, 0).Assert(ctx, claim("c1")))
	abstaintest.Abstains(t, must(registerAt(t, d, time.Hour).Answer(ctx, "c1", "bob", acceptance.Accepted)).Answer, at.NotDeterminable)
}

func TestCloseDueGoesOnPastDamageAndSeesNewAssertions(t *testing.T) {
	d := newDatabase(t, sqliteDriver)
	early, r := registerAt(t, d, 0), registerAt(t, d, time.Hour)
	ok(t, errors.Join(errOf(early.Assert(ctx, claim("c1"))), errOf(early.Assert(ctx, claim("c2")))))
	d.exec(t, `UPDATE abstain_lineage SET hash = 'x' WHERE seq = 1`)
	mentions(t, r.CloseDue(ctx), "entry 1 does not match")
	equal(t, "closed", lastRecord(r.Log).Subject, "c2")
	abstaintest.Carries(t, errOf(r.Status(ctx, "c1")), at.NotDeterminable)

	must(early.Assert(ctx, claim("c3")))
	ok(t, r.CloseDue(ctx))
	equal(t, "class", must(r.Log.Last(ctx, acceptance.Kind, "c3")).Abstention.Class(), at.NotDeterminable)
}

func TestWithoutAPolicyThereIsNoWindow(t *testing.T) {
	r, old := registerAt(t, newDatabase(t, sqliteDriver), 0), claim("c1")
	old.AssertedAt = year(2015)
	abstaintest.Carries(t, errOf(r.Assert(ctx, old)), at.Pending)
	equal(t, "entries", kinds(t, r.Log), policy.KindInquiry)
}
