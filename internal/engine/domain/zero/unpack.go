package zero

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/spec/schema"
)

func targetName(call *ssa.Value, arg int) string {
	e := call.Site.Exprs[arg]
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	if e == nil {
		return "the target"
	}
	return types.ExprString(e)
}

// A plainSearch looks through the type that a call decodes into, for a part that cannot hold a missing value which may be there.
type plainSearch struct {
	*function
	scope *preset.Source
	call  *ssa.Value
	seen  []types.Type
}

// in describes the first such part of a value, or gives "". If known is set, only the value's own parts may be missing.
func (s *plainSearch) in(t types.Type, name string, at *location, known bool) string {
	t = pointee(t)
	if preset.CanHoldUnknown(t) || slices.Contains(s.seen, t) || !known && at != nil && s.isProbed(at, s.call) {
		return ""
	}
	if a := s.attribute(at); !known && a != nil && !a.Settable && !a.Block {
		return "" // only the server sets it, and all that is in it
	}
	if !known && s.mayBeMissing(t, at) {
		return fmt.Sprintf("%s (%s)", name, types.TypeString(t, func(p *types.Package) string {
			if p == s.Index.Package {
				return ""
			}
			return p.Name()
		}))
	}
	if member := index.Member(t); member != nil {
		s.seen = append(s.seen, t)
		// An element that is an object is nearly always written out, so only its attributes may be missing.
		isObject := index.Fields(member) != nil
		return s.in(member, "an element of "+name, at, isObject || s.scope.LeftOpen != nil)
	}
	fields := index.Fields(t)
	if fields == nil {
		return ""
	}
	s.seen = append(s.seen, t)
	for i := range fields.NumFields() {
		field := fields.Field(i)
		isEmbedded := field.Embedded() && schema.FieldName(fields, i) == ""
		if !isEmbedded && schema.FieldName(fields, i) == "" {
			continue
		}
		if plain := s.in(field.Type(), "the field "+field.Name(), at.field(t, i), isEmbedded); plain != "" {
			return plain
		}
	}
	return ""
}

func (s *plainSearch) mayBeMissing(t types.Type, at *location) bool {
	switch a := s.attribute(at); {
	case s.scope.LeftOpen != nil:
		return a != nil && s.scope.LeftOpen(a)
	case s.scope.ObjectsWrittenOut && index.Fields(t) != nil:
		return a != nil && a.LeftOpenOnCreate
	case a != nil:
		return a.Settable
	case has(s.call, preset.Unpacks) && index.Fields(t) != nil:
		return false // an object inside another may well be a block
	}
	request := s.request(s.scope)
	return at == nil || at.model == nil || request == nil || !s.isRequest(s.scope.MostlyResults, request.Type)
}

// unpacks raises a call that fails because its receiver, or a value inside that, is missing.
//
//	resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &names, false)...)
func (r *run) unpacks(p *path, call *ssa.Value) {
	if !has(call, preset.Unpacks) && !has(call, preset.Parses) || !r.isPassedOn(call) {
		return
	}
	receiver, blame := p.Value(call.Args[0]), value.Of(label.Payload).From(call)
	switch {
	case has(call, preset.Parses):
		if receiver.Has(label.Holds) && !r.source.isInside() {
			r.handOver(p, preset.Unpacked, call, blame, "")
		}
	case leniency(call) != summary.False:
	case receiver.Is(label.Holds) && !preset.CanHoldUnknown(pointee(call.Args[2].Type)):
		r.handOver(p, preset.Unpacked, call, blame, "")
	case receiver.At(summary.Member).Is(label.Holds):
		if plain := r.plainInside(call); plain != "" {
			r.handOver(p, preset.UnpackedInside, call, blame, plain)
		}
	}
}

func (r *run) plainInside(call *ssa.Value) string {
	search := plainSearch{function: r.function, scope: r.source.watches[0].Source, call: call}
	return search.in(pointee(call.Args[2].Type), targetName(call, 2), locate(call.Args[0]), true)
}

// leniency says whether an unpacking call is told to give a zero for a missing value, and no error.
func leniency(call *ssa.Value) summary.Truth {
	option := call.Args[call.Site.Written-1]
	if _, steps, _ := types.LookupFieldOrMethod(option.Type, true, nil, preset.LenientOption); steps != nil {
		part, base := option.Part(steps[0])
		if option = part; part == nil {
			option = base
		}
	}
	switch {
	case option.IsZero():
		return summary.False
	case option.IsBool():
		return summary.True
	}
	return summary.Unsure
}

// unpacked returns what a lenient call leaves in its target: no elements for a missing list, and a zero for a missing element.
func (r *run) unpacked(p *path, target *ssa.Value) *value.Value {
	call, member := target.Args[1], index.Member(target.Type)
	if member == nil || leniency(call) != summary.True {
		return nil
	}
	switch receiver, payload := p.Value(call.Args[0]), value.Of(label.Payload).From(call); {
	case receiver.Is(label.Holds):
		return zeroOf(payload, target.Type)
	case receiver.At(summary.Member).Is(label.Holds) && ssa.Zero(member) != nil:
		return zeroOf(payload, member).Within(summary.Member)
	}
	return nil
}

// readAround returns the result of a method of a known collection that has the missing value inside.
func (r *run) readAround(call *ssa.Value, receiver *value.Value) *value.Value {
	if has(call, preset.ListsElements) || has(call, preset.ListsAttributes) {
		return receiver
	}
	return value.New(0, r.source.Model.States[0].Answer(call.Site.Callee.Name()))
}

// looksInside says whether a call unpacks a collection or an object, itself or in a helper.
func looksInside(v *ssa.Value) bool {
	return has(v, preset.Unpacks) || v.Callee() != nil && slices.ContainsFunc(v.Callee().Given, func(g summary.Given) bool {
		return slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return preset.Handover(c.Handed) == preset.UnpackedInside })
	})
}
