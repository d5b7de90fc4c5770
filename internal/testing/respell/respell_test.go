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
	other  = flag.String("cases", "", "respell this `module` of labelled cases, in place of those in testdata")
	built  = flag.String("linter", "", "test this `executable`, in place of one built from the checkout")
)

const (
	// edgeCases is the percentage of verdicts that may change where a rewrite can take a case out of the linter's sight:
	// among the idioms, and behind an indirect call.
	edgeCases = 4

	root        = "../../.."
	mixedDepth  = 3
	outsideCase = "code outside any case"
)

func TestVerdictsSurviveRespelling(t *testing.T) {
	linter := blackbox.Linter(*built)
	if linter == "" {
		var err error
		linter, err = blackbox.Build(root, t.TempDir())
		must(t, err)
	}
	if *other != "" {
		respellModule(t, linter, *other, 0)
		return
	}
	t.Run("src", func(t *testing.T) { respellModule(t, linter, filepath.Join(root, "testdata", "src"), 0) })
	t.Run("idioms", func(t *testing.T) { respellModule(t, linter, filepath.Join(root, "testdata", "idioms"), edgeCases) })
}

// respellModule fails if a rewrite changes the verdict of more than this percentage of the cases that it touches.
func respellModule(t *testing.T, linter blackbox.Linter, module string, tolerated int) {
	original := verdicts(t, linter, copyCases(t, module, "original"))

	var inCases, inPackages []respell.Rewrite
	for _, rewrite := range respell.Rewrites {
		if rewrite.Whole() {
			inPackages = append(inPackages, rewrite)
		} else if !rewrite.Indirect {
			inCases = append(inCases, rewrite)
		}
	}
	for round := range *rounds {
		// try applies the steps in order. In each step, every case gets one of its rewrites.
		try := func(name string, tolerated int, steps ...[]respell.Rewrite) {
			name = fmt.Sprint(name, " ", round+1)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				dir, rng := copyCases(t, module, name), rand.New(rand.NewPCG(*seed, uint64(round)))
				most := 0
				for _, step := range steps {
					touched, err := respell.Apply(dir, rng, step...)
					must(t, err)
					if touched == 0 {
						t.Fatal("no case was rewritten")
					}
					most = max(most, touched)
				}
				changed := changes(original, verdicts(t, linter, dir))
				t.Logf("%d of %d verdicts changed\n%s", len(changed), most, strings.Join(changed, "\n"))
				if 100*len(changed) > tolerated*most {
					t.Errorf("at most %d%% may change", tolerated)
				}
			})
		}
		for _, rewrite := range respell.Rewrites {
			if rewrite.Indirect {
				try(rewrite.Name, edgeCases, []respell.Rewrite{rewrite})
			} else {
				try(rewrite.Name, tolerated, []respell.Rewrite{rewrite})
			}
		}
		try("mixed", tolerated, append(slices.Repeat([][]respell.Rewrite{inCases}, mixedDepth), inPackages)...)
	}
}

func copyCases(t *testing.T, module, name string) string {
	dir := filepath.Join(cmp.Or(*keep, t.TempDir()), filepath.Base(module), strings.ReplaceAll(name, " ", "-"))
	must(t, os.CopyFS(dir, os.DirFS(module)))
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

func changes(before, after map[string]*verdict) []string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		switch was, is := before[name], after[name]; {
		case is == nil:
			all = append(all, fmt.Sprintf("%s is gone", name))
		case len(was.findings) > 0 && len(is.findings) == 0:
			all = append(all, fmt.Sprintf("%s is no longer reported; it was: %v\n%s", name, was.findings, is.source))
		case len(was.findings) == 0 && len(is.findings) > 0:
			all = append(all, fmt.Sprintf("%s is now reported: %v\n%s", name, is.findings, is.source))
		}
	}
	return all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
