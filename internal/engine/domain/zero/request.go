package zero

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// mayBeUnknown says whether a source comes from the function's request, and nothing shows that it is known.
func (f *function) mayBeUnknown(scope *preset.Source, s *source) bool {
	if f.request(scope) == nil || f.vetted || !f.isRequested(scope, s) || f.testedEarlier(scope, s.Part) {
		return false
	}
	at := f.locateSource(s)
	if scope.LeftOpen != nil {
		return at != nil && !at.element && f.attribute(at) != nil && scope.LeftOpen(f.attribute(at))
	}
	return at == nil || !f.isBlockElement(at) && !f.isProbed(at, s.Root)
}

func (f *function) isRequested(scope *preset.Source, s *source) bool {
	if s.Root == f.request(scope) {
		return slices.Contains(scope.Fields, s.requestField())
	}
	// What a call makes of a modelled value is followed from that value. A value that it holds is not: that may be unknown by itself.
	isModelled := func(arg *ssa.Value) bool { return f.Kind(arg) == index.Modelled }
	if call, _ := s.Part.ResultOf(); call != nil && slices.ContainsFunc(call.Written(), isModelled) {
		if !has(call, preset.Unwraps) || f.calls(preset.TestsWrapped) {
			return false
		}
	}
	// What a call has only read or converted is followed from before it.
	if s.Root.Op == ssa.Mutated && !overwrites(s.Root) || f.isConversion(s.Root) {
		return false
	}
	return f.comesFrom(scope, scope.Fields, s.Part)
}

// isConversion says whether v is another modelled value, under a new type:
//
//	var seats types.Int64
//	tfsdk.ValueAs(ctx, sibling, &seats)
func (f *function) isConversion(v *ssa.Value) bool {
	return v.Op == ssa.Mutated && v.Index > 0 && has(v.Args[1], preset.Converts) && f.Kind(v) == index.Modelled
}

// requestField names the field of its root in which the source lies: ConfigValue, for req.ConfigValue.
func (s *source) requestField() string {
	if field := index.FieldAt(s.Root.Type, s.Path[:min(1, len(s.Path))]); field != nil {
		return field.Name()
	}
	return ""
}

// request returns the parameter that a source asks the function to have, or nil.
func (f *function) request(scope *preset.Source) *ssa.Value {
	request, known := f.requests[scope]
	if known || scope.Request == nil {
		return request
	}
	if i := slices.IndexFunc(f.Func.Params, func(p *ssa.Value) bool { return f.isRequest(scope.Request, p.Type) }); i >= 0 {
		request = f.Func.Params[i]
	}
	if f.requests == nil {
		f.requests = map[*preset.Source]*ssa.Value{}
	}
	f.requests[scope] = request
	return request
}

// isRequest does not look through another package's alias, which would hide the request from [preset.Concerns].
func (f *function) isRequest(names preset.Pattern, t types.Type) bool {
	switch t := t.(type) {
	case *types.Pointer:
		return f.isRequest(names, t.Elem())
	case *types.Alias:
		return t.Obj().Pkg() == f.Index.Package && f.isRequest(names, t.Rhs())
	case *types.Named:
		return t.Obj().Pkg() != nil && names.MatchString(t.Obj().Pkg().Path()+"."+t.Obj().Name())
	}
	return false
}

// comesFrom says whether v is read from one of these fields of the request or the response, or from a receiver that the request is about.
func (f *function) comesFrom(scope *preset.Source, fields []string, v *ssa.Value) bool {
	request := f.request(scope)
	if request == nil {
		return false
	}
	aboutReceiver := scope.Receiver != nil && f.isRequest(scope.Receiver, request.Type) && f.Func.Signature.Recv() != nil
	framework, seen := index.Named(request.Type).Obj().Pkg(), map[*ssa.Value]bool{}
	var comes func(v *ssa.Value) bool
	comes = func(v *ssa.Value) bool {
		if seen[v] {
			return false
		}
		seen[v] = true
		switch {
		case v.Type != nil && preset.IsDiagnostics(v.Type):
			return false // every helper is handed them, whichever value it works on
		case v.Op == ssa.Param:
			return aboutReceiver && v.Index == 0 && slices.Equal(fields, scope.Fields)
		case v.Op == ssa.Field && v.Object != nil && v.Object.Pkg() == framework:
			return slices.Contains(fields, v.Object.Name())
		case v.Op == ssa.Mutated && overwrites(v):
			return slices.ContainsFunc(v.Args[1].Args, func(arg *ssa.Value) bool { return arg.Op != ssa.Ref && comes(arg) })
		case v.Callee().Has(summary.Inferred) && givesFlag(v):
			return false // the helper may have tested it
		case v.Op == ssa.Mutated, v.Op == ssa.Elem:
			return comes(v.Args[0])
		}
		return slices.ContainsFunc(v.Args, comes)
	}
	return comes(v)
}

func givesFlag(call *ssa.Value) bool {
	results := call.Site.Signature.Results()
	return results.Len() > 1 && index.IsBasic(results.At(results.Len()-1).Type(), types.IsBoolean)
}

// testedEarlier says whether a test that a run from v would not meet may have guarded it.
func (f *function) testedEarlier(scope *preset.Source, v *ssa.Value) bool {
	root := v.Root()
	return root.Op != ssa.Mutated && slices.ContainsFunc(f.testsOf(scope, v), func(test *ssa.Value) bool {
		return test.Block.Order < root.Block.Order && f.tellsApart(test)
	})
}

// tellsApart says whether an instruction is a test whose answer differs for the missing value: IsUnknown is, and IsNull is not.
func (f *function) tellsApart(test *ssa.Value) bool {
	if !isMethodCall(test) {
		return false
	}
	m, name := f.Index.Model(test.Args[0].Type), test.Site.Callee.Name()
	return m != nil && m.States[0].Answer(name) != m.States[len(m.States)-1].Answer(name)
}

// vets says whether an instruction searches a whole value for unknown parts, or calls a predicate that does.
// A test of the outer value alone does not:
//
//	req.Plan.Raw.IsFullyKnown() // vets
//	tftypes.Walk(raw, visit)    // vets
//	req.Plan.Raw.IsKnown()      // does not
//
// Nor does a search of the stored state, which is always known.
func (f *function) vets(v *ssa.Value) bool {
	switch {
	case has(v, preset.TestsDeeply):
		return !isInStoredState(v.Args[0])
	case has(v, preset.TestsRaw):
		return v.Args[0].Root().Op != ssa.Param || f.calls(preset.OpensRaw)
	}
	return v.Site != nil && v.Site.Summary.Has(summary.Vets)
}

func isInStoredState(v *ssa.Value) bool {
	for ; v.Op == ssa.Field || v.Op == ssa.Ref; v = v.Args[0] {
		if v.Op == ssa.Field && v.Object != nil && preset.HoldsStoredState(v.Object) {
			return true
		}
	}
	return false
}

// calls says whether the function calls one with this habit.
func (f *function) calls(habit preset.Habit) bool {
	return slices.ContainsFunc(f.Func.Values, func(v *ssa.Value) bool { return has(v, habit) })
}

// isStored says whether v is the value that an earlier run of the tool has stored.
// A helper cannot see that, so there it is taken to be the counterpart of the missing value:
//
//	func checkUnchanged(plan, state model) { … plan.Name.Equal(state.Name) … }
func (r *run) isStored(v *ssa.Value) bool {
	if !r.source.isFromRequest() {
		return false
	}
	if root := r.source.Root; r.source.SummaryOnly {
		return ssa.Any(v.Inputs(nil), func(input *ssa.Value) bool {
			return input.Op == ssa.Param && input != root && index.Named(input.Type) == index.Named(root.Type)
		})
	}
	scope := r.source.watches[0].Source
	return r.comesFrom(scope, scope.Stored, v) && !r.comesFrom(scope, scope.Fields, v)
}

// mayBeMissingToo says whether v is, or is read from, another value of the request that the function never tests.
func (r *run) mayBeMissingToo(v *ssa.Value) bool {
	if !r.source.isFromRequest() {
		return false
	}
	if isMethodCall(v) {
		v = v.Args[0]
	}
	scope := r.source.watches[0].Source
	return r.Kind(v) == index.Modelled && r.comesFrom(scope, scope.Fields, v) && !slices.ContainsFunc(v.Uses, r.isGuardCall) &&
		!slices.ContainsFunc(r.testsOf(scope, v), r.tellsApart)
}

// isGuardCall says whether v calls a predicate of the user's own, which may test its argument.
func (f *function) isGuardCall(v *ssa.Value) bool {
	return v.Callee().Has(summary.Inferred) && index.IsBasic(v.Type, types.IsBoolean)
}
