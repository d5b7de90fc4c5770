package report_test

import (
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

const original = `package risk

type T[V any] struct{}

func (*T[V]) decide(n int) {
	if see("compare a", n+0x10) {
		see()
	}
}
`

func fingerprints(t *testing.T, source string) []string {
	var all []string
	for _, f := range report.Resolve(plant(t, source), settingsOf(t, "")).Findings {
		all = append(all, f.Declaration+" "+f.Fingerprint)
	}
	return all
}

// Users' baselines hold these, so this golden file must never change.
func TestFingerprintsAreTheSameInEveryRelease(t *testing.T) {
	all := fingerprints(t, original+`
var limit = see("coerce b", -1.5, 'x')

// abstain:effect
func other(c chan bool) {
	switch {
	case see("compare c"):
		see() //abstain:allow  discard why
	}
	select {
	case c <- see("substitute d"):
		see()
	}
}`)
	fixture.Golden(t, "testdata/fingerprints.txt", strings.Join(all, "\n")+"\n")
}

func TestAFingerprintFollowsItsCode(t *testing.T) {
	want := fingerprints(t, original)[0]
	for _, e := range []struct {
		name, old, new string
		same           bool
	}{
		{"lines above", "func (", "// Note.\n\n\nfunc (", true},
		{"another file", "package risk", "-- moved.go --\npackage risk", true},
		{"layout", `"compare a", n+0x10)`, "\n`compare a`, // Note.\n(n + 16),\n)", true},
		{"line endings", "\n", "\r\n", true},
		{"the block below", "see()", "see(n)\nsee(n)", true},
		{"the receiver's form", "*T[V]", "t T[W]", true},
		{"an operator", "n+", "n-", false},
		{"the rule", "compare", "coerce", false},
		{"the function", "decide", "review", false},
	} {
		if got := fingerprints(t, strings.ReplaceAll(original, e.old, e.new))[0]; (got == want) != e.same {
			t.Errorf("after a change of %s the fingerprint is %s; it was %s", e.name, got, want)
		}
	}
}

func TestASecondCopyHasItsOwnFingerprint(t *testing.T) {
	pkg := plant(t, "package risk\nfunc f() {\nsee(`compare a`)\nsee(`compare a`)\n}")
	both := pkg.Result.Faults[0]
	pkg.Result.Faults = append(pkg.Result.Faults, both[1:])
	got := report.Resolve(pkg, settingsOf(t, "")).Findings
	if len(got) != 2 || got[0].Fingerprint == got[1].Fingerprint {
		t.Errorf("got %+v", got)
	}
}
