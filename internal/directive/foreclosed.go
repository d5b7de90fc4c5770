package directive

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
)

// Imports gives the packages that pkg imports, by name.
func Imports(pkg *types.Package) map[string]*types.Package {
	imports := map[string]*types.Package{}
	for _, imported := range pkg.Imports() {
		imports[imported.Name()] = imported
	}
	return imports
}

// Resolve finds what a forecloses directive on fn names: Name, pkg.Name, Type.Member, pkg.Type.Member,
// a member of fn's receiver, or param.Member.
func Resolve(name string, fn *types.Func, imports map[string]*types.Package) (types.Object, error) {
	words := strings.Split(name, ".")
	visible := visibleFrom(fn, len(words) > 1)
	if pkg := imports[words[0]]; pkg != nil && len(words) > 1 && visible[words[0]] == nil {
		words, visible = words[1:], map[string]types.Object{}
		for _, name := range pkg.Scope().Names() {
			if obj := pkg.Scope().Lookup(name); obj.Exported() {
				visible[name] = obj
			}
		}
	}
	obj := visible[words[0]]
	if obj == nil {
		return nil, fmt.Errorf("forecloses names %s, but %s is not declared%s", name, words[0],
			suggest.Hint(words[0], slices.Sorted(maps.Keys(visible))))
	}
	for _, word := range words[1:] {
		owner := obj
		if obj = Member(owner, word); obj == nil {
			return nil, fmt.Errorf("forecloses names %s, but %s has no field or method %s%s", name, owner.Name(), word,
				suggest.Hint(word, Members(owner)))
		}
	}
	if !Adverse.marks(obj) {
		return nil, fmt.Errorf("forecloses takes %s, not %s", homes[Adverse], describe(obj))
	}
	return obj, nil
}

// visibleFrom gives what the first word of a name can mean. Parameters count only before a dot.
func visibleFrom(fn *types.Func, qualified bool) map[string]types.Object {
	visible := map[string]types.Object{}
	recv := fn.Signature().Recv()
	if recv != nil {
		for _, name := range Members(recv) {
			visible[name] = Member(recv, name)
		}
	}
	for _, name := range fn.Pkg().Scope().Names() {
		visible[name] = fn.Pkg().Scope().Lookup(name)
	}
	if qualified {
		if recv != nil {
			visible[recv.Name()] = recv
		}
		for param := range fn.Signature().Params().Variables() {
			visible[param.Name()] = param
		}
	}
	delete(visible, "")
	return visible
}
