package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A place is a variable, or a part reached from one.
type place struct {
	root  *variable
	steps []step
}

type step struct {
	index    int        // a field's number, summary.Member, summary.Pointee or ssa.Whole
	key      *ssa.Value // of a member
	field    *types.Var
	typ      types.Type
	indirect bool // it follows a pointer, map or slice
	node     ast.Expr
}

func (p place) then(s step) place {
	return place{p.root, append(slices.Clip(p.steps), s)}
}

func (p place) typ() types.Type {
	if len(p.steps) == 0 {
		return p.root.typ
	}
	return p.steps[len(p.steps)-1].typ
}

// place evaluates the operands of e and returns where its value lies. A value that lies nowhere gets a temporary.
func (b *builder) place(e ast.Expr) place {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if object, ok := b.info.ObjectOf(e).(*types.Var); ok && b.variable(object).literal == nil {
			return place{root: b.variable(object)}
		}
	case *ast.SelectorExpr:
		selection := b.info.Selections[e]
		if selection == nil {
			return b.place(e.Sel)
		}
		if selection.Kind() == types.FieldVal {
			return b.fields(b.place(e.X), selection.Index(), e)
		}
	case *ast.IndexExpr:
		if container := core(b.info.TypeOf(e.X)); !gotypes.Is[*types.Signature](container) {
			p := b.through(b.place(e.X))
			t := b.info.TypeOf(e)
			if pair, ok := t.(*types.Tuple); ok {
				t = pair.At(0).Type()
			}
			return p.then(step{index: summary.Member, key: b.expr(e.Index), typ: t, indirect: !gotypes.Is[*types.Array](container), node: e})
		}
	case *ast.StarExpr:
		return b.pointee(b.place(e.X), b.info.TypeOf(e), e)
	}
	return place{root: b.temporary(b.expr(e))}
}

// through follows a pointer whose target is known, so that both names see the same versions.
func (b *builder) through(p place) place {
	if len(p.steps) == 0 && p.root.only != nil && p.root.only.Op == ssa.Ref {
		if target, ok := b.addresses[p.root.only]; ok {
			return target
		}
	}
	return p
}

func (b *builder) pointee(p place, t types.Type, node ast.Expr) place {
	if target := b.through(p); target.root != p.root {
		return target
	}
	index := summary.Pointee
	if gotypes.Is[*types.Struct](core(t)) || gotypes.Is[*types.Array](core(t)) {
		index = ssa.Whole
	}
	return p.then(step{index: index, typ: t, indirect: true, node: node})
}

func (b *builder) fields(p place, path []int, node ast.Expr) place {
	for _, index := range path {
		p = b.through(p)
		t := core(p.typ())
		pointer, indirect := t.(*types.Pointer)
		if indirect {
			t = core(pointer.Elem())
		}
		fields, ok := t.(*types.Struct)
		if !ok || index >= fields.NumFields() {
			return place{root: b.temporary(b.emit(ssa.Opaque, b.info.TypeOf(node), node))}
		}
		field := fields.Field(index)
		p = p.then(step{index: index, field: field.Origin(), typ: field.Type(), indirect: indirect, node: node})
	}
	return p
}

func (b *builder) load(p place) *ssa.Value {
	if target := b.through(p); target.root != p.root {
		return b.address(target, p.root.typ, p.root.only.Node)
	}
	v := b.read(p.root)
	for _, s := range p.steps {
		v = b.descend(v, s)
	}
	return v
}

func (b *builder) descend(v *ssa.Value, s step) *ssa.Value {
	switch s.index {
	case ssa.Whole:
		return v
	case summary.Member:
		if v.Op == ssa.Insert && len(v.Args) > 2 && sameKey(v.Args[2], s.key) {
			return v.Args[1]
		}
		return b.emit(ssa.Elem, s.typ, s.node, v, s.key)
	}
	part := b.part(v, s.index, s.typ, s.node)
	if s.field != nil {
		part.Object = s.field
	}
	return part
}

func sameKey(a, b *ssa.Value) bool {
	return a == b || a.Value() != nil && b.Value() != nil && a.Value().ExactString() == b.Value().ExactString()
}

func (b *builder) part(v *ssa.Value, index int, t types.Type, node ast.Node) *ssa.Value {
	part := b.float(ssa.Field, t, node, v)
	part.Index = index
	return part
}

// versions reads the variable of p and each part on the way to p.
func (b *builder) versions(p place) []*ssa.Value {
	all := []*ssa.Value{b.read(p.root)}
	for i, s := range p.steps {
		all = append(all, b.descend(all[i], s))
	}
	return all
}

// owner returns which of p's versions points to the memory that p lies in, or -1 if p lies in a local.
func (p place) owner() int {
	for i, s := range slices.Backward(p.steps) {
		if s.indirect {
			return i
		}
	}
	if p.root.outer {
		return 0
	}
	return -1
}

func (p place) describe(root *ssa.Value) *ssa.Place {
	described := &ssa.Place{Root: root, Outer: p.root.outer}
	if p.root.object != nil {
		described.Objects = append(described.Objects, p.root.object)
	}
	inFields := true
	for _, s := range p.steps {
		if s.field != nil {
			described.Objects = append(described.Objects, s.field)
		}
		if inFields = inFields && s.field != nil; inFields {
			described.Path = append(described.Path, s.index)
		}
	}
	return described
}

func (b *builder) store(p place, v *ssa.Value, node ast.Node) {
	if len(p.steps) == 0 && !p.root.outer {
		b.write(p.root, v)
		return
	}
	versions := b.versions(p)
	var via *ssa.Value
	if owner := p.owner(); owner >= 0 {
		args := []*ssa.Value{versions[owner], v, versions[len(p.steps)]}
		for _, s := range p.steps {
			if s.key != nil {
				args = append(args, s.key)
			}
		}
		via = b.emit(ssa.Store, p.typ(), node, args...)
		via.Place = p.describe(versions[0])
	}
	for i, s := range slices.Backward(p.steps) {
		if s.index == summary.Member {
			v = b.emit(ssa.Insert, versions[i].Type, node, versions[i], v, s.key)
		} else {
			v = b.update(versions[i], s.index, s.field, v, node)
		}
		v.Via, v.Name = via, versions[i].Name
	}
	b.write(p.root, v)
}

func (b *builder) update(base *ssa.Value, index int, field *types.Var, v *ssa.Value, node ast.Node) *ssa.Value {
	updated := b.emit(ssa.Update, base.Type, node, base, v)
	updated.Index = index
	if field != nil {
		updated.Object = field
	}
	return updated
}

// address returns a pointer to p as it stands now.
func (b *builder) address(p place, t types.Type, node ast.Node) *ssa.Value {
	versions := b.versions(p)
	ref := b.emit(ssa.Ref, t, node, versions[len(p.steps)])
	if owner := p.owner(); owner >= 0 {
		ref.Args = append(ref.Args, versions[owner])
		ref.Place = p.describe(versions[0])
	}
	b.addresses[ref] = p
	return ref
}

// core returns the underlying type, or for a type parameter that of its first term.
func core(t types.Type) types.Type {
	if t == nil {
		return types.Typ[types.Invalid]
	}
	param, ok := types.Unalias(t).(*types.TypeParam)
	if !ok {
		return t.Underlying()
	}
	for t = param.Constraint(); ; {
		switch u := t.Underlying().(type) {
		case *types.Union:
			t = u.Term(0).Type()
		case *types.Interface:
			if u.IsMethodSet() || u.NumEmbeddeds() == 0 {
				return u
			}
			for embedded := range u.EmbeddedTypes() {
				if i, ok := embedded.Underlying().(*types.Interface); !ok || !i.IsMethodSet() {
					t = embedded
				}
			}
		default:
			return u
		}
	}
}
