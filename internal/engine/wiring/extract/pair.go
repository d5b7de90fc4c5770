package extract

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A filled field has been given a result of a call.
type filled struct {
	of    *types.Struct
	field *types.Var
	call  *ast.CallExpr
}

// fill notes a field that is given x, which may be nil, if that is a result of a call. An error may have been wrapped on the way.
func (f *function) fill(of *types.Struct, field *types.Var, x ast.Expr) {
	if x == nil || of == nil {
		return
	}
	if l := f.localNamed(x); l != nil && l.result != nil {
		f.filled = append(f.filled, filled{of, field, l.result})
	} else if gotypes.Is[*ast.CallExpr](x) && f.Index.Kind(field.Type()).Signals() {
		for n := range ast.Preorder(x) {
			if id, ok := n.(*ast.Ident); ok && f.localNamed(id) != nil && f.Index.Kind(f.Info.TypeOf(id)).Signals() {
				f.fill(of, field, id)
			}
		}
	}
}

// fillFromCall reads the left of r.units, r.err = usage(id).
func (f *function) fillFromCall(lhs []ast.Expr, call *ast.CallExpr) {
	for _, x := range lhs {
		selector, _ := ast.Unparen(x).(*ast.SelectorExpr)
		if selection := f.Info.Selections[selector]; selection != nil && len(selection.Index()) == 1 {
			f.filled = append(f.filled, filled{index.Fields(selection.Recv()), selection.Obj().(*types.Var), call})
		}
	}
}

// pair records which results a declaration puts in one struct beside the error or abstention that came with them.
// They need not stand in one literal:
//
//	n, err := usage(id)
//	if err != nil {
//		out <- result{err: err}
//		return
//	}
//	out <- result{units: n}
func (e *extractor) pair() {
	byCall := map[*ast.CallExpr][]filled{}
	for _, result := range e.filled {
		byCall[result.call] = append(byCall[result.call], result)
	}
	for _, signal := range e.filled {
		if !e.Index.Kind(signal.field.Type()).Signals() || signal.of == nil {
			continue
		}
		for _, other := range byCall[signal.call] {
			if other.of != signal.of || e.Index.Kind(other.field.Type()) != index.Plain {
				continue
			}
			pair := wiring.Pair{Signal: e.name(signal.field.Origin()), Payload: slices.Index(slices.Collect(other.of.Fields()), other.field)}
			if pair.Payload >= 0 && !e.pairs[pair] {
				e.pairs[pair], e.unit.Pairs = true, append(e.unit.Pairs, pair)
			}
		}
	}
	e.filled = e.filled[:0]
}
