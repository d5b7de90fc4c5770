// Package lower turns typed syntax into the SSA form of package ssa.
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Knowledge tells the lowering what calls do.
type Knowledge interface {
	// Of returns the summary of an object, or nil.
	Of(types.Object) *summary.Summary

	// Apart returns the summary of a closure that does not run in line.
	Apart(*ast.FuncLit) *summary.Summary

	// Immutable says whether no call can change a value of the type.
	Immutable(types.Type) bool

	// Watches says whether a value of the type may hold an abstention.
	Watches(types.Type) bool

	// Wiring returns what the whole program shows about the function, or nil.
	Wiring() Wiring
}

// inlineLimit is the size past which closures are analysed apart, since closures
// that call each other several times grow exponentially in line.
const inlineLimit = 200_000

type builder struct {
	info *types.Info
	know Knowledge
	fn   *ssa.Func

	wiring   Wiring                    // may be nil
	settled  map[*ssa.Value]*ssa.Value // what stands for each parameter that is no longer a callback
	answered bool                      // the wiring has made some expression constant

	entry, at *ssa.Block
	frame     *frame
	scope     ast.Node

	survey
	variables  map[*types.Var]*variable
	incomplete map[*ssa.Block][]pendingPhi // has an entry for each block that may yet gain predecessors
	addresses  map[*ssa.Value]place
	aliases    map[*types.Var][]alias // nil until one is asked for
	shared     map[*types.Var]bool    // the range variables that all the turns of a loop share
	values     []*ssa.Value
	slabs
}

// Decl lowers a declared function.
func Decl(decl *ast.FuncDecl, info *types.Info, know Knowledge) *ssa.Func {
	signature := info.Defs[decl.Name].Type().(*types.Signature)
	b := newBuilder(decl, signature, info, know)
	if receiver := signature.Recv(); receiver != nil {
		b.param(receiver, ssa.Param)
	}
	return b.function(signature, decl.Body, nil)
}

// Literal lowers a closure on its own.
func Literal(lit *ast.FuncLit, info *types.Info, know Knowledge) *ssa.Func {
	signature := info.TypeOf(lit).(*types.Signature)
	return newBuilder(lit, signature, info, know).function(signature, lit.Body, captures(lit, info))
}

// Initializer lowers the initialisation of some package-level variables, as a function.
func Initializer(spec *ast.ValueSpec, info *types.Info, know Knowledge) *ssa.Func {
	b := newBuilder(spec, types.NewSignatureType(nil, nil, nil, nil, nil, false), info, know)
	for i, v := range b.operands(spec.Values, len(spec.Names)) {
		b.assign(spec.Names[i], v, spec)
	}
	b.fn.Return = b.emit(ssa.Return, nil, spec)
	return b.finish()
}

func newBuilder(scope ast.Node, signature *types.Signature, info *types.Info, know Knowledge) *builder {
	entry := newBlock()
	return &builder{
		info: info, know: know, wiring: know.Wiring(), scope: scope,
		fn:    &ssa.Func{Node: scope, Signature: signature},
		entry: entry, at: entry,
		frame:      &frame{},
		values:     make([]*ssa.Value, 0, 64),
		variables:  map[*types.Var]*variable{},
		survey:     surveyOf(scope, info),
		incomplete: map[*ssa.Block][]pendingPhi{},
		addresses:  map[*ssa.Value]place{},
	}
}

func (b *builder) function(signature *types.Signature, body *ast.BlockStmt, captured []*types.Var) *ssa.Func {
	for param := range signature.Params().Variables() {
		b.param(param, ssa.Param)
	}
	for _, v := range captured {
		b.param(v, ssa.Outer)
	}
	b.frame = nil
	results := b.run(signature, body)
	b.fn.Return = b.emit(ssa.Return, nil, closingBrace(body), results...)
	return b.finish()
}

func (b *builder) param(object *types.Var, op ssa.Op) {
	name := &ast.Ident{NamePos: object.Pos(), Name: object.Name()}
	v := b.emit(op, object.Type(), name)
	v.Index, v.Object, v.Name = len(b.fn.Params), object, name
	b.fn.Params = append(b.fn.Params, v)
	if op == ssa.Outer {
		b.variable(object).initial = v
	} else {
		b.declare(object, v)
	}
}

// float makes a value that no block lists.
func (b *builder) float(op ssa.Op, t types.Type, node ast.Node, args ...*ssa.Value) *ssa.Value {
	if t == nil {
		t = types.Typ[types.Invalid]
	}
	v := b.newValue(len(b.values))
	v.Op, v.Type, v.Node, v.Args, v.Block = op, t, node, append(b.newList(len(args)), args...), b.at
	b.values = append(b.values, v)
	return v
}

func (b *builder) emit(op ssa.Op, t types.Type, node ast.Node, args ...*ssa.Value) *ssa.Value {
	v := b.float(op, t, node, args...)
	b.at.Instrs = append(b.at.Instrs, v)
	return v
}

func (b *builder) zero(t types.Type, node ast.Node) *ssa.Value { return b.float(ssa.Const, t, node) }

func link(from, to *ssa.Block) {
	from.Succs = append(from.Succs, ssa.Edge{To: to, Slot: len(to.Preds)})
	to.Preds = append(to.Preds, from)
}

// jump ends the current block. The caller must enter another.
func (b *builder) jump(to *ssa.Block) {
	link(b.at, to)
	b.at = nil
}

// leadNowhere enters a block that nothing reaches, for any code that follows a return or a break.
func (b *builder) leadNowhere() { b.at = new(ssa.Block) }

// mayBeReached says whether the current block is the entry, has a predecessor, or may yet gain one.
func (b *builder) mayBeReached() bool {
	_, open := b.incomplete[b.at]
	return open || len(b.at.Preds) > 0 || b.at == b.entry
}

func (b *builder) fallInto(to *ssa.Block) {
	link(b.at, to)
	b.at = to
}

// branch ends the current block with an If or a Range. The caller must enter another.
func (b *builder) branch(op ssa.Op, v *ssa.Value, node ast.Node, yes, no *ssa.Block) {
	if truth, ok := b.decided(v); ok && op == ssa.If {
		if truth {
			no = yes
		}
		b.jump(no)
		return
	}
	b.emit(op, nil, node, v)
	link(b.at, yes)
	b.jump(no)
}

func closingBrace(body *ast.BlockStmt) ast.Node {
	return &ast.BadStmt{From: body.Rbrace, To: body.Rbrace + token.Pos(len("}"))}
}

// unknownForm says why lowering stops at syntax that it has never heard of, which makes the function unanalysed.
func unknownForm(n ast.Node) string { return fmt.Sprintf("it does not know the syntax %T", n) }
