package standalone

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/report"
)

// parts lists the ways to write each part of a package. The first needs no import, and "dep" is an earlier package.
// Most of them change what an importer finds, and some of those change nothing but a body or a comment.
var parts = [][]string{
	{
		"func Fetch() (int, error) { return 1, nil }",
		"func Fetch() (int, error) { return dep.Fetch() }",
		"func Fetch() (int, error) { n, err := dep.Fetch(); if err != nil { return 0, err }; return n + 1, nil }",
		"func Fetch() (int, error) { n, abs := Last.Get(); return n, abs.Err() }",
	},
	{
		"type Score struct{ N int; Valid bool }",
		"//abstain:type known=Valid\ntype Score struct{ N int; Valid bool }",
		"type Score = dep.Score",
	},
	{"func Charge() {}", "//abstain:adverse\nfunc Charge() {}", "func Charge() { dep.Charge() }"},
	{"", "\n\n// Lines move.\n"},
	{"const Limit = 1", "const Limit = dep.Limit", "const Limit = 2", "const Limit = dep.Limit + 1"},
	{"", "", "", "func Pick() int { return [3]int{}[dep.Limit] }"}, // a type error once Limit reaches 3
}

// uses are in every package but the first. Whether each is a fault depends on the packages below.
const uses = `
func Low() string { if n, _ := dep.Fetch(); n < 5 { return "low" }; return "high" }
func Double(s dep.Score) int { return s.N * 2 }
func Bill(s dep.Score) dep.Score { if !s.Valid { dep.Charge() }; return s }
`

// A draft is a package under edit.
type draft struct {
	dep     int
	choices []int
}

func (d draft) text(index int) string {
	text := fmt.Sprintf("import %q\n", runtimePath)
	if index > 0 {
		text += fmt.Sprintf("import dep \"m/p%d\"\n", d.dep) + uses
	}
	for part, choice := range d.choices {
		if index == 0 && strings.Contains(parts[part][choice], "dep.") {
			choice = 0
		}
		text += parts[part][choice] + "\n\n"
	}
	return text + "var Last abstaintype.Outcome[int]"
}

func TestCachedRunEqualsColdRunAfterRandomEdits(t *testing.T) {
	const packages, edits = 6, 30
	random := rand.New(rand.NewPCG(1, 2))
	m := newModule(t, nil)
	drafts := make([]draft, packages)
	edit := func(i, part int) {
		if part == len(parts) {
			drafts[i].dep = max(0, i-1-random.IntN(2))
		} else {
			drafts[i].choices[part] = random.IntN(len(parts[part]))
		}
		m.write(fmt.Sprint("p", i), drafts[i].text(i))
	}
	for i := range drafts {
		drafts[i].choices = make([]int, len(parts))
		for part := range len(parts) + 1 {
			edit(i, part)
		}
	}

	results := m.newCache()
	outcomes, hits := make(map[string]bool), 0
	for step := range edits {
		edit(random.IntN(packages), random.IntN(len(parts)+1))
		edit(random.IntN(packages), 0) // only a body changes, so only its summary can tell an importer
		graph := m.load()
		cached := m.check(graph, config.Config{}, results)
		got, want := describe(t, cached), describe(t, m.check(graph, config.Config{}, nil))
		if got != want {
			t.Fatalf("after edit %d\ncached: %s\ncold:   %s", step, got, want)
		}
		outcomes[got], hits = true, hits+cached.Cached
	}
	if len(outcomes) < edits/4 || hits < edits {
		t.Errorf("the edits prove little: %d different outcomes, %d cache hits", len(outcomes), hits)
	}
}

func describe(t *testing.T, r *Result) string {
	findings, err := json.Marshal(report.Findings(r.Reports))
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(string(findings), r.Errors)
}
