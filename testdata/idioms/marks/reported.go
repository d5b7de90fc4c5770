package marks

import (
	"context"
	"fmt"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
	"idioms/support/gateway"
	"idioms/support/risk"
)

// The allow suppresses nothing.
// bar:bad directive
func Stale(id string) at.Outcome[int] {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return at.Abstain[int](abs)
	}
	//abstain:allow arithmetic left over from before the guard
	return at.Known(v + 1)
}

// The allow lacks its reason.
// bar:bad directive
func NoReason(n int) int {
	//abstain:allow compare
	return n + 1
}

// The rule does not exist.
// bar:bad directive
func NoSuchRule(n int) int {
	return n * 2 //abstain:allow defaults agreed with the risk team
}

// The verb is misspelt.
// bar:bad directive
func Misspelt(n int) int {
	//abstain:alow substitute display only
	return n
}

// There is a space after the slashes.
// bar:bad directive
func Spaced(n int) int {
	// abstain:allow substitute display only
	return n - 1
}

// An effect mark on a statement is misplaced.
// bar:bad directive
func Misplaced(post func() error) error {
	//abstain:effect
	return post()
}

// The boundary lacks its reason.
// bar:bad directive
//
//abstain:boundary
func Bare(n int) int { return n }

// A sentinel mark belongs on a constant.
// bar:bad directive
//
//abstain:sentinel
func NotAConstant() int { return -1 }

// The allow covers only the next statement.
// bar:bad compare
func Narrow(a, b string) bool {
	x, _ := bureau.Raw(a)
	//abstain:allow substitute a debugging aid
	fmt.Println(x)
	y, _ := bureau.Raw(b)
	return y > 600
}

// The foreclosed function is adverse here.
// bar:bad penalty
//
//abstain:forecloses closeAccount
func Dormancy(id string) error {
	if _, abs := bureau.Income(id).Get(); abs != nil {
		closeAccount(id)
		return abs.Err()
	}
	return nil
}

// Adverse marks still apply inside a boundary.
// bar:bad penalty
//
//abstain:boundary the nightly job's exit code
func Nightly(id string) int {
	if _, abs := bureau.Raw(id); abs != nil {
		risk.Block(id)
		return 3
	}
	return 0
}

// Law 4 still applies inside a boundary.
// bar:bad redispatch
//
//abstain:boundary the command's exit code
func Command(ctx context.Context, pay gateway.Payment) int {
	for range 2 {
		if _, abs := gateway.Transfer(ctx, pay).Get(); abs == nil {
			return 0
		}
	}
	return 1
}
