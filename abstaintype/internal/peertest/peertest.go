// Package peertest has the records that the tests of every boundary send.
package peertest

import (
	"errors"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// The private parts of the record that [Private] returns.
const (
	Subject = "customer-ada"
	Secret  = "s3cret"
)

// Private returns a chain of two records, with a subject and a reason.
func Private() *abstaintype.Abstention {
	reason := errors.New("no answer from https://bureau.example?token=" + Secret)
	return abstaintype.Wrap(reason, abstaintype.NotDeterminable, "bureau", "credit-score").About(Subject).Through("offer")
}

// Leaks reports whether text shows a private part of that chain.
func Leaks(text string) bool {
	return strings.Contains(text, Subject) || strings.Contains(text, Secret)
}

// A BadRecord is JSON that a boundary must refuse, with an error that contains Problem.
type BadRecord struct{ Name, JSON, Problem string }

// BadRecords lists one for each reason to refuse.
var BadRecords = []BadRecord{
	{"null", `null`, "missing"},
	{"a number", `7`, "must be a pair"},
	{"an object", `{"id": "a", "class": "pending"}`, "must be a pair"},
	{"no class", `["$abstention", {"version": 1, "id": "a"}]`, "lacks its id or class"},
	{"newer", `["$abstention", {"version": 2, "id": "a", "class": "pending"}]`, "version 2 is not supported"},
	{"a cycle", record(`"causes": ["a"]`), "cycle"},
	{"oversized", record(`"subject": "` + strings.Repeat("x", 64<<10) + `"`), "larger than 64 KiB"},
	{"a long name", record(`"stage": "` + strings.Repeat("x", 257) + `"`), "at most 256 bytes"},
	{"a forged log line", record(`"stage": "pay\nINFO paid"`), "not printable"},
	{"an escape in a cause", record(`"causes": ["b"], "chain": [{"id": "b", "class": "\u001b[2J"}]`), "not printable"},
}

func record(members string) string {
	return `["$abstention", {"version": 1, "id": "a", "class": "pending", ` + members + `}]`
}
