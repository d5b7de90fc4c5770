package zero

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/spec/schema"
)

// A location says which attribute of the configuration a value is. After
//
//	req.Config.Get(ctx, &oven)
//
// oven.Heat.Elements()[0] is an element of the attribute with the path {"heat"}. A nil location is one that cannot be told.
type location struct {
	path    []string
	element bool          // the value is an element of the attribute
	model   *types.Struct // what the whole configuration was decoded into, if it was
}

func (l *location) child(name string) *location {
	if l == nil || name == "" {
		return nil
	}
	return &location{path: append(slices.Clip(l.path), name), model: l.model}
}

// field returns the location of field i of a value of type t.
func (l *location) field(t types.Type, i int) *location {
	fields := index.Fields(t)
	switch {
	case fields == nil || i < 0:
		return l
	case schema.FieldName(fields, i) == "" && fields.Field(i).Embedded():
		return l
	}
	return l.child(schema.FieldName(fields, i))
}

func (l *location) key() string { return strings.Join(l.path, ".") }

func (f *function) locateSource(s *source) *location {
	at, t := locate(s.Part), s.Part.Type
	for _, step := range s.Path[len(s.Part.Path()):] {
		if field := index.FieldAt(t, []int{step}); field != nil {
			at, t = at.field(t, step), field.Type()
		}
	}
	return at
}

// locate works out a value's location from the way in which it was read.
func locate(v *ssa.Value) *location {
	switch {
	case v.Op == ssa.Field:
		return locate(v.Args[0]).field(v.Args[0].Type, v.Index)
	case v.Op == ssa.Ref, v.Op == ssa.Assert, has(v, preset.ListsElements), has(v, preset.ListsAttributes):
		return locate(v.Args[0])
	case v.Op == ssa.Elem && has(v.Args[0], preset.ListsAttributes):
		return locate(v.Args[0]).child(text(v.Args[1]))
	case v.Op == ssa.Next && has(v.Args[0], preset.ListsAttributes):
		return nil
	case v.Op == ssa.Elem, v.Op == ssa.Next:
		if at := locate(v.Args[0]); at != nil {
			return &location{path: at.path, element: true, model: at.model}
		}
	case v.Op == ssa.Mutated && v.Index > 0:
		return locateDecoded(v.Args[1])
	}
	return nil
}

// locateDecoded returns the location of what a call decodes.
func locateDecoded(call *ssa.Value) *location {
	switch {
	case has(call, preset.Unpacks):
		return locate(call.Args[0])
	case !has(call, preset.Decodes):
		return nil
	case call.Site.Written == 3:
		return &location{model: index.Fields(pointee(call.Args[2].Type))}
	}
	return &location{path: pathOf(call.Args[2])}
}

// pointee returns T for T, *T or **T.
func pointee(t types.Type) types.Type {
	for seen := map[types.Type]bool{}; index.IsPointer(t) && !seen[t]; {
		seen[t] = true
		t = t.Underlying().(*types.Pointer).Elem()
	}
	return t
}

// pathOf lists the names in an expression such as path.Root("heat").AtListIndex(0).AtName("celsius").
// A part that is no constant gets a name that only an equal expression has.
func pathOf(v *ssa.Value) []string {
	if !has(v, preset.BuildsPath) {
		return []string{fmt.Sprint("#", v.Same.ID)}
	}
	var path []string
	if v.Site.Method {
		path = pathOf(v.Args[0])
	}
	switch last := v.Args[v.Site.Written-1]; {
	case has(v, preset.NamesAttribute) && text(last) != "":
		return append(path, text(last))
	case has(v, preset.NamesAttribute):
		return append(path, pathOf(last)...)
	case v.Site.Written == 1:
		return append(path, "#"+v.Site.Callee.Name())
	}
	return path // an index or a key
}

func text(v *ssa.Value) string {
	if k := v.Value(); k != nil && k.Kind() == constant.String {
		return constant.StringVal(k)
	}
	return ""
}

// attribute returns what the schema says of a location, or nil.
func (f *function) attribute(at *location) *schema.Attribute {
	if at == nil {
		return nil
	}
	return index.Shared(f.Index, schema.Read).Of(f.Self, at.model).At(at.path...)
}

func (f *function) isBlockElement(at *location) bool {
	return at.element && f.attribute(at) != nil && f.attribute(at).Block
}

// isProbed says whether the function has read the attribute before, and does not come to the instruction if it is unknown.
//
//	req.Config.GetAttribute(ctx, path.Root("engine"), &probe)
//	if probe.IsUnknown() {
//		return
//	}
//	req.Config.Get(ctx, &boat) // boat.Engine is known
func (f *function) isProbed(at *location, instr *ssa.Value) bool {
	if f.probes == nil {
		f.findProbes()
	}
	return !at.element && slices.ContainsFunc(f.probes[at.key()], func(e control.Edge) bool {
		return e.Block.Order < instr.Block.Order && !f.reaches(e.Target(), instr.Block)
	})
}

// findProbes lists, for each attribute, the edges that may be taken because it is unknown.
func (f *function) findProbes() {
	f.probes = map[string][]control.Edge{}
	for _, v := range f.Func.Values {
		if !f.tellsApart(v) && !f.isGuardCall(v) {
			continue
		}
		edges := branchesOn(v)
		if f.isGuardCall(v) { // which way it answers is not looked into
			for _, e := range branchesOn(v) {
				edges = append(edges, control.Edge{Block: e.Block, Taken: 1 - e.Taken})
			}
		}
		for _, arg := range v.Written() {
			if at := locate(arg); at != nil && !at.element {
				f.probes[at.key()] = append(f.probes[at.key()], edges...)
			}
		}
	}
}

// reaches says whether a path that goes round no loop leads from one block to another.
func (f *function) reaches(from, to *ssa.Block) bool {
	seen := ssa.NewSet(len(f.Func.Blocks))
	for work := []*ssa.Block{from}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == to {
			return true
		}
		for _, e := range b.Succs {
			if b.Order < e.To.Order && e.To.Order <= to.Order && seen.Add(e.To.Order) {
				work = append(work, e.To)
			}
		}
	}
	return false
}
