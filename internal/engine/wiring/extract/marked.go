package extract

import (
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A mark on an interface's method goes wherever the method does, although no implementation may be in sight.
// So such a method is a target of its own.

const (
	harmingMarks  = summary.Adverse | summary.Effect | summary.Carries
	excusingMarks = summary.Reconciles | summary.Idempotent | summary.Boundary
)

// keepMarks returns the value of a conversion from one interface to another, which declares the marked methods anew:
//
//	var payer interface{ Pay(id string) error } = bank
func (f *function) keepMarks(v wiring.Var, from, to types.Type, node ast.Node) wiring.Var {
	source, _ := from.Underlying().(*types.Interface)
	if source == nil || source.NumMethods() == 0 || types.Identical(from, to) {
		return v
	}
	var lost []wiring.Method
	for method := range source.Methods() {
		if !f.Index.Of(method.Origin()).Has(harmingMarks | excusingMarks) {
			continue
		}
		if other, _, _ := types.LookupFieldOrMethod(to, false, method.Pkg(), method.Name()); other != nil && other != method {
			lost = append(lost, wiring.Method{Name: method.Name(), Func: f.reference(method)})
		}
	}
	if lost == nil {
		return v
	}
	name := f.typeName(from)
	f.unit.Types = append(f.unit.Types, &wiring.Type{Name: name, Methods: lost})
	kept := f.newVar()
	f.copy(kept, f.define(wiring.Op{Kind: wiring.Box, Name: name, Type: name}, node))
	f.copy(kept, v)
	return kept
}
