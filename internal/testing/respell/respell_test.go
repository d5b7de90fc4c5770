package respell_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
	"github.com/abstainvet/abstainvet/internal/testing/labelled"
	"github.com/abstainvet/abstainvet/internal/testing/respell"
)

var (
	rounds = flag.Int("rounds", 1, "how often to try every rewrite, each time at other places")
	seed   = flag.Uint64("seed", 1, "the seed that picks the places")
	keep   = flag.String("keep", "", "write the respelled modules into this new `directory`, and leave them there")
	source = flag.String("cases", "../../../testdata/src", "the `module` of labelled cases to respell")
)

const (
	root        = "../../.."
	mixedDepth  = 3
	outsideCase = "code outside any case"
)

func TestVerdictsSurviveRespelling(t *testing.T) {
	linter, err := blackbox.Build(root, t.TempDir())
	must(t, err)
	original := verdicts(t, linter, copyCases(t, "original"))

	var inCases, inPackages []respell.Rewrite
	for _, rewrite := range respell.Rewrites {
		if rewrite.Whole() {
			inPackages = append(inPackages, rewrite)
		} else {
			inCases = append(inCases, rewrite)
		}
	}
	for round := range *rounds {
		// try applies the steps in order. In each step, every case gets one of its rewrites.
		try := func(name string, steps ...[]respell.Rewrite) {
			name = fmt.Sprint(name, " ", round+1)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				dir, rng := copyCases(t, name), rand.New(rand.NewPCG(*seed, uint64(round)))
				for _, step := range steps {
					touched, err := respell.Apply(dir, rng, step...)
					must(t, err)
					if touched == 0 {
						t.Fatal("no case was rewritten")
					}
					t.Logf("%d cases rewritten", touched)
				}
				compare(t, original, verdicts(t, linter, dir))
			})
		}
		for _, rewrite := range respell.Rewrites {
			try(rewrite.Name, []respell.Rewrite{rewrite})
		}
		try("mixed", append(slices.Repeat([][]respell.Rewrite{inCases}, mixedDepth), inPackages)...)
	}
}

func copyCases(t *testing.T, name string) string {
	dir := filepath.Join(cmp.Or(*keep, t.TempDir()), strings.ReplaceAll(name, " ", "-"))
	must(t, os.CopyFS(dir, os.DirFS(*source)))
	must(t, blackbox.UseRuntime(dir, root))
	return dir
}

// A verdict is what the linter says of a case and of the helpers extracted from it.
type verdict struct {
	source   string
	findings []blackbox.Finding
}

// verdicts lints a module. The result is keyed by each case's directory and name.
func verdicts(t *testing.T, linter blackbox.Linter, dir string) map[string]*verdict {
	cases, err := labelled.Read(dir)
	must(t, err)
	findings, err := linter.Lint(dir, "./...")
	must(t, err)

	all := map[string]*verdict{outsideCase: {}}
	key := func(c labelled.Case) string { return path.Dir(c.File) + "." + respell.Origin(c.Name) }
	for _, c := range cases {
		text, err := os.ReadFile(filepath.Join(dir, c.File))
		must(t, err)
		all[key(c)] = cmp.Or(all[key(c)], &verdict{})
		all[key(c)].source += strings.Join(strings.SplitAfter(string(text), "\n")[c.First-1:c.Last], "")
	}
	for _, f := range findings {
		v := all[outsideCase]
		if i := slices.IndexFunc(cases, func(c labelled.Case) bool { return c.Covers(f.File, f.Line) }); i >= 0 {
			v = all[key(cases[i])]
		}
		v.findings = append(v.findings, f)
	}
	return all
}

func compare(t *testing.T, before, after map[string]*verdict) {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		switch was, is := before[name], after[name]; {
		case is == nil:
			t.Errorf("%s is gone", name)
		case len(was.findings) > 0 && len(is.findings) == 0:
			t.Errorf("%s is no longer reported; it was: %v\n%s", name, was.findings, is.source)
		case len(was.findings) == 0 && len(is.findings) > 0:
			t.Errorf("%s is now reported: %v\n%s", name, is.findings, is.source)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
