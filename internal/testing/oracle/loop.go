package oracle

import (
	"fmt"
	"strings"
)

// A loop is the start of a for statement, whose every turn begins with a reading.
type loop struct {
	setup, head string
	inside      scope
	first       reading
}

func (l loop) around(body ...string) string { return lines(l.setup, braces(l.head, body...)) }

func (g *generator) loop(s scope) loop {
	s.inLoop, s.key = true, ""
	s.repeats++
	key, keys, i, o := g.name("key"), g.name("keys"), g.name("i"), g.name("o")
	keyed := func(setup, head, element string) loop {
		s.key = element
		return loop{setup, head, s, g.reading(s)}
	}
	return choose(g,
		always(3, func() loop { return keyed("", "for _, "+key+" := range w.Keys()", key) }),
		always(1, func() loop { return keyed("", "for "+key+" := range slices.Values(w.Keys())", key) }),
		always(1, func() loop {
			return keyed(keys+" := w.Keys()", "for "+i+" := 0; "+i+" < len("+keys+"); "+i+"++", keys+"["+i+"]")
		}),
		always(3, func() loop {
			head := pick(g, "for _, "+o+" := range w.Members()", "for "+o+" := range w.Feed()", "for "+o+" := range slices.Values(w.Members())")
			return loop{"", head, s, g.open(s, expression{"", o})}
		}),
		always(1, func() loop {
			v, p := g.name("v"), g.gap(abstention)
			return loop{"", "for " + commas(v, p.name) + " := range w.Stream()", s, reading{numbers: []string{v}, gaps: []gap{p}}}
		}),
	)
}

// each deals with every member on its own.
func (g *generator) each(s scope) string {
	l := g.loop(s)
	if g.oneIn(3) {
		t := g.test(l.inside, l.first.gaps, true)
		return l.around(l.first.code, t.setup,
			braces("if "+t.condition, g.record(l.inside, l.first.gaps), g.site("continue", dropExit.to(""))),
			g.useAside(l.inside, l.first))
	}
	return l.around(g.handle(&l.inside, l.first), g.block(&l.inside))
}

// A tally is an aggregate over the known members, beside the abstentions of the others.
type tally struct {
	gap gap
	add func(value string) string // returns a statement that takes a value in
}

// aggregate builds a number. It is a reading, because the number is payload until the gap is tested.
func (g *generator) aggregate(s scope) reading {
	sum := g.name("sum")
	r := g.gather(s, sum+" := 0", func(value string) string {
		return pick(g, sum+" += "+value, sum+" += "+value, sum+" = max("+commas(sum, value)+")", sum+"++")
	})
	r.numbers = []string{sum}
	return r
}

// partition keeps the known members in a slice or a map, which is used once the gap has been tested.
func (g *generator) partition(s *scope) string {
	kept, x := g.name("kept"), g.name("x")
	declaration, add, size := "var "+kept+" []int", kept+" = append("+kept+", %s)", "len("+kept+")"
	if g.oneIn(3) {
		declaration, add = kept+" := map[int]int{}", kept+"[len("+kept+")] = %s"
	}
	r := g.gather(*s, declaration, func(value string) string { return fmt.Sprintf(add, value) })
	guard := g.guardClause(s, r)
	s.numbers = with(s.numbers, size)
	return lines(r.code, guard, braces("for "+x+" := range "+size, g.store(kept+"["+x+"]")))
}

func (g *generator) gather(s scope, declaration string, add func(value string) string) reading {
	before, all := g.traces, g.gap(pick(g, abstentions, abstentions, abstention, failures, failure))
	s = s.aside()
	s.tally = &tally{all, add}
	body := choose(g,
		always(5, func() string { return g.aggregateLoop(s) }),
		always(1, func() string { return lines(g.handle(&s, g.reading(s)), g.handle(&s, g.reading(s))) }),
	)
	return reading{code: lines(declaration, all.declaration(), body), gaps: []gap{all}, tested: true, traced: g.traces > before}
}

func (g *generator) aggregateLoop(s scope) string {
	before := g.traces
	l := g.loop(s)
	s, r, all := l.inside, l.first, s.tally.gap
	known, t := s.knowing(r), g.test(s, r.gaps, true)
	reset := g.site("", forget.to(all.name+" = nil"))
	return choose(g,
		always(3, func() string {
			rest := lines(reset, g.fold(known, r), g.block(&known))
			// To log a member and leave out what it would have stored is mere omission.
			collect := g.site(g.collect(s, r), only(g.traces == before, skipMember.to(g.log(r.gaps))))
			return l.around(r.code, t.setup, braces("if "+t.condition, collect, g.site("continue", dropExit.to(""))), rest)
		}),
		always(2, func() string { return l.around(reset, g.handle(&s, r), g.block(&s)) }),
		when(!all.form.plural(), 2, func() string {
			save := g.site(all.name+" = "+g.carrier(s, all.form, r.gaps), skipMember.to(""))
			return l.around(r.code, t.setup, braces("if "+t.condition, save, "break"), g.fold(known, r))
		}),
	)
}

// collect adds the gaps of a reading to the tally.
func (g *generator) collect(s scope, r reading) string {
	all := s.tally.gap
	member := g.carrier(s, form(strings.TrimPrefix(string(all.form), "[]")), r.gaps)
	add := all.name + " = " + join(all.form, all.name, member)
	if all.form.plural() {
		add = all.name + " = append(" + commas(all.name, member) + ")"
	}
	return g.site(add,
		skipMember.to("", braces("if "+g.comparison("n"), add)),
		assignDefault.to(s.tally.add(g.constant())))
}

// fold adds a guarded reading to the tally.
func (g *generator) fold(s scope, r reading) string {
	add := s.tally.add(g.numberFrom(s, r.number()))
	if g.oneIn(3) {
		return braces("if "+g.about(s, r), add)
	}
	return add
}

// pooled gathers outcomes unopened, and sums them.
func (g *generator) pooled(s scope) expression {
	pool, key, o, p := g.name("pool"), g.name("key"), g.name("o"), g.gap(abstention)
	s.key, s.mayPanic = key, false
	s.repeats++
	member := g.outcome(s)
	add := pool + " = append(" + commas(pool, o) + ")"
	add = g.site(add, skipMember.to(braces("if _, "+p.name+" := "+o+".Get(); "+p.name+" == nil", add)))
	return expression{
		lines("var "+pool+" []abstaintype.Outcome[int]",
			braces("for _, "+key+" := range w.Keys()", member.setup, o+" := "+member.code, add, g.site("", forget.to(braces("if "+key+" == 0", pool+" = nil"))))),
		"abstaintype.Sum(" + pool + "...)",
	}
}
