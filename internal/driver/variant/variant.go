// Package variant finds the declarations that may mean something else under another GOOS, GOARCH or build tag.
//
// A run sees one build. If pay is an effect only in pay_linux.go, a run for macOS finds no fault in the callers
// of pay, and must not conclude that their allow directives and baseline entries are stale.
package variant

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine"
)

// A Set holds the top-level declarations of one package that vary between builds.
// The zero value is empty.
type Set struct {
	// Decls use, directly or not, something that another build may declare differently.
	Decls []ast.Decl

	// Objects are those that vary for an importer: the objects of Decls, and of files that only some builds have.
	Objects []types.Object
}

// Covers says whether pos is in one of the declarations.
func (s Set) Covers(pos token.Pos) bool {
	return slices.ContainsFunc(s.Decls, func(d ast.Decl) bool { return d.Pos() <= pos && pos < d.End() })
}

// A declaration is a node in the graph of what uses what.
type declaration struct {
	ast.Decl
	constraint string // of its file
	users      []*declaration
	varies     bool
}

// declarations are sorted by position.
type declarations []*declaration

// Find returns the declarations of pkg that vary. The function imported says which objects of other packages do.
func Find(pkg engine.Package, imported func(types.Object) bool) Set {
	decls := declarationsOf(pkg)
	constrained := slices.ContainsFunc(decls, func(d *declaration) bool { return d.constraint != "" })
	foreign := importedUses(pkg, imported)
	if !constrained && len(foreign) == 0 {
		return Set{}
	}

	var seeds []*declaration
	for _, id := range foreign {
		seeds = append(seeds, decls.at(id.Pos()))
	}
	for id, obj := range pkg.Info.Uses {
		if obj.Pkg() != pkg.Types || !isTopLevel(obj) {
			continue
		}
		user, used := decls.at(id.Pos()), decls.at(obj.Pos())
		if used == nil {
			continue
		}
		used.users = append(used.users, user)
		// Files with the same constraint are always built together.
		if user != nil && used.constraint != "" && used.constraint != user.constraint {
			seeds = append(seeds, user)
		}
	}
	spread(seeds)

	var set Set
	for _, d := range decls {
		if d.varies {
			set.Decls = append(set.Decls, d.Decl)
		}
	}
	for id, obj := range pkg.Info.Defs {
		if d := decls.at(id.Pos()); obj != nil && isTopLevel(obj) && d != nil && (d.varies || d.constraint != "") {
			set.Objects = append(set.Objects, obj)
		}
	}
	return set
}

// importedUses returns the identifiers that refer to an object of another package that varies.
func importedUses(pkg engine.Package, imported func(types.Object) bool) []*ast.Ident {
	var uses []*ast.Ident
	known := map[types.Object]bool{}
	for id, obj := range pkg.Info.Uses {
		if obj.Pkg() == nil || obj.Pkg() == pkg.Types || !isTopLevel(obj) {
			continue
		}
		if fn, ok := obj.(*types.Func); ok {
			obj = fn.Origin()
		}
		varies, asked := known[obj]
		if !asked {
			varies = namesPlatform(obj) || imported(obj)
			known[obj] = varies
		}
		if varies {
			uses = append(uses, id)
		}
	}
	return uses
}

// namesPlatform recognises the constants with which one file holds code for several platforms.
func namesPlatform(obj types.Object) bool {
	return obj.Pkg().Path() == "runtime" && (obj.Name() == "GOOS" || obj.Name() == "GOARCH")
}

// isTopLevel says whether obj is a method, or is declared in the scope of its package.
func isTopLevel(obj types.Object) bool {
	_, function := obj.(*types.Func)
	return function || obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
}

// spread marks the seeds and all that use them.
func spread(seeds []*declaration) {
	for len(seeds) > 0 {
		d := seeds[len(seeds)-1]
		seeds = seeds[:len(seeds)-1]
		if d != nil && !d.varies {
			d.varies = true
			seeds = append(seeds, d.users...)
		}
	}
}

func declarationsOf(pkg engine.Package) declarations {
	var all declarations
	for _, file := range pkg.Files {
		constraint := constraintOf(pkg.Fset.Position(file.Package).Filename, file)
		for _, decl := range file.Decls {
			all = append(all, &declaration{Decl: decl, constraint: constraint})
		}
	}
	slices.SortFunc(all, func(a, b *declaration) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return all
}

// at returns the declaration that holds pos, or nil.
func (all declarations) at(pos token.Pos) *declaration {
	i, _ := slices.BinarySearchFunc(all, pos+1, func(d *declaration, end token.Pos) int { return cmp.Compare(d.End(), end) })
	if i < len(all) && all[i].Pos() <= pos {
		return all[i]
	}
	return nil
}
