package oracle

import (
	"fmt"
	"strconv"
	"strings"
)

func (g *generator) constant() string { return strconv.Itoa(1 + g.rng.IntN(6)) }

// operand favours the numbers that came last, so that what was read gets used.
func (g *generator) operand(s scope) string {
	last := len(s.numbers) - 1
	return g.site(s.numbers[max(g.rng.IntN(last+1), g.rng.IntN(last+1))], useEarly.to(s.unguarded...))
}

func (g *generator) number(s scope) string { return g.numberFrom(s, g.operand(s)) }

func (g *generator) numberFrom(s scope, x string) string {
	return pick(g, x, x, x+" + "+g.operand(s), "2*"+x, x+" - "+g.constant(), "max("+commas(x, g.constant())+")")
}

func (g *generator) comparison(x string) string {
	return x + pick(g, " > ", " < ", " >= ", " <= ") + g.constant()
}

func (g *generator) condition(s scope) string {
	return choose(g,
		always(6, func() string { return g.comparison(g.operand(s)) }),
		when(len(s.flags) > 0, 6, func() string { return pick(g, "", "!") + pick(g, s.flags...) }),
		always(1, func() string { return "(" + g.condition(s) + pick(g, " && ", " || ") + g.condition(s) + ")" }),
	)
}

// about returns a condition on what was read.
func (g *generator) about(s scope, r reading) string {
	switch {
	case len(r.flags) > 0:
		return pick(g, "", "!") + pick(g, r.flags...)
	case len(r.numbers) > 0:
		return g.comparison(pick(g, r.numbers...))
	}
	return g.condition(s)
}

// answer returns a value of the function's result type.
func (g *generator) answer(s scope) string {
	if s.shape.boolean {
		return g.condition(s)
	}
	if g.oneIn(3) {
		return g.number(s)
	}
	return strings.Join(s.numbers[max(0, len(s.numbers)-3):], " + ")
}

// madeUp returns a value of the function's result type that no source gave.
func (g *generator) madeUp(s scope) string {
	if s.shape.boolean {
		return pick(g, "true", "false")
	}
	return pick(g, "0", "-1", g.constant(), pick(g, s.numbers...))
}

// store makes a number part of the output.
func (g *generator) store(value string) string {
	g.traces++
	key := g.name("")
	return choose(g,
		always(2, func() string { return fmt.Sprintf("st.Put(%s, %s)", key, value) }),
		always(2, func() string { return fmt.Sprintf("st.ByKey[%s] = %s", key, value) }),
		always(1, func() string { return "st.Last = " + value }),
		always(1, func() string { return "st.Out <- " + value }),
		when(g.logCarries, 2, func() string { return `slog.Info("step", "value", ` + value + ")" }),
	)
}

// use makes the output depend on a guarded reading.
func (g *generator) use(s scope, r reading) string {
	value := func() string { return g.numberFrom(s, strings.Join(r.numbers, " + ")) }
	numeric := len(r.numbers) > 0
	return choose(g,
		when(numeric, 3, func() string { return g.store(value()) }),
		when(numeric && len(s.totals) > 0, 8, func() string { return pick(g, s.totals...) + pick(g, " += ", " = ") + value() }),
		always(1, func() string { return braces("if "+g.about(s, r), g.store(g.number(s))) }),
		when(len(s.totals) > 0, 2, func() string { return braces("if "+g.about(s, r), pick(g, s.totals...)+"++") }),
		when(s.mayLeave, 2, func() string { return braces("if "+g.about(s, r), g.leaveEarly(s)) }),
	)
}
