package report

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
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

// use says whether f is covered, and notes which allows cover it. It drops from f the former findings that are covered.
func (all allows) use(f *finding.Finding) (covered bool) {
	hasMoved := len(f.Formerly) > 0
	f.Formerly = slices.DeleteFunc(slices.Clone(f.Formerly), func(former finding.Former) (covered bool) {
		for _, name := range former.Rules {
			covered = all.useAt(name, former.Pos, former.Anchors) || covered
		}
		return covered
	})
	return all.useAt(f.Rule, f.Pos, f.Anchors) || hasMoved && len(f.Formerly) == 0
}

func (all allows) useAt(name rule.Name, at token.Pos, anchors []token.Pos) (covered bool) {
	for _, a := range all {
		covers := func(pos token.Pos) bool { return a.Covers(name, pos) }
		if (covers(at) || slices.ContainsFunc(anchors, covers)) && (a.Comment == nil || a.Comment.Pos() != at) {
			a.used[name], covered = true, true
		}
	}
	return covered
}
