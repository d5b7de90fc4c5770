package config

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/directive"
)

// CheckNames returns an error for each mark and sink that points into pkg and names nothing there,
// or the wrong kind of thing. The package must have been checked from source: export data leaves names out.
func (s *Settings) CheckNames(pkg *types.Package) error {
	return s.checkNames(pkg, func(Entry) bool { return true })
}

// CheckExportedNames is [Settings.CheckNames] for a package that was read from export data.
func (s *Settings) CheckExportedNames(pkg *types.Package) error {
	// What a forecloses mark refers to need not be exported.
	return s.checkNames(pkg, func(e Entry) bool { return token.IsExported(e.Name.Object) && e.Directive.Kind != directive.Forecloses })
}

func (s *Settings) checkNames(pkg *types.Package, visible func(Entry) bool) error {
	var errs []error
	for _, entry := range s.Entries {
		if entry.Name.Package == "" || !visible(entry) {
			continue
		}
		if err := entry.checkName(pkg); err != nil {
			errs = append(errs, entry.Fault(err))
		}
	}
	return errors.Join(errs...)
}

// PointsInto says whether a mark or sink names the package with this path or something in it, or was meant to.
func (e Entry) PointsInto(path string) bool {
	return e.Name.Package == path || e.Name.Package != "" && e.CheckAmbiguity(path) != nil
}

// CheckAmbiguity returns an error if a name was meant for this package, but a dot in the path cut it short:
// example.com.Pay is read as com.Pay in the package example.
func (e Entry) CheckAmbiguity(path string) error {
	if rest, ok := strings.CutPrefix(e.Value+".", path+"."); ok && len(e.Name.Package) < len(path) {
		return fmt.Errorf("the import path in %s is ambiguous; write '%s'", e.Value, strings.TrimSuffix(`"`+path+`".`+rest, "."))
	}
	return nil
}

// checkLooseFiles fails if an entry may be meant for files that were named one by one.
// They have no import path, so it would have no effect on them.
func (e Entry) checkLooseFiles(pkg *types.Package) error {
	imported := slices.ContainsFunc(pkg.Imports(), func(p *types.Package) bool { return p.Path() == e.Name.Package })
	if imported || pkg.Scope().Lookup(e.Name.Object) == nil {
		return nil
	}
	return fmt.Errorf("%s cannot apply to files that are named one by one; name their package instead", e.Value)
}

func (e Entry) checkName(pkg *types.Package) error {
	name := e.Name
	if pkg.Path() == "command-line-arguments" && name.Package != pkg.Path() {
		return e.checkLooseFiles(pkg)
	}
	if name.Package != pkg.Path() {
		return e.CheckAmbiguity(pkg.Path())
	}
	if name.Object == "" {
		return nil
	}
	owner, obj := pkg.Scope().Lookup(name.Object), name.Lookup(pkg)
	switch {
	case owner == nil:
		return fmt.Errorf("package %s has no %s%s", name.Package, name.Object, suggest.Hint(name.Object, pkg.Scope().Names()))
	case obj == nil:
		return fmt.Errorf("%s.%s has no field or method %s%s", name.Package, name.Object, name.Member, suggest.Hint(name.Member, directive.Members(owner)))
	case e.Key == KeySinks:
		return checkSink(obj)
	case obj.Pkg() != pkg:
		return fmt.Errorf("%s is declared in another package; mark it there", name)
	}
	err := e.Directive.Fits(obj)
	if err == nil && e.Directive.Kind == directive.Forecloses {
		_, err = directive.Resolve(e.Directive.Name, obj.(*types.Func), directive.Imports(pkg))
	}
	return err
}

func checkSink(obj types.Object) error {
	switch obj.(type) {
	case *types.Func, *types.TypeName:
		return nil
	}
	return fmt.Errorf("%s is not a package, type, function or method", obj.Name())
}
