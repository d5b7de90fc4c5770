package cli

import (
	"cmp"
	"fmt"
	"go/build"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/escape"
	"github.com/abstainvet/abstainvet/internal/cli/leftout"
)

// printNotes names the configuration that had no effect, and the code that was left out.
func (in *invocation) printNotes(a *analysis) {
	var notes []string
	for _, m := range a.modules {
		for _, e := range m.unused {
			notes = append(notes, in.describe(e.Fault(fmt.Errorf("%s has no effect on %s, which does not use %s",
				e.Value, filepath.Join(m.root, "go.mod"), e.Name.Package))))
		}
	}
	// After an error, the packages that failed would be listed for the wrong reason.
	if len(a.errors) == 0 {
		notes = append(notes, in.leftOut(a).Lines(in.dir)...)
	}
	for _, note := range slices.Compact(notes) {
		fmt.Fprintf(in.stderr, "abstainvet: %s\n", escape.Line(note))
	}
}

func (in *invocation) leftOut(a *analysis) *leftout.List {
	list := new(leftout.List)
	for _, m := range a.modules {
		list.Checked(m.root, m.packages)
	}
	for _, m := range a.modules {
		for _, p := range m.packages {
			// Whoever names a file does not expect its siblings for other platforms to be checked.
			if !slices.ContainsFunc(a.files, func(file string) bool { return filepath.Ext(file) == ".go" && filepath.Dir(file) == p.Dir }) {
				list.Constrained(p, in.Tests)
			}
		}
	}
	for _, query := range a.queries {
		for _, pattern := range query.Patterns {
			if top, ok := a.topOf(pattern, query.Go.Dir); ok {
				_ = list.Below(top, in.Tests) // go list has read these directories, and reports one that cannot be
			}
		}
	}
	list.Add(leftout.NoModule, a.strays...)
	list.Files(a.files, in.Tests)
	return list
}

// topOf returns the directory below which a pattern such as ./risk/... or example.com/shop/... matches, when run in dir.
func (a *analysis) topOf(pattern, dir string) (string, bool) {
	prefix, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	switch {
	case pattern == "work" && len(a.modules) > 0: // a module beside those of the workspace may not be listed in it
		env := a.modules[0].graph.Env
		return filepath.Dir(cmp.Or(env.Workspace(), env.GOMOD)), true
	case !ok || strings.Contains(prefix, "..."):
		return "", false
	case filepath.IsAbs(prefix):
		return filepath.Clean(prefix), true
	case build.IsLocalImport(prefix):
		return filepath.Join(dir, prefix), true
	}
	for _, m := range a.modules {
		for _, p := range m.packages {
			if p.Module == nil || !p.Module.Main {
				continue
			}
			if below, ok := strings.CutPrefix(prefix+"/", p.Module.Path+"/"); ok {
				return filepath.Join(p.Module.Dir, below), true
			}
		}
	}
	return "", false
}
