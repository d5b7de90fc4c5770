// Package extract reads the wiring of a package from its typed syntax.
//
// It keeps only what can lead to the target of a call, or to an error in a field or a channel.
// It reads syntax and not the SSA form, because that form depends on the very targets that are sought.
package extract

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A Package is a package whose functions have been summarised.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Info  *types.Info
	Index *index.Index

	// Closures holds the summaries of the literals that were analysed on their own.
	Closures map[*ast.FuncLit]*summary.Summary

	// Faulty holds the declarations and the initialisers that have faults.
	Faulty map[ast.Node]bool

	// Survey is set if the audit needs [wiring.Unit.Marked] in full.
	Survey bool
}

type extractor struct {
	Package
	unit *wiring.Unit

	classes   map[types.Type]class
	names     map[types.Object]wiring.Name
	typeNames typeutil.Map
	described map[wiring.Name]bool // the types and foreign functions that the unit lists
	pairs     map[wiring.Pair]bool
	marked    map[*types.Func]bool

	file   *ast.File
	base   wiring.Pos            // of the file's start
	locals map[*types.Var]*local // of the declaration that is being read
	filled []filled              // likewise
}

// Unit returns the wiring of the package.
func Unit(pkg Package) *wiring.Unit {
	e := &extractor{
		Package: pkg, unit: &wiring.Unit{Path: pkg.Index.Package.Path()},
		classes: map[types.Type]class{}, described: map[wiring.Name]bool{}, pairs: map[wiring.Pair]bool{},
		names: map[types.Object]wiring.Name{}, locals: map[*types.Var]*local{}, marked: map[*types.Func]bool{},
	}
	for _, file := range pkg.Files {
		if strings.HasSuffix(pkg.Fset.File(file.FileStart).Name(), "_test.go") {
			continue
		}
		e.file, e.base = file, wiring.Files(pkg.Files).Offset(file.FileStart)
		for _, decl := range file.Decls {
			e.declaration(decl)
		}
	}
	return e.unit
}

func (e *extractor) offset(pos token.Pos) wiring.Pos {
	return e.base + wiring.Pos(pos-e.file.FileStart)
}

func (e *extractor) declaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if object, ok := e.Info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
			e.declared(decl, object)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
				e.initializer(spec)
			}
		}
	}
}

func (e *extractor) declared(decl *ast.FuncDecl, object *types.Func) {
	first := len(e.unit.Funcs)
	f := e.begin(decl, nil)
	f.Title, f.Summary = e.title(object), e.Index.Of(object)
	if decl.Recv != nil || object.Name() != "init" {
		f.Name = e.name(object)
	}
	if object.Exported() {
		f.Traits |= wiring.Exported
	}
	if f.Summary.Has(summary.Inert) {
		f.Params = make([]wiring.Var, decl.Recv.NumFields()+object.Signature().Params().Len())
		if e.Survey {
			e.noteAllMarked(decl.Body)
		}
		return
	}
	e.surveyLocals(decl)
	f.body(object.Signature(), decl.Body)
	e.pair()
	prune(e.unit, first)
}

func (e *extractor) initializer(spec *ast.ValueSpec) {
	first := len(e.unit.Funcs)
	f := e.begin(spec, nil)
	f.Title = e.Index.Package.Name() + "." + spec.Names[0].Name
	e.surveyLocals(spec)
	f.valueSpec(spec)
	e.pair()
	if prune(e.unit, first); len(f.Ops) == 0 && len(e.unit.Funcs) == first+1 {
		e.unit.Funcs = e.unit.Funcs[:first]
	}
}

// A function is a [wiring.Func] that is being written.
type function struct {
	*extractor
	*wiring.Func
	parent    *function
	number    int // in the unit
	depth     int
	signature *types.Signature

	guards   []guard
	lookups  []lookup            // the latest
	changing []*local            // its variables that have several versions
	written  []version           // what the compound statements that are open have assigned
	open     map[wiring.Var]bool // the variables that later ops may add to
	given    bool                // it has a parameter that can hold a target
}

func (e *extractor) begin(node ast.Node, parent *function) *function {
	f := &function{
		extractor: e, parent: parent, number: len(e.unit.Funcs),
		Func: &wiring.Func{Pos: e.offset(node.Pos()), End: e.offset(node.End()), Parent: -1},
	}
	if e.Faulty[node] {
		f.Traits |= wiring.Faulty
	}
	if parent != nil {
		f.Parent, f.depth = parent.number, parent.depth+1
	}
	e.unit.Funcs = append(e.unit.Funcs, f.Func)
	return f
}

func (f *function) literal(lit *ast.FuncLit) wiring.Var {
	inner := f.begin(lit, f)
	inner.Title, inner.Summary = f.Title, f.Closures[lit]
	inner.body(f.Info.TypeOf(lit).(*types.Signature), lit.Body)
	return f.define(wiring.Op{Kind: wiring.Closure, N: inner.number}, lit)
}

func (f *function) body(signature *types.Signature, body *ast.BlockStmt) {
	f.signature = signature
	if receiver := signature.Recv(); receiver != nil {
		f.Receiver = f.objectType(receiver.Type())
		f.parameter(receiver)
	}
	for param := range signature.Params().Variables() {
		f.parameter(param)
	}
	f.Results = make([]wiring.Var, signature.Results().Len())
	for i := range f.Results {
		result := signature.Results().At(i)
		if f.class(result.Type()).returns() {
			f.Results[i] = f.newVar()
		}
		if result.Name() != "" {
			f.declare(result, f.zero(result.Type(), body))
		}
	}
	f.statements(body.List)
	f.Traits |= f.traitsOf(signature)
}

func (f *function) parameter(param *types.Var) {
	var v wiring.Var
	class := f.class(param.Type())
	if class != plain {
		v = f.newVar()
	}
	if class.isConstant() {
		f.Scalars |= 1 << len(f.Params)
	}
	f.given = f.given || f.holdsTargets(param.Type()) && (param != f.signature.Recv() || class == callable)
	f.Params = append(f.Params, v)
	f.declare(param, v)
	f.local(param).parameter = true
}

// traitsOf returns the traits that a function has by its signature alone.
func (f *function) traitsOf(signature *types.Signature) wiring.Trait {
	var traits wiring.Trait
	for result := range signature.Results().Variables() {
		if class := f.class(result.Type()); class == object || f.given && class.returns() {
			traits |= wiring.PerCall
		}
		if f.given && f.class(result.Type()) == callable {
			traits |= wiring.Adapts
		}
	}
	if receiver := signature.Recv(); receiver != nil && f.class(receiver.Type()) == callable {
		traits |= wiring.PerCall | wiring.Adapts
	}
	if f.isPredicate(signature) {
		traits |= wiring.PerCall
	}
	applies := f.isDecorator(signature)
	for param := range signature.Params().Variables() {
		t := param.Type()
		if member := memberOf(t); member != nil {
			t = member
		}
		layer, _ := t.Underlying().(*types.Signature)
		applies = applies || layer != nil && f.isDecorator(layer)
	}
	if applies {
		traits |= wiring.PerCall | wiring.Applies
	}
	return traits
}

func (f *function) newVar() wiring.Var {
	f.Vars++
	return wiring.NewVar(f.depth, f.Vars-1)
}

func (f *function) emit(op wiring.Op) { f.Ops = append(f.Ops, op) }

// define emits an op into a new variable. The node, which may be nil, is where a value is made.
func (f *function) define(op wiring.Op, node ast.Node) wiring.Var {
	if op.Dst = f.newVar(); node != nil {
		op.Pos, op.End = f.offset(node.Pos()), f.offset(node.End())
	}
	f.emit(op)
	return op.Dst
}

func (f *function) copy(dst, src wiring.Var) {
	if dst != 0 && src != 0 && dst != src {
		f.emit(wiring.Op{Kind: wiring.Copy, Dst: dst, X: src})
	}
}
