package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// plantMoved plants one fault in a helper, which each of two callers finds and formerly had as a coerce finding of its own.
// It also returns the package as the earlier release saw it.
func plantMoved(t *testing.T, inHelper, atFirst, atSecond string) (now, before report.Checked) {
	source := fmt.Sprintf("package risk\nfunc helper() {\nsee(`compare a`) %s\n}\nfunc f() {\nsee(`coerce b`) %s\nsee(`coerce b`) %s\n}", inHelper, atFirst, atSecond)
	now, before = plant(t, source), plant(t, source)
	moved, calls := now.Result.Faults[0][0], now.Result.Faults[1]
	now.Result.Faults = nil
	for _, call := range calls {
		moved.Formerly = []finding.Former{{Rules: []rule.Name{call.Rule}, Pos: call.Pos}}
		now.Result.Faults = append(now.Result.Faults, finding.Fault{moved})
	}
	calls = before.Result.Faults[1]
	before.Result.Faults = []finding.Fault{calls[:1], calls[1:]}
	return now, before
}

func TestAnAllowCoversAFindingThatHasMoved(t *testing.T) {
	const former, current = "//abstain:allow coerce why", "//abstain:allow compare why"
	for _, e := range []struct{ name, inHelper, atFirst, atSecond, want string }{
		{name: "no allow", want: "a"},
		{name: "at every former place", atFirst: former, atSecond: former},
		{name: "at one of two former places", atSecond: former, want: "a"},
		{name: "at the new place", inHelper: current},
		{name: "at both, and none is stale", inHelper: current, atFirst: former},
	} {
		t.Run(e.name, func(t *testing.T) {
			pkg, _ := plantMoved(t, e.inHelper, e.atFirst, e.atSecond)
			var got []string
			for _, f := range report.Filter(pkg, settingsOf(t, "")) {
				got = append(got, f.Message)
			}
			fixture.Equal(t, strings.Join(got, "; "), e.want)
		})
	}
}

func TestAFindingKnowsItsFormerFingerprints(t *testing.T) {
	now, before := plantMoved(t, "", "", "")
	var want []string
	for _, f := range report.Resolve(before, settingsOf(t, "")).Findings {
		want = append(want, f.Fingerprint)
	}
	got := report.Resolve(now, settingsOf(t, "")).Findings
	if len(got) != 1 || len(want) != 2 || !slices.Equal(slices.Concat(got[0].Formerly...), want) {
		t.Errorf("got %v, want one finding that was %v", got, want)
	}
}
