package ssa

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

var opNames = [...]string{
	Const: "const", FuncRef: "func", Field: "field", Param: "param", Outer: "outer", Opaque: "opaque", Phi: "phi",
	Make: "make", Ref: "ref", Update: "update", Elem: "elem", Insert: "insert", Concat: "concat", Slice: "slice",
	Len: "len", Not: "not", Binary: "binary", Convert: "convert", Unsafe: "unsafe", Assert: "assert", Next: "next",
	Receive: "receive", Closure: "closure", Call: "call", Mutated: "mutated", Store: "store", Send: "send",
	Leave: "leave", Yield: "yield", Gather: "gather", Return: "return", Panic: "panic", If: "if", Range: "range", Retry: "retry",
}

func (op Op) String() string { return opNames[op] }

// String gives a value as an operand: "v3", "v3.1" for its second field or result, or the constant or function that it is.
func (v *Value) String() string {
	switch {
	case v.Op == Field && v.Object != nil:
		return v.Args[0].String() + "." + v.Object.Name()
	case v.Op == Field:
		return fmt.Sprintf("%s.%d", v.Args[0], v.Index)
	case v.Op == FuncRef:
		return v.Object.Name()
	case v.Op != Const:
		return fmt.Sprintf("v%d", v.ID)
	case v.Value() != nil:
		return v.Value().String()
	case Nillable(v.Type):
		return "nil"
	}
	return "zero"
}

// Instruction gives the line of a listing that computes v.
func (v *Value) Instruction() string {
	words := []string{v.Op.String()}
	switch {
	case v.Op == Binary:
		words = append(words, v.Token.String())
	case v.Op == Call && v.Site.Callee != nil:
		words = append(words, v.Site.Callee.Name())
	case v.Op == Store:
		words = append(words, v.Target())
	case v.Op != Phi && v.Object != nil:
		words = append(words, v.Object.Name())
	}
	for _, arg := range v.Args {
		words = append(words, arg.String())
	}
	if v.Op.Computes() {
		return v.String() + " = " + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}

func (b *Block) String() string { return fmt.Sprintf("b%d", b.Order) }

// Listing prints the function block by block. note, which may be nil, gives a comment for an instruction.
func (f *Func) Listing(note func(*Value) string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, b := range f.Blocks {
		fmt.Fprintf(columns, "%s:%s\n", b, listBlocks(" from", b.Preds))
		for _, v := range slices.Concat(b.Phis, b.Instrs) {
			comment := ""
			if note != nil && note(v) != "" {
				comment = "\t// " + note(v)
			}
			fmt.Fprintf(columns, "  %s%s\n", v.Instruction(), comment)
		}
		var succs []*Block
		for _, e := range b.Succs {
			succs = append(succs, e.To)
		}
		if len(succs) > 0 {
			fmt.Fprintln(columns, listBlocks("  to", succs))
		}
	}
	_ = columns.Flush() // a Builder does not fail
	return text.String()
}

func listBlocks(word string, blocks []*Block) string {
	if len(blocks) == 0 {
		return ""
	}
	return word + " " + strings.Trim(fmt.Sprint(blocks), "[]")
}
