package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A frame is one run of a function's body: the function's own, or that of a closure in line.
type frame struct {
	parent  *frame
	body    *ast.BlockStmt
	start   *ssa.Block
	results []*variable
	targets []target
	labels  []target
	jumps   bool // it has a goto

	defers    []deferred
	exits     []exit
	unwinding bool      // its deferred calls are being lowered
	panicking *variable // set once a deferred call may recover
}

type deferred struct {
	pos   token.Pos
	armed *variable // nil if every exit that gets this far has deferred the call
	call  func() *ssa.Value
}

// An exit enters the chain of deferred calls at the last one that stands before upTo.
type exit struct {
	from *ssa.Block
	upTo token.Pos
}

// run lowers a body whose parameters are declared, and returns its results.
// Every return joins one chain of deferred calls, so that size stays linear.
func (b *builder) run(signature *types.Signature, body *ast.BlockStmt) []*ssa.Value {
	f := &frame{parent: b.frame, body: body, start: b.at, jumps: b.hasGoto && jumps(body)}
	b.frame = f
	for result := range signature.Results().Variables() {
		v := &variable{typ: result.Type()}
		if result.Name() != "" && result.Name() != "_" {
			v = b.variable(result)
		}
		b.write(v, b.zero(v.typ, nil))
		f.results = append(f.results, v)
	}
	for _, s := range body.List {
		defers, exits := len(f.defers), len(f.exits)
		b.statement(s, "")
		// If nothing left from within the statement, whether it deferred is settled, and need not be traced to each later exit.
		for _, d := range f.defers[defers:] {
			if d.armed != nil && len(f.exits) == exits && !f.jumps {
				d.armed.only = b.read(d.armed)
			}
		}
	}
	if b.mayBeReached() {
		b.leave(closingBrace(body), nil)
	}
	for _, l := range f.labels {
		b.seal(l.next)
	}
	b.unwind()
	results := b.results()
	b.frame = f.parent
	return results
}

func (b *builder) results() []*ssa.Value {
	results := make([]*ssa.Value, len(b.frame.results))
	for i, v := range b.frame.results {
		results[i] = b.read(v)
	}
	return results
}

func (b *builder) leave(node ast.Node, results []*ssa.Value) {
	for i, v := range results {
		b.write(b.frame.results[i], v)
	}
	if b.frame.parent == nil {
		b.emit(ssa.Leave, nil, node, b.results()...)
	} else {
		b.emit(ssa.Leave, nil, node).Inlined = true
	}
	b.exit(node)
}

func (b *builder) exit(node ast.Node) {
	f, upTo := b.frame, node.Pos()
	if i := slices.IndexFunc(f.targets, func(t target) bool { return t.next != nil }); i >= 0 {
		upTo = f.targets[i].stmt.End()
	}
	if f.jumps {
		upTo = f.body.End()
	}
	f.exits = append(f.exits, exit{b.at, upTo})
	b.leadNowhere()
}

func (b *builder) postpone(s *ast.DeferStmt) {
	f := b.frame
	d := deferred{pos: s.Pos(), call: b.prepare(s.Call)}
	// The chain runs a call once. One that a loop defers many times has its arguments already, so it may as well run now.
	if b.hasItsInputs(s.Call) && slices.ContainsFunc(f.targets, func(t target) bool { return t.next != nil }) {
		b.detached(func() { d.call() })
		return
	}
	if f.jumps || !slices.Contains(f.body.List, ast.Stmt(s)) {
		d.armed = b.unset(boolean)
		b.write(d.armed, b.truth(true, nil))
	}
	if f.panicking == nil && b.recovers(s.Call) {
		f.panicking = b.unset(types.Universe.Lookup("any").Type())
	}
	f.defers = append(f.defers, d)
}

// hasItsInputs says whether a deferred call would do now what it does later. A closure would if nothing that it captures changes:
//
//	for i := range all {
//		sounding := all[i]
//		defer func() { use(sounding) }()
//	}
func (b *builder) hasItsInputs(call *ast.CallExpr) bool {
	lit := b.literal(call.Fun)
	return lit == nil || !b.recovers(call) && !slices.ContainsFunc(captures(lit, b.info), func(v *types.Var) bool {
		return b.assigned[v] != unchanged || v.Kind() == types.ResultVar
	})
}

// unset makes a variable that is zero each time the frame starts.
func (b *builder) unset(t types.Type) *variable {
	zero := b.zero(t, nil)
	zero.Block = b.frame.start
	return &variable{typ: t, defs: map[*ssa.Block]*ssa.Value{b.frame.start: zero}}
}

func (b *builder) recovers(call *ast.CallExpr) bool {
	lit := b.literal(call.Fun)
	if lit == nil {
		fn := b.static(call.Fun)
		return fn != nil && b.know.Of(fn).Has(summary.Recovers)
	}
	found := false
	ast.Inspect(lit.Body, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && b.info.Uses[id] == types.Universe.Lookup("recover") {
			found = true
		}
		return !found
	})
	return found
}

func (b *builder) unwind() {
	f := b.frame
	f.unwinding = true
	chain := make([]*ssa.Block, len(f.defers)+1)
	for i := range chain {
		chain[i] = newBlock()
	}
	for _, e := range f.exits {
		n, _ := slices.BinarySearchFunc(f.defers, e.upTo, func(d deferred, pos token.Pos) int { return int(d.pos - pos) })
		b.at = e.from
		b.merge(chain[n])
	}
	for i, d := range slices.Backward(f.defers) {
		b.at = chain[i+1]
		if d.armed != nil {
			armed := newBlock()
			b.branch(ssa.If, b.read(d.armed), nil, armed, chain[i])
			b.at = armed
		}
		d.call()
		b.jump(chain[i])
	}
	b.at = chain[0]
}

// panic ends the path, unless a deferred call of the same frame may recover.
func (b *builder) panic(node ast.Node, value ...*ssa.Value) {
	f := b.frame
	if f.panicking == nil || f.unwinding || len(value) == 0 {
		b.emit(ssa.Panic, nil, node, value...)
		b.leadNowhere()
		return
	}
	b.write(f.panicking, value[0])
	b.leave(node, nil)
}

func (b *builder) recover(call *ast.CallExpr) *ssa.Value {
	switch owner := b.frame.parent; {
	case owner == nil:
		b.fn.Recovers = true
	case owner.unwinding && owner.panicking != nil:
		return b.read(owner.panicking)
	}
	return b.emit(ssa.Opaque, b.info.TypeOf(call), call)
}

// spawn runs a goroutine where it starts. One that never ends does not hold up its parent.
func (b *builder) spawn(s *ast.GoStmt) {
	call := b.prepare(s.Call)
	b.detached(func() { b.onLaterTurn(b.literal(s.Call.Fun), func() { call() }) })
}

func (b *builder) detached(run func()) {
	start, after := b.at, newBlock()
	b.fallInto(newBlock())
	run()
	if len(b.at.Preds) == 0 {
		b.at = start
	}
	b.fallInto(after)
}
