package pointsto

import (
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

type kind uint8

const (
	function   kind = iota // name
	closure                // function, made by Origin.In
	method                 // name, or else the interface method text, bound to receiver
	methodExpr             // the interface method text
	object                 // of the type name
	boxed                  // of the type name, around inner if that is a function or a collection
	collection
	constant // text

	errorOf       // the error of site
	carryingError // one that is made from an abstention

	// These say something about a set, and are no targets.
	unknown  // code that is not read may add to it
	outside  // an importer may add to it
	excluded // a key or a test has kept values out of it, so it is not empty for want of wiring
)

var (
	unknownValue  = &Value{kind: unknown}
	outsideValue  = &Value{kind: outside}
	excludedValue = &Value{kind: excluded}
	carryingValue = &Value{kind: carryingError}
)

// A Value stands for all the values that one place makes in one instance.
type Value struct {
	Origin Place

	kind     kind
	name     wiring.Name
	text     string
	function *Function
	receiver *node
	inner    *Value
	site     *Site
	stated   *summary.Summary // of a marked interface method

	fields     map[wiring.Name]*node
	members    *members
	properties map[string]*node // by [wiring.Property.String]
}

// A Place is some code in an instance.
type Place struct {
	In       *Instance // nil for a value that is only supposed to exist
	Pos, End wiring.Pos
}

// IsNamedAt says whether v is a function or a concrete method that the site names itself, as in retry(pay).
func (v *Value) IsNamedAt(site *Site) bool {
	return v.name != "" && v.text == "" && v.Origin == Place{site.In, site.Pos, site.End}
}

func (v *Value) isMarker() bool { return v.kind >= unknown }

// content looks into an interface value.
func (v *Value) content() *Value {
	if v.inner != nil {
		return v.inner
	}
	return v
}

func (v *Value) field(name wiring.Name) *node {
	if v.fields == nil {
		v.fields = map[wiring.Name]*node{}
	}
	return lookup(v.fields, name)
}

// The members of a collection are kept apart by their constant keys.
type members struct {
	length  int // of a list literal, or wiring.Unordered
	keyed   map[string]*node
	keys    node
	unkeyed node
	all     node
}

func (s *solver) newCollection(length int, origin Place) *Value {
	m := &members{length: length, keyed: map[string]*node{}}
	s.connect(&m.unkeyed, &m.all)
	return &Value{kind: collection, members: m, Origin: origin}
}

// slot returns where a collection keeps what is put under a key.
func (s *solver) slot(m *members, key *Value) *node {
	if key.kind != constant {
		return &m.unkeyed
	}
	n := lookup(m.keyed, key.text)
	s.add(&m.keys, key)
	s.connect(n, &m.all)
	return n
}

func (s *solver) newObject(name wiring.Name, origin Place) *Value {
	v := &Value{kind: object, name: name, Origin: origin}
	s.add(lookup(s.objects, name), v)
	s.methodsOf = append(s.methodsOf, v)
	return v
}

func (s *solver) constant(text string) *Value {
	if s.constants[text] == nil {
		s.constants[text] = &Value{kind: constant, text: text}
	}
	return s.constants[text]
}

// isDecorator says whether v is a struct that stands in for the interface value that it holds.
func (s *solver) isDecorator(v *Value) bool {
	t := s.types[v.name]
	return v.kind == object && t != nil && t.decorator && t.boxed
}
