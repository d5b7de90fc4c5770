package pointsto

import (
	"go/token"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// node returns the set of a variable of the instance, or of one around it.
func (in *Instance) node(v wiring.Var) *node {
	if v == 0 {
		return nil
	}
	for in.Func.depth > v.Depth() {
		in = in.Outer
	}
	if in.vars[v.Index()] == nil {
		in.vars[v.Index()] = &node{owner: in}
	}
	return in.vars[v.Index()]
}

func (in *Instance) nodes(vars []wiring.Var) []*node {
	nodes := make([]*node, len(vars))
	for i, v := range vars {
		nodes[i] = in.node(v)
	}
	return nodes
}

// apply puts the ops of a new instance into the graph.
func (s *solver) apply(in *Instance) {
	for i := range in.Func.Ops {
		op := &in.Func.Ops[i]
		if v := s.make(in, op); v != nil {
			s.add(in.node(op.Dst), v)
		} else {
			s.constrain(in, op)
		}
	}
	for _, probe := range in.Func.Probes {
		s.watch(in.node(probe.Subject), func(v *Value) { s.property(v, probe.Property) })
	}
}

// make returns the value of an op that makes one, and nil for another op.
func (s *solver) make(in *Instance, op *wiring.Op) *Value {
	origin := Place{in, op.Pos, op.End}
	switch op.Kind {
	case wiring.Function:
		return &Value{kind: function, name: op.Name, Origin: origin}
	case wiring.Closure:
		v := &Value{kind: closure, function: in.Func.inUnit[op.N], Origin: origin}
		if v.function.IsPerCall() {
			s.unused = append(s.unused, v)
		} else {
			in.Inner = append(in.Inner, s.instance(context{function: v.function, outer: in}, nil))
		}
		return v
	case wiring.Bind:
		v := &Value{kind: method, name: op.Name, text: op.Text, receiver: in.node(op.X), Origin: origin}
		if op.Text != "" {
			v.stated = s.foreign[op.Name]
		}
		if !s.awaitsUse(in) || !slices.Contains(in.Func.Params, op.X) {
			s.guessImplementations(in, v.receiver, op.Type)
		}
		return v
	case wiring.MethodExpr:
		return &Value{kind: methodExpr, name: op.Name, text: op.Text, stated: s.foreign[op.Name], Origin: origin}
	case wiring.Object:
		return s.newObject(op.Name, origin)
	case wiring.Record:
		return &Value{kind: object, name: op.Name, Origin: origin}
	case wiring.Collection:
		return s.newCollection(op.N, origin)
	case wiring.Container:
		if s.containers[op.Name] == nil {
			s.containers[op.Name] = s.newCollection(wiring.Unordered, origin)
		}
		return s.containers[op.Name]
	case wiring.Constant:
		return s.constant(op.Text)
	case wiring.Unknown:
		return unknownValue
	case wiring.Carrying:
		return carryingValue
	}
	return nil
}

func (s *solver) constrain(in *Instance, op *wiring.Op) {
	dst, x, y, key := in.node(op.Dst), in.node(op.X), in.node(op.Y), in.node(op.Key)
	switch op.Kind {
	case wiring.Copy:
		s.connect(x, dst)
	case wiring.Box:
		s.box(dst, x, op, Place{in, op.Pos, op.End})
	case wiring.Load, wiring.LoadGlobal:
		s.load(dst, x, wiring.Field{Name: op.Name, Object: op.Type})
		if op.N == wiring.Channel {
			s.eachField(x, wiring.Field{Name: op.Name, Object: op.Type}, s.guessChannel)
		}
	case wiring.Select:
		s.selectField(dst, x, wiring.Selected{Name: op.Name, Zero: op.Text})
	case wiring.Store, wiring.StoreGlobal:
		s.eachField(x, wiring.Field{Name: op.Name, Object: op.Type}, func(field *node) { s.connect(y, field) })
	case wiring.Member:
		s.member(dst, x, key, op.Test)
	case wiring.Put:
		s.put(x, key, y)
	case wiring.PutNamed:
		s.watch(y, func(v *Value) {
			member := s.holding(v)
			member.preds = []*node{y}
			s.put(x, s.property(v, op.Test.Property), member)
		})
	case wiring.Filter:
		s.filter(dst, x, key, op.Test)
	case wiring.When:
		s.add(dst, excludedValue)
		s.eachKey(key, func(k *Value) {
			if passes(k, op.Test) {
				s.connect(x, dst)
			}
		})
	case wiring.Fold:
		s.fold(in, op)
	case wiring.Invoke:
		s.invoke(in, op)
	case wiring.ReadField, wiring.ReadChannel:
		in.Reads = append(in.Reads, Read{op, x})
	}
}

func (s *solver) box(dst, x *node, op *wiring.Op, origin Place) {
	s.types[op.Name].boxed = true
	s.connect(dst, lookup(s.converted, op.Type))
	bare := &Value{kind: boxed, name: op.Name, Origin: origin}
	switch {
	case op.N == wiring.Identity:
		s.connect(x, dst)
		s.guessObjects(x, op.Name)
	case x == nil:
		s.add(dst, bare)
	default:
		s.watch(x, func(v *Value) {
			if !v.isMarker() {
				v = &Value{kind: boxed, name: op.Name, inner: v.content(), Origin: origin}
			}
			s.add(dst, s.intern(dst, v))
		})
		s.guesses = append(s.guesses, guess{x, func() { s.add(dst, bare) }})
	}
}

// intern returns the node's own box around the same value, so that a conversion in a loop makes only one.
func (s *solver) intern(n *node, v *Value) *Value {
	for _, old := range n.values {
		if old.kind == boxed && old.inner == v.inner && old.name == v.name {
			return old
		}
	}
	return v
}

// eachField visits the field of each object in base, or the one that all values share.
func (s *solver) eachField(base *node, field wiring.Field, visit func(*node)) {
	if field.Object == "" {
		visit(lookup(s.shared, field.Name))
		return
	}
	s.watch(base, func(v *Value) {
		if v.kind == object && v.name == field.Object {
			visit(v.field(field.Name))
		}
	})
	s.guessObjects(base, field.Object)
}

func (s *solver) load(dst, base *node, field wiring.Field) {
	s.eachField(base, field, func(from *node) { s.connect(from, dst) })
	s.passMarkers(base, dst)
	if token.IsExported(string(field.Name[strings.LastIndexByte(string(field.Name), '.')+1:])) {
		s.add(dst, outsideValue)
	}
}

func (s *solver) passMarkers(from, to *node) {
	s.watch(from, func(v *Value) {
		if v.isMarker() {
			s.add(to, v)
		}
	})
}

// eachKey visits the constants that a key may be, and the unknown value if it may be anything else.
func (s *solver) eachKey(key *node, visit func(*Value)) {
	if key == nil {
		visit(unknownValue)
		return
	}
	s.watch(key, func(k *Value) {
		if k.kind == constant || k.kind == unknown {
			visit(k)
		}
	})
	s.guesses = append(s.guesses, guess{key, func() { s.add(key, unknownValue) }})
}

// member gives dst the members that may lie under a key, which may be nil, if that passes a test, which may be nil too.
func (s *solver) member(dst, x, key *node, test *wiring.Test) {
	s.passMarkers(x, dst)
	s.watch(x, func(v *Value) {
		m := v.content().members
		if m == nil {
			return
		}
		under := func(k *Value) {
			if passes(k, test) {
				s.connect(s.slot(m, k), dst)
			}
		}
		s.eachKey(key, func(k *Value) {
			switch {
			case k.kind == constant:
				under(k)
			case test != nil:
				s.watch(&m.keys, under)
			default:
				s.connect(&m.all, dst)
				return
			}
			s.connect(&m.unkeyed, dst)
			s.add(dst, excludedValue)
		})
	})
}

func (s *solver) put(x, key, y *node) {
	s.watch(x, func(v *Value) {
		if m := v.content().members; m != nil {
			s.eachKey(key, func(k *Value) { s.connect(y, s.slot(m, k)) })
		}
	})
}
