// Package pointsto finds the targets of every call in a program, from the wiring of its packages.
//
// It is an inclusion-based analysis in the manner of Andersen. A function is copied into an [Instance] for each
// context that could give its calls other targets: for each call if it passes on what it is given, for each object
// if it is a method, and for each instance of the function around it if it is a literal.
package pointsto

import (
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A Program is a solved set of units.
type Program struct {
	Functions []*Function
	Instances []*Instance
	Handovers []Handover
}

// A Function is a function of a unit.
type Function struct {
	*wiring.Func
	Unit      *wiring.Unit
	Outer     *Function // the function around a literal, or nil
	Instances []*Instance

	traits  wiring.Trait // its own, and those that only the whole program shows
	depth   int          // of nesting
	inUnit  []*Function  // all the functions of its unit
	selects uint64       // the parameters that tell members apart
	deep    int          // how many of its instances have a long context
}

// Declaration returns the declared function or initialiser that f is or lies in.
func (f *Function) Declaration() *Function {
	for f.Outer != nil {
		f = f.Outer
	}
	return f
}

// IsPerCall says whether each call of the function has an instance of its own.
func (f *Function) IsPerCall() bool { return f.traits&wiring.PerCall != 0 }

// An Instance is a function in one context.
type Instance struct {
	Func  *Function
	Outer *Instance   // of a literal
	Inner []*Instance // the literals in it that are not taken for each call
	Sites []*Site
	Reads []Read

	call      *call  // that made it, if it is taken for each call
	receiver  *Value // if it is taken for each object
	decorates bool   // that object is a decorator
	depth     int    // the length of its context
	vars      []*node
}

// A Site is a call in an instance.
type Site struct {
	*wiring.Op
	In      *Instance
	Targets []Target

	// Unknown is set if code that is not read may supply a target.
	Unknown bool

	// Open is set if a package that imports the program may supply one.
	Open bool

	callee *node // the function value, or the receiver
}

// IsDynamic says whether the call is through an interface or a function value.
func (s *Site) IsDynamic() bool { return s.Name == "" }

// A Target is a function that a call may reach.
type Target struct {
	Name     wiring.Name
	Instance *Instance        // nil if its body is not read
	Summary  *summary.Summary // if its body is not read; may be nil

	// Bound is set if its first parameter is a receiver that the call does not pass.
	Bound bool

	// Value is what arrived at a dynamic call and led to it.
	Value *Value
}

// Stated returns what the marks say of the interface method whose value led to a target, as in Retry(gateway.Send). It may be nil.
func (t Target) Stated() *summary.Summary {
	if t.Value == nil {
		return nil
	}
	return t.Value.content().stated
}

// A Read takes an error or an abstention from a field, or an error from a channel.
type Read struct {
	*wiring.Op
	from *node
}

// Origins returns the calls whose errors may be read, and whether one that is made from an abstention on the spot may.
func (r Read) Origins() (calls []*Site, carrying bool) {
	for _, v := range r.from.all() {
		if v.kind == errorOf {
			calls = append(calls, v.site)
		}
		carrying = carrying || v.kind == carryingError
	}
	return calls, carrying
}

// IsOpen says whether a package that imports the program may add to what is read.
func (r Read) IsOpen() bool { return r.from.has(outsideValue) }

// Options say how much of the whole the units are.
type Options struct {
	// Guesses says in which units a call that nothing reaches gets the types that are converted to its interface. Nil means all.
	Guesses func(*wiring.Unit) bool
}

type solver struct {
	Program
	Options
	graph

	named   map[wiring.Name]*Function
	foreign map[wiring.Name]*summary.Summary
	types   map[wiring.Name]*concrete
	own     map[string]bool // the paths of the units

	shared     map[wiring.Name]*node // globals, and the fields that all values of a struct share
	objects    map[wiring.Name]*node // by type
	converted  map[wiring.Name]*node // by interface
	constants  map[string]*Value
	containers map[wiring.Name]*Value

	instances map[context]*Instance
	bound     map[context][]*Instance // the instances for one receiver or one enclosing instance
	fresh     []*Instance             // whose ops have not been applied yet
	budget    int                     // of instances

	mentioned map[wiring.Name]bool // the functions that some op names
	arguments []func()             // the calls of arguments, which wait for the real calls
	guesses   []guess
	helpers   []*call  // of the helpers of dependencies
	methodsOf []*Value // the objects whose methods may have no caller
	unused    []*Value // the closures that are taken for each call, and may have none
}

// A concrete type is a [wiring.Type] with what the whole program shows of it.
type concrete struct {
	methods   map[string]wiring.Method
	decorator bool
	boxed     bool // it is converted to an interface somewhere
}

// Solve finds the targets of the units' calls.
func Solve(units []*wiring.Unit, options Options) *Program {
	s := &solver{
		Options: options,
		named:   map[wiring.Name]*Function{}, foreign: map[wiring.Name]*summary.Summary{}, types: map[wiring.Name]*concrete{}, own: map[string]bool{},
		shared: map[wiring.Name]*node{}, objects: map[wiring.Name]*node{}, converted: map[wiring.Name]*node{}, constants: map[string]*Value{},
		containers: map[wiring.Name]*Value{}, instances: map[context]*Instance{}, bound: map[context][]*Instance{},
		graph: graph{edges: map[edge]bool{}, work: leastWork},
	}
	for _, unit := range units {
		s.declare(unit)
	}
	s.findSelectors()
	for _, f := range s.Functions {
		if f.Outer == nil && !f.IsPerCall() && f.Receiver == "" && (!f.Unit.ThirdParty || f.Name == "") {
			s.instance(context{function: f}, nil)
		}
	}
	s.propagate()
	for s.enterUncalled() || s.callArguments() || s.guess() {
	}
	for _, in := range s.Instances {
		in.decorates = in.receiver != nil && s.isDecorator(in.receiver)
	}
	for _, c := range s.helpers {
		s.Handovers = append(s.Handovers, s.handover(c))
	}
	return &s.Program
}

func (s *solver) declare(unit *wiring.Unit) {
	s.own[unit.Path] = !unit.ThirdParty
	functions := make([]*Function, len(unit.Funcs))
	for i, f := range unit.Funcs {
		functions[i] = &Function{Func: f, Unit: unit, traits: f.Traits, inUnit: functions}
		if f.Parent >= 0 {
			functions[i].Outer, functions[i].depth = functions[f.Parent], functions[f.Parent].depth+1
		}
		if f.Name != "" {
			s.named[f.Name] = functions[i]
		}
		s.budget += instancesPerOp * (1 + len(f.Ops))
		s.work += workPerOp * len(f.Ops)
	}
	s.Functions = append(s.Functions, functions...)
	for _, f := range unit.Foreign {
		s.foreign[f.Name] = f.Summary
	}
	for _, t := range unit.Types {
		if s.types[t.Name] == nil {
			s.types[t.Name] = &concrete{methods: map[string]wiring.Method{}, decorator: t.Decorator}
		}
		for _, method := range t.Methods {
			s.types[t.Name].methods[method.Name] = method
		}
	}
}

// propagate applies ops and moves values until nothing changes.
func (s *solver) propagate() {
	for s.flow(); len(s.fresh) > 0; s.flow() {
		fresh := s.fresh
		s.fresh = nil
		for _, in := range fresh {
			s.apply(in)
		}
	}
}
