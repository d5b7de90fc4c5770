package capsule

import (
	"go/types"
	"iter"

	"github.com/abstainvet/abstainvet/internal/engine"
)

// A detail says how much of a declaration a stub has.
type detail uint8

const (
	absent detail = iota
	hollow        // a type that is only mentioned by the declarations that are needed: it has no fields or methods
	whole
)

// A stubber picks the declarations that a package needs of others. Hollow types end the search,
// which would otherwise lead from http.Request to all of crypto/x509.
type stubber struct {
	pkg      engine.Package
	packages map[*types.Package]map[types.Object]detail
	seen     map[types.Type]detail
}

func newStubber(pkg engine.Package) *stubber {
	s := &stubber{pkg: pkg, packages: map[*types.Package]map[types.Object]detail{}, seen: map[types.Type]detail{}}
	for _, tv := range pkg.Info.Types {
		s.need(tv.Type, whole)
	}
	for _, object := range pkg.Info.Defs {
		if object != nil {
			s.need(object.Type(), whole)
		}
	}
	for _, object := range pkg.Info.Uses {
		s.declare(object, whole)
	}
	return s
}

func (s *stubber) of(pkg *types.Package) map[types.Object]detail {
	if s.packages[pkg] == nil {
		s.packages[pkg] = map[types.Object]detail{}
	}
	return s.packages[pkg]
}

// declare puts an object in its package's stub, if it is declared at the top level of another package.
func (s *stubber) declare(object types.Object, d detail) {
	pkg := object.Pkg()
	if pkg == nil || pkg == s.pkg.Types || pkg == types.Unsafe || object.Parent() != pkg.Scope() || s.of(pkg)[object] >= d {
		return
	}
	s.of(pkg)[object] = d
	s.need(object.Type(), d)
}

// need declares the named types that t is made of.
func (s *stubber) need(t types.Type, d detail) {
	if _, basic := t.(*types.Basic); basic || t == nil || s.seen[t] >= d {
		return
	}
	s.seen[t] = d
	switch t := t.(type) {
	case *types.Alias:
		s.declare(t.Origin().Obj(), d)
		s.need(t.Rhs(), d)
		s.needAll(t.TypeArgs().Types(), d)
		s.needConstraints(t.TypeParams())
	case *types.Named:
		s.needNamed(t, d)
	case *types.Map:
		s.need(t.Key(), d)
		s.need(t.Elem(), d)
	case interface{ Elem() types.Type }:
		s.need(t.Elem(), d)
	case *types.Tuple:
		for v := range t.Variables() {
			s.need(v.Type(), d)
		}
	case *types.Signature:
		s.need(t.Params(), d)
		s.need(t.Results(), d)
		s.needConstraints(t.TypeParams())
	case *types.Union:
		for term := range t.Terms() {
			s.need(term.Type(), d)
		}
	default:
		s.needMembers(t, d, d)
	}
}

func (s *stubber) needAll(all iter.Seq[types.Type], d detail) {
	for t := range all {
		s.need(t, d)
	}
}

func (s *stubber) needConstraints(params *types.TypeParamList) {
	for param := range params.TypeParams() {
		s.need(param.Constraint(), whole)
	}
}

// needMembers declares the types in a struct or an interface.
func (s *stubber) needMembers(t types.Type, embedded, other detail) {
	switch t := t.(type) {
	case *types.Struct:
		for field := range t.Fields() {
			if field.Embedded() {
				s.need(field.Type(), embedded)
			} else {
				s.need(field.Type(), other)
			}
		}
	case *types.Interface:
		s.needAll(t.EmbeddedTypes(), embedded)
		for method := range t.ExplicitMethods() {
			s.need(method.Type(), other)
		}
	}
}

func (s *stubber) needNamed(t *types.Named, d detail) {
	s.declare(t.Origin().Obj(), d)
	s.needAll(t.TypeArgs().Types(), d)
	if d < whole || t != t.Origin() {
		return
	}
	s.needConstraints(t.TypeParams())
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Interface:
		s.needMembers(u, whole, hollow)
	case *types.Basic:
		s.needConstants(t)
	default:
		s.need(u, whole)
	}
	for method := range t.Methods() {
		s.need(method.Type(), hollow)
	}
}

// needConstants declares the constants of a type, which show that it is an enum.
func (s *stubber) needConstants(t *types.Named) {
	if t.Obj().Pkg() == nil {
		return
	}
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && c.Type() == t {
			s.declare(c, whole)
		}
	}
}

// withMembers yields an object, and the fields and methods of a type, each with a name such as Client.Pay.
func withMembers(object types.Object) iter.Seq2[string, types.Object] {
	members := []types.Object{object}
	if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
		for method := range named.Methods() {
			members = append(members, method)
		}
		switch u := named.Underlying().(type) {
		case *types.Struct:
			for field := range u.Fields() {
				members = append(members, field)
			}
		case *types.Interface:
			for method := range u.ExplicitMethods() {
				members = append(members, method)
			}
		}
	}
	return func(yield func(string, types.Object) bool) {
		for _, member := range members {
			name := object.Name()
			if member != object {
				name += "." + member.Name()
			}
			if !yield(name, member) {
				return
			}
		}
	}
}
