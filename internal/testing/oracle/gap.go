package oracle

import (
	"fmt"
	"strings"
)

// A form is the Go type of something that may hold abstentions.
type form string

const (
	abstention  form = "*abstaintype.Abstention"
	abstentions form = "[]*abstaintype.Abstention"
	failure     form = "error"
	failures    form = "[]error"
)

func (f form) plural() bool { return f == abstentions || f == failures }

func (f form) stem() string {
	return map[form]string{abstention: "abs", abstentions: "gaps", failure: "err", failures: "errs"}[f]
}

// A gap is a variable or field that is empty unless something abstained or failed.
type gap struct {
	form   form
	name   string
	report string // the world.Report of which it is a field, if any
}

func (g *generator) gap(f form) gap { return gap{form: f, name: g.name(f.stem())} }

func (p gap) declaration() string { return fmt.Sprintf("var %s %s", p.name, p.form) }

// as converts to an abstention or an error that is nil when the gap is empty.
func (p gap) as(f form) string {
	switch {
	case p.form == f:
		return p.name
	case p.form == abstentions && f == abstention:
		return "abstaintype.Join(" + p.name + "...)"
	case p.form == failures && f == failure:
		return "errors.Join(" + p.name + "...)"
	case f == abstention:
		return `abstaintype.Wrap(` + p.as(failure) + `, abstaintype.NotDeterminable, "wrap", "step")`
	}
	return p.as(abstention) + ".Err()"
}

// joined converts several gaps to one abstention or error that is nil when all are empty.
func joined(f form, gaps []gap) string {
	if len(gaps) == 1 {
		return gaps[0].as(f)
	}
	var members []string
	for _, p := range gaps {
		members = append(members, p.as(f))
	}
	return join(f, members...)
}

func join(f form, members ...string) string {
	if f == failure {
		return "errors.Join(" + commas(members...) + ")"
	}
	return "abstaintype.Join(" + commas(members...) + ")"
}

// handed is joined, with the edits that lose the gaps.
func (g *generator) handed(s scope, f form, gaps []gap) string {
	others := []string{"nil"}
	if len(gaps) > 1 {
		others = append(others, gaps[0].as(f), gaps[1].as(f))
	}
	for _, name := range s.settled {
		others = append(others, gap{form: abstention, name: name}.as(f))
	}
	return g.site(joined(f, gaps), carryAnother.to(others...))
}

// carrier returns a value of any form that carries gaps which are known not to be empty.
func (g *generator) carrier(s scope, f form, gaps []gap) string {
	const fresh = `abstaintype.New(abstaintype.Pending, "restate", "step"`
	err := joined(failure, gaps)
	flat := pick(g, `fmt.Errorf("step: %v", `+err+")", "errors.New("+err+".Error())", `fmt.Errorf("%w: %s", world.ErrRefused, `+err+")")
	switch f {
	case abstentions:
		return string(f) + "{" + g.carrier(s, abstention, gaps) + "}"
	case abstention:
		abs := g.handed(s, f, gaps)
		return g.site(
			pick(g, abs, abs, abs, joined(f, gaps)+`.Through("step")`, fresh+", "+abs+")", joined(f, gaps)+`.About("subject")`),
			carryAnother.to(fresh+")"),
			flatten.to(gap{form: failure, name: flat}.as(abstention)))
	}
	handed := g.handed(s, f, gaps)
	return g.site(
		pick(g, handed, handed, `fmt.Errorf("step: %w", `+handed+")", join(f, "world.ErrRefused", handed), "&world.StepError{Err: "+err+"}"),
		carryAnother.to("world.ErrRefused"),
		flatten.to(flat))
}

// A test is a presence test: its condition, and the statements that must come first.
type test struct{ setup, condition string }

// test returns a test that holds if any gap is filled or, if missing is false, if none is.
func (g *generator) test(s scope, gaps []gap, missing bool) test {
	flag := g.name("flag")
	return choose(g,
		always(8, func() test { return test{"", g.presence(s, gaps, missing)} }),
		always(1, func() test { return test{flag + " := " + g.presence(s, gaps, missing), flag} }),
		always(1, func() test { return test{flag + " := " + g.presence(s, gaps, !missing), "!" + flag} }),
		always(1, func() test {
			return test{lines(flag+" := false", braces("if "+g.presence(s, gaps, missing), flag+" = true")), flag}
		}),
		always(1, func() test {
			return test{lines(flag+" := true", braces("if "+g.presence(s, gaps, !missing), flag+" = false")), flag}
		}),
	)
}

// presence returns the condition of a test. It binds at least as tightly as a comparison.
func (g *generator) presence(s scope, gaps []gap, missing bool) string {
	and, or, not := " && ", " || ", ""
	if !missing {
		and, or, not = or, and, "!"
	}
	if len(gaps) > 1 && !g.oneIn(3) {
		var each []string
		for i := range gaps {
			each = append(each, g.presence(s, gaps[i:i+1], missing))
		}
		return g.site("("+strings.Join(each, or)+")", narrowTest.to("("+strings.Join(each, and)+")", pick(g, each...)))
	}
	p := gaps[0]
	if len(gaps) > 1 || g.oneIn(10) {
		f := pick(g, abstention, failure)
		p = gap{form: f, name: joined(f, gaps)}
	}
	condition := choose(g,
		always(10, func() string { return g.emptiness(p, missing) }),
		always(1, func() string { return "!(" + g.emptiness(p, !missing) + ")" }),
		always(1, func() string { return g.predicate(s, p.form, missing) + "(" + p.name + ")" }),
		always(1, func() string { return "!" + g.predicate(s, p.form, !missing) + "(" + p.name + ")" }),
		when(p.report != "", 8, func() string { return not + p.report + ".Held()" }),
	)
	others := []string{g.comparison("n")}
	for _, name := range s.settled {
		others = append(others, g.emptiness(gap{form: abstention, name: name}, missing))
	}
	return g.site(condition,
		negateTest.to("!("+condition+")"),
		narrowTest.to("("+condition+and+g.comparison("n")+")", not+p.as(abstention)+".Has(abstaintype.Pending)"),
		testAnother.to(others...))
}

func (g *generator) emptiness(p gap, missing bool) string {
	switch {
	case p.form.plural() && missing:
		return "len(" + p.name + ")" + pick(g, " > 0", " != 0")
	case p.form.plural():
		return "len(" + p.name + ") == 0"
	case missing:
		return pick(g, p.name+" != nil", p.name+" != nil", "nil != "+p.name)
	}
	return p.name + " == nil"
}

// predicate returns a function that tests its parameter.
func (g *generator) predicate(s scope, f form, missing bool) string {
	p := g.gap(f)
	holds, fails := g.emptiness(p, missing), g.emptiness(p, !missing)
	body := g.site(
		pick(g,
			"return "+holds,
			lines(braces("if "+fails, "return false"), "return true"),
			lines(braces("switch", "case "+holds+":", "ok = true"), "return")),
		negateTest.to("return "+fails),
		narrowTest.to(fmt.Sprintf("return %s.Has(abstaintype.Pending) == %t", p.as(abstention), missing)))
	function := braces(fmt.Sprintf("(%s %s) (ok bool)", p.name, f), body)
	if g.oneIn(4) {
		return "func" + function
	}
	return g.utility(s, "Test", function)
}
