package extract

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// MarkInert gives the mark [summary.Inert] to the functions that take no part in any wiring, so that [Unit] need not read them.
// It walks no syntax: whatever a function could move has to come from something that it names.
func MarkInert(files []*ast.File, info *types.Info, x *index.Index) {
	s := &inertia{
		extractor: &extractor{Package: Package{Index: x}, classes: map[types.Type]class{}},
		moved:     map[types.Type]bool{}, callees: map[*types.Func]bool{},
	}
	var bodies []*body
	declared := map[types.Object]*body{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				if fn, ok := info.Defs[decl.Name].(*types.Func); ok && x.Own[fn].Has(summary.Inferred) {
					declared[fn] = &body{fn: fn, pos: decl.Pos(), end: decl.End(), active: s.mayTakePart(fn.Signature())}
					bodies = append(bodies, declared[fn])
				}
			}
		}
	}
	slices.SortFunc(bodies, func(a, b *body) int { return cmp.Compare(a.pos, b.pos) })
	for id, object := range info.Uses {
		var callee *body
		if fn, ok := object.(*types.Func); ok && fn.Pkg() == x.Package {
			callee = declared[fn.Origin()]
		}
		if callee == nil && !s.isActive(object) {
			continue
		}
		i, _ := slices.BinarySearchFunc(bodies, id.Pos(), func(b *body, pos token.Pos) int { return cmp.Compare(b.end, pos) })
		switch {
		case i == len(bodies) || id.Pos() < bodies[i].pos:
		case callee == nil:
			bodies[i].active = true
		default:
			callee.callers = append(callee.callers, bodies[i])
		}
	}
	for _, b := range bodies {
		b.activateCallers()
	}
	for _, b := range bodies {
		if !b.active {
			x.Own[b.fn].Marks |= summary.Inert
		}
	}
}

// A body is active if it, or something that it calls, may take part in the wiring.
type body struct {
	fn       *types.Func
	pos, end token.Pos
	active   bool
	callers  []*body
}

func (b *body) activateCallers() {
	for _, caller := range b.callers {
		if b.active && !caller.active {
			caller.active = true
			caller.activateCallers()
		}
	}
}

type inertia struct {
	*extractor
	moved   map[types.Type]bool
	callees map[*types.Func]bool // whether each is active
}

// mayTakePart says whether a function's own signature makes it active. A method such as ReadOnly tells values apart.
func (s *inertia) mayTakePart(signature *types.Signature) bool {
	if receiver := signature.Recv(); receiver != nil && (isProperty(signature) || s.isMoved(receiver.Type())) {
		return true
	}
	return anyOf(signature, s.isMoved)
}

// anyOf says whether the type of some parameter or result passes a test.
func anyOf(signature *types.Signature, test func(types.Type) bool) bool {
	for _, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
		for v := range tuple.Variables() {
			if test(v.Type()) {
				return true
			}
		}
	}
	return false
}

// isActive says whether naming an object may make a function take part in the wiring.
func (s *inertia) isActive(object types.Object) bool {
	switch object := object.(type) {
	case *types.Var:
		outlives := object.IsField() || ssa.IsGlobal(object)
		return s.isMoved(object.Type()) || outlives && s.Index.Kind(object.Type()).Signals()
	case *types.TypeName:
		return s.isMoved(object.Type()) || s.holdsError(object.Type())
	case *types.Func:
		active, ok := s.callees[object]
		if !ok {
			active = s.isActiveCallee(object)
			s.callees[object] = active
		}
		return active
	}
	return false
}

// holdsError recognises the type of a worker's result, whose error matters even where it is not named: struct{ id int; err error }.
func (s *inertia) holdsError(t types.Type) bool {
	fields := index.Fields(t)
	return fields != nil && s.Index.Kind(t) == index.Plain &&
		slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return s.Index.Kind(field.Type()) == index.Error })
}

func (s *inertia) isActiveCallee(fn *types.Func) bool {
	c := s.Index.Of(fn.Origin())
	switch {
	case s.isRead(fn):
		return !c.Has(summary.Inert)
	case gotypes.IsAbstract(fn):
		return c.RoleOrNone() == summary.Unspecified && !index.IsContext(fn.Signature().Recv().Type())
	case c == nil && wiring.IsHelper(fn.Origin()), isContainer(fn):
		return true
	}
	// What a function that is not read takes as any, it only prints or encodes.
	return anyOf(fn.Origin().Signature(), func(t types.Type) bool {
		_, generic := t.(*types.TypeParam)
		member := memberOf(t)
		return !generic && !index.IsAny(t) && (member == nil || !index.IsAny(member)) && s.isMoved(t)
	})
}

// isMoved says whether the wiring follows values of the type, or a field of them. A bare error matters only once it is stored.
func (s *inertia) isMoved(t types.Type) bool {
	if gotypes.Is[*types.Basic](t) {
		return false
	}
	moved, ok := s.moved[t]
	if ok {
		return moved
	}
	s.moved[t] = false // a type may be a slice of itself
	switch fields, member := index.Fields(t), memberOf(t); {
	case s.class(t).flows():
		moved = s.class(t) != failure || !types.IsInterface(t)
	case s.Index.Kind(t).Abstains():
	case member != nil:
		moved = s.isMoved(member)
	case fields != nil:
		for field := range fields.Fields() {
			moved = moved || s.Index.Kind(field.Type()).Signals() || field.Embedded() && s.isMoved(field.Type())
		}
	}
	s.moved[t] = moved
	return moved
}
