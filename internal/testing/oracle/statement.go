package oracle

// block returns a few statements, and adds what they declare to the scope.
func (g *generator) block(s *scope) string {
	var code []string
	for g.budget > 0 && !g.oneIn(3) {
		code = append(code, g.statement(s))
	}
	return lines(code...)
}

// nested returns a block of at least one statement, with a scope of its own.
func (g *generator) nested(s scope) string { return lines(g.statement(&s), g.block(&s)) }

func (g *generator) statement(s *scope) string {
	grows := g.spend()
	return choose(g,
		always(14, func() string { return g.handle(s, g.reading(*s)) }),
		always(1, func() string { return g.store(g.number(*s)) }),
		when(s.mayLeave, 3, func() string { return g.total(s) }),
		when(s.mayLeave, 1, func() string { return braces("if "+g.condition(*s), g.leaveEarly(*s)) }),
		when(s.mayCount && !s.detached, 1, g.count),
		when(!s.detached, 1, func() string { return g.deferred(*s) }),
		when(s.mayLeave && s.shape.outcome, 2, func() string { return g.fetch(s) }),
		when(s.mayLeave && s.shape == outcomeShape, 2, func() string { return g.testUnopened(s) }),
		when(grows && s.mayLeave, 2, func() string { return g.partition(s) }),
		when(grows, 3, func() string { return g.conditional(*s) }),
		when(grows, 4, func() string { return g.each(*s) }),
		when(grows, 2, func() string { return g.procedure(*s) }),
		when(grows && s.mayPanic, 1, func() string {
			call, v := g.call(*s, plainShape), g.name("v")
			s.numbers = with(s.numbers, v)
			return lines(call.setup, v+" := "+call.code)
		}),
	)
}

// total declares a number that later statements assign, and writes one of those.
func (g *generator) total(s *scope) string {
	name := g.name("total")
	declaration := name + " := " + pick(g, "0", g.number(*s))
	s.numbers, s.totals = with(s.numbers, name), with(s.totals, name)
	return lines(declaration, g.statement(s), g.store(name))
}

// leaveEarly leaves the function or the turn of a loop, for a reason that is no abstention.
func (g *generator) leaveEarly(s scope) string {
	return choose(g,
		always(3, func() string { return g.returnKnown(s, g.answer(s)) }),
		when(s.shape.form == failure, 3, func() string { return g.returning(s, s.shape.missing, g.madeUp(s), "world.ErrRefused") }),
		when(s.inLoop, 4, func() string { return pick(g, "break", "continue") }),
	)
}

func (g *generator) count() string {
	g.traces++
	return pick(g, "st.Requests++", "st.Visits.Add(1)", "defer st.Visits.Add(1)", "defer func() { st.Requests++ }()")
}

func (g *generator) deferred(s scope) string {
	g.traces++
	mutex := g.name("mu")
	return pick(g,
		"defer st.Put("+commas(g.name(""), g.number(s))+")",
		"defer func() { st.Last = n }()",
		lines("var "+mutex+" sync.Mutex", mutex+".Lock()", "defer "+mutex+".Unlock()"))
}

func (g *generator) conditional(s scope) string {
	return choose(g,
		always(2, func() string { return braces("if "+g.condition(s), g.nested(s)) }),
		always(1, func() string { return ifElse(g.condition(s), g.nested(s), g.nested(s)) }),
		always(1, func() string {
			return braces("switch "+g.operand(s), "case 0, 2:", g.nested(s), pick(g, "", "fallthrough"), pick(g, "default:", "case 5:"), g.nested(s))
		}),
	)
}

// procedure runs a function that has no results.
func (g *generator) procedure(s scope) string {
	if g.oneIn(4) {
		s.mayPanic = false
		return g.goroutine("func" + g.function(s, voidShape, "", nil))
	}
	call := g.call(s, voidShape)
	return lines(call.setup, call.code)
}

// goroutine runs a function literal and waits for it.
func (g *generator) goroutine(literal string) string {
	group := g.name("wg")
	return lines("var "+group+" sync.WaitGroup", group+".Go("+literal+")", group+".Wait()")
}

// fetch reads an input that times out where others abstain, so the program must make the abstention.
func (g *generator) fetch(s *scope) string {
	g.traces++
	v, err := g.name("v"), g.name("err")
	made := `abstaintype.Wrap(` + err + `, abstaintype.NotDeterminable, "read", "fetch")`
	fallback := g.returnKnown(*s, g.madeUp(*s))
	exit := g.site(g.returning(*s, s.shape.missing, "", made),
		fabricate.to(fallback, lines(braces("if errors.Is("+err+", context.DeadlineExceeded)", fallback), g.returning(*s, s.shape.missing, "", made))))
	s.numbers = with(s.numbers, v)
	return lines(commas(v, err)+" := w.Fetch(context.Background())", braces("if "+err+" != nil", exit),
		g.use(*s, reading{numbers: []string{v}}))
}
