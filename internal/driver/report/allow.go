package report

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// An allow is an allow directive, and the rules for which it has had something to suppress.
// One that comes from the configuration has no comment.
type allow struct {
	directive.Placed
	used map[rule.Name]bool
}

type allows []allow

func allowsOf(pkg Checked, settings *config.Settings) allows {
	var all allows
	add := func(p directive.Placed) {
		if p.Kind == directive.Allow {
			all = append(all, allow{p, map[rule.Name]bool{}})
		}
	}
	for _, p := range pkg.Result.Directives.Placed {
		add(p)
	}
	for name, marks := range settings.Marks {
		if fn, ok := name.Lookup(pkg.Types).(*types.Func); ok {
			from, to := extent(pkg.Files, fn.Pos())
			for _, d := range marks {
				add(directive.Placed{Directive: d, Target: fn, From: from, To: to})
			}
		}
	}
	return all
}

// extent bounds the top-level declaration that holds pos.
func extent(files []*ast.File, pos token.Pos) (from, to token.Pos) {
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl.Pos() <= pos && pos < decl.End() {
				return decl.Pos(), decl.End()
			}
		}
	}
	return token.NoPos, token.NoPos
}

// use says whether f is covered, and notes which allows cover it.
func (all allows) use(f finding.Finding) (covered bool) {
	for _, a := range all {
		covers := func(pos token.Pos) bool { return a.Covers(f.Rule, pos) }
		if (covers(f.Pos) || slices.ContainsFunc(f.Anchors, covers)) && (a.Comment == nil || a.Comment.Pos() != f.Pos) {
			a.used[f.Rule], covered = true, true
		}
	}
	return covered
}

// stale gives the fault of an allow whose rule was checked and found nothing to hide, or nil.
func (a allow) stale(pkg Checked, in *file, settings *config.Settings) finding.Fault {
	var idle, kept []rule.Name
	for _, name := range a.Rules {
		if a.used[name] || !settings.Enabled(name) {
			kept = append(kept, name)
		} else {
			idle = append(idle, name)
		}
	}
	if a.Comment == nil || len(idle) == 0 || a.unfinished(pkg) || lacksPreset(in.syntax, settings) {
		return nil
	}
	fix := analysis.SuggestedFix{Message: "Remove the allow", TextEdits: []analysis.TextEdit{{Pos: a.CutFrom, End: a.CutTo}}}
	message := fmt.Sprintf("this allow suppresses no %s finding; remove it", rule.Join(idle))
	if len(kept) > 0 {
		list := strings.Fields(a.Comment.Text)[1]
		start := a.Comment.Pos() + token.Pos(strings.Index(a.Comment.Text, list))
		fix.Message = fmt.Sprintf("Remove %s from the allow", rule.Join(idle))
		fix.TextEdits = []analysis.TextEdit{{Pos: start, End: start + token.Pos(len(list)), NewText: []byte(rule.Join(kept))}}
		message += " from the list"
	}
	return finding.Fault{{Rule: rule.Directive, Pos: a.Comment.Pos(), End: a.Comment.End(), Message: message, Fix: &fix}}
}

// unfinished says whether the engine gave up in the declaration that holds the allow.
func (a allow) unfinished(pkg Checked) bool {
	from, to := extent(pkg.Files, a.To-1)
	return slices.ContainsFunc(pkg.Result.Faults, func(fault finding.Fault) bool {
		return len(fault) > 0 && fault[0].Rule == rule.Unanalysed && from <= fault[0].Pos && fault[0].Pos < to
	})
}

// lacksPreset says whether the file imports a library whose preset was switched off: an allow may be there for that.
func lacksPreset(file *ast.File, settings *config.Settings) bool {
	defaults := &config.Settings{Presets: preset.Defaults()}
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		path := strings.Trim(spec.Path.Value, "\"`")
		usually, _ := engine.Defines(path, defaults)
		now, _ := engine.Defines(path, settings)
		return usually && !now
	})
}
