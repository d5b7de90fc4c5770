package audit

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// Facts are what one package adds to the audit. They encode with encoding/gob.
type Facts struct {
	Entries []Entry

	// A mark and the calls that reach it may be in packages that know nothing of each other, so [List] matches them.
	Marks   []Mark
	Reached []wiring.Name // by the program that the package is part of, in order
}

// Gather reads the facts of a package.
func Gather(pkg engine.Package, result *engine.Result) Facts {
	facts := Facts{Entries: blindSpots(pkg), Marks: marksOf(pkg, result)}
	for _, p := range result.Directives.Placed {
		if slices.Contains(kinds, Kind(p.Kind)) {
			facts.Entries = append(facts.Entries,
				Entry{Kind(p.Kind), subject(p.Directive, nameOf(p.Target)), reason(p, pkg.Files), place.Of(pkg.Fset, p.Comment.Pos())})
		}
	}
	for _, file := range pkg.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if entry, ok := silences(comment.Text); ok {
					entry.Place = place.Of(pkg.Fset, comment.Pos())
					facts.Entries = append(facts.Entries, entry)
				}
			}
		}
	}
	return facts
}

// reason falls back on the prose above a directive that needs no reason of its own.
func reason(p directive.Placed, files []*ast.File) string {
	if p.Reason != "" {
		return p.Reason
	}
	for _, file := range files {
		for _, group := range file.Comments {
			if slices.Contains(group.List, p.Comment) {
				return strings.Join(strings.Fields(group.Text()), " ")
			}
		}
	}
	return ""
}

// nameOf gives a name such as bank.Client.Pay, or "" for nil.
func nameOf(obj types.Object) string {
	if obj == nil {
		return ""
	}
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		recv := types.Unalias(fn.Signature().Recv().Type())
		if pointer, ok := recv.(*types.Pointer); ok {
			recv = types.Unalias(pointer.Elem())
		}
		if named, ok := recv.(*types.Named); ok {
			return nameOf(named.Obj()) + "." + fn.Name()
		}
		return "interface method " + fn.Name()
	}
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Name() + "." + obj.Name()
}
