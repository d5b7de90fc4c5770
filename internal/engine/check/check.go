// Package check is the frame in which rules are written. It gives each rule's checks the events of a run,
// groups what they report into faults, and turns those into findings.
package check

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Rule is one of the linter's rules, whole: its name, its page in the manual, and its checks.
type Rule struct {
	rule.Definition

	// Checks are the ways to break the rule. Where several show one fault, the earliest in the list describes it.
	Checks []*Check
}

// A Check is one way to break a rule: the event that shows it, the decision, and the words.
type Check struct {
	// Run is called for each event of one type, in the runs of one domain. The default domain is [event.Abstention].
	Run    Handler
	Domain event.Domain

	// Scan is called once for each instruction of a function, for a fault that needs no run.
	Scan func(*Pass, *ssa.Value)

	// Claim may take over a diagnostic whose check has the trait [FollowsTest], because the test itself was the fault.
	Claim func(*Pass, Diagnostic) (Diagnostic, bool)

	Traits Traits

	// Formerly lists the rules under which an earlier release reported what this check finds.
	// An allow or a baseline entry of one of them still covers the finding. See also [Diagnostic.Formerly].
	Formerly []rule.Name

	// Message says what happens, in the user's names. The other parts are optional.
	Message func(Description) string
	Origin  func(Description) string // where the abstention comes from, in place of the usual words; may give ""
	Source  func(Description) string // the trace's note at the source, in place of the usual one
	Remedy  func(Description) string // may give ""
	Fix     func(Description) *analysis.SuggestedFix

	rule       rule.Name
	order      int
	isInCallee bool
}

// Traits say where a check applies, and how its diagnostics combine with others.
type Traits uint16

// The traits.
const (
	InBoundary   Traits = 1 << iota // it applies in a function marked boundary too
	InPredicate                     // it applies in a function that only tests its parameter too
	InClassifier                    // it applies in a function that only classifies its parameter too

	FollowsTest // it is about what the abstaining path does, so a check of the test itself may claim it
	OnePerExit  // two sources that reach one return statement under different rules are one fault
	Once        // one place is enough to describe it
	IsUse       // it is a use of the payload: each one stays in the fault, so that an allow on one does not hide the next
	OwnLine     // an allow on the test or on the return statement does not cover it
	Separate    // each place is a fault of its own
	NamesOrigin // its value is the one that was made up, and not a result of the function

	// InHelpers is for checks that apply whatever the function's purpose.
	InHelpers = InPredicate | InClassifier
)

// A Handler is made by [On].
type Handler struct {
	hears func(event.Event) bool
	run   func(*Pass, event.Event)
}

// On makes the handler of the events of type E. With [event.Event] for E, it hears them all.
func On[E event.Event](run func(*Pass, E)) Handler {
	return Handler{
		hears: func(e event.Event) bool { _, ok := e.(E); return ok },
		run:   func(pass *Pass, e event.Event) { run(pass, e.(E)) },
	}
}

// Text makes a part of a message that is always the same.
func Text(words string) func(Description) string { return func(Description) string { return words } }

// checks lists those of every rule, highest rule first.
var checks []*Check

// Register adds a rule to the linter. Call it while the package is initialised.
// The rule also gets a check for the rows of presets that name it, and one for callees that break it, unless it lists [InCallee].
func Register(r Rule) rule.Name {
	rule.Define(r.Definition)
	own := append(slices.Clip(r.Checks), presetRows(), replyRows(), lossRows())
	if !slices.ContainsFunc(own, func(c *Check) bool { return c.isInCallee }) {
		own = append(own, InCallee("makes up a value for it"))
	}
	for i, c := range own {
		c.rule, c.order = r.Name, i
	}
	checks = append(checks, own...)
	slices.SortStableFunc(checks, func(a, b *Check) int { return a.rule.Rank() - b.rule.Rank() })
	return r.Name
}
