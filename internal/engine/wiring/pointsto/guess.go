package pointsto

import (
	"maps"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// This file fills in what the wiring leaves open: in a library, or where values are injected by reflection.

// A guess is made if its node is still empty once everything else has arrived.
type guess struct {
	node *node
	make func()
}

// guess makes the guesses that are needed, and says whether there were any to consider.
// One may fill the node of the next, so each has its effect before the next is looked at.
func (s *solver) guess() bool {
	guesses := s.guesses
	s.guesses = nil
	for _, g := range guesses {
		if !slices.ContainsFunc(g.node.all(), func(v *Value) bool { return v != unknownValue && v != outsideValue }) {
			g.make()
			s.propagate()
		}
	}
	return len(guesses) > 0
}

// guessObjects takes a struct of which nothing is known for any of its type.
func (s *solver) guessObjects(n *node, name wiring.Name) {
	s.guesses = append(s.guesses, guess{n, func() { s.connect(s.objectsOf(name), n) }})
}

// guessChannel gives a field a channel of its own if the program makes none for it, as when a library's caller supplies it.
//
//	type Inspector struct{ Done chan error }
func (s *solver) guessChannel(field *node) {
	s.guesses = append(s.guesses, guess{field, func() { s.add(field, s.newCollection(wiring.Unordered, Place{})) }})
}

func (s *solver) objectsOf(name wiring.Name) *node {
	if len(s.objects[name].all()) == 0 {
		s.newObject(name, Place{})
	}
	return s.objects[name]
}

// guessImplementations takes a value of the user's own interface, of which nothing is known, for any type that is converted to it.
func (s *solver) guessImplementations(in *Instance, n *node, iface wiring.Name) {
	path, _, _ := strings.Cut(string(iface), "[")
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 && path == string(iface) {
		path = path[:dot]
	}
	if n != nil && s.own[path] && !in.Func.Unit.ThirdParty && (s.Guesses == nil || s.Guesses(in.Func.Unit)) {
		s.guesses = append(s.guesses, guess{n, func() {
			if !s.awaitsUse(in) || !in.wraps(n) {
				s.connect(lookup(s.converted, iface), n)
			}
		}})
	}
}

// awaitsUse says whether an instance belongs to a decorator, which is judged for each use and so not at all without one.
func (s *solver) awaitsUse(in *Instance) bool {
	for ; in != nil; in = in.Outer {
		if in.receiver != nil && s.isDecorator(in.receiver) || in.Func.traits&wiring.Applies != 0 {
			return true
		}
	}
	return false
}

// wraps says whether n is what a call in the instance takes from a captured variable or from its receiver.
func (in *Instance) wraps(n *node) bool {
	return slices.ContainsFunc(in.Sites, func(site *Site) bool { return site.callee == n && site.Call.Wrapped })
}

// enterUncalled gives an instance to what nothing in the program calls, and says whether there was any.
// Functions go one at a time and those that nothing names go first, since one may call the others.
func (s *solver) enterUncalled() bool {
	before := len(s.Instances)
	if s.mentioned == nil {
		s.mentioned = s.mentions()
		for _, mentioned := range []bool{false, true} {
			for _, f := range s.Functions {
				if f.Outer == nil && len(f.Instances) == 0 && s.mentioned[f.Name] == mentioned && f.Receiver == "" && !f.Unit.ThirdParty {
					s.enterFromOutside(context{function: f})
					s.propagate()
				}
			}
		}
		s.enterMethods()
	}
	for len(s.unused) > 0 || len(s.methodsOf) > 0 {
		closures, objects := s.unused, s.methodsOf
		s.unused, s.methodsOf = nil, nil
		for _, v := range closures {
			s.enterIfUncalled(context{function: v.function, outer: v.Origin.In})
		}
		for _, v := range objects {
			s.enterDecorator(v)
		}
	}
	return len(s.Instances) > before
}

func (s *solver) mentions() map[wiring.Name]bool {
	mentioned := map[wiring.Name]bool{}
	for _, f := range s.Functions {
		for _, op := range f.Ops {
			if op.Name != "" && op.Name != f.Name {
				mentioned[op.Name] = true
			}
		}
	}
	return mentioned
}

// enterMethods runs each method that has no caller on every object of its type.
func (s *solver) enterMethods() {
	for _, mentioned := range []bool{false, true} {
		for _, f := range s.Functions {
			if len(f.Instances) == 0 && s.mentioned[f.Name] == mentioned && f.Receiver != "" && !f.Unit.ThirdParty {
				s.watch(s.objectsOf(f.Receiver), func(v *Value) { s.enterFromOutside(context{function: f, receiver: v}) })
				s.propagate()
			}
		}
	}
}

// enterDecorator runs the methods of a decorator whether or not the program calls them on this one.
func (s *solver) enterDecorator(v *Value) {
	if !s.isDecorator(v) || v.Origin.In.unit() != nil && v.Origin.In.unit().ThirdParty && !v.Origin.In.Func.Is(wiring.Applies) {
		return
	}
	methods := s.types[v.name].methods
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		if f := s.named[methods[name].Func]; f != nil && f.Receiver == v.name && f.Is(wiring.Exported) {
			s.enterIfUncalled(context{function: f, receiver: v})
		}
	}
}

func (s *solver) enterIfUncalled(where context) {
	if len(s.bound[where]) == 0 {
		s.enterFromOutside(where)
		s.propagate()
	}
}

// callArguments lists the targets of functions that are passed as arguments, and says whether there were any.
func (s *solver) callArguments() bool {
	arguments := s.arguments
	s.arguments = nil
	for _, call := range arguments {
		call()
	}
	s.propagate()
	return len(arguments) > 0
}
