package index

import (
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// Says returns whether v is sure to say "no value" (True), or sure not to (False).
// An abstaining outcome, an abstention, a sentinel and a non-nil error all say it.
func (x *Index) Says(v *ssa.Value) summary.Truth {
	verdict := summary.Unsure
	for leaf := range v.Leaves() {
		says := x.leafSays(leaf)
		if says == summary.Unsure || verdict == -says {
			return summary.Unsure
		}
		verdict = says
	}
	return verdict
}

func (x *Index) leafSays(v *ssa.Value) summary.Truth {
	kind := x.Kind(v.Type)
	if call, i := v.ResultOf(); call != nil {
		return x.callSays(call, i)
	}
	switch {
	case kind == Modelled:
		return x.modelledSays(v)
	case v.Op == ssa.Const && ssa.Nillable(v.Type):
		return summary.False
	case kind == Outcome && v.Op == ssa.Const:
		return summary.True
	case kind == Error && (v.Op == ssa.Ref || !ssa.Nillable(v.Type) || v.IsGlobal()):
		return summary.True
	}
	return summary.Unsure
}

func (x *Index) callSays(call *ssa.Value, i int) summary.Truth {
	switch c := call.Callee(); {
	case c.Result(i)&summary.Known != 0:
		return summary.False
	case c.Result(i)&summary.Absent != 0:
		return summary.True
	case !c.Plays(summary.Carry) && !c.Plays(summary.Originate) || c.Callbacks != nil:
		return summary.Unsure
	}
	verdict := summary.False
	for _, arg := range call.Written() {
		if x.Kind(arg.Type) != Plain && arg.Op != ssa.Phi {
			verdict = max(verdict, x.leafSays(arg))
		} else if x.Kind(arg.Type) != Plain {
			verdict = max(verdict, summary.Unsure)
		}
	}
	return verdict
}

func (x *Index) modelledSays(v *ssa.Value) summary.Truth {
	m := x.Model(v.Type)
	if m.IsEnum() {
		if v.Op != ssa.Const {
			return summary.Unsure
		}
		return summary.TruthOf(IsSentinel(m, v.Value()))
	}
	if (m.ZeroAbsent || m.NilAbstains) && v.Op == ssa.Const {
		return summary.True
	}
	fields := Fields(v.Type)
	if fields == nil || m.NilAbstains {
		return summary.Unsure
	}
	for i := range fields.NumFields() {
		known := m.States[0].Answer(fields.Field(i).Name())
		if known == summary.Unsure {
			continue
		}
		switch flag, base := v.Part(i); {
		case flag != nil && flag.Op == ssa.Const:
			return -known * summary.TruthOf(constant.BoolVal(flag.Value()))
		case flag == nil && base.Op == ssa.Const:
			return known
		}
		return summary.Unsure
	}
	if v.Op == ssa.Const {
		return summary.True // nothing shows what the zero value means, and it mostly means none
	}
	return summary.Unsure
}

// IsSentinel says whether a constant is one that means "abstained".
func IsSentinel(m *summary.Model, value constant.Value) bool {
	return value != nil && slices.ContainsFunc(m.States, func(s summary.State) bool {
		return s.Abstains && s.Constant == value.ExactString()
	})
}

// Moves says whether a Store changes a number by something other than overwriting it.
func Moves(store *ssa.Value) bool {
	value, old := store.Args[1], store.Args[2]
	// A struct may be copied, changed and written back.
	for ; value.Op == ssa.Update; value = value.Args[0] {
		if field := value.Args[1]; field.Op == ssa.Binary && IsBasic(field.Type, types.IsNumeric) && field.Args[0].Op == ssa.Field && ssa.Equal(field.Args[0].Args[0], old) {
			return true
		}
	}
	if !IsBasic(store.Type, types.IsNumeric) || value.Op == ssa.Mutated {
		return false
	}
	computed := func(v *ssa.Value) bool {
		return v.Op == ssa.Binary || v.Op == ssa.Convert || v.Op == ssa.Call && IsPure(v)
	}
	return computed(value) && ssa.Any(value.Inputs(func(v *ssa.Value) bool { return !computed(v) }), func(v *ssa.Value) bool {
		if v.Op == ssa.Field && v.Args[0].Op == ssa.Elem && v.Index == 0 && old.Op == ssa.Elem {
			return ssa.Equal(v.Args[0].Args[0], old.Args[0])
		}
		return ssa.Equal(v, old)
	})
}

// IsPure says whether a call has no effect but its results.
func IsPure(call *ssa.Value) bool {
	c := call.Callee()
	if c == nil {
		return false
	}
	switch c.Role {
	case summary.Unspecified:
		return c.Has(summary.Pure)
	case summary.Emit:
		return len(call.Args) > 0 && call.Args[0].Reach() == 0
	case summary.Decode:
		return len(call.Args) > 0 && call.Args[len(call.Args)-1].Reach() == 0 && (call.Args[0].Reach() == 0 || IsText(call.Args[0].Type))
	case summary.Print, summary.Log:
		return false
	}
	return true
}

// Through translates the parameters of a callee into the memory of the caller.
func Through(call *ssa.Value, params summary.Reach) summary.Reach {
	reach := params & summary.Elsewhere
	if params == 0 {
		return 0
	}
	for i, arg := range call.Written() {
		if param, _ := call.Site.Param(i); params&summary.Param(param) != 0 {
			reach |= arg.Reach()
		}
	}
	return reach
}

// Harm returns the adverse thing that v is or is built around, or nil.
func (x *Index) Harm(v *ssa.Value, foreclosed []types.Object) types.Object {
	if len(v.Args) == 0 && v.Object == nil || v.Op == ssa.Binary || v.Op == ssa.Field || v.Op == ssa.Phi {
		return nil
	}
	opaque := func(v *ssa.Value) bool {
		switch c := v.Callee(); v.Op {
		case ssa.Update, ssa.Insert:
			return v.WritesShared()
		case ssa.Ref, ssa.Convert:
			return v.Place != nil
		case ssa.Call:
			return !c.Plays(summary.MakeKnown) && !c.Plays(summary.Carry) && !c.Plays(summary.Errorf)
		}
		return true
	}
	for input := range v.Inputs(opaque) {
		if input.Op == ssa.Closure && input.Object == nil && input.Site.Summary.Has(summary.Adverse) {
			return types.NewLabel(token.NoPos, nil, input.Site.Summary.Harm)
		}
		_, isConst := input.Object.(*types.Const)
		named := isConst || input.Op == ssa.Outer || input.Op == ssa.FuncRef || input.Op == ssa.Closure || input.Op == ssa.Update && !opaque(input)
		if named && x.IsAdverse(input.Object, foreclosed) {
			return input.Object
		}
	}
	return nil
}

// IsAdverse says whether the object is marked adverse, is known to reach something that is, or is foreclosed.
func (x *Index) IsAdverse(object types.Object, foreclosed []types.Object) bool {
	return object != nil && (x.Of(object).Has(summary.Adverse) || slices.Contains(foreclosed, object))
}

// Writer returns what a value writes to, looking through encoders and buffers.
func Writer(v *ssa.Value) *ssa.Value {
	for {
		for object := range v.Objects() {
			v = object
			break
		}
		if !v.Callee().Plays(summary.View) {
			return v
		}
		v = v.Args[0]
	}
}

// IsResponse says whether writing to v writes the body of an HTTP response.
func (x *Index) IsResponse(v *ssa.Value) bool {
	return x.OfType(Writer(v).Type).Has(summary.Responds)
}

// IsIncrement says whether v adds a positive constant to something.
func IsIncrement(v *ssa.Value) bool {
	if v.Op != ssa.Binary || v.Token != token.ADD || !IsBasic(v.Type, types.IsNumeric) {
		return false
	}
	by := v.Args[1].Value()
	return by != nil && by.Kind() != constant.Complex && constant.Sign(by) > 0
}

// ReadsStore says whether a call may give something new each time, other than by making it up.
func ReadsStore(call *ssa.Value) bool {
	c := call.Callee()
	if c.Has(summary.Quiet) {
		return call.Site.Method && ssa.Nillable(call.Args[0].Type) && call.Args[0].Reach() != 0
	}
	return c.Plays(summary.Decode) || !IsPure(call) && (call.Site.Method || call.Site.Dynamic || c.Has(summary.Inferred))
}

// WritesBody says whether a call may write the body of a response.
func (x *Index) WritesBody(call *ssa.Value) bool {
	c := call.Callee()
	unknown := c == nil || c.Role == summary.Unspecified && !c.Has(summary.Inferred)
	return (c.Plays(summary.Emit) || c.Has(summary.Responds) || unknown && call.Site.Written > 1) && !c.Has(summary.Boundary) &&
		slices.ContainsFunc(call.Written(), x.IsResponse)
}

// IsDiagnostic says whether writing to v writes to standard error.
func IsDiagnostic(v *ssa.Value) bool {
	return library.IsErrorStream(Writer(v).Object)
}

// CarriesNoValue says whether v is, or is built around, something that says "no value", as Result{Err: errMissing} is.
func (x *Index) CarriesNoValue(v *ssa.Value) bool {
	built := func(v *ssa.Value) bool {
		return x.Kind(v.Type) != Modelled && (v.Op == ssa.Update || v.Op == ssa.Insert || v.Op == ssa.Ref)
	}
	return ssa.Any(v.Inputs(func(v *ssa.Value) bool { return !built(v) }), func(v *ssa.Value) bool { return x.Says(v) == summary.True })
}

// Expires says whether a channel is a timer's or a context's.
func Expires(channel *ssa.Value) bool {
	t, ok := channel.Type.Underlying().(*types.Chan)
	return ok && library.Instant.Is(t.Elem()) || ssa.Any(channel.Leaves(), func(v *ssa.Value) bool { return v.Callee().Plays(summary.Expire) })
}

// Paces says whether v is a case of a select that waits for nothing but time, as between two attempts:
//
//	select {
//	case <-ticker.C:
//	case <-ctx.Done():
//	}
func Paces(v *ssa.Value) bool {
	return v.Op == ssa.Receive && !slices.ContainsFunc(v.Block.Preds[0].Succs, func(e ssa.Edge) bool {
		if len(e.To.Instrs) == 0 {
			return false
		}
		first := e.To.Instrs[0]
		return first.Op == ssa.Send || first.Op == ssa.Receive && !Expires(first.Args[0])
	})
}

// Members yields v or, if it is a literal or a list that is appended to, the values that are put into it.
func Members(v *ssa.Value) iter.Seq[*ssa.Value] {
	return func(yield func(*ssa.Value) bool) {
		for work := []*ssa.Value{v}; len(work) > 0; {
			v := work[len(work)-1]
			work = work[:len(work)-1]
			switch v.Op {
			case ssa.Update, ssa.Insert:
				if work = append(work, v.Args[1]); v.Args[0].Op == v.Op && v.Args[0].Via == nil {
					work = append(work, v.Args[0])
				}
			case ssa.Ref, ssa.Convert:
				work = append(work, v.Args[0])
			default:
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Memoized describes the function that v is, if v is a call such as sync.OnceValues(load). Calling that again dispatches nothing.
func Memoized(v *ssa.Value) *summary.Summary {
	if !v.Callee().Has(summary.Memoizes) || !summaryOf(v.Args[0]).Has(summary.Inferred) {
		return nil
	}
	c := summaryOf(v.Args[0])
	return &summary.Summary{Marks: c.Marks &^ summary.Effect, Results: c.Results, Gaps: c.Gaps, Harm: c.Harm, Outages: c.Outages}
}

// SetsTest says whether a store sets the field by which a declared value is tested, as "n.Valid = false" does.
func (x *Index) SetsTest(store *ssa.Value) bool {
	m := x.Model(store.Args[0].Type)
	return m != nil && m.IsTest(store.Target())
}

// Halts says whether a call never returns. A chain of logging calls ends the program if one of its links says so:
//
//	log.Fatal().Err(err).Msg("stopping")
func Halts(call *ssa.Value) bool {
	if call.Callee().Has(summary.NoReturn) {
		return true
	}
	if call.Site.Signature.Results().Len() > 0 {
		return false
	}
	for link := call; link.Callee().Plays(summary.Log); link = link.Args[0] {
		if link.Callee().Has(summary.HaltsChain) || !link.Site.Method {
			return link.Callee().Has(summary.HaltsChain)
		}
	}
	return false
}
