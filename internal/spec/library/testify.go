package library

import (
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var testLibraries = map[string]description{
	"github.com/stretchr/testify/assert":  testify(false),
	"github.com/stretchr/testify/require": testify(true).with(spellings("Fail FailNow"), halts(summary.Log)),
}

// testify describes a package of assertions. The argument that each checks follows the test, or the receiver that holds it.
func testify(halts bool) description {
	wants := func(truth summary.Truth) *summary.Summary {
		return &summary.Summary{Role: summary.Log, Assertion: &summary.Assertion{Param: 1, Wants: truth, Halts: halts}}
	}
	return description{rest: plays(summary.Log), members: members{
		spellings("NoError Nil False Empty Zero"):       wants(summary.False),
		spellings("Error NotNil True NotEmpty NotZero"): wants(summary.True),
		spellings("Equal NotEqual EqualValues Exactly Greater GreaterOrEqual Less LessOrEqual InDelta Positive Negative"): wants(summary.Unsure),
	}}
}

// spellings adds to each assertion the one that takes a format, and both as methods.
func spellings(names string) string {
	var all []string
	for name := range strings.FieldsSeq(names) {
		all = append(all, name, name+"f", "Assertions."+name, "Assertions."+name+"f")
	}
	return strings.Join(all, " ")
}
