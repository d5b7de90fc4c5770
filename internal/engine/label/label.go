// Package label lists the ways in which a value can be related to the abstention that a run follows.
//
// The examples suppose that o abstains:
//
//	n, abs := o.Get()
package label

// A Set is a set of labels.
type Set uint32

// The labels.
const (
	Holds     Set = 1 << iota // carries it: o, abs, abs.Err()
	Payload                   // is its payload, which no test has guarded: n
	Presence                  // says whether it is there: abs != nil
	Dependent                 // is control-dependent on a presence test: x, after "if abs != nil { x = 5 }"
	StandIn                   // is Dependent, and the other branch gives it the payload: n, after "if abs != nil { n = 5 }"
	Partial                   // is an aggregate that leaves it out: sum, after "if abs == nil { sum += n }"
	Tally                     // counts the work that was done without it: done, after "if abs == nil { done++ }"
	Count                     // counts it: missing, after "if abs != nil { missing++ }"
	Text                      // renders it: abs.String()
	Detail                    // is computed from one of its details: abs.Time()
	Category                  // is computed from its class, stage or input: abs.Class()
	Laundered                 // was reached by getting round the type: the results of any(o).(int)
	Mixed                     // is an error that may wrap others beside it: errors.Join(err, abs.Err())
	Doubtful                  // is an error that may be an ordinary one instead, as the error of most callees is
	Harmful                   // is marked adverse: the constant Declined
	Exempt                    // is the result of a function marked boundary
	Earlier                   // is an abstention that the same source gave on an earlier turn of a loop
	Handed                    // is a parameter that a caller may have filled with the payload
	Answer                    // is computed from a reconciler's known result
	Advanced                  // is a loop variable that has moved on: i, after i++
	Spent                     // is computed from a payload or a count, and is no mere copy: 10 * missing
	Another                   // comes from the next element of a loop, or from a store that is read anew
	Dequeued                  // has been taken from a queue since the source ran
	Collapsed                 // has lost its parts, so its other labels may belong to any of them

	// All is every label.
	All = ^Set(0)

	// Unguarded values may only be copied, or handed on together with the abstention.
	Unguarded = Payload | StandIn | Handed

	// Tainted values would be different had the source been known.
	Tainted = Presence | Dependent | Partial | Tally | Count

	// Inherited labels pass to whatever is computed from a value.
	Inherited = Tainted | Detail | Category | Laundered | Harmful | Earlier | Answer | Advanced | Another | Dequeued
)
