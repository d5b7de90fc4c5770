// Package wiring says how a package moves functions, interface values and errors about, in a form
// that needs neither its syntax nor its types. It encodes deterministically with encoding/gob.
//
// Package extract writes this form, package pointsto solves it for the targets of every call,
// and package link checks the functions again whose calls turn out to matter.
package wiring

import (
	"go/ast"
	"go/token"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Unit is the wiring of one package, without its test files.
type Unit struct {
	Path  string
	Funcs []*Func
	Types []*Type // those that it makes objects of, or converts to an interface

	// Foreign lists the functions without a body that it uses as values and that have a summary:
	// os.Exit, or a method that the configuration marks.
	Foreign []Foreign

	// Pairs lists the fields that it fills from the results of one call.
	Pairs []Pair

	// Helpers lists the packages of dependencies whose helpers it calls.
	Helpers []string

	// Marked lists the marked functions and interface methods that it calls by name.
	Marked []Name

	// Dependency is set if it is read only for its helpers.
	Dependency bool

	// ThirdParty is set if no finding in it will be shown. Then only what the user's code reaches in it is followed, and less finely.
	ThirdParty bool

	// Indirect is set if it has a dynamic call or one of a helper, or reads an error from a field or a channel.
	// A program none of whose units has any needs no linking.
	Indirect bool
}

// A Foreign function is known only by its summary.
type Foreign struct {
	Name    Name
	Summary *summary.Summary
}

// A Pair says that a struct holds a result beside its error or abstention:
//
//	n, err := usage(id)
//	out <- result{units: n, err: err}
type Pair struct {
	Signal  Name // the field result.err
	Payload int  // the number of the field result.units
}

// A Name identifies a function, type, field or variable in any package, as in example.com/bank.Client.Pay.
type Name string

// A Func is a declared function, a function literal, or the initialiser of some variables.
type Func struct {
	Name     Name   // empty unless a call can name it
	Title    string // for messages, as in bank.Client.Pay
	Pos, End Pos
	Parent   int // of a literal: the index of the function around it; otherwise -1

	Params  []Var  // the receiver comes first
	Scalars uint64 // the parameters that are followed only as far as they are constants, one bit each
	Results []Var
	Vars    int // how many variables it has
	Ops     []Op
	Probes  []Probe

	Receiver Name // the object type of which it is a method, if any
	Traits   Trait

	// Summary is what the function does while its dynamic calls have no targets.
	// It is nil for a literal that has only been analysed in line.
	Summary *summary.Summary
}

// A Trait is a set of properties of a function.
type Trait uint8

// The traits.
const (
	// PerCall marks a function that is taken separately for each call, because it passes on what it is given.
	PerCall Trait = 1 << iota

	// Applies marks a decorator, or a function that applies decorators or registers under a key.
	// The wiring is then the work of its caller.
	Applies

	// Adapts marks a method of a function type, such as http.HandlerFunc, or a function that returns a closure round one that it is given.
	Adapts

	// Exported marks a function that an importer can call.
	Exported

	// Faulty marks a declaration that has faults without its wiring.
	Faulty
)

// Is says whether the function has the trait.
func (f *Func) Is(trait Trait) bool { return f.Traits&trait != 0 }

// A Type is a concrete type.
type Type struct {
	Name    Name
	Methods []Method

	// Decorator is set for a struct that holds a value of an interface which it implements itself.
	Decorator bool
}

// A Method is a member of a type's method set.
type Method struct {
	Name string
	Func Name    // empty if an embedded interface supplies it
	Via  []Field // the embedded fields on the way to its receiver
}

// A Field is a field of a struct.
type Field struct {
	Name Name

	// Object is the struct's type if each literal of it is followed on its own. Otherwise all its values share the field.
	Object Name
}

// A Var is a variable or a temporary of a function, or of a function around it. The zero Var holds nothing of interest.
type Var uint32

const depthShift = 24

// NewVar returns variable number index of a function that is nested in depth others.
func NewVar(depth, index int) Var { return Var(depth<<depthShift | index + 1) }

// Depth counts the functions around the one that has the variable.
func (v Var) Depth() int { return int(v >> depthShift) }

// Index is the variable's number in its function.
func (v Var) Index() int { return int(v&(1<<depthShift-1)) - 1 }

// A Pos is a position in a package that holds in any file set: an offset into its files, laid end to end.
type Pos int32

// Files converts between the positions of a package and those of the file set that it was parsed in.
type Files []*ast.File

// Offset converts a position in one of the files. It gives 0 for any other.
func (files Files) Offset(pos token.Pos) Pos {
	base := token.Pos(1)
	for _, file := range files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return Pos(base + pos - file.FileStart)
		}
		base += file.FileEnd - file.FileStart + 1
	}
	return 0
}

// Pos is the inverse of [Files.Offset].
func (files Files) Pos(offset Pos) token.Pos {
	rest := token.Pos(offset) - 1
	for _, file := range files {
		if 0 <= rest && file.FileStart+rest <= file.FileEnd {
			return file.FileStart + rest
		}
		rest -= file.FileEnd - file.FileStart + 1
	}
	return token.NoPos
}
