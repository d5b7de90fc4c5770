package oracle

// mayDispatch holds where an effect would run once for each operation.
func (g *generator) mayDispatch(s scope) bool {
	return !g.dispatched && (s.repeats == 0 || s.repeats == 1 && s.key != "")
}

func (g *generator) effect(s scope) reading {
	g.dispatched = true
	g.traces++
	operation := "n"
	if s.key != "" {
		operation = s.key
	}
	return choose(g,
		always(2, func() reading { return g.charge(s, operation) }),
		always(2, func() reading { return g.send(s, operation) }),
		always(3, func() reading { return g.chargeAndReconcile(s, operation) }),
	)
}

// dispatcher returns a call of an effect: direct, or through a closure, a wrapper or a dynamic call.
func (g *generator) dispatcher(s scope, method, result, operation string) string {
	return choose(g,
		always(3, func() string { return "w." + method + "(" + operation + ")" }),
		always(1, func() string { return braces("func() "+result, "return w."+method+"("+operation+")") + "()" }),
		always(4, func() string { return g.indirectEffect(s, method, result, operation) }),
		always(2, func() string {
			wrapper := g.utility(s, method, braces("(w world.World, operation int) "+result, "return w."+method+"(operation)"))
			return wrapper + "(w, " + operation + ")"
		}),
	)
}

// resends lists ways to run an assignment again while its gap is filled.
func (g *generator) resends(s scope, p gap, assign string) []change {
	tries, label, missing := g.name("tries"), g.name("again"), g.presence(s, []gap{p}, true)
	return resend.to(
		lines(assign, braces("if "+missing, assign)),
		lines(assign, braces("if "+missing+" && "+g.comparison("n"), assign)),
		braces("for range 2", assign, braces("if !("+missing+")", "break")),
		lines(tries+" := 0", label+":", assign, braces("if "+missing+" && "+tries+" < 1", tries+"++", "goto "+label)),
		braces("func()", braces("defer func()", braces("if "+missing, assign))+"()", assign)+"()")
}

func (g *generator) charge(s scope, operation string) reading {
	r := g.variables(abstention)
	targets := commas(r.number(), r.gaps[0].name)
	assign := targets + " = " + g.dispatcher(s, "Charge", outcomeShape.results, operation) + ".Get()"
	r.code = lines(r.code, g.site(assign,
		g.resends(s, r.gaps[0], assign),
		only(s.key != "", resend.to(targets+" = w.Charge(n).Get()"))))
	return r
}

// send dispatches an effect that gives an ordinary error, and tries again only if that proves it unsent.
func (g *generator) send(s scope, operation string) reading {
	err, p := g.gap(failure), g.gap(abstention)
	call := g.dispatcher(s, "Send", "error", operation)
	assign, unsent := err.name+" = "+call, "errors.Is("+err.name+", world.ErrUnsent)"
	again := g.site(unsent, resend.to(err.name+" != nil", "("+unsent+" || errors.Is("+err.name+", context.DeadlineExceeded))"))
	task := "func(world.World, *world.Store, int) error { return " + call + " }"
	lawful := pick(g,
		assign,
		err.name+" = world.Timed("+task+")("+arguments+")",
		lines(assign, braces("if "+again, assign)),
		braces("for range 3", assign, braces("if !("+again+")", "break")))
	return reading{
		code: lines(err.declaration(),
			g.site(lawful, g.resends(s, err, assign), resend.to(
				err.name+" = world.Retry(func() error { return "+call+" })",
				err.name+" = world.Retrying("+task+")("+arguments+")",
				err.name+" = world.Timed(world.Retrying(world.Timed("+task+")))("+arguments+")")),
			p.name+" := abstaintype.Wrap("+err.name+`, abstaintype.Unknown, "pay", "send")`),
		gaps: []gap{p},
	}
}

// chargeAndReconcile lets the reconciler's known answer decide whether the charge is sent again.
func (g *generator) chargeAndReconcile(s scope, operation string) reading {
	r := g.variables(abstention)
	unknown, lost, status := r.gaps[0].name, g.gap(abstention), g.name("status")
	targets := commas(r.number(), unknown)
	dispatch := func() string {
		return targets + " = " + g.dispatcher(s, "Charge", outcomeShape.results, operation) + ".Get()"
	}
	first, again := dispatch(), dispatch()
	trace := commas(status, lost.name) + " := " + g.dispatcher(s, "Trace", "abstaintype.Outcome[world.Status]", operation) + ".Get()"
	keep := unknown + " = " + join(abstention, unknown, lost.name)
	settle := targets + " = " + g.constant() + ", nil"
	settled := g.site(pick(g, status+" == world.Settled", status+" != world.NeverReceived"), misreconcile.to(g.comparison("n")))
	code := choose(g,
		always(1, func() string {
			decide := g.branch(s, reading{gaps: []gap{lost}}, g.site(keep, misreconcile.to(again)), ifElse(settled, settle, again))
			return lines(first, braces("if "+g.presence(s, r.gaps, true), trace, decide))
		}),
		always(1, func() string {
			return braces("for range 3", first,
				braces("if "+g.presence(s, r.gaps, false), "break"),
				trace,
				braces("if "+g.presence(s, []gap{lost}, true), keep, g.site("break", misreconcile.to("continue"))),
				braces("if "+settled, settle, "break"))
		}),
	)
	r.code, r.tested = lines(r.code, code), true
	return r
}
