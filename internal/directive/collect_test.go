package directive_test

import (
	"fmt"
	"go/token"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// collect describes each directive and problem in a package on a line. The source starts on line 1.
func collect(t testing.TB, source string) string {
	t.Helper()
	pkg := fixture.Package(t, source)
	set := directive.Collect(pkg.Fset, pkg.Files, pkg.Types, pkg.Info)
	line := func(pos token.Pos) int { return pkg.Fset.PositionFor(pos, false).Line }
	var lines []string
	for _, p := range set.Placed {
		text := string(p.Kind)
		if p.Target != nil {
			text += " on " + p.Target.Name()
		}
		if p.Foreclosed != nil {
			text += ": " + p.Foreclosed.String()
		}
		if p.Kind == directive.Allow {
			text += fmt.Sprintf(" to line %d", line(p.To))
		}
		lines = append(lines, text)
	}
	for _, problem := range set.Problems {
		lines = append(lines, "problem: "+problem.Message)
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), fixture.Module+"/risk.", "")
}

type example struct{ name, source, want string }

// run tries each example with both line endings. A problem needs only to start as wanted.
func run(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n"} {
				got := collect(t, strings.ReplaceAll("package risk\n"+e.source+"\n", "\n", newline))
				if !strings.HasPrefix(e.want, "problem: ") || !strings.HasPrefix(got, e.want) {
					fixture.Equal(t, got, e.want)
				}
			}
		})
	}
}

func TestMarksFindTheirTargets(t *testing.T) {
	run(t, []example{
		{"function", "// Pay pays.\n//\n//abstain:effect\n//go:noinline\nfunc Pay() {}", "effect on Pay"},
		{"two marks", "//abstain:effect\n//abstain:adverse\nfunc Fine() {}", "effect on Fine\nadverse on Fine"},
		{"method", "type T int\n//abstain:boundary a gauge\nfunc (T) Draw() {}", "boundary on Draw"},
		{"interface methods", "type Bank interface {\n//abstain:reconciles\nFind()\nPay() error //abstain:carries\nPing()\n}", "reconciles on Find\ncarries on Pay"},
		{"fields", "type T struct {\n//abstain:adverse\nA, B int\nErrs []error //abstain:carries\n}", "adverse on A\nadverse on B\ncarries on Errs"},
		{"constant in a group", "type Risk int\nconst (\nLow Risk = iota\nUnrated //abstain:sentinel\nHigh\n)", "sentinel on Unrated"},
		{"lone constant", "//abstain:adverse\nconst Deny = 1", "adverse on Deny"},
		{"error variable", "//abstain:unsent the dial failed\nvar ErrDial error", "unsent on ErrDial"},
		{"error type", "//abstain:unsent\ntype E struct{}\nfunc (*E) Error() string { return `` }", "unsent on E"},
		{"type with a field", "//abstain:type known=Valid\ntype S struct{ Valid bool }", "type on S"},
		{"generic type with a method", "type (\n//abstain:type unknown=Gone\nS[T any] struct{ v T }\n)\nfunc (*S[T]) Gone() bool { return true }", "type on S"},
		{"line comments change nothing", "//line other.y:100\n//abstain:effect\nfunc Pay() {}", "effect on Pay"},
	})
}

func TestMisplacedMarksAreProblems(t *testing.T) {
	run(t, []example{
		{"statement", "func f() {\n//abstain:effect\nf()\n}", "problem: effect marks nothing here"},
		{"blank line below", "//abstain:effect\n\nfunc f() {}", "problem: effect marks nothing here"},
		{"end of file", "//abstain:effect", "problem: effect marks nothing here"},
		{"parameter", "func f(\n//abstain:adverse\nx int,\n) {}", "problem: adverse marks nothing here"},
		{"embedded interface", "type I interface {\n//abstain:carries\nerror\n}", "problem: carries marks nothing here"},
		{"whole group", "//abstain:adverse\nconst (\nA = 1\nB = 2\n)", "problem: adverse stands on a whole group"},
		{"local variable", "func f() {\n//abstain:adverse\nvar x int\n_ = x\n}", "problem: adverse belongs on a function, method, constant, package-level variable or field, not on the local variable x"},
		{"sentinel on a function", "//abstain:sentinel\nfunc f() {}", "problem: sentinel belongs on a constant"},
		{"sentinel of a plain type", "//abstain:sentinel\nconst None int = -1", "problem: sentinel belongs on a constant"},
		{"sentinel of a foreign type", "import \"time\"\n//abstain:sentinel\nconst Never time.Duration = -1", "problem: sentinel belongs on a constant"},
		{"boundary without a body", "type I interface {\n//abstain:boundary a gauge\nM()\n}", "problem: boundary belongs on a function"},
		{"carries on a function", "//abstain:carries\nfunc f() error { return nil }", "problem: carries belongs on an interface method"},
		{"carries without an error", "type T struct {\n//abstain:carries\nN int\n}", "problem: carries belongs on"},
		{"unsent on a number", "//abstain:unsent\nvar n int", "problem: unsent belongs on"},
		{"type on a number", "//abstain:type known=Valid\ntype N int", "problem: type belongs on a struct type"},
		{"missing test", "//abstain:type known=Vaild\ntype S struct{ Valid bool }", `problem: S has no field or method Vaild; did you mean "Valid"?`},
		{"test is no Boolean", "//abstain:type known=N\ntype S struct{ N int }", "problem: S.N is neither a Boolean"},
		{"two tests", "//abstain:type known=A\n//abstain:type known=B\ntype S struct{ A, B bool }", "type on S\nproblem: S already has a presence test, A"},
	})
}

func TestForeclosesResolvesItsName(t *testing.T) {
	on := func(name string) string {
		return `import exit "os"
			var _ = exit.Args
			const Deny = 1
			type Gate struct{ strikes int }
			type Ledger interface{ Freeze() }
			func (*Gate) close() {}
			//abstain:forecloses ` + name + `
			func (g *Gate) review(ledger Ledger) {}`
	}
	run(t, []example{
		{"constant", on("Deny"), "forecloses on review: const Deny untyped int"},
		{"method of the receiver", on("close"), "forecloses on review: func (*Gate).close()"},
		{"field of the receiver", on("g.strikes"), "forecloses on review: field strikes int"},
		{"method of a type", on("Ledger.Freeze"), "forecloses on review: func (Ledger).Freeze()"},
		{"method of a parameter", on("ledger.Freeze"), "forecloses on review: func (Ledger).Freeze()"},
		{"imported function", on("exit.Exit"), "forecloses on review: func os.Exit(code int)"},
		{"imported method", on("exit.Process.Kill"), "forecloses on review: func (*os.Process).Kill() error"},
		{"misspelt", on("Dney"), `problem: forecloses names Dney, but Dney is not declared; did you mean "Deny"?`},
		{"misspelt member", on("Gate.clos"), `problem: forecloses names Gate.clos, but Gate has no field or method clos; did you mean "close"?`},
		{"type", on("Gate"), "problem: forecloses takes a function"},
	})
}

func TestAllowCoversAStatementOrAFunction(t *testing.T) {
	const allow = "//abstain:allow compare the cutoff is advisory"
	in := func(body string) string {
		return "func f(x ...bool) {\n" + strings.ReplaceAll(body, "@", allow) + "\n}"
	} // the body starts on line 3
	run(t, []example{
		{"function", allow + "\nfunc f() {\nf()\n}", "allow on f to line 5"},
		{"next line", in("@\nf()\nf()"), "allow to line 4"},
		{"own line", in("f() @\nf()"), "allow to line 3"},
		{"above more comment", in("@\n// More.\nf()\nf()"), "allow to line 5"},
		{"with its blocks", in("@\nif x[0] {\nf()\n} else {\nf()\n}\nf()"), "allow to line 8"},
		{"after a brace", in("for range x { @\nf()\n}\nf()"), "allow to line 5"},
		{"else", in("if x[0] {\n} else { @\nf()\n}\nf()"), "allow to line 6"},
		{"case", in("switch {\n@\ncase x[0]:\nf()\ndefault:\nf()\n}"), "allow to line 6"},
		{"inside a long call", in("f(\nx[0], @\nx[1],\n)\nf()"), "allow to line 6"},
		{"package-level variable", allow + "\nvar v = func() {\n}", "allow to line 4"},
		{"blank line below", in("@\n\nf()"), "problem: allow covers nothing"},
		{"end of a block", in("if x[0] {\nf()\n@\n}\nf()"), "problem: allow covers nothing"},
		{"end of a function", in("f()\n@"), "problem: allow covers nothing"},
		{"type", allow + "\ntype T int", "problem: allow covers nothing"},
	})
}

func TestMisspeltDirectivesAreProblems(t *testing.T) {
	for comment, want := range map[string]string{
		"// abstain:effect":                      `"// abstain:effect" is not a directive, so it has no effect; write //abstain:effect`,
		"//\u00a0abstain:effect":                 "write //abstain:effect",
		"//\tabstain:effect":                     "",
		"//abstain: effect":                      "no space after the colon; write //abstain:effect",
		"// abstain: effect":                     "write //abstain:effect",
		"// abstain:allow compare it is advised": "write //abstain:allow",
		"// abstain:boundary":                    "write //abstain:boundary",
		"//Abstain:Effect":                       "write //abstain:effect",
		"//abstain:Effect":                       `unknown directive "Effect"; did you mean "effect"?`,
		"//abstain:advrese":                      `did you mean "adverse"?`,
		"//abstain:":                             "unknown directive",
		"//abstian:effect":                       "write //abstain:effect",
		"//abstainvet:effect":                    "write //abstain:effect",
		"//abstainvet:ignore compare":            "write //abstain:",
		"//abstain effect":                       "write //abstain:effect",
		"///abstain:effect":                      "write //abstain:effect",
		"/* abstain:effect */":                   "block comment",
		"/*abstain:effect*/":                     "block comment",
		"/*\nabstain:effect\n*/":                 "block comment",

		"// Write //abstain:effect above a payment.":         "",
		"// Callers that abstain: see the manual.":           "",
		"// abstain: the score is missing":                   "",
		"// Abstain: effect unknown, so wait":                "",
		"// Abstain allows a caller to give no answer.":      "",
		"// abstain carries the record out.":                 "",
		"// abstaintype.Type is not a thing.":                "",
		"//\t//abstain:allow compare an example in the docs": "",
		"// absent:type": "",
	} {
		got := collect(t, "package risk\n\n// Pay pays.\n"+comment+"\nfunc Pay() {}\n")
		if want == "" && got != "" || !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", comment, got, want)
		}
	}
}

func FuzzCollect(f *testing.F) {
	for _, seed := range []string{"abstain:effect", "abstain:allow compare,coerce why", " abstain:type known=V", "abstain:forecloses s.V"} {
		f.Add(seed, uint8(0))
	}
	lines := strings.SplitAfter("package risk\ntype S struct {\nV bool\n}\nfunc (s S) f() {\nif s.V {\ns.f()\n}\n}\n", "\n")
	f.Fuzz(func(t *testing.T, text string, at uint8) {
		if strings.ContainsAny(text, "\n\x00\uFEFF") || strings.ToValidUTF8(text, "") != text || strings.HasPrefix(text, "line ") || strings.HasPrefix(text, "go:") {
			t.Skip("not one plain comment")
		}
		i := int(at) % len(lines)
		got := collect(t, strings.Join(lines[:i], "")+"//"+text+"\n"+strings.Join(lines[i:], ""))
		if strings.HasPrefix(text, "abstain:") && got == "" {
			t.Errorf("//%s is neither placed nor a problem", text)
		}
	})
}
