package lower

import (
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A variable gets its SSA values on demand, by the method of Braun and others.
type variable struct {
	object *types.Var // nil for a temporary
	typ    types.Type
	defs   map[*ssa.Block]*ssa.Value

	outer   bool
	initial *ssa.Value   // of a global or captured variable
	only    *ssa.Value   // its value, if that never changes
	literal *ast.FuncLit // its value, if that is always this closure
	fresh   bool         // it was declared with memory of its own
}

type pendingPhi struct {
	variable *variable
	phi      *ssa.Value
}

func (b *builder) variable(object *types.Var) *variable {
	v := b.variables[object]
	if v == nil {
		local := b.scope.Pos() <= object.Pos() && object.Pos() < b.scope.End() && !ssa.IsGlobal(object)
		v = &variable{object: object, typ: object.Type(), outer: !local}
		b.variables[object] = v
	}
	return v
}

func (b *builder) temporary(value *ssa.Value) *variable {
	v := &variable{typ: value.Type}
	b.write(v, value)
	return v
}

func (b *builder) declare(object *types.Var, value *ssa.Value) {
	v := b.variable(object)
	v.only, v.literal, v.outer = nil, nil, false
	v.fresh = value.Op == ssa.Make || value.Op == ssa.Ref && value.Place == nil
	_, isAddress := b.addresses[value]
	if change := b.assigned[object]; change == unchanged && !b.callsMayChange(v.typ) || change != replaced && isAddress {
		v.only = value
		return
	}
	b.write(v, value)
}

func (b *builder) callsMayChange(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Basic, *types.Interface, *types.Signature:
		named, ok := types.Unalias(t).(*types.Named)
		return ok && named.NumMethods() > 0
	}
	return !b.know.Immutable(t)
}

func (b *builder) write(v *variable, value *ssa.Value) {
	if v.defs == nil {
		v.defs = map[*ssa.Block]*ssa.Value{}
	}
	v.defs[b.at] = value
}

func (b *builder) read(v *variable) *ssa.Value {
	if v.only != nil {
		return v.only
	}
	if v.outer && v.object != nil && b.assigned[v.object] == unchanged && !b.callsMayChange(v.typ) {
		return b.undefined(v)
	}
	if v.defs == nil {
		v.defs = map[*ssa.Block]*ssa.Value{}
	}
	return b.readIn(v, b.at)
}

func (b *builder) readIn(v *variable, block *ssa.Block) *ssa.Value {
	if value := v.defs[block]; value != nil {
		return value
	}
	pending, open := b.incomplete[block]
	switch {
	case !open && len(block.Preds) == 0:
		return b.undefined(v)
	case !open && len(block.Preds) == 1:
		value := b.readIn(v, block.Preds[0])
		v.defs[block] = value
		return value
	}
	phi := b.phi(block, v.typ)
	if v.object != nil {
		phi.Object, phi.Name = v.object, &ast.Ident{Name: v.object.Name()}
	}
	v.defs[block] = phi
	if open {
		b.incomplete[block] = append(pending, pendingPhi{v, phi})
		return phi
	}
	b.fill(v, phi)
	if only := trivial(phi); only != nil && only != phi {
		v.defs[block] = only
		return only
	}
	return phi
}

func (b *builder) undefined(v *variable) *ssa.Value {
	if v.initial != nil {
		return v.initial
	}
	at := b.at
	b.at = b.entry
	if v.outer {
		v.initial = b.float(ssa.Outer, v.typ, nil)
		v.initial.Index, v.initial.Object = -1, v.object
		b.entry.Instrs = append([]*ssa.Value{v.initial}, b.entry.Instrs...)
	} else {
		v.initial = b.zero(v.typ, nil)
	}
	b.at = at
	return v.initial
}

func (b *builder) phi(block *ssa.Block, t types.Type) *ssa.Value {
	phi := b.float(ssa.Phi, t, nil)
	phi.Block = block
	block.Phis = append(block.Phis, phi)
	return phi
}

func (b *builder) fill(v *variable, phi *ssa.Value) {
	args := b.newList(len(phi.Block.Preds))
	for _, pred := range phi.Block.Preds {
		args = append(args, b.readIn(v, pred))
	}
	phi.Args = args
}

// trivial returns the one value that a phi can be, or nil if there are several.
func trivial(phi *ssa.Value) *ssa.Value {
	only := phi
	for _, arg := range phi.Args {
		if arg != phi && arg != only {
			if only != phi {
				return nil
			}
			only = arg
		}
	}
	return only
}

// open returns a block that a later jump may lead back to.
func (b *builder) open() *ssa.Block {
	block := newBlock()
	b.incomplete[block] = nil
	return block
}

// seal notes that an open block has all its predecessors.
func (b *builder) seal(block *ssa.Block) {
	// A predecessor that nothing reaches keeps a dead cycle from having only single-predecessor blocks.
	if len(block.Preds) == 1 {
		link(new(ssa.Block), block)
	}
	pending := b.incomplete[block]
	delete(b.incomplete, block)
	for _, p := range pending {
		b.fill(p.variable, p.phi)
	}
}

// captures lists the variables of enclosing functions that a closure uses.
func captures(lit *ast.FuncLit, info *types.Info) []*types.Var {
	var found []*types.Var
	seen := map[*types.Var]bool{}
	ast.Inspect(lit.Body, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			v, ok := info.Uses[id].(*types.Var)
			if ok && !seen[v] && !v.IsField() && !ssa.IsGlobal(v) && (v.Pos() < lit.Pos() || v.Pos() >= lit.End()) {
				seen[v] = true
				found = append(found, v)
			}
		}
		return true
	})
	return found
}
