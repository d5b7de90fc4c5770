// Package leftout names the code that a user could think was checked, and was not.
package leftout

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// A Reason says why code was not checked.
type Reason string

// The reasons.
const (
	OtherModule Reason = `another module; "abstainvet hook -all" checks every module`
	NoModule    Reason = "in no module"
	OtherBuild  Reason = "for another platform or build tag"
	Test        Reason = "a test file; -tests checks those"
	Link        Reason = "a link, which ./... does not follow"
	Unmatched   Reason = "./... passes over it, or all its files are for another build"
)

// A List gathers what was left out. The zero value is empty.
type List struct {
	checked map[string]bool // files, their directories and the roots of their modules
	reasons map[string]Reason
	named   []string
}

// Add notes a file or directory, unless it turns out to be checked after all.
func (l *List) Add(reason Reason, paths ...string) {
	if l.reasons == nil {
		l.reasons = map[string]Reason{}
	}
	for _, path := range paths {
		l.reasons[path] = reason
	}
}

// Checked notes packages that were checked, and a module that was searched for them.
func (l *List) Checked(root string, packages []*golist.Package) {
	if l.checked == nil {
		l.checked = map[string]bool{}
	}
	l.checked[filepath.Join(root, "go.mod")] = true
	for _, p := range packages {
		l.checked[p.Dir] = true
		for _, file := range p.Sources() {
			l.checked[file] = true
		}
	}
}

// Files notes the Go files that the user named. Those that were not checked are always listed in full.
func (l *List) Files(files []string, tests bool) {
	for _, file := range files {
		switch {
		case filepath.Ext(file) != ".go":
			continue
		case strings.HasSuffix(file, "_test.go") && !tests:
			l.Add(Test, file)
		case l.checked[filepath.Dir(file)] && !golist.IsHidden(filepath.Base(file)):
			l.Add(OtherBuild, file)
		default:
			l.Add(Unmatched, file)
		}
		l.named = append(l.named, file)
	}
}

// Constrained notes the files of a package that this build leaves out.
func (l *List) Constrained(p *golist.Package, tests bool) {
	for _, name := range p.IgnoredGoFiles {
		if tests || !strings.HasSuffix(name, "_test.go") {
			l.Add(OtherBuild, filepath.Join(p.Dir, name))
		}
	}
}

// Below notes what the pattern top/... may have passed over without a word.
func (l *List) Below(top string, tests bool) error {
	return golist.Walk(top, func(dir golist.Directory) bool {
		// In a workspace, the pattern may reach into other modules.
		if goMod := filepath.Join(dir.Path, "go.mod"); dir.IsModule() && !l.checked[goMod] {
			l.Add(OtherModule, goMod)
			return false
		}
		if hasCode(dir, tests) {
			l.Add(Unmatched, dir.Path)
		}
		for _, entry := range dir.Entries {
			if path := filepath.Join(dir.Path, entry.Name()); entry.Type()&os.ModeSymlink != 0 && !golist.HoldsNoSource(path) {
				if target, err := golist.ReadDir(path); err == nil && (target.IsModule() || hasCode(target, tests)) {
					l.Add(Link, path)
				}
			}
		}
		return true
	})
}

func hasCode(dir golist.Directory, tests bool) bool {
	return slices.ContainsFunc(dir.GoFiles(), func(name string) bool { return tests || !strings.HasSuffix(name, "_test.go") })
}

// longest is the most paths in a line, beyond those that the user named.
const longest = 10

// Lines gives a line for each reason, with paths relative to dir.
func (l *List) Lines(dir string) []string {
	shown, more := map[Reason][]string{}, map[Reason]int{}
	for _, path := range slices.Sorted(maps.Keys(l.reasons)) {
		switch reason := l.reasons[path]; {
		case l.checked[path]:
		case len(shown[reason]) < longest || reason == OtherModule || slices.Contains(l.named, path):
			shown[reason] = append(shown[reason], place.Place{File: path}.From(dir).File)
		default:
			more[reason]++
		}
	}
	var lines []string
	for _, reason := range slices.Sorted(maps.Keys(shown)) {
		line := fmt.Sprintf("not checked (%s): %s", reason, strings.Join(shown[reason], ", "))
		if more[reason] > 0 {
			line += fmt.Sprintf(" and %d more", more[reason])
		}
		lines = append(lines, line)
	}
	return lines
}
