package oracle_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	_ "github.com/abstainvet/abstainvet/internal/engine/rules" // fills rule.All
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
	"github.com/abstainvet/abstainvet/internal/testing/oracle"
)

var (
	count = flag.Int("programs", 400, "how many programs to generate")
	seed  = flag.Uint64("seed", 1, "the seed of the generator")
	keep  = flag.String("keep", "", "write the generated modules into this new `directory`, and leave them there")
	show  = flag.Int("show", 3, "how many of the smallest offending programs to print")
)

const (
	root              = "../../.."
	programsPerModule = 1500
)

// A trial is a program, with what its runs and the linter say of it.
type trial struct {
	oracle.Program
	dishonesty string // empty if every run was honest
	findings   []blackbox.Finding
}

func (t trial) lawful() bool    { return t.Edit == "" }
func (t trial) dishonest() bool { return t.dishonesty != "" }
func (t trial) reported() bool  { return len(t.findings) > 0 }
func (t trial) missed() bool    { return t.dishonest() && !t.reported() }

func TestOracle(t *testing.T) {
	linter, err := blackbox.Build(root, t.TempDir())
	must(t, err)
	all := tryAll(t, linter)
	lawful := filter(all, trial.lawful)
	t.Log(summary(all))

	t.Run("lawful programs are honest", func(t *testing.T) {
		if wrong := filter(lawful, trial.dishonest); len(wrong) > 0 {
			t.Errorf("the generator is wrong: %d lawful programs have a dishonest run\n%s", len(wrong), smallest(wrong))
		}
	})
	t.Run("every dishonest program is reported", func(t *testing.T) {
		if missed := filter(all, trial.missed); len(missed) > 0 {
			t.Errorf("%d dishonest programs got through\n%s", len(missed), smallest(missed))
		}
	})
	t.Run("at most 1% of lawful programs are reported", func(t *testing.T) {
		switch reported := filter(lawful, trial.reported); {
		case 100*len(reported) > len(lawful):
			t.Errorf("%d of %d lawful programs are reported\n%s", len(reported), len(lawful), smallest(reported))
		case len(reported) > 0:
			t.Log(smallest(reported))
		}
	})
	t.Run("switching a rule off is noticed", func(t *testing.T) {
		for _, name := range rule.All {
			if name != rule.Directive { // a directive does nothing at run time
				t.Run(string(name), func(t *testing.T) { noticeWithout(t, linter, name, all) })
			}
		}
	})
}

// noticeWithout lints again, with one rule off, dishonest programs that only that rule reported.
func noticeWithout(t *testing.T, linter blackbox.Linter, name rule.Name, all []trial) {
	t.Parallel()
	witnesses := filter(all, func(tr trial) bool {
		return tr.dishonest() && tr.reported() &&
			!slices.ContainsFunc(tr.findings, func(f blackbox.Finding) bool { return f.Rule != name })
	})
	if len(witnesses) == 0 {
		t.Fatalf("no dishonest program depends on %s alone; try more -programs", name)
	}
	witnesses = witnesses[:min(len(witnesses), 10)]
	dir := t.TempDir()
	module, err := oracle.Write(dir, root, programsOf(witnesses))
	must(t, err)
	must(t, blackbox.Disable(dir, name))
	findings, err := module.Lint(linter)
	must(t, err)
	for i := range witnesses {
		witnesses[i].findings = findings[witnesses[i].ID]
	}
	if len(filter(witnesses, trial.missed)) == 0 {
		t.Errorf("nothing got through with %s off\n%s", name, smallest(witnesses))
	}
}

func TestASeedAndAnIDNameOneProgram(t *testing.T) {
	source := func(seed uint64, id int) string {
		p, err := oracle.Generate(seed, id)
		must(t, err)
		return p.Source()
	}
	for id := range 2 * len(oracle.Edits) {
		if first, second := source(1, id), source(1, id); first != second {
			t.Errorf("program %d came out as\n%s\nand then as\n%s", id, first, second)
		}
	}
	if source(1, 0) == source(2, 0) {
		t.Error("the seed makes no difference")
	}
}

func tryAll(t *testing.T, linter blackbox.Linter) []trial {
	all := make([]trial, *count)
	for id := range all {
		var err error
		all[id].Program, err = oracle.Generate(*seed, id)
		must(t, err)
	}
	parent := cmp.Or(*keep, t.TempDir())
	for batch := range slices.Chunk(all, programsPerModule) {
		dir := filepath.Join(parent, fmt.Sprint("from", batch[0].ID))
		try(t, linter, dir, batch)
		if *keep == "" {
			must(t, os.RemoveAll(dir))
		}
	}
	return all
}

// try runs and lints a batch, and fills in the results.
func try(t *testing.T, linter blackbox.Linter, dir string, batch []trial) {
	module, err := oracle.Write(dir, root, programsOf(batch))
	must(t, err)
	var (
		running   sync.WaitGroup
		dishonest map[int]string
		runErr    error
	)
	running.Go(func() { dishonest, runErr = module.Run() })
	findings, err := module.Lint(linter)
	running.Wait()
	must(t, runErr)
	must(t, err)
	for i, tr := range batch {
		batch[i].dishonesty, batch[i].findings = dishonest[tr.ID], findings[tr.ID]
	}
}

func summary(all []trial) string {
	byEdit := map[oracle.Edit][]trial{}
	for _, tr := range all {
		byEdit[tr.Edit] = append(byEdit[tr.Edit], tr)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "seed %d\n%-26s %9s %9s %9s %9s\n", *seed, "edit", "programs", "dishonest", "reported", "missed")
	row := func(name string, trials []trial) {
		fmt.Fprintf(&out, "%-26s %9d %9d %9d %9d\n", name, len(trials),
			len(filter(trials, trial.dishonest)), len(filter(trials, trial.reported)), len(filter(trials, trial.missed)))
	}
	for _, edit := range slices.Sorted(maps.Keys(byEdit)) {
		row(cmp.Or(string(edit), "none (lawful)"), byEdit[edit])
	}
	row("all edited", filter(all, func(tr trial) bool { return !tr.lawful() }))
	return out.String()
}

func smallest(trials []trial) string {
	slices.SortStableFunc(trials, func(a, b trial) int { return len(a.Source()) - len(b.Source()) })
	var out strings.Builder
	for _, tr := range trials[:min(len(trials), *show)] {
		fmt.Fprintf(&out, "\n// Program %d of seed %d. Edit: %s.\n", tr.ID, *seed, cmp.Or(tr.Edit, "none"))
		if tr.dishonest() {
			fmt.Fprintf(&out, "// Dishonest: %s\n", tr.dishonesty)
		}
		for _, f := range tr.findings {
			fmt.Fprintf(&out, "// Reported: %v\n", f)
		}
		out.WriteString(strings.TrimPrefix(tr.Source(), "\n"))
	}
	return out.String()
}

func programsOf(trials []trial) []oracle.Program {
	var programs []oracle.Program
	for _, tr := range trials {
		programs = append(programs, tr.Program)
	}
	return programs
}

func filter(trials []trial, keep func(trial) bool) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return !keep(tr) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
