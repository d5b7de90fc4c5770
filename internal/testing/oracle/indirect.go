package oracle

import "fmt"

// A route describes the functions that one dynamic call may reach.
type route struct {
	from                  home
	params, args, results string

	// target writes one of them, from its parameters on, for the package that it will stand in.
	target func(at home) string

	// local is set if statements may come before the call, which then runs once.
	local bool
}

func (r route) signature() string { return "(" + r.params + ") " + r.results }
func (r route) funcType() string  { return "func" + r.signature() }

// passOn returns the parameters, results and body of a function that only calls another.
func (r route) passOn(next string) string {
	call := next + "(" + r.args + ")"
	if r.results != "" {
		call = "return " + call
	}
	return braces(r.signature(), call)
}

// indirect returns a call of new functions through an interface, a function value or a decorator.
func (g *generator) indirect(s scope, sh shape) expression {
	before := g.traces
	r := route{from: s.home, params: parameters, args: arguments, results: sh.results, local: true}
	r.target = func(at home) string { return g.function(s.callee(at), sh, parameters, nil) }
	fn := g.dynamic(r)
	switch {
	case sh.form != "" && sh != outcomeShape && g.oneIn(3), sh == outcomeShape && g.oneIn(5):
		fn.code = g.handlingDecorator(s, r, sh, g.traces > before) + "(" + fn.code + ")"
	case sh == errorShape && g.oneIn(2):
		fn.code = "world.Timed(" + fn.code + ")"
	}
	return expression{fn.setup, fn.code + "(" + arguments + ")"}
}

// dynamic returns a function value that reaches the route's targets.
func (g *generator) dynamic(r route) expression {
	fn := choose(g,
		always(4, func() expression { return g.throughInterface(r) }),
		always(4, func() expression { return g.functionValue(r) }),
		always(2, func() expression { return expression{"", g.passingDecorator(r, g.targetFunction(r))} }),
	)
	if g.oneIn(5) {
		fn.code = g.passingDecorator(r, fn.code)
	}
	return fn
}

func (g *generator) targetFunction(r route) string {
	return g.declare(r.from, "Step", func(at home, _ string) string { return r.target(at) })
}

// implementation declares a type whose method Do is a target, and returns a value of it.
func (g *generator) implementation(r route) string {
	return "new(" + g.declareAny(r.from, "Impl", func(at home, name string) string {
		return "type " + name + " struct{}\n\nfunc (" + pick(g, "", "*") + name + ") Do" + r.target(at)
	}) + ")"
}

// throughInterface declares an interface with two implementations, between which n chooses.
func (g *generator) throughInterface(r route) expression {
	doer := g.declareAny(r.from, "Doer", func(_ home, name string) string { return braces("type "+name+" interface", "Do"+r.signature()) })
	first, second := g.implementation(r), g.implementation(r)
	factory := func() string {
		return g.declareHere(r.from, "Pick", func(name string) string {
			return braces("func "+name+"(n int) "+doer, braces("if "+g.comparison("n"), "return "+first), "return "+second)
		}) + "(n)"
	}
	chosen := choose(g,
		always(2, func() expression { return expression{"", factory()} }),
		always(1, func() expression { return expression{"", "[]" + doer + "{" + commas(first, second) + "}[n%2]"} }),
		when(r.local, 2, func() expression {
			d := g.name("doer")
			return expression{lines("var "+d+" "+doer+" = "+first, braces("if "+g.comparison("n"), d+" = "+second)), d}
		}),
		always(2, func() expression { // a constructor that takes the interface
			service := g.declareHere(r.from, "Service", func(name string) string {
				return lines(
					"type "+name+" struct{ next "+doer+" }\n",
					braces("func New"+name+"(next "+doer+") "+pick(g, doer, "*"+name), "return &"+name+"{next: next}")+"\n",
					"func (s *"+name+") Do"+r.passOn("s.next.Do"))
			})
			return expression{"", "New" + service + "(" + factory() + ")"}
		}),
		always(1, func() expression {
			outer := g.declareHere(r.from, "Outer", func(name string) string { return "type " + name + " struct{ " + doer + " }" })
			return expression{"", "(&" + outer + "{" + factory() + "})"}
		}),
	)
	return expression{chosen.setup, chosen.code + ".Do"}
}

// functionValue keeps functions in a field, a map or a channel.
func (g *generator) functionValue(r route) expression {
	first := g.targetFunction(r)
	hooks := func() string {
		return g.declareAny(r.from, "Hooks", func(_ home, name string) string { return braces("type "+name+" struct", "Do "+r.funcType()) })
	}
	global := func(value string) string {
		return g.declareHere(r.from, "Table", func(name string) string { return "var " + name + " = " + value })
	}
	return choose(g,
		always(2, func() expression { return expression{"", global("&"+hooks()+"{Do: "+first+"}") + ".Do"} }),
		when(r.local, 2, func() expression {
			h := g.name("hooks")
			return expression{
				lines(h+" := "+hooks()+"{Do: "+first+"}", braces("if "+g.comparison("n"), h+".Do = "+g.targetFunction(r))),
				h + ".Do",
			}
		}),
		always(2, func() expression {
			return expression{"", global(fmt.Sprintf("map[int]%s{0: %s, 1: %s}", r.funcType(), first, g.targetFunction(r))) + "[n%2]"}
		}),
		always(2, func() expression {
			registry := global("map[string]" + r.funcType() + "{}")
			register := g.declareHere(r.from, "Register", func(name string) string {
				return braces("func "+name+"(name string, fn "+r.funcType()+")", registry+"[name] = fn")
			})
			g.decls[r.from] = append(g.decls[r.from], braces("func init()", register+`("step", `+first+")"))
			return expression{"", registry + `["step"]`}
		}),
		when(r.local, 1, func() expression {
			jobs := g.name("jobs")
			return expression{lines(jobs+" := make(chan "+r.funcType()+", 1)", jobs+" <- "+first), "(<-" + jobs + ")"}
		}),
	)
}

// decorator declares a function from next to a function of the same type, which wrapper writes.
func (g *generator) decorator(r route, wrapper func(at home) string) string {
	return g.declare(r.from, "Wrap", func(at home, _ string) string {
		return braces("(next "+r.funcType()+") "+r.funcType(), "return func"+wrapper(at))
	})
}

// passingDecorator wraps fn in a decorator that only passes on: directly, or by a function that applies a chain of them.
func (g *generator) passingDecorator(r route, fn string) string {
	wrap := g.decorator(r, func(home) string { return r.passOn("next") })
	if !g.oneIn(3) {
		return wrap + "(" + fn + ")"
	}
	chain := g.declare(r.from, "Chain", func(home, string) string {
		return braces("[F any](fn F, wrappers ...func(F) F) F", braces("for _, wrap := range wrappers", "fn = wrap(fn)"), "return fn")
	})
	return chain + "(" + commas(fn, wrap) + ")"
}

// handlingDecorator declares a decorator that reads what next gives, as any other function reads a source.
func (g *generator) handlingDecorator(s scope, r route, sh shape, traced bool) string {
	return g.decorator(r, func(at home) string {
		return g.function(s.callee(at), sh, parameters, func(s *scope) string {
			given := g.receive(sh, expression{"", "next(" + arguments + ")"})
			given.traced = traced
			return g.handle(s, given)
		})
	})
}

// retried reads under a decorator that every program shares, and that is a fault only around an effect.
func (g *generator) retried(s scope) reading {
	s.repeats++
	read := g.declare(s.home, "Step", func(at home, _ string) string { return g.function(s.callee(at), errorShape, parameters, nil) })
	return g.receive(errorShape, expression{"", "world.Retrying(" + read + ")(" + arguments + ")"})
}

// delivered has a worker put a value and its gap in a struct, which arrives over a channel or is kept in a field.
func (g *generator) delivered(s scope) reading {
	f := pick(g, abstention, failure, failure)
	result := g.declareHere(s.home, "Result", func(name string) string { return braces("type "+name+" struct", "Value int", "Gap "+string(f)) })
	s.mayPanic = false
	inWorker := s.callee(s.home)
	inWorker.detached = true
	inner := g.reading(inWorker)
	got, value, handed := g.name("got"), inner.number(), g.handed(scope{}, f, inner.gaps)
	worker := func(param, deliver string) string {
		return g.declareHere(s.home, "Work", func(name string) string {
			return braces("func "+name+"("+commas(parameters, param)+")", inner.code, deliver)
		})
	}
	code := choose(g,
		always(2, func() string {
			channel := g.name("results")
			work := worker("out chan<- "+result, g.site("out <- "+result+"{"+commas(value, handed)+"}", ignore.to("out <- "+result+"{Value: "+value+"}")))
			return lines(channel+" := make(chan "+result+")", "go "+work+"("+commas(arguments, channel)+")", got+" := <-"+channel)
		}),
		always(1, func() string {
			work := worker("into *"+result, g.site("into.Value, into.Gap = "+commas(value, handed), ignore.to("into.Value = "+value)))
			return lines(got+" := new("+result+")", work+"("+commas(arguments, got)+")")
		}),
	)
	return reading{code: code, numbers: []string{got + ".Value"}, gaps: []gap{{form: f, name: got + ".Gap"}}, tested: inner.tested}
}

// indirectRecord hands an abstention to a dynamic call, all of whose targets keep it.
func (g *generator) indirectRecord(s scope, gaps []gap) string {
	r := route{from: s.home, params: "st *world.Store, abs " + string(abstention), args: "st, abs"}
	r.target = func(home) string {
		return braces(r.signature(), g.site(pick(g, "st.Hold(abs)", "st.Review <- abs"), dropRecord.to(""), countFailure.to("st.Strike()", "st.Suspend()")))
	}
	return g.dynamic(r).code + "(st, " + g.carrier(s, abstention, gaps) + ")"
}

// indirectEffect returns a dynamic call whose targets all call a method of the world.
func (g *generator) indirectEffect(s scope, method, result, operation string) string {
	r := route{from: s.home, params: "w world.World, operation int", args: "w, operation", results: result}
	r.target = func(home) string { return braces(r.signature(), "return w."+method+"(operation)") }
	return g.dynamic(r).code + "(w, " + operation + ")"
}
