// Package staticcheck runs staticcheck's checks and ours in staticcheck's own driver.
// Only its own command may import it, since its dependencies are slow to start.
package staticcheck

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"honnef.co/go/tools/analysis/lint"
	"honnef.co/go/tools/config"
	"honnef.co/go/tools/lintcmd"
	"honnef.co/go/tools/lintcmd/version"
	"honnef.co/go/tools/simple"
	"honnef.co/go/tools/staticcheck"
	"honnef.co/go/tools/stylecheck"
	"honnef.co/go/tools/unused"

	"github.com/abstainvet/abstainvet/internal/driver/pass"
	"github.com/abstainvet/abstainvet/internal/driver/workspace"
)

// Main runs the command line in [os.Args], and exits.
func Main() {
	var w *workspace.Workspace // opened once the flags are known to be right
	analyzer := newAnalyzer(func() *workspace.Workspace { return w })

	cmd := lintcmd.NewCommand("abstainvet-staticcheck")
	cmd.SetVersion(version.Version, version.MachineVersion)
	analyzer.Flags.VisitAll(func(f *flag.Flag) { cmd.FlagSet().Var(f.Value, pass.Name+"."+f.Name, f.Usage) })
	cmd.ParseFlags(os.Args[1:])

	w, err := workspace.Open(context.Background(), nil)
	exitOn(err)
	var values []string
	analyzer.Flags.VisitAll(func(f *flag.Flag) { values = append(values, f.Value.String()) })
	key, err := w.Key(values...)
	exitOn(err)

	theirs := slices.Concat(simple.Analyzers, staticcheck.Analyzers, stylecheck.Analyzers, []*lint.Analyzer{unused.Analyzer})
	ours, _ := pass.Keyed(analyzer, key) // staticcheck's cache counts the analyzers that a check requires too
	separateFacts(ours, theirs)
	cmd.AddAnalyzers(theirs...)
	cmd.AddBareAnalyzers(ours)
	if !isSelected(cmd.FlagSet().Lookup("checks").Value.String()) {
		fmt.Fprintln(os.Stderr, "abstainvet: not checked: the list of checks in staticcheck.conf or -checks leaves out", pass.Name)
	}
	cmd.Run()
}

// isSelected says whether our check is on in the working directory, given the text of the -checks flag.
// A list such as ["SA*"], which a team wrote for staticcheck alone, switches it off.
func isSelected(checksFlag string) bool {
	dir, _ := os.Getwd()
	local, err := config.Load(dir)
	if err != nil {
		return true // staticcheck reports the error
	}
	selected := false
	for _, check := range local.Merge(config.Config{Checks: strings.Split(strings.Trim(checksFlag, `"`), ",")}).Checks {
		switch name, off := strings.CutPrefix(strings.ToLower(strings.TrimSpace(check)), "-"); name {
		case "all", "*", pass.Name, pass.Name + "*":
			selected = !off
		}
	}
	return selected
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "abstainvet:", err)
		os.Exit(2)
	}
}
