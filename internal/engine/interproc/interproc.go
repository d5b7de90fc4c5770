// Package interproc analyses the functions of a package, callees first, and gives each its summary.
package interproc

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/intraproc"
	"github.com/abstainvet/abstainvet/internal/engine/lower"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Function is a declared function, or the initialiser of some variables, with the closures in it.
type Function struct {
	Node   ast.Node
	Object *types.Func // nil for an initialiser

	Faults   []check.Fault
	Followed int
	Err      error // why it could not be analysed

	// Closures holds the summaries of the literals in it that were analysed on their own.
	Closures map[*ast.FuncLit]*summary.Summary

	stated     *summary.Summary // what directives and configuration say
	foreclosed []types.Object
	callees    []*Function
	recursive  bool
	debugged   []debugged
}

var (
	errUnsettled = errors.New("what it does depends on its own recursive calls in a way that does not settle")
	errTooLarge  = errors.New("it is too large, with its closures in line, for its callbacks to be followed")
)

// revisions bounds how often one member of a recursive cycle is analysed. Summaries settle within a few.
const revisions = 32

// widenAfter is how many of those may take something out of a summary. From then on it only grows, so it cannot go back and forth.
const widenAfter = 8

// failureRevisions is how many of those may change what a summary says of failed calls.
const failureRevisions = 3

type inferrer struct {
	index *index.Index
	info  *types.Info

	// marked is set when a variable or field gains a mark, which no order of functions accounts for.
	marked bool

	options  map[*types.Var]map[token.Pos]summary.Options // what each place puts in a variable or field
	literals map[types.Object]int                         // how many of each type the package has

	constructors map[*types.Func][]types.Object // the errors that each such function wraps
}

// Package analyses every function of the files, and leaves their summaries in the index.
func Package(files []*ast.File, info *types.Info, index *index.Index, directives *directive.Set) []*Function {
	functions := collect(files, info, index)
	foreclose(functions, directives, info)
	in := &inferrer{index: index, info: info}
	components := cycles(functions)
	for in.marked = true; in.marked; { // marks are only ever added, so this ends
		in.marked = false
		for _, component := range components {
			in.settle(component)
		}
	}
	return functions
}

// settle analyses functions that call each other until their summaries stop changing.
func (in *inferrer) settle(component []*Function) {
	if f := component[0]; len(component) == 1 && !slices.Contains(f.callees, f) {
		in.analyse(f)
		return
	}
	callers := map[*Function][]*Function{}
	queued, done := map[*Function]bool{}, map[*Function]int{}
	for _, f := range component {
		queued[f], f.recursive = true, true
		if in.index.Of(f.Object) == nil {
			in.index.Own[f.Object] = &summary.Summary{Marks: summary.Pending}
		}
		for _, callee := range f.callees {
			callers[callee] = append(callers[callee], f)
		}
	}
	for queue := slices.Clone(component); len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		queued[f] = false
		done[f]++
		before := in.index.Of(f.Object)
		if in.analyse(f); done[f] > failureRevisions && in.index.Own[f.Object] != nil {
			after := in.index.Own[f.Object]
			if done[f] > widenAfter && before != nil {
				after = summary.Join(before, after)
			}
			in.index.Own[f.Object] = after.WithFailuresOf(before)
		}
		if before.Equal(in.index.Of(f.Object)) {
			continue
		}
		if done[f] >= revisions {
			f.Err = errUnsettled
			continue
		}
		for _, caller := range callers[f] {
			if !queued[caller] {
				queued[caller] = true
				queue = append(queue, caller)
			}
		}
	}
}

// analyse replaces what is known of f.
func (in *inferrer) analyse(f *Function) {
	k := in.knowledge(f)
	if c := k.guarded(k.declaration); c == nil {
		delete(in.index.Own, f.Object)
	} else if f.Object != nil {
		in.index.Own[f.Object] = c
	}
}

func (in *inferrer) knowledge(f *Function) *knowledge {
	f.Faults, f.Followed, f.Err, f.Closures = nil, 0, nil, map[*ast.FuncLit]*summary.Summary{}
	return &knowledge{Index: in.index, inferrer: in, function: f, closures: f.Closures}
}

// guarded runs an analysis. A panic of the engine costs that function alone.
func (k *knowledge) guarded(analyse func() *summary.Summary) (c *summary.Summary) {
	defer func() {
		if cause := recover(); cause != nil {
			c, k.function.Err = k.function.stated, fmt.Errorf("abstainvet failed on it, which is a bug in abstainvet: %v", cause)
		}
	}()
	return analyse()
}

func (k *knowledge) declaration() *summary.Summary {
	f := k.function
	if decl, ok := f.Node.(*ast.FuncDecl); ok {
		return k.solve(lower.Decl(decl, k.inferrer.info, k), f.Object, f.stated)
	}
	k.solve(lower.Initializer(f.Node.(*ast.ValueSpec), k.inferrer.info, k), nil, nil)
	return nil
}

// knowledge serves the lowering of one function.
type knowledge struct {
	*index.Index
	inferrer  *inferrer
	function  *Function
	closures  map[*ast.FuncLit]*summary.Summary
	wiring    lower.Wiring // nil until the whole program is known
	recursive bool         // a closure has been asked for while it is being analysed
}

func (k *knowledge) solve(body *ssa.Func, self *types.Func, stated *summary.Summary) *summary.Summary {
	f := k.function
	unit := &domain.Unit{
		Graph: control.Graph{Func: body, Index: k.Index, Debug: f.Object != nil && k.Debugs(f.Object)},
		Self:  self, IsEffect: f.stated.Has(summary.Effect), Boundary: f.stated.Has(summary.Boundary), Foreclosed: f.foreclosed, Recursive: f.recursive,
	}
	if f.Object != nil && f.Object.Signature().Recv() != nil {
		if c := k.OfType(f.Object.Signature().Recv().Type()); c != nil {
			unit.Exempt = c.Model
		}
	}
	result := intraproc.Analyse(unit)
	f.Followed += result.Followed
	if unit.Debug {
		f.debug(body, result)
	}
	if body.Incomplete {
		result.Err = errTooLarge
	}
	if result.Err != nil {
		f.Err = result.Err
		return stated
	}
	f.Faults = append(f.Faults, result.Faults...)
	if stated != nil && stated.Role != summary.Unspecified {
		return stated
	}
	s := builder{Summary: unit.Summary, inferrer: k.inferrer, body: body}
	s.errorMethod(self)
	s.noteConstructor(self)
	return s.complete(stated)
}
