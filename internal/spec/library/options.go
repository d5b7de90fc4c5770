package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

// configurable is the summary of a type that is, or sets up, a retrier or a breaker.
// One that comes from out of sight, such as a parameter, may put any setting back to what does harm.
var configurable = mayBe(summary.Several | summary.HeedsStop | summary.Included)

func mayBe(values summary.Choice) *summary.Summary {
	return &summary.Summary{Options: &summary.Options{May: values}}
}

// option is the summary of a function that changes a setting.
func option(o summary.Option) *summary.Summary {
	return &summary.Summary{Role: summary.Compute, Option: &o, Marks: steering(o)}
}

// setting is the summary of a field that is one.
func setting(o summary.Option) *summary.Summary {
	return &summary.Summary{Option: &o, Marks: steering(o)}
}

// steering lets a predicate be given to an option that only branches on it.
func steering(o summary.Option) summary.Mark {
	if o.Reads == summary.RetryCondition || o.Reads == summary.Exclusion || o.Reads == summary.FailureCondition {
		return summary.Steers
	}
	return 0
}

// attempts reads a number of attempts from an argument, and says what 0 means.
func attempts(arg int, zero summary.Choice) summary.Option {
	return summary.Option{Reads: summary.AttemptCount, Arg: arg, Zero: zero}
}

// retries reads a number of attempts after the first from an argument, and says what 0 means.
func retries(arg int, zero summary.Choice) summary.Option {
	return summary.Option{Reads: summary.RetryCount, Arg: arg, Zero: zero}
}

// reading adds to a retrier's summary a setting that it takes from one of its own arguments.
func reading(c *summary.Summary, o summary.Option) *summary.Summary {
	c.Option, c.Marks = &o, c.Marks|steering(o)
	return c
}
