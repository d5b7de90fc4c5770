package oracle

import (
	"fmt"
	"slices"
	"strings"
)

// A shape is a list of results. In its templates, $v is a value and $g a gap of its form.
type shape struct {
	results string
	boolean bool
	outcome bool
	form    form   // empty if the results cannot carry
	known   string // the results that give a value
	missing string // those that carry a gap
	paired  string // those that hand on a value with a gap that may be empty
}

var (
	outcomeShape     = outcomeOf("int")
	boolOutcomeShape = outcomeOf("bool")
	pairShape        = beside("int", abstention)
	errorPairShape   = beside("int", failure)
	boolErrorShape   = beside("bool", failure)
	listShape        = shape{results: "(int, []*abstaintype.Abstention)", form: abstentions, known: "$v, nil", missing: "$v, $g"}
	errorShape       = shape{results: "error", form: failure, known: "nil", missing: "$g", paired: "$g"}
	reportShape      = shape{
		results: "world.Report", form: abstention,
		known: "world.Report{Value: $v}", missing: "world.Report{Gap: $g}", paired: "world.Report{Value: $v, Gap: $g}",
	}
	plainShape     = shape{results: "int", known: "$v"}
	plainBoolShape = shape{results: "bool", boolean: true, known: "$v"}
	voidShape      = shape{}
)

func outcomeOf(value string) shape {
	return shape{
		results: "abstaintype.Outcome[" + value + "]", boolean: value == "bool", outcome: true, form: abstention,
		known: "abstaintype.Known($v)", missing: "abstaintype.Abstain[" + value + "]($g)", paired: "abstaintype.Of($v, $g)",
	}
}

func beside(value string, f form) shape {
	return shape{
		results: fmt.Sprintf("(%s, %s)", value, f), boolean: value == "bool", form: f,
		known: "$v, nil", missing: "$v, $g", paired: "$v, $g",
	}
}

// returning fills in a template of the function's shape.
func (g *generator) returning(s scope, template, value, gap string) string {
	results := strings.NewReplacer("$v", value, "$g", gap).Replace(template)
	if s.results != nil && g.oneIn(2) {
		return lines(commas(s.results...)+" = "+results, "return")
	}
	return "return " + results
}

func (g *generator) returnKnown(s scope, value string) string {
	return g.returning(s, s.shape.known, value, "")
}

const (
	parameters = "w world.World, st *world.Store, n int"
	arguments  = "w, st, n"
)

func (g *generator) entry() {
	sh := pick(g, outcomeShape, outcomeShape, outcomeShape, boolOutcomeShape, pairShape, errorPairShape, errorPairShape,
		boolErrorShape, listShape, errorShape, reportShape, plainShape, plainBoolShape, voidShape, voidShape)
	g.logCarries = sh == voidShape
	s := scope{numbers: []string{"n"}, mayPanic: true, mayCount: true}
	decl := "func " + entryName(g.id) + g.function(s, sh, parameters, nil)
	g.decls[entryHome] = slices.Insert(g.decls[entryHome], 0, decl)
}

// function returns a signature and a body. If there is an opening, it writes the first statements.
func (g *generator) function(s scope, sh shape, params string, opening func(*scope) string) string {
	s.shape, s.results, s.mayLeave, s.inLoop, s.totals, s.tally = sh, nil, true, false, nil, nil
	s.detached = false
	results, deferred, first := sh.results, "", ""
	if sh == errorPairShape && g.oneIn(2) {
		s.results = []string{g.name("result"), g.name("err")}
		results = fmt.Sprintf("(%s int, %s error)", s.results[0], s.results[1])
		deferred = g.deferredWrap(s)
	}
	if opening != nil {
		first = opening(&s)
	}
	return braces("("+params+") "+results, deferred, first, g.block(&s), g.finish(s, opening == nil))
}

// deferredWrap annotates the named error on the way out.
func (g *generator) deferredWrap(s scope) string {
	result, err := s.results[0], s.results[1]
	gaps := []gap{{form: failure, name: err}}
	wrap := g.site(err+" = "+g.carrier(s, failure, gaps),
		swallow.to(err+" = nil", commas(result, err)+" = "+commas(g.constant(), "nil")),
		countFailure.to(lines("st.Failures++", err+" = nil")))
	return braces("defer func()", braces("if "+g.emptiness(gaps[0], true), wrap)) + "()"
}

// An expression is code for a value, with the statements that must come first.
type expression struct{ setup, code string }

// call returns a call of a new function.
func (g *generator) call(s scope, sh shape) expression {
	return choose(g,
		always(3, func() expression { return expression{"", g.helper(s, sh, nil, nil)} }),
		always(1, func() expression { return expression{"", "func" + g.function(s, sh, "", nil) + "()"} }),
		always(1, func() expression {
			name := g.name("step")
			return expression{name + " := func" + g.function(s, sh, "", nil), name + "()"}
		}),
		always(1, func() expression { return g.method(s, sh) }),
		always(1, func() expression { return g.handOutcome(s, sh) }),
		always(1, func() expression { return g.handReading(s, sh) }),
		always(6, func() expression { return g.indirect(s, sh) }),
	)
}

// An argument is a value for an extra parameter.
type argument struct{ param, typ, value string }

// helper declares a function, which may call itself, and returns a call of it.
func (g *generator) helper(caller scope, sh shape, extra []argument, opening func(*scope) string) string {
	params, args, again := parameters, arguments, arguments+"-1"
	for _, a := range extra {
		params, args, again = commas(params, a.param+" "+a.typ), commas(args, a.value), commas(again, a.param)
	}
	name := g.declare(caller.home, "Step", func(at home, name string) string {
		function := g.function(caller.callee(at), sh, params, opening)
		if sh != voidShape && g.oneIn(8) {
			recursion := braces("if n > 5", "return "+name+"("+again+")")
			function = strings.Replace(function, "{\n", "{\n"+recursion+"\n", 1)
		}
		return function
	})
	return name + "(" + args + ")"
}

// method declares a type with one method, and calls that directly or as a method value.
func (g *generator) method(caller scope, sh shape) expression {
	typ, bound := entryName(g.id)+g.name("Desk"), g.name("do")
	decl := "func (" + pick(g, "", "*") + typ + ") Do" + g.function(caller.callee(caller.home), sh, parameters, nil)
	g.decls[caller.home] = append(g.decls[caller.home], "type "+typ+" struct{}", decl)
	if g.oneIn(2) {
		return expression{"", "new(" + typ + ").Do(" + arguments + ")"}
	}
	return expression{bound + " := new(" + typ + ").Do", bound + "(" + arguments + ")"}
}

// handOutcome passes an outcome to a helper that opens it.
func (g *generator) handOutcome(s scope, sh shape) expression {
	before := g.traces
	o, param := g.outcome(s), g.name("o")
	traced := g.traces > before
	return expression{o.setup, g.helper(s, sh, []argument{{param, outcomeShape.results, o.code}}, func(s *scope) string {
		r := g.open(*s, expression{"", param})
		r.traced = traced
		return g.handle(s, r)
	})}
}

// handReading passes a payload, with its own abstention, to a helper that tests it.
func (g *generator) handReading(s scope, sh shape) expression {
	r := g.reading(s)
	v, p := g.name("v"), g.gap(pick(g, abstention, abstention, failure))
	extra := []argument{{v, "int", r.number()}, {p.name, string(p.form), g.handed(s, p.form, r.gaps)}}
	return expression{r.code, g.helper(s, sh, extra, func(s *scope) string {
		return g.handle(s, reading{numbers: []string{v}, gaps: []gap{p}, traced: r.traced, tested: r.tested})
	})}
}

// finish returns the statements that end a function. With mustRead, they ask a source.
func (g *generator) finish(s scope, mustRead bool) string {
	grows := g.spend()
	mustRead = mustRead && g.oneIn(2)
	reads := grows || mustRead
	return choose(g,
		when(!mustRead, 8, func() string {
			if s.shape == voidShape {
				return ""
			}
			return g.returnKnown(s, g.answer(s))
		}),
		when(grows, 1, func() string { return ifElse(g.condition(s), g.finish(s, false), g.finish(s, false)) }),
		when(reads, 3, func() string { return g.finishIfKnown(s) }),
		when(reads && s.shape.paired != "", 3, func() string { return g.finishPaired(s) }),
		when(grows && s.shape != voidShape, 1, func() string {
			call := g.call(s, s.shape)
			return lines(call.setup, "return "+call.code)
		}),
		when(reads && s.shape == outcomeShape, 1, func() string {
			o := g.outcome(s)
			return lines(o.setup, "return "+o.code)
		}),
	)
}

// finishIfKnown puts the known path first, and leaves the abstaining one for last.
func (g *generator) finishIfKnown(s scope) string {
	r := g.reading(s)
	t, known := g.test(s, r.gaps, false), s.knowing(r)
	then := lines(g.use(known, r), g.block(&known), g.finish(known, false))
	if s.shape == voidShape {
		then = lines(then, "return")
	}
	asData := g.returnKnown(s, t.condition+" && "+g.about(s, r))
	return lines(r.code, t.setup, g.site(
		lines(braces("if "+t.condition, then), g.leave(s, r)),
		only(s.shape.boolean, presenceAsData.to(asData))))
}

// finishPaired has one return for both paths.
func (g *generator) finishPaired(s scope) string {
	r := g.reading(s)
	value, fill := r.number(), ""
	if s.shape.boolean || g.oneIn(2) {
		t := g.test(s, r.gaps, false)
		value = g.name("answer")
		fill = lines(value+" := "+g.madeUp(s), t.setup, braces("if "+t.condition, value+" = "+g.answer(s.knowing(r))))
	}
	return lines(r.code, fill, g.site(
		g.returning(s, s.shape.paired, value, g.handed(s, s.shape.form, r.gaps)),
		ignore.to(g.returnKnown(s, value))))
}
