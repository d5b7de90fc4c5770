package pointsto

import (
	"slices"
	"strconv"

	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A call is a site, one step of a fold, or the reading of a property.
type call struct {
	place   Place
	site    *Site // may be nil
	passive bool  // it only lists the instances that other calls have made
	args    []*node
	results []*node
	seen    map[dispatch]bool
}

// A dispatch is a value that a call has been led to. Values that wrap each other could lead it round for ever.
type dispatch struct {
	value, root *Value
	method      string
}

func (c *call) first(d dispatch) bool {
	if c.seen[d] {
		return false
	}
	if c.seen == nil {
		c.seen = map[dispatch]bool{}
	}
	c.seen[d] = true
	return true
}

func (s *solver) invoke(in *Instance, op *wiring.Op) {
	x := in.node(op.X)
	c := &call{
		place: Place{in, op.Pos, op.End}, passive: op.Call.Argument,
		args: in.nodes(op.Call.Args), results: in.nodes(op.Call.Results),
	}
	if op.Call.Site != 0 {
		c.site = &Site{Op: op, In: in, callee: x}
		in.Sites = append(in.Sites, c.site)
		if op.Call.Error != 0 {
			s.add(in.node(op.Call.Error), &Value{kind: errorOf, site: c.site})
		}
	}
	if op.Call.Helper != "" && c.site != nil {
		s.helpers = append(s.helpers, c)
	}
	switch {
	case op.Call.Helper != "" && s.named[op.Name] == nil:
		for i, result := range op.Call.Otherwise[:min(len(op.Call.Otherwise), len(c.results))] {
			s.connect(in.node(result), c.results[i])
		}
	case op.Name != "":
		s.callNamed(c, op.Name, op.Call.Method, x, nil)
	case op.Text != "":
		s.watch(x, func(v *Value) { s.callMethod(c, v, op.Text, v) })
		s.guessImplementations(in, x, op.Type)
	case c.passive:
		s.arguments = append(s.arguments, func() { s.watch(x, func(v *Value) { s.callValue(c, v) }) })
	default:
		s.watch(x, func(v *Value) { s.callValue(c, v) })
	}
}

// callMarker notes what a marker says about a call, and says whether v is one.
func (s *solver) callMarker(c *call, v *Value) bool {
	if !v.isMarker() {
		return false
	}
	if c.site != nil {
		c.site.Unknown = c.site.Unknown || v == unknownValue
		c.site.Open = c.site.Open || v == outsideValue
	}
	for _, result := range c.results {
		s.add(result, v)
	}
	return true
}

func (s *solver) callValue(c *call, root *Value) {
	v := root.content()
	if v.stated != nil {
		c.reach(Target{Name: v.name, Summary: v.stated, Bound: v.kind == method, Value: root})
	}
	switch {
	case s.callMarker(c, v):
	case v.kind == function:
		s.callNamed(c, v.name, false, nil, root)
	case v.kind == closure:
		s.enter(c, context{function: v.function, outer: v.Origin.In}, c.args, Target{Value: root})
	case v.kind == method && v.text == "":
		s.callNamed(c, v.name, true, v.receiver, root)
	case v.kind == method:
		s.watch(v.receiver, func(receiver *Value) { s.callMethod(c, receiver, v.text, root) })
	case v.kind == methodExpr && len(c.args) > 0:
		rest := *c
		rest.args, rest.seen = c.args[1:], nil
		s.watch(c.args[0], func(receiver *Value) { s.callMethod(&rest, receiver, v.text, root) })
	}
}

// callMethod calls a method of the interface value v, which root has led to.
func (s *solver) callMethod(c *call, v *Value, name string, root *Value) {
	t := s.types[v.name]
	if s.callMarker(c, v) || t == nil || t.methods[name].Name == "" || !c.first(dispatch{v, root, name}) {
		return
	}
	method := t.methods[name]
	var receiver *node
	if v.kind == object || v.inner != nil {
		receiver = s.holding(v.content())
	}
	for _, field := range method.Via {
		if field.Object != "" && receiver == nil {
			receiver = &node{}
		}
		embedded := &node{}
		s.eachField(receiver, field, func(from *node) { s.connect(from, embedded) })
		receiver = embedded
	}
	if method.Func != "" {
		s.callNamed(c, method.Func, true, receiver, root)
	} else {
		s.watch(receiver, func(inner *Value) { s.callMethod(c, inner, name, root) })
	}
}

// callNamed calls a declared function. If bound is set, the receiver is passed beside the arguments.
func (s *solver) callNamed(c *call, name wiring.Name, bound bool, receiver *node, root *Value) {
	f, target, args := s.named[name], Target{Name: name, Bound: bound, Value: root}, c.args
	if f == nil {
		target.Summary = s.foreign[name]
		c.reach(target)
		for _, result := range c.results {
			s.add(result, unknownValue)
		}
		return
	}
	if bound {
		args = slices.Concat([]*node{receiver}, args)
	}
	if f.Receiver == "" {
		s.enter(c, context{function: f}, args, target)
		return
	}
	if len(args) == 0 || args[0] == nil {
		args = slices.Concat([]*node{{}}, args[min(1, len(args)):])
	}
	s.watch(args[0], func(v *Value) {
		if v.kind == object && v.name == f.Receiver {
			s.enter(c, context{function: f, receiver: v}, slices.Concat([]*node{nil}, args[1:]), target)
		}
	})
	s.guessObjects(args[0], f.Receiver)
}

func (c *call) reach(target Target) {
	if c.site != nil {
		c.site.Targets = append(c.site.Targets, target)
	}
}

// enter connects a call with the instance that it runs.
func (s *solver) enter(c *call, where context, args []*node, target Target) {
	if c.passive && len(s.bound[where]) > 0 {
		for _, target.Instance = range s.bound[where] {
			c.reach(target)
		}
		return
	}
	f := where.function
	if !c.passive && len(args) != len(f.Params) && f.Pos != 0 {
		return // a function of another type, which has come through a generic field that many types share
	}
	if c.passive {
		target.Instance = s.enterFromOutside(where)
	} else {
		target.Instance = s.instance(where, c)
	}
	c.reach(target)
	in := target.Instance
	for i, arg := range args[:min(len(args), len(f.Params))] {
		if f.Scalars&(1<<i) != 0 && (arg == nil || in.call == nil) {
			s.add(in.node(f.Params[i]), unknownValue)
		} else {
			s.connect(arg, in.node(f.Params[i]))
		}
	}
	for i, result := range c.results {
		if i < len(f.Results) && f.Results[i] != 0 {
			s.connect(in.node(f.Results[i]), result)
		} else {
			s.add(result, unknownValue)
		}
	}
}

// fold puts the members of each list round a value: in order if the list is a literal, and otherwise in any order.
func (s *solver) fold(in *Instance, op *wiring.Op) {
	dst, start, lists := in.node(op.Dst), in.node(op.X), in.node(op.Y)
	wrap := func(layers, inner, outer *node) {
		c := &call{place: Place{in, op.Pos, op.End}, args: []*node{inner}, results: []*node{outer}}
		s.watch(layers, func(layer *Value) {
			switch {
			case layer.isMarker():
				s.connect(inner, outer) // a layer that is not read is taken to pass the call on
			case op.Text != "":
				s.callMethod(c, layer, op.Text, layer)
			default:
				s.callValue(c, layer)
			}
		})
		s.guesses = append(s.guesses, guess{outer, func() { s.connect(inner, outer) }})
	}
	s.watch(lists, func(list *Value) {
		m := list.content().members
		switch {
		case m == nil:
		case m.length == wiring.Unordered:
			s.connect(start, dst)
			wrap(&m.all, dst, dst)
		default:
			inner := start
			for i := range m.length {
				if op.N == wiring.Backward {
					i = m.length - 1 - i
				}
				layers, outer := &node{}, &node{owner: in}
				s.connect(s.slot(m, s.constant(strconv.Itoa(i))), layers)
				s.connect(&m.unkeyed, layers)
				wrap(layers, inner, outer)
				inner = outer
			}
			s.connect(inner, dst)
		}
	})
	s.guesses = append(s.guesses, guess{dst, func() { s.connect(start, dst) }})
}
