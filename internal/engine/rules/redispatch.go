package rules

import (
	"fmt"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Redispatch, Precedence: 20, Doc: redispatchDoc},
	Checks:     []*check.Check{resend, resendingCallee},
})

var redispatchDoc = rule.Doc{
	Summary: "An effect that is dispatched again while its outcome is unknown",
	What: "A second dispatch of a call marked `//abstain:effect`, or of a wrapper of one, after the first returned an error or " +
		"an abstention. The repeat may come from a loop, a `goto`, recursion, a `defer`, a second call, or a retry helper or " +
		"library.\n\n" +
		"Inside a function that is marked `effect`, it is also a write that is sent again after an error: an SQL `Exec`, or an HTTP " +
		"request other than GET, HEAD or OPTIONS. The write may be in a helper that is given the method, or go through a client " +
		"that retries.\n\n" +
		"A resend is accepted once the error has matched one marked `//abstain:unsent`, or when the known result of a call " +
		"marked `//abstain:reconciles` decides on it. A call for another element of a loop is another operation; a fresh " +
		"request id is not.",
	Why: "No response does not mean no commit. A timeout after the bank has booked a payment looks the same as one before, so a " +
		"blind retry pays twice.",
	Given: `
type Bank interface {
	//abstain:effect
	Pay(ctx context.Context, reference string) error

	//abstain:reconciles
	Booked(ctx context.Context, reference string) abstaintype.Outcome[bool]
}`,
	Wrong: `
func settle(ctx context.Context, bank Bank, reference string) error {
	if err := bank.Pay(ctx, reference); err == nil {
		return nil
	}
	return bank.Pay(ctx, reference)
}`,
	Right: `
func settle(ctx context.Context, bank Bank, reference string) error {
	if err := bank.Pay(ctx, reference); err == nil {
		return nil
	}
	booked, abs := bank.Booked(ctx, reference).Get()
	if abs != nil {
		return abs.Err()
	}
	if booked {
		return nil
	}
	return bank.Pay(ctx, reference)
}`,
	Remedy: "Ask the outside world what happened before you send again. If an idempotency key makes a repeat safe, mark the " +
		"function that supplies it `//abstain:idempotent` with that reason.",
	Limits: []string{
		"A call by reflection is not followed. `abstainvet audit` lists such calls, and the marks that no call can reach.",
		"Two dispatches are judged to be one operation by where their arguments come from. That misses a repeat through two " +
			"parameters or in a second loop, and may report a new operation that is built from the first.",
		"An effect's own write counts as repeated only after an error, and by the same call with the same address. A second try after " +
			"a 5xx status alone, or at a spare address, is not seen.",
		"Any known answer from a reconciler may decide a resend, even if it is read backwards. Queues, proxies and restarts " +
			"repeat out of sight. Package `effect` prevents both at run time.",
	},
}

var resend = &check.Check{
	Domain: event.Effect,
	Run: check.On(func(pass *check.Pass, e event.Act) {
		if e.Does == event.Resends {
			// A resend, and the reconciler's abstention that it ignored, are one fault.
			pass.Report(check.Diagnostic{Instr: e.Instr, Retrier: e.Retrier, Covers: e.Reconciler})
		}
	}),
	Traits: check.InBoundary | check.OwnLine,
	Message: func(d check.Description) string {
		if d.Retrier != nil {
			return fmt.Sprintf("%s repeats %s after an error, so it may take effect twice", check.Callee(d.Retrier.Site.Call), check.Callee(d.Instr))
		}
		return check.Callee(d.Instr) + " is dispatched again while the first outcome is unknown, so it may take effect twice"
	},
	Origin: func(d check.Description) string {
		if d.Instr == d.Source.Root {
			return ""
		}
		return fmt.Sprintf("the first dispatch is at line %d", d.SourceLine())
	},
	Source: func(d check.Description) string {
		return d.Subject() + " is dispatched, and its outcome may be unknown"
	},
	Remedy: check.Text("let a reconciler's known result decide, or mark an error that proves it was not sent //abstain:unsent"),
}

var resendingCallee = &check.Check{
	Domain: event.Effect,
	Run: check.On(func(pass *check.Pass, e event.Act) {
		if e.Does == event.LetsResend {
			pass.Report(check.Diagnostic{Instr: e.Instr})
		}
	}),
	Traits: check.InBoundary | check.OwnLine,
	Message: func(d check.Description) string {
		return check.Callee(d.Instr) + " sends this effect's write again after an error, so it may take effect twice"
	},
	Origin: check.Text(""),
	Source: func(d check.Description) string { return d.Subject() + " sends a write" },
	Remedy: check.Text("send it once, or mark the function //abstain:idempotent if a repeat is safe"),
}
