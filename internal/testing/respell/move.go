package respell

import (
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// movedName names the new package, and starts each name that has to be exported from it.
const movedName, exportPrefix = "moved", "Moved_"

// moveHelpers takes the files that hold no case to a new package, so that the linter sees only their facts.
func moveHelpers(pkg *labelledPackage) (bool, error) {
	dir := filepath.Join(pkg.Dir, movedName)
	tests, err := filepath.Glob(filepath.Join(pkg.Dir, "*_test.go"))
	if err != nil || len(tests) > 0 || !pkg.separable() {
		return false, err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return false, err
	}
	for _, f := range pkg.files {
		qualified := pkg.respellNames(f)
		switch {
		case !f.hasCases:
			f.replace(f.syntax.Name, movedName)
			f.path = filepath.Join(dir, filepath.Base(f.path))
		case qualified:
			f.insert(f.syntax.Name.End(), "\n\nimport "+strconv.Quote(pkg.PkgPath+"/"+movedName))
		}
		pkg.respellDirectives(f)
	}
	return true, nil
}

// moves says whether an object is declared in a file that holds no case.
func (pkg *labelledPackage) moves(object types.Object) bool {
	return object != nil && object.Pkg() == pkg.Types && slices.ContainsFunc(pkg.files, func(f *file) bool {
		return !f.hasCases && within(object.Pos(), f.syntax)
	})
}

// separable says whether there are helpers, and they can do without the cases and without their old import path.
func (pkg *labelledPackage) separable() bool {
	for _, f := range pkg.files {
		tied := contains(f.syntax, func(id *ast.Ident) bool {
			object := f.info.ObjectOf(id)
			if method, ok := object.(*types.Func); ok && f.hasCases && f.info.Defs[id] != nil {
				return pkg.tiesToHelpers(method)
			}
			return !f.hasCases && object != nil && object.Pkg() == pkg.Types && !pkg.moves(object)
		})
		if tied {
			return false
		}
	}
	return !pkg.imported && slices.ContainsFunc(pkg.files, func(f *file) bool { return !f.hasCases })
}

// tiesToHelpers says whether a function that stays with the cases is a method of a type that moves, or may have to match one that is renamed.
func (pkg *labelledPackage) tiesToHelpers(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	if receiver == nil {
		return false
	}
	t := receiver.Type()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return !ok || !fn.Exported() || pkg.moves(named.Obj())
}

// respellNames exports and qualifies what moves, and says whether the file now needs the import.
func (pkg *labelledPackage) respellNames(f *file) (qualified bool) {
	for node := range ast.Preorder(f.syntax) {
		id, ok := node.(*ast.Ident)
		if !ok || id.Name == "_" || id.Name == "init" || !pkg.moves(f.info.ObjectOf(id)) {
			continue
		}
		switch object := f.info.ObjectOf(id); {
		case object.Parent() == pkg.Types.Scope() && f.hasCases:
			f.replace(id, movedName+"."+exported(id.Name))
			qualified = true
		case object.Parent() == pkg.Types.Scope() || isMember(object):
			f.replace(id, exported(id.Name))
		}
	}
	return qualified
}

func isMember(object types.Object) bool {
	switch object := object.(type) {
	case *types.Var:
		return object.IsField()
	case *types.Func:
		return object.Signature().Recv() != nil
	}
	return false
}

func exported(name string) string {
	if ast.IsExported(name) {
		return name
	}
	return exportPrefix + name
}

var namingDirective = regexp.MustCompile(`^(//abstain:forecloses |//abstain:type \w+=)(\w+)$`)

// respellDirectives follows the move in the directives that name something.
func (pkg *labelledPackage) respellDirectives(f *file) {
	for _, group := range f.syntax.Comments {
		for _, comment := range group.List {
			switch match := namingDirective.FindStringSubmatch(comment.Text); {
			case match == nil:
			case !f.hasCases:
				f.replace(comment, match[1]+exported(match[2]))
			case pkg.moves(pkg.Types.Scope().Lookup(match[2])):
				f.replace(comment, match[1]+movedName+"."+exported(match[2]))
			}
		}
	}
}
