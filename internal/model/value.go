package model

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/library"
)

// Says returns whether v is sure to say "no value" (True), or sure not to (False).
// An abstaining outcome, an abstention, a sentinel and a non-nil error all say it.
func (x *Index) Says(v *ir.Value) contract.Truth {
	verdict := contract.Unsure
	for leaf := range v.Leaves() {
		says := x.leafSays(leaf)
		if says == contract.Unsure || verdict == -says {
			return contract.Unsure
		}
		verdict = says
	}
	return verdict
}

func (x *Index) leafSays(v *ir.Value) contract.Truth {
	kind := x.Kind(v.Type)
	if call, i := v.ResultOf(); call != nil {
		return x.callSays(call, i)
	}
	switch {
	case kind == Modelled:
		return x.modelledSays(v)
	case v.Op == ir.Const && ir.Nillable(v.Type):
		return contract.False
	case kind == Outcome && v.Op == ir.Const:
		return contract.True
	case kind == Error && (v.Op == ir.Ref || !ir.Nillable(v.Type) || v.Op == ir.Outer && v.Index < 0):
		return contract.True
	}
	return contract.Unsure
}

func (x *Index) callSays(call *ir.Value, i int) contract.Truth {
	switch c := call.Callee(); {
	case c.Result(i)&contract.Known != 0:
		return contract.False
	case c.Result(i)&contract.Absent != 0:
		return contract.True
	case !c.Plays(contract.Carry) && !c.Plays(contract.Originate) || c.Callbacks != nil:
		return contract.Unsure
	}
	verdict := contract.False
	for _, arg := range call.Written() {
		if x.Kind(arg.Type) != Plain && arg.Op != ir.Phi {
			verdict = max(verdict, x.leafSays(arg))
		} else if x.Kind(arg.Type) != Plain {
			verdict = max(verdict, contract.Unsure)
		}
	}
	return verdict
}

func (x *Index) modelledSays(v *ir.Value) contract.Truth {
	m := x.Model(v.Type)
	if m.IsEnum() {
		if v.Op != ir.Const {
			return contract.Unsure
		}
		return contract.TruthOf(IsSentinel(m, v.Value()))
	}
	if (m.ZeroAbsent || m.NilAbstains) && v.Op == ir.Const {
		return contract.True
	}
	fields := Fields(v.Type)
	if fields == nil || m.NilAbstains {
		return contract.Unsure
	}
	for i := range fields.NumFields() {
		known := m.States[0].Answer(fields.Field(i).Name())
		if known == contract.Unsure {
			continue
		}
		switch flag, base := v.Part(i); {
		case flag != nil && flag.Op == ir.Const:
			return -known * contract.TruthOf(constant.BoolVal(flag.Value()))
		case flag == nil && base.Op == ir.Const:
			return known
		}
		return contract.Unsure
	}
	if v.Op == ir.Const {
		return contract.True // nothing shows what the zero value means, and it mostly means none
	}
	return contract.Unsure
}

// IsSentinel says whether a constant is one that means "abstained".
func IsSentinel(m *contract.Model, value constant.Value) bool {
	return value != nil && slices.ContainsFunc(m.States, func(s contract.State) bool {
		return s.Abstains && s.Constant == value.ExactString()
	})
}

// Moves says whether a Store changes a number by something other than overwriting it.
func Moves(store *ir.Value) bool {
	value, old := store.Args[1], store.Args[2]
	// A struct may be copied, changed and written back.
	for ; value.Op == ir.Update; value = value.Args[0] {
		if field := value.Args[1]; field.Op == ir.Binary && IsBasic(field.Type, types.IsNumeric) && field.Args[0].Op == ir.Field && ir.Equal(field.Args[0].Args[0], old) {
			return true
		}
	}
	if !IsBasic(store.Type, types.IsNumeric) || value.Op == ir.Mutated {
		return false
	}
	computed := func(v *ir.Value) bool { return v.Op == ir.Binary || v.Op == ir.Convert || v.Op == ir.Call && IsPure(v) }
	return computed(value) && ir.Any(value.Inputs(func(v *ir.Value) bool { return !computed(v) }), func(v *ir.Value) bool {
		if v.Op == ir.Field && v.Args[0].Op == ir.Elem && v.Index == 0 && old.Op == ir.Elem {
			return ir.Equal(v.Args[0].Args[0], old.Args[0])
		}
		return ir.Equal(v, old)
	})
}

// IsPure says whether a call has no effect but its results.
func IsPure(call *ir.Value) bool {
	c := call.Callee()
	if c == nil {
		return false
	}
	switch c.Role {
	case contract.Unspecified:
		return c.Has(contract.Pure)
	case contract.Emit:
		return len(call.Args) > 0 && call.Args[0].Reach() == 0
	case contract.Decode:
		return len(call.Args) > 0 && call.Args[len(call.Args)-1].Reach() == 0 && (call.Args[0].Reach() == 0 || IsText(call.Args[0].Type))
	case contract.Print, contract.Log:
		return false
	}
	return true
}

// Through translates the parameters of a callee into the memory of the caller.
func Through(call *ir.Value, params contract.Reach) contract.Reach {
	reach := params & contract.Elsewhere
	if params == 0 {
		return 0
	}
	for i, arg := range call.Written() {
		if param, _ := call.Site.Param(i); params&contract.Param(param) != 0 {
			reach |= arg.Reach()
		}
	}
	return reach
}

// Harm returns the adverse thing that v is or is built around, or nil.
func (x *Index) Harm(v *ir.Value, foreclosed []types.Object) types.Object {
	if len(v.Args) == 0 && v.Object == nil || v.Op == ir.Binary || v.Op == ir.Field || v.Op == ir.Phi {
		return nil
	}
	opaque := func(v *ir.Value) bool {
		switch c := v.Callee(); v.Op {
		case ir.Update, ir.Insert:
			return v.Via != nil && v.Via.Outlives() != 0
		case ir.Ref, ir.Convert:
			return v.Place != nil
		case ir.Call:
			return !c.Plays(contract.MakeKnown) && !c.Plays(contract.Carry) && !c.Plays(contract.Errorf)
		}
		return true
	}
	for input := range v.Inputs(opaque) {
		if input.Op == ir.Closure && input.Object == nil && input.Site.Contract.Has(contract.Adverse) {
			return types.NewLabel(token.NoPos, nil, input.Site.Contract.Harm)
		}
		_, isConst := input.Object.(*types.Const)
		named := isConst || input.Op == ir.Outer || input.Op == ir.FuncRef || input.Op == ir.Closure || input.Op == ir.Update && !opaque(input)
		if named && x.IsAdverse(input.Object, foreclosed) {
			return input.Object
		}
	}
	return nil
}

// IsAdverse says whether the object is marked adverse, is known to reach something that is, or is foreclosed.
func (x *Index) IsAdverse(object types.Object, foreclosed []types.Object) bool {
	return object != nil && (x.Of(object).Has(contract.Adverse) || slices.Contains(foreclosed, object))
}

// Writer returns what a value writes to, looking through encoders and buffers.
func Writer(v *ir.Value) *ir.Value {
	for {
		for object := range v.Objects() {
			v = object
			break
		}
		if !v.Callee().Plays(contract.View) {
			return v
		}
		v = v.Args[0]
	}
}

// IsResponse says whether writing to v writes the body of an HTTP response.
func (x *Index) IsResponse(v *ir.Value) bool {
	return x.OfType(Writer(v).Type).Has(contract.Responds)
}

// Fetches says whether an error from the call means that an input did not arrive.
func Fetches(call *ir.Value) bool {
	c, callee := call.Callee(), call.Site.Callee
	if c.Has(contract.Fetches) || c != nil && len(c.Effects) > 0 {
		return true
	}
	if callee != nil && callee.Pkg() != nil && library.Fetches(callee.Pkg().Path()) {
		return true
	}
	return slices.ContainsFunc(call.Written(), func(arg *ir.Value) bool { return IsContext(arg.Type) })
}

// IsIncrement says whether v adds a positive constant to something.
func IsIncrement(v *ir.Value) bool {
	if v.Op != ir.Binary || v.Token != token.ADD || !IsBasic(v.Type, types.IsNumeric) {
		return false
	}
	by := v.Args[1].Value()
	return by != nil && by.Kind() != constant.Complex && constant.Sign(by) > 0
}

// ReadsStore says whether a call may give something new each time, other than by making it up.
func ReadsStore(call *ir.Value) bool {
	c := call.Callee()
	if c.Has(contract.Quiet) {
		return call.Site.Method && ir.Nillable(call.Args[0].Type) && call.Args[0].Reach() != 0
	}
	return c.Plays(contract.Decode) || !IsPure(call) && (call.Site.Method || call.Site.Dynamic || c.Has(contract.Inferred))
}

// WritesBody says whether a call may write the body of a response.
func (x *Index) WritesBody(call *ir.Value) bool {
	c := call.Callee()
	unknown := c == nil || c.Role == contract.Unspecified && !c.Has(contract.Inferred)
	return (c.Plays(contract.Emit) || c.Has(contract.Responds) || unknown && call.Site.Written > 1) && !c.Has(contract.Boundary) &&
		slices.ContainsFunc(call.Written(), x.IsResponse)
}

// IsDiagnostic says whether writing to v writes to standard error.
func IsDiagnostic(v *ir.Value) bool {
	object := Writer(v).Object
	return object != nil && object.Pkg() != nil && object.Pkg().Path() == "os" && object.Name() == "Stderr"
}
