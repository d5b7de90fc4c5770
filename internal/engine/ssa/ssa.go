// Package ssa is the SSA form that the solver reads.
//
// It has no memory. A variable is a value; a write to a field or an element makes a new version
// of the variable that it goes through; and a pointer to a struct is the struct. Closures that run
// before the function returns, deferred calls and range-over-func bodies stand in line.
package ssa

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// An Op is the operation that gives a value.
type Op uint8

// The operations, with their arguments. Const, FuncRef and Field float: no block lists them.
const (
	Const   Op = iota // Constant, or the zero value if that is nil
	FuncRef           // the function Object
	Field             // step Index of Args[0]; also one result of a call
	Param             // parameter Index
	Outer             // the global or captured variable Object, on entry
	Opaque            // a value of which nothing is known, or the payload of the known outcome Args[0]
	Phi               // one argument for each predecessor
	Make              // new, empty memory
	Ref               // the address of Args[0]; with a Place, it lies in the memory that Args[1] points to
	Update            // Args[0] with step Index set to Args[1]
	Elem              // Args[0][Args[1]], as a pair if Type is a tuple
	Insert            // Args[0] with the member Args[1] added, under the key Args[2] if there is one
	Concat            // Args[0] with all the members of Args[1] added
	Slice             // Args[0] cut at the bounds that follow it
	Len               // the length of Args[0]
	Not               // !Args[0]
	Binary            // Args[0] Token Args[1]
	Convert           // a conversion or a unary operator that computes a new number or string
	Unsafe            // Args[0] as an unsafe.Pointer
	Assert            // Args[0].(Asserted), as a pair if Type is a tuple
	Next              // the key and value that a range over Args[0] gives
	Receive           // <-Args[0], as a pair if Type is a tuple
	Closure           // a closure or method value that captures Args
	Call              // see [Site]
	Mutated           // Args[0] after the call Args[1], to which it was argument Index
	Store             // writes Args[1] through the pointer, map or slice Args[0]; see [Place]
	Send              // Args[0] <- Args[1]
	Leave             // marks a return statement, with its results before deferred calls; in a closure, it has none
	Yield             // hands the results of a callback to the call that follows, or those of a closure to its caller
	Gather            // hands the results of one of many runs of a callback to the call that follows
	Return            // the function's one exit
	Panic             // panics with Args[0], or with nothing after a call that never returns
	If                // goes to the first successor if Args[0] holds, or is an outcome that abstains
	Range             // goes to the first successor if Args[0] has another member
	Retry             // goes to the first successor if the call Site repeats a callback that gave Args[0]; a poll is done if Args[1] holds
)

// Whole is the step of an Update that replaces a struct through a pointer to it.
const Whole = -3

// A Value is an instruction and its result.
type Value struct {
	ID    int
	Op    Op
	Token token.Token
	Type  types.Type
	Args  []*Value
	Uses  []*Value
	Block *Block
	Node  ast.Node // where it is computed
	Name  ast.Expr // what the user calls it

	MinMax   bool // a Binary is the builtin min (LSS) or max (GTR), and no comparison
	Item     bool // an Opaque is one of the many items that a callback is given
	InSelect bool // a Receive is a case of a select
	Carries  bool // a Receive, or a Next of a channel, gives an error that may carry an abstention
	Inlined  bool // a Leave is in a closure that stands in line; a Yield ends a closure that is called directly

	Index    int
	Constant constant.Value
	Object   types.Object // the constant, variable, field or function that it names
	Asserted types.Type
	Site     *Site // of a Call; a FuncRef or Closure has one for its summary
	Place    *Place

	// Via is the write that made this version of a variable, if it went through a pointer, map or slice.
	Via *Value

	// Whole is the phi of which this phi is a field.
	Whole *Value

	// Same is an earlier value that is always equal to this one, or the value itself.
	Same *Value

	// LastUse is the order of the last block that uses a value equal to this one.
	LastUse int

	live  *Set
	reach *summary.Reach
}

// A Site describes a call. Its arguments are those written, receiver first; then the result
// of each callback that ran in line; then the function value, if the call has one.
type Site struct {
	Callee    *types.Func // nil for a function value
	Signature *types.Signature
	Summary   *summary.Summary // may be nil
	Dynamic   bool             // through an interface or a function value
	Method    bool             // the first argument is a receiver
	Written   int              // how many arguments are written
	Spread    bool             // the last of them ends in "..."
	Callbacks []int            // for each callback result, the argument that was called
	Func      *Value
	Call      *Value     // the call itself
	Exprs     []ast.Expr // the written arguments, where they have syntax
}

// Param returns the parameter that receives argument i, and whether it gathers several arguments.
func (s *Site) Param(i int) (param int, gathered bool) {
	last := s.Signature.Params().Len() - 1
	if s.Method {
		last++
	}
	if s.Signature.Variadic() && i >= last {
		return last, !s.Spread
	}
	return i, false
}

// Written returns the arguments of a call that the user wrote.
func (v *Value) Written() []*Value { return v.Args[:v.Site.Written] }

// Callee returns the summary of the function that v calls, or nil.
func (v *Value) Callee() *summary.Summary {
	if v.Op != Call {
		return nil
	}
	return v.Site.Summary
}

// A Place describes the target of a Store. The store's third argument is the value
// that it replaces, and the keys on the way to the target follow.
type Place struct {
	Objects []types.Object // the variable and the fields on the way
	Path    []int          // from the variable, as far as it runs through fields
	Root    *Value         // the variable before the write
	Outer   bool           // the variable is a global or is captured
}

// A Block is a run of instructions. One with several successors and no If or Range may go to any.
type Block struct {
	Order  int // in reverse postorder
	Phis   []*Value
	Instrs []*Value
	Succs  []Edge
	Preds  []*Block

	Idom  *Block
	Ipdom *Block // nil for the exit, and for a block that never gets there
	Loop  *Loop  // the innermost

	enter, leave int // in the dominator tree
}

// An Edge leads to a block, among whose predecessors it has the place Slot.
type Edge struct {
	To   *Block
	Slot int
}

// Last returns the block's last instruction, or nil.
func (b *Block) Last() *Value {
	if len(b.Instrs) == 0 {
		return nil
	}
	return b.Instrs[len(b.Instrs)-1]
}

// Cond returns the condition on which the block branches, or nil.
func (b *Block) Cond() *Value {
	if last := b.Last(); last != nil && last.Op == If {
		return last.Args[0]
	}
	return nil
}

// A Func is a lowered function.
type Func struct {
	Node      ast.Node
	Signature *types.Signature
	Params    []*Value // those of a closure are followed by what it captures
	Blocks    []*Block // in order; the first is the entry
	Values    []*Value // by ID
	Return    *Value   // nil if it never returns
	Recovers  bool     // it calls recover itself

	// Incomplete is set if a callback that should stand in line does not, because the function has grown too large.
	Incomplete bool
}

// Floats says whether v is computed where it is used, and not in a block.
func (v *Value) Floats() bool { return v.Op <= Field }

// Pos returns where v is computed.
func (v *Value) Pos() token.Pos {
	if v.Node == nil {
		return token.NoPos
	}
	return v.Node.Pos()
}

// IsGlobal says whether v is a package-level variable as it is on entry.
func (v *Value) IsGlobal() bool { return v.Op == Outer && v.Index < 0 }

// IsCaptured says whether v is a variable that a closure captures, as it is on entry.
func (v *Value) IsCaptured() bool { return v.Op == Outer && v.Index >= 0 }

// Computes says whether the operation gives a value, and is no store, send or branch.
func (op Op) Computes() bool { return op < Store }

// IsClosure says whether the function is a literal.
func (f *Func) IsClosure() bool {
	_, ok := f.Node.(*ast.FuncLit)
	return ok
}
