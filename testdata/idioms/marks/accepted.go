package marks

import (
	"fmt"
	"log"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
	"idioms/support/risk"
)

// An allow on the same line.
// bar:good
func SameLine(id string) int {
	v, _ := bureau.Raw(id)
	return v / 10 //abstain:allow arithmetic a sort hint that nobody is judged by
}

// An allow covers the statement with its blocks.
// bar:good
func Blocks(id string) string {
	region, abs := bureau.Region(id).Get()
	//abstain:allow substitute the placeholder is only shown on a map
	if abs != nil {
		log.Print(abs)
		return "somewhere"
	}
	return region
}

// An allow of two rules in the doc comment.
// bar:good
//
//abstain:allow compare,arithmetic a load generator, with no real customers
func Synthetic(a, b string) (bool, int) {
	x, _ := bureau.Raw(a)
	y, _ := bureau.Raw(b)
	return x > 600, y * 2
}

// An allowed fault does not come back under another name.
// bar:good
//
//abstain:allow penalty the regulator requires a refusal here
func Mandated(id string) risk.Verdict {
	if _, abs := bureau.Sanctioned(id).Get(); abs != nil {
		return risk.Declined
	}
	return risk.Review
}

// A boundary may map an abstention to a number.
// bar:good
//
//abstain:boundary the process exit code
func ExitCode(abs *at.Abstention) int {
	if abs == nil {
		return 0
	}
	if abs.Has(at.Unknown) {
		return 75
	}
	return 69
}

// Passing it to a boundary carries, and the result is not made up.
// bar:good
func Main(id string) int {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return ExitCode(abs)
	}
	fmt.Println(v)
	return 0
}

// A boundary's results are ordinary.
// bar:good
func Width(id string) int { return gauge(bureau.Score(id))/10 + 1 }

// The foreclosed function is called only on a known path.
// bar:good
//
//abstain:forecloses closeAccount
func Idle(id string) error {
	income, abs := bureau.Income(id).Get()
	if abs != nil {
		return abs.Err()
	}
	if income == 0 {
		closeAccount(id)
	}
	return nil
}

// Prose and strings that mention a directive are not directives.
// bar:good
func Help() string {
	// To suppress a finding, write //abstain:allow with a rule and a reason.
	return "//abstain:allow rule reason"
}
