package oracle

// handle returns a reading with the code that deals with its gaps and uses its payloads.
func (g *generator) handle(s *scope, r reading) string {
	return lines(r.code, g.meanwhile(*s, r), choose(g,
		when(s.mayLeave, 10, func() string { return g.guardClause(s, r) }),
		when(s.mayLeave, 4, func() string {
			known := s.knowing(r)
			return g.branch(*s, r, g.leaveOrNot(*s, r), lines(g.use(known, r), g.block(&known)))
		}),
		when(s.tally != nil, 8, func() string { return g.branch(*s, r, g.collect(*s, r), g.fold(s.knowing(r), r)) }),
		always(2, func() string { return g.branch(*s, r, g.record(*s, r.gaps), g.useAside(*s, r)) }),
	))
}

// meanwhile returns code that stands between a reading and its test.
func (g *generator) meanwhile(s scope, r reading) string {
	s.unguarded = with(s.unguarded, r.numbers...)
	droppable := !r.tested && !r.traced
	return choose(g,
		always(10, func() string { return "" }),
		always(1, func() string { return g.store(g.number(s)) }),
		when(droppable && s.mayLeave, 1, func() string { return braces("if "+g.condition(s), g.leaveEarly(s)) }),
		when(droppable && g.budget > 0, 2, func() string { return g.statement(&s) }),
	)
}

// guardClause leaves the function on an abstention, so the payloads are guarded from there on.
func (g *generator) guardClause(s *scope, r reading) string {
	known := s.knowing(r)
	early := ""
	if g.oneIn(6) {
		t := g.test(*s, r.gaps, false)
		early = lines(t.setup, braces("if "+t.condition+" && "+g.about(known, r), g.use(known, r)))
		r.tested, r.traced = true, true
	}
	guard := choose(g,
		always(12, func() string { return g.leaveIfMissing(*s, r) }),
		when(len(r.gaps) > 1, 6, func() string { return g.leaveForEach(*s, r) }),
		when(s.mayPanic, 1, func() string { return g.check(*s, r) }),
		when(s.shape.form != "", 1, func() string { return g.leaveIfMissingOrUnfit(*s, r) }),
		when(s.shape == voidShape, 2, func() string {
			return lines(
				braces("defer func()", braces("if "+g.presence(*s, r.gaps, true), g.record(*s, r.gaps)))+"()",
				braces("if "+g.presence(*s, r.gaps, true), "return"))
		}),
	)
	*s = known
	use := ""
	if s.shape == voidShape || s.shape == errorShape || !g.oneIn(3) {
		use = g.use(known, r)
	}
	reread := only(len(r.numbers) > 0, ignore.to(r.number()+", _ = "+g.source(known)+".Get()"))
	return lines(early, g.site(guard, dropGuard.to("")), g.site("", reread), use)
}

func (g *generator) leaveIfMissing(s scope, r reading) string {
	t := g.test(s, r.gaps, true)
	assign, numeric := r.number()+" = "+g.constant(), len(r.numbers) > 0
	exit := g.site(g.leaveOrNot(s, r),
		only(numeric, assignDefault.to(assign)),
		// With a log line, going on is lawful if the payload is unused, and a trace left out is mere omission.
		only(numeric && !r.traced, assignDefault.to(lines(g.log(r.gaps), assign))),
		only(numeric && len(r.gaps) == 1 && r.gaps[0].form == abstention, askAnother.to(lines(
			commas(r.number(), r.gaps[0].name)+" = abstaintype.Sum(w.Members()...).Get()",
			braces("if "+r.gaps[0].name+" != nil", g.leave(s, r))))))
	return lines(t.setup, braces("if "+t.condition, exit))
}

// leaveForEach tests the gaps one at a time. Each exit carries those still untested as well.
func (g *generator) leaveForEach(s scope, r reading) string {
	var code []string
	for i := range r.gaps {
		rest := r
		rest.gaps = r.gaps[i:]
		if !r.tested && !r.traced {
			rest.gaps = rest.gaps[:1] // the others may be dropped
		}
		code = append(code, braces("if "+g.presence(s, r.gaps[i:i+1], true), g.leaveOrNot(s, rest)))
	}
	return lines(code...)
}

// leaveIfMissingOrUnfit shares one exit between an abstention and a known value that will not do.
func (g *generator) leaveIfMissingOrUnfit(s scope, r reading) string {
	carrier := `abstaintype.New(abstaintype.Pending, "fit", "step", ` + g.handed(s, abstention, r.gaps) + ")"
	exit := g.returning(s, s.shape.missing, g.madeUp(s), g.carrier(s, s.shape.form, []gap{{form: abstention, name: carrier}}))
	return braces("if "+g.presence(s, r.gaps, true)+" || "+g.about(s, r), g.site(exit, returnDefault.to(g.returnKnown(s, g.madeUp(s)))))
}

// check calls a helper that returns only if there is no abstention.
func (g *generator) check(s scope, r reading) string {
	p := g.gap(abstention)

	exit := g.site(g.panicWith(scope{}, []gap{p}), dropExit.to(""))
	body := braces("if "+g.site(g.emptiness(p, true), narrowTest.to(p.name+".Has(abstaintype.Pending)")), exit)
	return g.utility(s, "Check", braces("("+p.name+" "+string(p.form)+")", body)) + "(" + g.handed(s, abstention, r.gaps) + ")"
}

// branch runs one of two blocks, by whether the reading abstained.
func (g *generator) branch(s scope, r reading, missing, known string) string {
	first, second, missingFirst := missing, known, g.oneIn(2)
	if !missingFirst {
		first, second = known, missing
	}
	if p := r.gaps[0]; len(r.gaps) == 1 && !p.form.plural() && g.oneIn(10) {
		return braces("switch "+p.name, "case nil:", known, "default:", missing)
	}
	t := g.test(s, r.gaps, missingFirst)
	return lines(t.setup, choose(g,
		always(4, func() string { return ifElse(t.condition, first, second) }),
		always(2, func() string { return braces("switch", "case "+t.condition+":", first, "default:", second) }),
		always(1, func() string {
			return lines(braces("if "+t.condition, first), braces("if "+g.presence(s, r.gaps, !missingFirst), second))
		}),
	))
}

// useAside uses a reading whose abstention is recorded while the function goes on.
func (g *generator) useAside(s scope, r reading) string {
	known := s.knowing(r).aside()
	return lines(g.use(known, r), g.block(&known))
}

// leaveOrNot is leave, at a place where the code also compiles if an edit stays in the function.
func (g *generator) leaveOrNot(s scope, r reading) string {
	exit := choose(g,
		always(20, func() string { return g.leave(s, r) }),
		when(s.mayPanic, 1, func() string {
			p := g.gap(abstention)
			die := g.utility(s, "Die", braces("("+p.name+" "+string(p.form)+")", g.panicWith(scope{}, []gap{p})))
			return die + "(" + g.carrier(s, abstention, r.gaps) + ")"
		}),
	)
	return g.site(exit, dropExit.to(""), only(s.inLoop, skipMember.to("continue", "break")))
}

// leave ends the function on an abstaining path.
func (g *generator) leave(s scope, r reading) string {
	p, single := r.gaps[0], len(r.gaps) == 1
	fallback := g.returnKnown(s, g.madeUp(s))
	exit := choose(g,
		when(s.shape.form != "", 20, func() string {
			note := pick(g, "", "", "", "", `slog.Info("held")`, g.log(r.gaps))
			return lines(note, g.returning(s, s.shape.missing, g.madeUp(s), g.carrier(s, s.shape.form, r.gaps)))
		}),
		when(s.shape == voidShape, 20, func() string { return lines(g.record(s, r.gaps), "return") }),
		when(s.mayPanic || s.shape.form == "" && s.shape != voidShape, 1, func() string {
			exit := g.panicWith(s, r.gaps)
			return g.site(exit, swallow.to(lines("defer func() { _ = recover() }()", exit)))
		}),
	)
	exit = g.site(exit,
		returnDefault.to(fallback),
		only(s.shape != voidShape, returnDefault.to(lines(g.log(r.gaps), fallback))),
		only(s.shape == outcomeShape, askAnother.to("return abstaintype.Sum(w.Members()...)")),
		countFailure.to(lines(pick(g, "st.Failures++", "st.Strike()", "st.Suspend()", "st.Visits.Add(1)", "world.Warden(st).Suspend()"), fallback)),
		only(p.form.plural() && !s.shape.boolean, countFailure.to(g.returnKnown(s, "n + len("+p.name+")"))))
	return choose(g,
		always(12, func() string { return exit }),
		always(1, func() string {
			return lines(braces("if "+joined(abstention, r.gaps)+".Has(abstaintype.Pending)", g.leave(s, r)), exit)
		}),
		when(single && p.form == failure, 4, func() string {
			ordinary := "abstaintype.FromError(" + p.name + ") == nil"
			return lines(braces("if "+g.site(ordinary, negateTest.to("!("+ordinary+")")), fallback), exit)
		}),
	)
}

func (g *generator) panicWith(s scope, gaps []gap) string {
	g.traces++
	return "panic(" + g.carrier(s, pick(g, abstention, failure), gaps) + ")"
}

func (g *generator) log(gaps []gap) string {
	if g.logCarries {
		g.traces++
	}
	value := joined(pick(g, abstention, failure), gaps)
	return pick(g, `slog.Warn("held", "why", `+value+")", `log.Printf("held: %v", `+value+")")
}

// record puts gaps that are not empty into the output, and goes on.
func (g *generator) record(s scope, gaps []gap) string {
	g.traces++
	record := choose(g,
		always(2, func() string { return "st.Gaps = append(st.Gaps, " + g.carrier(s, abstention, gaps) + ")" }),
		always(2, func() string { return "st.Hold(" + g.carrier(s, abstention, gaps) + ")" }),
		always(1, func() string { return "st.Review <- " + g.carrier(s, abstention, gaps) }),
		always(1, func() string { return "st.Errs = append(st.Errs, " + g.carrier(s, failure, gaps) + ")" }),
		always(1, func() string { return g.indirectRecord(s, gaps) }),
		when(g.logCarries, 6, func() string { return g.log(gaps) }),
	)
	return g.site(record,
		dropRecord.to("", `slog.Warn("held")`, braces("if "+g.comparison("n"), record)),
		countFailure.to("st.Failures++", "st.Strike()"),
		assignDefault.to("st.Last = "+g.constant()))
}

// testUnopened guards an outcome with a predicate, and then takes its payload alone.
func (g *generator) testUnopened(s *scope) string {
	o, saved, v, p := g.outcome(*s), g.name("o"), g.name("v"), g.gap(abstention)
	missing := g.utility(*s, "Missing", braces("[T any](o abstaintype.Outcome[T]) bool",
		"_, "+p.name+" := o.Get()", "return "+g.site(g.emptiness(p, true), narrowTest.to(p.name+".Has(abstaintype.Pending)"))))
	condition := g.site(missing+"("+saved+")", negateTest.to("!"+missing+"("+saved+")"), testAnother.to(missing+"(w.Listed())"))
	exit := g.site("return "+saved, dropExit.to(""), returnDefault.to(g.returnKnown(*s, g.madeUp(*s))))
	replace := g.site("", forget.to(braces("if "+g.comparison("n"), saved+" = "+g.source(*s))))
	s.numbers = with(s.numbers, v)
	return lines(o.setup, saved+" := "+o.code, braces("if "+condition, exit), replace, v+", _ := "+saved+".Get()",
		g.use(*s, reading{numbers: []string{v}}))
}
