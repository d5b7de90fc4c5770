package pointsto

import "github.com/abstainvet/abstainvet/internal/engine/wiring"

// A context picks an instance of a function.
type context struct {
	function *Function
	outer    *Instance // of a literal
	receiver *Value    // of a method of an object
	call     *call     // of a function that is taken for each call
	use      use       // of a decorator that cannot be taken for each call
}

// A use is a place in a function, whichever of its instances runs.
type use struct {
	function *Function
	pos      wiring.Pos
}

// Limits on copying. Past them a function has one instance for all further contexts, whose calls have the targets of them all.
const (
	contextDepth   = 8 // the calls and objects that a context may go through
	shallowDepth   = 2 // contexts up to this length grow only with the size of the program
	instancesPerOp = 20
	workPerOp      = 40
	leastWork      = 500_000

	// How many longer contexts one function may have. A decorator needs one for each use. For any other function
	// they seldom tell targets apart, and the values that they make multiply wherever they meet again.
	deepInstances          = 16
	deepDecoratorInstances = 256

	// How many contexts of any length a third party's function may have, unless it is a decorator.
	thirdPartyInstances = 2
)

// instance returns the instance for a context, as entered by c if that is not nil.
func (s *solver) instance(where context, c *call) *Instance {
	f, binding := where.function, where
	if f.IsPerCall() {
		where.call = c
	}
	if in := s.instances[where]; in != nil {
		return in
	}
	depth := where.depth()
	var in *Instance
	if (where.call != nil || where.receiver != nil) && !s.affords(where, depth) {
		in = s.sharedInstance(where)
		in.depth = contextDepth
	} else {
		in = s.newInstance(where, depth)
	}
	if where.receiver != nil {
		s.add(in.node(f.Params[0]), where.receiver)
	}
	s.instances[where], s.bound[binding] = in, append(s.bound[binding], in)
	return in
}

func (s *solver) newInstance(where context, depth int) *Instance {
	f := where.function
	in := &Instance{Func: f, Outer: where.outer, call: where.call, receiver: where.receiver, depth: depth, vars: make([]*node, f.Vars)}
	s.Instances, f.Instances, s.fresh = append(s.Instances, in), append(f.Instances, in), append(s.fresh, in)
	if s.budget--; f.Is(wiring.Exported) && in.call == nil {
		s.openParameters(in)
	}
	return in
}

// sharedInstance returns the instance for a context that is past the limits.
// A decorator still has one for each place that applies it, so that Retry(search) and Retry(refund) stay apart.
func (s *solver) sharedInstance(where context) *Instance {
	shared := context{function: where.function, outer: where.outer}
	if where.call == nil || where.call.place.In == nil || where.receiver != nil || where.function.traits&wiring.Applies == 0 || s.budget <= 0 {
		return s.instance(shared, nil)
	}
	shared.use = use{where.call.place.In.Func, where.call.place.Pos}
	if s.instances[shared] == nil {
		s.instances[shared] = s.newInstance(where, contextDepth)
	}
	return s.instances[shared]
}

// makers returns the instances on which a context depends. Any may be nil.
func (c context) makers() (makers [3]*Instance) {
	if c.call != nil {
		makers[0] = c.call.place.In
	}
	if c.receiver != nil {
		makers[1] = c.receiver.Origin.In
	}
	makers[2] = c.outer
	return makers
}

func (c context) depth() int {
	depth := 0
	for _, maker := range c.makers() {
		if maker != nil {
			depth = max(depth, maker.depth)
		}
	}
	if c.call != nil || c.receiver != nil {
		depth++
	}
	return depth
}

func (s *solver) affords(where context, depth int) bool {
	if s.budget <= 0 || s.work <= 0 || depth > contextDepth || where.passesThrough(where.function) {
		return false
	}
	f, limit := where.function, deepInstances
	switch {
	case s.decorates(where):
		limit = deepDecoratorInstances
	case f.Unit.ThirdParty:
		return len(f.Instances) < thirdPartyInstances
	}
	if depth > shallowDepth {
		f.deep++
	}
	return depth <= shallowDepth || f.deep <= limit
}

// decorates says whether a context is of a function that applies decorators, of a literal in one, or of a decorator's or an adapter's method.
func (s *solver) decorates(where context) bool {
	if where.receiver != nil && s.types[where.receiver.name] != nil && s.types[where.receiver.name].decorator {
		return true
	}
	for f := where.function; f != nil; f = f.Outer {
		if f.traits&(wiring.Applies|wiring.Adapts) != 0 {
			return true
		}
	}
	return false
}

// passesThrough says whether the context comes from f itself, by recursion or as in logger = logger.With(field).
func (c context) passesThrough(f *Function) bool {
	for _, in := range c.makers() {
		if in != nil && (in.Func == f || context{outer: in.Outer, receiver: in.receiver, call: in.call}.passesThrough(f)) {
			return true
		}
	}
	return false
}

// openParameters notes that a caller outside the program may pass anything.
func (s *solver) openParameters(in *Instance) {
	for i, param := range in.Func.Params {
		switch {
		case in.Func.Scalars&(1<<i) != 0:
			s.add(in.node(param), unknownValue)
		case i > 0 || in.receiver == nil:
			s.add(in.node(param), outsideValue)
		}
	}
}

func (s *solver) enterFromOutside(where context) *Instance {
	in := s.instance(where, nil)
	s.openParameters(in)
	return in
}
