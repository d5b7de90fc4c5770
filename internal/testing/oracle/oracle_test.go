package oracle_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
	"github.com/abstainvet/abstainvet/internal/testing/oracle"
)

var (
	count = flag.Int("programs", 400, "how many programs to generate")
	seed  = flag.Uint64("seed", 1, "the seed of the generator")
	keep  = flag.String("keep", "", "write the generated modules into this new `directory`, and leave them there")
	show  = flag.Int("show", 3, "how many of the smallest offending programs to print")
	quick = flag.Bool("quick", false, "run only the edited programs that have no finding, which is enough to find every miss")
	built = flag.String("linter", "", "test this `executable`, in place of one built from the checkout")
)

const (
	root              = "../../.."
	programsPerModule = 1500
)

// covered lists the rules whose faults the grammar's edits commit.
var covered = []rule.Name{
	rule.Redispatch, rule.Launder, rule.Penalty, rule.Accumulate, rule.Fabricate,
	rule.Compare, rule.Arithmetic, rule.Coerce, rule.Substitute, rule.Discard,
}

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
func (t trial) misjudged() bool { return t.missed() || t.lawful() && t.reported() }

func (t trial) refused() bool {
	return slices.ContainsFunc(t.findings, func(f blackbox.Finding) bool { return f.Rule == rule.Unanalysed })
}

func TestOracle(t *testing.T) {
	linter := blackbox.Linter(*built)
	if linter == "" {
		var err error
		linter, err = blackbox.Build(root, t.TempDir())
		must(t, err)
	}
	all := tryAll(t, linter)
	lawful := filter(all, trial.lawful)
	t.Log(summary(all))
	if offenders := filter(all, trial.misjudged); *keep != "" && len(offenders) > 0 {
		_, err := oracle.Write(filepath.Join(*keep, "misjudged"), root, programsOf(offenders))
		must(t, err)
	}

	t.Run("lawful programs are honest", func(t *testing.T) {
		skipIfQuick(t)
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
	t.Run("at most one program in 5,000 is refused", func(t *testing.T) {
		if refused := filter(all, trial.refused); len(refused) > len(all)/5000 {
			t.Errorf("%d programs have a function that was not analysed\n%s", len(refused), smallest(refused))
		}
	})
	t.Run("switching a rule off is noticed", func(t *testing.T) {
		skipIfQuick(t)
		for _, name := range covered {
			t.Run(string(name), func(t *testing.T) { noticeWithout(t, linter, name, all) })
		}
	})
}

func skipIfQuick(t *testing.T) {
	if *quick {
		t.Skip("-quick does not run the programs that this needs")
	}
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

// tryAll generates the programs, lints them and runs them.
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
		module, err := oracle.Write(dir, root, programsOf(batch))
		must(t, err)
		findings, err := module.Lint(linter)
		must(t, err)
		for id, found := range findings {
			all[id].findings = found
		}
		if !*quick {
			run(t, module, all)
		}
		if *keep == "" {
			must(t, os.RemoveAll(dir))
		}
	}
	if *quick {
		unreported := filter(all, func(tr trial) bool { return !tr.lawful() && !tr.reported() })
		module, err := oracle.Write(filepath.Join(parent, "unreported"), root, programsOf(unreported))
		must(t, err)
		run(t, module, all)
	}
	return all
}

// run runs the programs of a module, and notes which were dishonest.
func run(t *testing.T, module *oracle.Module, all []trial) {
	dishonest, err := module.Run()
	must(t, err)
	for id, why := range dishonest {
		all[id].dishonesty = why
	}
}

func summary(all []trial) string {
	byEdit := map[oracle.Edit][]trial{}
	for _, tr := range all {
		byEdit[tr.Edit] = append(byEdit[tr.Edit], tr)
	}
	var out strings.Builder
	const columns = "%-26s %9v %9v %9v %9v %20v\n"
	fmt.Fprintf(&out, "seed %d\n"+columns, *seed, "edit", "programs", "reported", "missed", "honest", "honest and reported")
	row := func(name string, trials []trial) {
		honest := filter(trials, func(tr trial) bool { return !tr.dishonest() })
		ranHonestly, stillReported := strconv.Itoa(len(honest)), strconv.Itoa(len(filter(honest, trial.reported)))
		if *quick {
			ranHonestly, stillReported = "-", "-"
		}
		fmt.Fprintf(&out, columns, name, len(trials), len(filter(trials, trial.reported)), len(filter(trials, trial.missed)),
			ranHonestly, stillReported)
	}
	for _, edit := range slices.Sorted(maps.Keys(byEdit)) {
		row(cmp.Or(string(edit), "none (lawful)"), byEdit[edit])
	}
	row("all edited", filter(all, func(tr trial) bool { return !tr.lawful() }))
	fmt.Fprintf(&out, "%d of the reported programs have a function that was not analysed\n", len(filter(all, trial.refused)))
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
