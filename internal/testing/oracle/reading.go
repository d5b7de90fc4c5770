package oracle

import (
	"fmt"
	"slices"
)

// A reading is code that leaves payloads and gaps in variables, for the code after it to handle.
type reading struct {
	code           string
	numbers, flags []string
	gaps           []gap
	tested         bool // the code has tested the gaps, so they may no longer be dropped
	traced         bool // the code leaves a trace in the output, which shows if they are dropped
}

// number returns one of the payloads, or an ordinary number if there is none.
func (r reading) number() string {
	if len(r.numbers) == 0 {
		return "n"
	}
	return r.numbers[0]
}

func (g *generator) reading(s scope) reading {
	before, grows := g.traces, g.spend()
	r := choose(g,
		always(10, func() reading { return g.open(s, g.outcome(s)) }),
		always(2, func() reading { return g.receive(boolOutcomeShape, g.boolOutcome(s)) }),
		always(2, func() reading { return g.receive(errorPairShape, expression{"", "w.Balance()"}) }),
		when(grows, 6, func() reading {
			sh := pick(g, pairShape, errorPairShape, errorPairShape, boolErrorShape, errorShape, listShape, reportShape)
			return g.receive(sh, g.call(s, sh))
		}),
		when(grows, 2, func() reading { return g.both(s) }),
		when(grows, 3, func() reading { return g.moved(s) }),
		when(grows, 1, func() reading { return g.polled(s) }),
		when(grows, 2, func() reading { return g.delivered(s) }),
		when(grows, 1, func() reading { return g.retried(s) }),
		when(grows, 4, func() reading { return g.aggregate(s) }),
		when(g.mayDispatch(s), 2, func() reading { return g.effect(s) }),
	)
	r.traced = g.traces > before
	return r
}

func (g *generator) source(s scope) string {
	if s.key != "" && !g.oneIn(4) {
		return "w.Member(" + s.key + ")"
	}
	return pick(g, "w.Score()", "w.Income()", "w.Limit()")
}

// outcome returns an Outcome[int].
func (g *generator) outcome(s scope) expression {
	source, x, y := g.source(s), g.name("x"), g.name("y")
	if g.budget <= 0 || !g.oneIn(3) {
		return expression{"", source}
	}
	g.spend()
	around := func(format string) expression {
		inner := g.outcome(s)
		return expression{inner.setup, fmt.Sprintf(format, inner.code)}
	}
	return choose(g,
		always(5, func() expression { return g.call(s, outcomeShape) }),
		always(1, func() expression {
			return around("abstaintype.Map(%s, " + braces("func("+x+" int) int", "return "+g.numberFrom(s, x)) + ")")
		}),
		always(1, func() expression {
			return around("abstaintype.Map2(" + source + ", %s, " + braces("func("+commas(x, y)+" int) int", "return "+x+" - "+y) + ")")
		}),
		always(1, func() expression { return around("abstaintype.Sum(" + source + ", %s)") }),
		always(1, func() expression { return expression{"", "abstaintype.Sum(w.Members()...)"} }),
		always(1, func() expression { return g.pooled(s) }),
		always(1, func() expression {
			s.numbers = with(s.numbers, x)
			return expression{"", "abstaintype.Then(" + source + ", func" + g.function(s, outcomeShape, x+" int", nil) + ")"}
		}),
		always(1, func() expression {
			channel := g.name("done")
			return expression{
				lines(channel+" := make(chan abstaintype.Outcome[int], 1)", braces("go func()", channel+" <- "+source)+"()"),
				"(<-" + channel + ")",
			}
		}),
	)
}

func (g *generator) boolOutcome(s scope) expression {
	return choose(g,
		always(2, func() expression { return expression{"", "w.Listed()"} }),
		always(1, func() expression {
			o := g.outcome(s)
			return expression{o.setup, fmt.Sprintf("abstaintype.%s(%s, %s)", pick(g, "Above", "AtMost"), o.code, g.constant())}
		}),
		when(g.budget > 0, 1, func() expression { return g.call(s, boolOutcomeShape) }),
	)
}

// open takes an Outcome[int] apart.
func (g *generator) open(s scope, o expression) reading {
	return choose(g,
		always(10, func() reading { return g.receive(outcomeShape, o) }),
		always(1, func() reading {
			get := g.name("get")
			return g.receive(pairShape, expression{lines(o.setup, get+" := "+o.code+".Get"), get + "()"})
		}),
		always(1, func() reading {
			p, v := g.gap(abstention), g.name("v")
			unwrap := g.utility(s, "Unwrap", braces("[T any](o abstaintype.Outcome[T]) (T, error)",
				commas(v, p.name)+" := o.Get()", "return "+commas(v, g.handed(scope{}, failure, []gap{p}))))
			return g.receive(errorPairShape, expression{o.setup, unwrap + "(" + o.code + ")"})
		}),
		always(1, func() reading {
			saved := g.name("o")
			return g.receive(outcomeShape, expression{lines(o.setup, saved+" := "+o.code), saved})
		}),
	)
}

// receive puts results of a shape in variables.
func (g *generator) receive(sh shape, e expression) reading {
	v, p := g.name("v"), g.gap(sh.form)
	r := reading{numbers: []string{v}, gaps: []gap{p}}
	if sh.boolean {
		r.numbers, r.flags = nil, r.numbers
	}
	results := e.code
	if sh.outcome {
		results += ".Get()"
	}
	instead := func(code string) string { return lines(code, p.declaration()) }
	switch sh {
	case reportShape:
		r.code = v + " := " + results
		r.numbers, r.gaps = []string{v + ".Value"}, []gap{{form: abstention, name: v + ".Gap", report: v}}
	case errorShape:
		r.numbers = nil
		r.code = g.site(p.name+" := "+results, ignore.to(instead(results), instead("_ = "+results)))
	default:
		data := g.name("data")
		r.code = g.site(commas(v, p.name)+" := "+results,
			ignore.to(instead(v+", _ := "+results)),
			only(sh == outcomeShape, launder.to(
				instead(v+", _ := strconv.Atoi(fmt.Sprint("+e.code+"))"),
				instead(v+", _ := strconv.Atoi("+e.code+".String())"),
				instead(v+" := int(reflect.ValueOf("+e.code+`).FieldByName("value").Int())`),
				instead(v+", _ := any("+e.code+").(int)"),
				instead(lines("var "+v+" int", data+", _ := json.Marshal("+e.code+")", "_ = json.Unmarshal("+data+", &"+v+")")))))
	}
	lost := r.gaps[0].name + " = nil"
	r.code = lines(e.setup, r.code, g.site("", forget.to(
		lost,
		braces("if "+g.comparison("n"), lost)),
		only(sh.form == abstention, forget.to("_, "+r.gaps[0].name+" = w.Listed().Get()"))))
	return r
}

// both reads twice before anything is tested.
func (g *generator) both(s scope) reading {
	first := g.reading(s)
	s.mayPanic = false
	second := g.reading(s)
	return reading{
		code:    lines(first.code, second.code),
		numbers: slices.Concat(first.numbers, second.numbers),
		flags:   slices.Concat(first.flags, second.flags),
		gaps:    slices.Concat(first.gaps, second.gaps),
		tested:  first.tested || second.tested,
	}
}

// variables declares a payload and a gap for other readings to be copied into.
func (g *generator) variables(f form) reading {
	v, p := g.name("v"), g.gap(f)
	if f == abstention && g.oneIn(4) {
		return reading{
			code:    braces("var "+v+" struct", "value int", "gap "+string(f)),
			numbers: []string{v + ".value"},
			gaps:    []gap{{form: f, name: v + ".gap"}},
		}
	}
	return reading{code: lines("var "+v+" int", p.declaration()), numbers: []string{v}, gaps: []gap{p}}
}

func (g *generator) copyInto(s scope, to *reading, from reading) string {
	to.tested = to.tested || from.tested
	v, p := to.number(), to.gaps[0]
	return lines(from.code, g.site(
		commas(v, p.name)+" = "+commas(from.number(), g.handed(s, p.form, from.gaps)),
		ignore.to(v+" = "+from.number())))
}

// moved copies readings into other variables: straight, from two branches, or from a closure or goroutine.
func (g *generator) moved(s scope) reading {
	r := g.variables(pick(g, abstention, abstention, failure))
	fill := func() string { return g.copyInto(s, &r, g.reading(s)) }
	code := choose(g,
		always(1, fill),
		always(3, func() string { return ifElse(g.condition(s), fill(), fill()) }),
		always(1, func() string { return braces("func()", fill()) + "()" }),
		always(1, func() string {
			s.mayPanic = false
			return g.goroutine("func() {\n" + fill() + "\n}")
		}),
	)
	r.code = lines(r.code, code)
	return r
}

// polled asks one source until it answers, and keeps the last abstention.
func (g *generator) polled(s scope) reading {
	s.repeats++
	once := choose(g,
		always(3, func() reading { return g.receive(outcomeShape, expression{"", g.source(s)}) }),
		always(1, func() reading {
			return g.receive(errorPairShape, expression{"", g.helper(s, errorPairShape, nil, nil)})
		}),
	)
	r := g.variables(once.gaps[0].form)
	ask, tries, label := g.copyInto(s, &r, once), g.name("tries"), g.name("again")
	loop := choose(g,
		always(2, func() string { return braces("for range 3", ask, braces("if "+g.presence(s, r.gaps, false), "break")) }),
		always(1, func() string {
			return lines(tries+" := 0", label+":", ask,
				braces("if "+g.presence(s, r.gaps, true)+" && "+tries+" < 2", tries+"++", "goto "+label))
		}),
	)
	r.code, r.tested = lines(r.code, loop), true
	return r
}
