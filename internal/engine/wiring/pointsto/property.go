package pointsto

import (
	"slices"
	"strconv"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// property returns the constants that a property of v may be. It is nil if it may be anything.
func (s *solver) property(v *Value, p wiring.Property) *node {
	switch {
	case v.isMarker():
		return nil
	case p.Type != "":
		return s.truth(v.name == p.Type)
	case p.Methods != nil:
		t := s.types[v.name]
		return s.truth(t != nil && !slices.ContainsFunc(p.Methods, func(name string) bool { return t.methods[name].Name == "" }))
	}
	key := p.String()
	if v.properties[key] != nil {
		return v.properties[key]
	}
	if v.properties == nil {
		v.properties = map[string]*node{}
	}
	n := lookup(v.properties, key)
	switch c := (&call{results: []*node{n}}); {
	case len(p.Then) > 0:
		last := p.Then[len(p.Then)-1]
		if p.Then = p.Then[:len(p.Then)-1]; len(p.Then) == 0 {
			p.Then = nil
		}
		s.selectField(n, s.property(v, p), last)
	case p.Field != "":
		s.connect(v.field(p.Field), n)
	case p.Func != "":
		c.args = []*node{s.holding(v)}
		s.callNamed(c, p.Func, false, nil, v)
	default:
		s.callMethod(c, v, p.Method, v)
	}
	return n
}

// selectField gives dst the constants that a field of some records may be: by their literals, or by any assignment to that field.
func (s *solver) selectField(dst, records *node, field wiring.Selected) {
	s.connect(lookup(s.shared, field.Name), dst)
	s.watch(records, func(v *Value) {
		switch v.kind {
		case object:
			s.connect(v.field(field.Name), dst)
		case constant:
			s.add(dst, s.constant(field.Zero))
		case unknown:
			s.add(dst, v)
		default:
		}
	})
	s.guesses = append(s.guesses, guess{records, func() { s.add(dst, unknownValue) }})
}

func (s *solver) truth(holds bool) *node { return s.holding(s.constant(strconv.FormatBool(holds))) }

func passes(k *Value, test *wiring.Test) bool { return k.kind != constant || test.Passes(k.text) }

// filter gives dst the values that pass a test. If against is not nil, it holds the constants that they are compared with.
func (s *solver) filter(dst, x, against *node, test *wiring.Test) {
	dst.preds = append(dst.preds, x)
	by := func(test *wiring.Test) {
		s.watch(x, func(v *Value) {
			s.eachKey(s.property(v, test.Property), func(k *Value) {
				if passes(k, test) {
					s.add(dst, v)
				} else {
					s.add(dst, excludedValue)
				}
			})
		})
	}
	if against == nil {
		by(test)
		return
	}
	s.eachKey(against, func(k *Value) {
		if k.kind == constant {
			by(&wiring.Test{Property: test.Property, Against: []string{k.text}, Negated: test.Negated})
		} else {
			s.connect(x, dst)
		}
	})
}

// findSelectors takes a function separately for each call if a parameter of it ends up as a key or in a guard.
// So Register("search", search) and Call("search") mean that one member.
func (s *solver) findSelectors() {
	for changed := true; changed; {
		changed = false
		for _, f := range s.Functions {
			for i := range f.Ops {
				changed = s.markSelectors(f, &f.Ops[i]) || changed
			}
		}
	}
}

func (s *solver) markSelectors(f *Function, op *wiring.Op) (changed bool) {
	changed = f.selectBy(op.Key, op.Kind == wiring.Put)
	if op.Kind == wiring.Select {
		changed = f.selectBy(op.X, false)
	}
	callee := s.named[op.Name]
	if op.Kind != wiring.Invoke || callee == nil || callee.selects == 0 {
		return changed
	}
	first := len(callee.Params) - len(op.Call.Args)
	for i, arg := range op.Call.Args {
		if first+i >= 0 && callee.selects&(1<<(first+i)) != 0 {
			changed = f.selectBy(arg, false) || changed
		}
	}
	return changed
}

// selectBy notes that v tells members apart, and says whether that is news of a parameter.
func (f *Function) selectBy(v wiring.Var, registers bool) bool {
	if v == 0 {
		return false
	}
	for f.depth > v.Depth() {
		f = f.Outer
	}
	i := slices.Index(f.Params, v)
	if i < 0 || f.Scalars&(1<<i) == 0 {
		return false
	}
	if f.traits |= wiring.PerCall; registers {
		f.traits |= wiring.Applies
	}
	news := f.selects&(1<<i) == 0
	f.selects |= 1 << i
	return news
}

// A Variant is an instance as it runs for those values of one variable whose properties agree.
// In a loop that ends with
//
//	if err == nil || !tool.ReadOnly() { return err }
//
// the tools that are not read-only make one variant, in which nothing is repeated.
type Variant struct {
	Answers map[wiring.Pos]string // the constant that each probe gives, where there is only one

	subject *node
	values  []*Value
}

// variantLimit bounds the variants of an instance. Past it, the properties are ignored.
const variantLimit = 64

// Variants splits some instances, which are one function and the literals in it, by the first variable that they probe.
// It returns nil if that tells nothing.
func Variants(instances []*Instance) []*Variant {
	var subject *node
	var probes []wiring.Probe
	for _, in := range instances {
		for _, probe := range in.Func.Probes {
			if n := in.node(probe.Subject); subject == nil && len(n.values) > 0 || n == subject {
				subject, probes = n, append(probes, probe)
			}
		}
	}
	var variants []*Variant
	byAnswers := map[string]*Variant{}
	for _, v := range subject.all() {
		if v.isMarker() {
			continue
		}
		answers, key := v.answers(probes)
		if byAnswers[key] == nil {
			byAnswers[key] = &Variant{Answers: answers, subject: subject}
			variants = append(variants, byAnswers[key])
		}
		byAnswers[key].values = append(byAnswers[key].values, v)
	}
	if len(variants) > variantLimit || !slices.ContainsFunc(variants, func(v *Variant) bool { return len(v.Answers) > 0 }) {
		return nil
	}
	return variants
}

func (v *Value) answers(probes []wiring.Probe) (answers map[wiring.Pos]string, key string) {
	answers = map[wiring.Pos]string{}
	texts := make([]string, len(probes))
	for i, probe := range probes {
		n := v.properties[probe.Property.String()]
		known := slices.DeleteFunc(slices.Clone(n.all()), func(k *Value) bool { return k == outsideValue || k == excludedValue })
		if len(known) == 1 && known[0].kind == constant {
			answers[probe.Site], texts[i] = known[0].text, known[0].text
		}
	}
	return answers, strings.Join(texts, "\n")
}

// Targets returns those targets of a site that the variant reaches. A nil variant reaches all.
func (variant *Variant) Targets(site *Site) []Target {
	if variant == nil || site.In.node(site.Call.Subject) != variant.subject {
		return site.Targets
	}
	return slices.DeleteFunc(slices.Clone(site.Targets), func(t Target) bool {
		return !slices.ContainsFunc(variant.values, func(v *Value) bool { return v == t.Value || v.fields[site.Call.Field].has(t.Value) })
	})
}
