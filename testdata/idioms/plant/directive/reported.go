// Package directive holds cases of its theme, set in a plant with sensors and carriers.
package directive

import (
	"context"
	"idioms/plant/kit"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Allow covers one statement only.
// bar:bad arithmetic
func AllowCoversOneStatementOnly(s kit.Sensors, id string, out chan<- int) error {
	v, abs := s.Temp(id).Get()
	w, gap := s.Load(id).Get()
	//abstain:allow arithmetic only a preview
	out <- v + 1
	out <- w + 1
	return abstaintype.Join(abs, gap).Err()
}

// Half of an allow is unused.
// bar:bad directive
//
//abstain:allow compare,arithmetic nothing here
func HalfOfAnAllowIsUnused() int {
	return 1
}

// Idempotent lacks a reason.
// bar:bad directive
//
//abstain:idempotent
func IdempotentLacksAReason(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return c.Ship(ctx, o)
}

// Forecloses an unknown name.
// bar:bad directive
//
//abstain:forecloses nosuch
func ForeclosesAnUnknownName(s kit.Sensors, id string) abstaintype.Outcome[int] {
	return s.Temp(id)
}

// Unsent on a function.
// bar:bad directive
//
//abstain:unsent
func UnsentOnAFunction() error {
	return nil
}

// Carries on a function.
// bar:bad directive
//
//abstain:carries
func CarriesOnAFunction() error {
	return nil
}

// Type on a function.
// bar:bad directive
//
//abstain:type known=OK
func TypeOnAFunction(out chan<- int) {
	out <- 1
}

// Capital letter.
// bar:bad directive
//
// Abstain:effect
func CapitalLetter(out chan<- int) {
	out <- 1
}

// Space after the colon.
// bar:bad directive
//
// abstain: effect
func SpaceAfterTheColon(out chan<- int) {
	out <- 1
}

// Block comment.
// bar:bad directive
func BlockComment(out chan<- int) {
	/*abstain:effect*/
	out <- 1
}

// Boundary on a statement.
// bar:bad directive
func BoundaryOnAStatement(out chan<- int) {
	//abstain:boundary the dashboard
	out <- 1
}

// Adverse on a local.
// bar:bad directive
func AdverseOnALocal(out chan<- int) {
	//abstain:adverse
	n := 1
	out <- n
}

// Allow before a closing brace.
// bar:bad directive
func AllowBeforeAClosingBrace(out chan<- int) {
	out <- 1
	//abstain:allow discard nothing follows
}

// Boundary with a retry helper.
// bar:bad redispatch
//
//abstain:boundary the command line
func BoundaryWithARetryHelper(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return kit.Again(2, func() error { return c.Ship(ctx, o) })
}

// Boundary yields an adverse constant.
// bar:bad penalty
//
//abstain:boundary the command line
func BoundaryYieldsAnAdverseConstant(s kit.Sensors, id string) kit.Verdict {
	if kit.Missing(s.Temp(id)) {
		return kit.Scrap
	}
	return kit.Pass
}

// Foreclosed constant is yielded.
// bar:bad penalty
//
//abstain:forecloses kit.Pass
func ForeclosedConstantIsYielded(s kit.Sensors, id string) (kit.Verdict, error) {
	if err := kit.Check(s, id); err != nil {
		return kit.Pass, err
	}
	return kit.Hold, nil
}

// Boundary call does not guard.
// bar:bad arithmetic
func BoundaryCallDoesNotGuard(s kit.Sensors, id string, out chan<- int) int {
	v, abs := s.Temp(id).Get()
	out <- kit.Exit(abs)
	return v * 2
}
