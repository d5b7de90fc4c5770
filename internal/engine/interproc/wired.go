package interproc

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/lower"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// Again analyses a function, or a literal in it, with its wiring. It returns a copy of f with the faults, and the summary.
// Neither f nor the index changes.
func Again(f *Function, request *wiring.Request, files wiring.Files, info *types.Info, known *index.Index) (*Function, *summary.Summary) {
	again := &Function{Node: f.Node, Object: f.Object, stated: f.stated, foreclosed: f.foreclosed, recursive: f.recursive}
	w := &wired{Request: request, files: files, info: info, index: known, function: f}
	in := &inferrer{index: known.Assuming(w.carriers()), info: info}
	k := in.knowledge(again)
	k.wiring = w
	if request.Literal == 0 {
		return again, k.guarded(k.declaration)
	}
	for n := range ast.Preorder(f.Node) {
		if lit, ok := n.(*ast.FuncLit); ok && files.Offset(lit.Pos()) == request.Literal {
			return again, inherit(k.guarded(func() *summary.Summary { return k.Apart(lit) }), f.stated)
		}
	}
	return again, nil
}

// inherit gives a closure the promises that a mark makes of the decorator which returns it.
func inherit(closure, stated *summary.Summary) *summary.Summary {
	if marks := summary.Idempotent | summary.Boundary; closure != nil && stated.Has(marks) {
		return closure.WithStated(&summary.Summary{Marks: stated.Marks & marks})
	}
	return closure
}

func (k *knowledge) Wiring() lower.Wiring { return k.wiring }

// wired answers the lowering from a request.
type wired struct {
	*wiring.Request
	files    wiring.Files
	info     *types.Info
	index    *index.Index
	function *Function
}

var _ lower.Wiring = (*wired)(nil)

// carriers gives summaries to the fields that the request says hold an abstention.
func (w *wired) carriers() map[types.Object]*summary.Summary {
	if len(w.Fields) == 0 {
		return nil
	}
	found := map[types.Object]*summary.Summary{}
	for fields := range w.structs() {
		for field := range fields.Fields() {
			if carrier, ok := w.Fields[wiring.Name(w.index.Name(field.Origin()).String())]; ok {
				found[field.Origin()] = (&summary.Summary{Marks: summary.Carries, Beside: carrier.Payloads}).WithStated(w.index.Of(field.Origin()))
			}
		}
	}
	return found
}

// structs returns the struct types of the function's expressions, and of the embedded fields that they select through.
func (w *wired) structs() map[*types.Struct]bool {
	found := map[*types.Struct]bool{}
	for n := range ast.Preorder(w.function.Node) {
		x, ok := n.(ast.Expr)
		if !ok {
			continue
		}
		if t := w.info.TypeOf(x); t != nil {
			found[index.Fields(t)] = true
		}
		selector, _ := x.(*ast.SelectorExpr)
		if selection := w.info.Selections[selector]; selection != nil && selection.Kind() == types.FieldVal && len(selection.Index()) > 1 {
			path := selection.Index()
			found[index.Fields(index.FieldAt(selection.Recv(), path[:len(path)-1]).Type())] = true
		}
	}
	delete(found, nil)
	return found
}

func (w *wired) Carries(pos token.Pos) bool { return w.Channels[w.files.Offset(pos)] }

func (w *wired) Answer(e ast.Expr) constant.Value {
	_, isCall := e.(*ast.CallExpr)
	_, isField := e.(*ast.SelectorExpr)
	if len(w.Answers) == 0 || !isCall && !isField {
		return nil
	}
	text, ok := w.Answers[w.files.Offset(e.End())]
	if !ok {
		return nil
	}
	if text, err := strconv.Unquote(text); err == nil {
		return constant.MakeString(text)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return constant.MakeInt64(n)
	}
	if truth, err := strconv.ParseBool(text); err == nil {
		return constant.MakeBool(truth)
	}
	return nil
}

func (w *wired) Retarget(site *ssa.Site, pos token.Pos, args []ast.Expr) (settled bool) {
	callee, ok := w.Callees[w.files.Offset(pos)]
	switch {
	case !ok, !site.Dynamic && !callee.Changed:
		return false
	case callee.Supposed != 0:
		w.suppose(site, callee.Supposed, args)
		return false
	case !callee.Dynamic:
		site.Summary = callee.Summary
		return false
	}
	c := callee.Summary
	if site.Method {
		c = c.Renumber(1, math.MaxInt)
	}
	if site.Func != nil && site.Func.Op == ssa.Param {
		c, settled = w.ofParameter(c, site.Func)
	}
	if site.Dynamic {
		c = c.WithStated(site.Summary)
	}
	site.Summary = c
	return settled
}

// ofParameter returns what a call of a parameter is taken to do. Each caller reads its own argument where it passes it,
// and reports what the function's summary shows: that it is repeated, or that its error is lost or counted.
func (w *wired) ofParameter(c *summary.Summary, param *ssa.Value) (_ *summary.Summary, settled bool) {
	self := w.function.Object
	if self != nil && param.Object == self.Signature().Recv() {
		return c, true // an adapter, as in func (f PayerFunc) Pay(id string) error { return f(id) }
	}
	if !w.Callbacks {
		return c.Excuses(), false
	}
	rest := *c
	rest.Marks, rest.Effects, rest.Unknown = rest.Marks&^summary.Effect, nil, nil
	if use := w.index.Of(self).Callback(param.Index); use == nil || use.Drops || use.Charges {
		rest.Marks, rest.Gaps = rest.Marks&^summary.Carries, nil
	}
	return &rest, true
}

// suppose gives a call a mark that excuses, if a function of its type could have that mark.
func (w *wired) suppose(site *ssa.Site, mark summary.Mark, args []ast.Expr) {
	results := site.Signature.Results()
	fits := results.Len() > 1 || results.Len() == 1 && w.index.Kind(results.At(0).Type()) == index.Outcome
	switch mark {
	case summary.Quiet:
		fits = results.Len() == 0
	case summary.NoReturn:
		fits = results.Len() == 0 && slices.ContainsFunc(args, func(arg ast.Expr) bool { return w.index.Kind(w.info.TypeOf(arg)).Signals() })
	default:
	}
	if fits {
		site.Summary = (&summary.Summary{Marks: mark}).WithStated(site.Summary)
	}
}
