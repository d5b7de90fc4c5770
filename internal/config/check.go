package config

import (
	"errors"
	"fmt"
	"go/types"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/directive"
)

// CheckNames returns an error for each mark and sink that points into pkg and names nothing there,
// or the wrong kind of thing. The package must have been checked from source: export data leaves names out.
func (s *Settings) CheckNames(pkg *types.Package) error {
	var errs []error
	for _, entry := range s.Entries {
		if err := entry.checkName(pkg); err != nil {
			errs = append(errs, entry.fault(err))
		}
	}
	return errors.Join(errs...)
}

func (e Entry) checkName(pkg *types.Package) error {
	name := e.Name
	if name.Package == "" {
		return nil
	}
	if name.Package != pkg.Path() {
		if rest, ok := strings.CutPrefix(e.Value+".", pkg.Path()+"."); ok && len(name.Package) < len(pkg.Path()) {
			return fmt.Errorf("the import path in %s is ambiguous; write '%s'", e.Value, strings.TrimSuffix(`"`+pkg.Path()+`".`+rest, "."))
		}
		return nil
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
