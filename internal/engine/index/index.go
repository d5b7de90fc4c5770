// Package index answers what is known about the objects and types that one package sees.
// It joins directives, configuration, library descriptions, presets and inferred summaries.
package index

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// An Index serves the analysis of one package.
type Index struct {
	Package *types.Package

	// Barred is set if the whole bar applies to the package.
	Barred bool

	// RuledOut holds the harms that no program which uses the package can do.
	RuledOut preset.Harms

	// Own holds the summaries of the package's own objects, as far as they are known.
	Own map[types.Object]*summary.Summary

	// InTest says whether a declaration stands in a test file.
	InTest func(ast.Node) bool

	assumed  map[types.Object]*summary.Summary
	files    []*ast.File
	info     *types.Info
	shared   map[reflect.Type]any
	settings *config.Settings
	connects map[types.Type]bool
	imported func(types.Object) *summary.Summary
	foreign  map[types.Object]*summary.Summary
	kinds    map[types.Type]Kind
	watched  map[types.Type]bool
	parts    map[types.Type][]Part
	hidden   map[types.Type]bool
	barren   map[types.Type]bool // structs with nothing that abstains, at any depth
	watches  map[*summary.Model][]*preset.Watch
	owners   map[*types.Package]map[types.Object]string

	wrapping  map[string][]Verb
	consulted map[types.Object]bool

	replyWatches []*preset.ReplyWatch
	stopTables   map[types.Object]Table
}

// New returns the index for pkg. imported gives the summaries inferred for its dependencies.
func New(pkg *types.Package, settings *config.Settings, imported func(types.Object) *summary.Summary) *Index {
	return &Index{
		Package: pkg, Own: map[types.Object]*summary.Summary{},
		InTest:   func(ast.Node) bool { return false },
		settings: settings, imported: imported,
		shared:  map[reflect.Type]any{},
		foreign: map[types.Object]*summary.Summary{},
		kinds:   map[types.Type]Kind{},
		watched: map[types.Type]bool{},
		parts:   map[types.Type][]Part{},
		hidden:  map[types.Type]bool{},
		barren:  map[types.Type]bool{},
		watches: map[*summary.Model][]*preset.Watch{},
		owners:  map[*types.Package]map[types.Object]string{},

		wrapping:  map[string][]Verb{},
		consulted: map[types.Object]bool{},
	}
}

// Assuming returns an index in which some objects have other summaries.
func (x *Index) Assuming(summaries map[types.Object]*summary.Summary) *Index {
	if len(summaries) == 0 {
		return x
	}
	y := *x
	y.assumed, y.watched = summaries, map[types.Type]bool{}
	return &y
}

// Of returns the summary of an object, or nil.
func (x *Index) Of(object types.Object) *summary.Summary {
	if object == nil {
		return nil
	}
	if c, ok := x.assumed[object]; ok {
		return c
	}
	if c, ok := x.Own[object]; ok {
		return c
	}
	if v, ok := object.(*types.Var); ok && !v.IsField() && v.Pkg() != nil && !ssa.IsGlobal(v) {
		return nil
	}
	c, ok := x.foreign[object]
	if !ok {
		c = x.lookup(object)
		x.foreign[object] = c
	}
	return c
}

func (x *Index) lookup(object types.Object) *summary.Summary {
	var c *summary.Summary
	if object.Pkg() == nil {
		if object.Name() == "Error" {
			c = &summary.Summary{Role: summary.Render}
		}
		return c
	}
	path := object.Pkg().Path()
	if typeName, ok := object.(*types.TypeName); ok {
		if d := preset.Describe(typeName, x.settings.Presets); d.Model != nil {
			x.watches[d.Model] = d.Watches
			return &summary.Summary{Model: d.Model}
		}
	}
	described := library.Describes(path)
	if !described && object.Pkg() != x.Package {
		c = x.imported(object)
	}
	if !described && len(x.settings.Marks) == 0 && len(x.settings.Sinks) == 0 {
		return c
	}
	name := x.Name(object)
	_, isFunc := object.(*types.Func)
	if described {
		c = library.Lookup(path, name.Object, name.Member, isFunc)
	}
	if isFunc && x.isSink(name) {
		sink := &summary.Summary{Role: summary.Log}
		if c != nil {
			sink.Marks = c.Marks & summary.NoReturn
		}
		c = sink
	}
	return x.configure(c, object, name)
}

func (x *Index) isSink(name config.Name) bool {
	return slices.ContainsFunc(x.settings.Sinks, func(sink config.Name) bool {
		return sink.Package == name.Package &&
			(sink.Object == "" || sink.Object == name.Object && (sink.Member == "" || sink.Member == name.Member))
	})
}

// Name returns the qualified name of an object. That of a field or method of an unnamed type has no Object.
func (x *Index) Name(object types.Object) config.Name {
	pkg := object.Pkg()
	if pkg == nil {
		return config.Name{Object: "error", Member: object.Name()}
	}
	if object.Parent() == pkg.Scope() {
		return config.Name{Package: pkg.Path(), Object: object.Name()}
	}
	name := config.Name{Package: pkg.Path(), Member: object.Name()}
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		if named := Named(fn.Signature().Recv().Type()); named != nil {
			name.Object = named.Obj().Name()
			return name
		}
	}
	if x.owners[pkg] == nil {
		x.owners[pkg] = owners(pkg)
	}
	name.Object = x.owners[pkg][object]
	return name
}

// owners maps the fields and interface methods of a package's types to the names of those types.
func owners(pkg *types.Package) map[types.Object]string {
	found := map[types.Object]string{}
	for _, name := range pkg.Scope().Names() {
		typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || typeName.IsAlias() {
			continue
		}
		switch t := typeName.Type().Underlying().(type) {
		case *types.Struct:
			for field := range t.Fields() {
				found[field] = name
			}
		case *types.Interface:
			for method := range t.ExplicitMethods() {
				found[method] = name
			}
		}
	}
	return found
}

// Named returns the named type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

// PresetWatches returns what the default level of a preset reports of a model.
func (x *Index) PresetWatches(m *summary.Model) []*preset.Watch { return x.watches[m] }

// PresetDecodings returns what the selected presets report of calls that decode a request.
func (x *Index) PresetDecodings() []preset.Decoding { return preset.Decodings(x.settings.Presets) }

// OfType returns the summary of the named type that t is or points to, or nil.
func (x *Index) OfType(t types.Type) *summary.Summary {
	if named := Named(t); named != nil {
		return x.Of(named.Origin().Obj())
	}
	return nil
}

// Debugs says whether the user has asked to see how a function is analysed.
func (x *Index) Debugs(fn *types.Func) bool { return fn.Name() == x.settings.Debug }
