package diagnose

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/flow"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// message says what happens, where the abstention came from, and the remedy if that is not plain.
func (d description) message() string {
	parts := []string{d.fault()}
	if origin := d.origin(); origin != "" {
		parts = append(parts, origin)
	}
	if remedy := d.remedy(); remedy != "" {
		parts = append(parts, remedy)
	}
	return strings.Join(parts, "; ")
}

func (d description) fault() string {
	value, when := name(d.Value), d.when()
	switch d.Kind {
	case flow.Resent:
		if d.Retrier != nil {
			return fmt.Sprintf("%s repeats %s after an error, so it may take effect twice", calleeName(d.Retrier.Site.Call), calleeName(d.Instr))
		}
		return fmt.Sprintf("%s is dispatched again while the first outcome is unknown, so it may take effect twice", calleeName(d.Instr))
	case flow.Reflected:
		return value + " is read by reflection, which takes no notice of an abstention"
	case flow.Unsafe:
		return value + " is read through unsafe, which takes no notice of an abstention"
	case flow.Asserted:
		return "a type assertion fails on an outcome, and a default takes its place"
	case flow.Decoded:
		return fmt.Sprintf("%s decodes %s into a type that cannot hold an abstention", calleeName(d.Instr), value)
	case flow.Parsed:
		return value + " may be the text of an abstention, and is compared or parsed"
	case flow.Overwritten:
		return fmt.Sprintf("the record that %s points to is overwritten", value)
	case flow.Quantified:
		return fmt.Sprintf("%s turns the abstention %s into a number", nodeName(d.At), value)
	case flow.Adverse:
		return fmt.Sprintf("%s %s", d.harm("is adverse and is reached", "reaches %s, which is adverse,", "something adverse is yielded"), when)
	case flow.Counted:
		return fmt.Sprintf("%s %s, so the abstention counts against somebody", d.harm("changes", "changes %s", "a counter changes"), when)
	case flow.Charged:
		return calleeName(d.Instr) + " counts every error as a failure, and the function that it is given may return an abstention"
	case flow.CountUsed:
		return "the number of abstentions is used as a magnitude"
	case flow.PartialUsed:
		return fmt.Sprintf("%s leaves out what abstained, and is used without the abstention", value)
	case flow.Filtered:
		return value + " filters a collection by whether its members abstained, and nothing shows what is left out"
	case flow.Fabricated:
		return "a known outcome is returned although the input did not arrive"
	case flow.Watched:
		if d.Field != "" {
			return fmt.Sprintf(d.Watch.Message, nodeName(d.Value.Node)+", reading "+d.Field+",")
		}
		return fmt.Sprintf(d.Watch.Message, nodeName(d.Value.Node))
	case flow.Used:
		return d.unguarded()
	case flow.ComparedWhole:
		return value + " is compared as a whole, which turns an abstention into true or false"
	case flow.PresenceUsed:
		return "whether there is an abstention becomes data here"
	case flow.PredicatePassed:
		return value + " tells whether there is an abstention, and is passed on as a value"
	case flow.MadeUp:
		if d.Value == nil {
			return fmt.Sprintf("%s stores a made-up value %s", calleeName(d.Instr), when)
		}
		return fmt.Sprintf("%s stands in for the answer %s", madeUp(d.Value), when)
	case flow.SecondSource:
		return fmt.Sprintf("%s, the loop lets the next one answer in its place", when)
	case flow.InCallee:
		return d.inCallee()
	case flow.Replaced:
		return fmt.Sprintf("%s replaces the abstention %s, and does not carry it", madeUp(d.Value), when)
	case flow.BareBody:
		return fmt.Sprintf("the response body written %s does not carry the abstention", when)
	case flow.NilError:
		return fmt.Sprintf("nil is returned %s, so the caller sees success", when)
	case flow.Dropped:
		return fmt.Sprintf("%s, the abstention is dropped", when)
	}
	return d.subject() + " may abstain, and the abstention is ignored"
}

// payload returns the payload that the misused value is, or is a literal around.
func (d description) payload() *ssa.Value {
	literal := func(v *ssa.Value) bool { return v.Op == ssa.Update || v.Op == ssa.Insert || v.Op == ssa.Ref }
	if literal(d.Value) {
		for part := range d.Value.Inputs(func(v *ssa.Value) bool { return !literal(v) }) {
			if part.Op == ssa.Field && d.Index.Kind(part.Type) == index.Plain && ssa.Any(part.Inputs(nil), func(v *ssa.Value) bool { return v == d.source.Root }) {
				return part
			}
		}
	}
	return d.Value
}

func (d description) unguarded() string {
	value := name(d.payload())
	verb := map[rule.Name]string{
		rule.Compare: "is compared", rule.Arithmetic: "is used in arithmetic", rule.Coerce: "is a condition", rule.Launder: "is asserted to a plain type",
	}[d.Rule]
	if verb == "" {
		verb = "is used"
	}
	if d.Instr.Callee().Has(summary.Inferred) && d.Rule != rule.Substitute {
		verb += " in " + calleeName(d.Instr)
	}
	if m := d.source.Model; m != nil && m.IsEnum() {
		return fmt.Sprintf("%s %s although it may be %s", value, verb, m.States[d.source.State].Name)
	}
	check := "its abstention is checked"
	if d.source.Model != nil {
		check = "it is known to have a value"
	}
	return fmt.Sprintf("%s %s before %s, so a missing one counts as %s", value, verb, check, zero(d.payload().Type))
}

func zero(t types.Type) string {
	if c := ssa.Zero(t); c != nil {
		return c.String()
	}
	if _, generic := types.Unalias(t).(*types.TypeParam); !generic && ssa.Nillable(t) {
		return "nil"
	}
	return "the zero value"
}

// harm names an adverse thing or a counter, and the call that reaches it if there is one.
func (d description) harm(direct, through, unnamed string) string {
	isCall := d.Instr != nil && d.Instr.Op == ssa.Call
	switch {
	case isCall && d.Harm != "" && (d.Instr.Site.Callee == nil || d.Harm != d.Instr.Site.Callee.Name()):
		return calleeName(d.Instr) + " " + fmt.Sprintf(through, d.Harm)
	case isCall && d.Kind == flow.Counted:
		return calleeName(d.Instr) + " " + fmt.Sprintf(through, "a counter")
	case isCall:
		return calleeName(d.Instr) + " " + direct
	case d.Harm != "":
		return d.Harm + " " + direct
	}
	return unnamed
}

func (d description) inCallee() string {
	if d.Instr.Op == ssa.Closure {
		return fmt.Sprintf("this closure uses %s, which may have no value where the closure is made", name(d.Value))
	}
	deed := map[rule.Name]string{
		rule.Launder: "gets round its type", rule.Penalty: "counts it against somebody", rule.Compare: "compares it",
		rule.Coerce: "turns it into a Boolean", rule.Discard: "replaces it",
	}[d.Rule]
	if deed == "" {
		deed = "makes up a value for it"
	}
	return fmt.Sprintf("%s may be given an abstention, and %s", calleeName(d.Instr), deed)
}

// subject is the user's name for the source.
func (d description) subject() string {
	if root := d.source.Root; root.Op == ssa.Call {
		return calleeName(root)
	}
	return name(d.source.Value())
}

func (d description) when() string {
	switch {
	case d.source == nil:
		return ""
	case d.source.Model != nil && d.source.Model.IsEnum():
		return fmt.Sprintf("when %s is %s", name(d.source.Value()), d.source.Model.States[d.source.State].Name)
	case d.source.Model != nil:
		return fmt.Sprintf("when %s has no value", name(d.source.Value()))
	}
	return fmt.Sprintf("when %s abstains", d.subject())
}

func (d description) origin() string {
	if d.source == nil || d.Kind == flow.Watched || d.Kind == flow.Ignored || d.Kind == flow.Quantified || d.Kind == flow.Resent && d.Instr == d.source.Root {
		return ""
	}
	line := d.Fset.Position(d.sourcePos()).Line
	root := d.source.Root
	switch {
	case d.Kind == flow.Resent:
		return fmt.Sprintf("the first dispatch is at line %d", line)
	case d.Kind == flow.Fabricated && root.Op == ssa.Receive:
		return fmt.Sprintf("the wait ends at line %d", line)
	case d.Kind == flow.Fabricated:
		return fmt.Sprintf("%s fails at line %d", calleeName(root), line)
	case root.Op == ssa.Param:
		return "it comes from the parameter " + root.Object.Name()
	}
	return fmt.Sprintf("it comes from %s at line %d", d.fetchedFrom(), line)
}

func (d description) fetchedFrom() string {
	switch root := d.source.Root; root.Op {
	case ssa.Call:
		return calleeName(root)
	case ssa.Next:
		return "the range over " + nodeName(root.Node)
	}
	if v := d.source.Value(); v.Node != nil {
		return nodeName(v.Node)
	}
	return d.subject()
}

func (d description) sourceNote() string {
	switch d.Kind {
	case flow.Resent:
		return d.subject() + " is dispatched, and its outcome may be unknown"
	case flow.Fabricated:
		return "the input may not arrive"
	}
	return d.subject() + " may abstain"
}

func (d description) remedy() string {
	switch d.Kind {
	case flow.Resent:
		return "let a reconciler's known result decide, or mark an error that proves it was not sent //abstain:unsent"
	case flow.Parsed:
		return "ask Get, Class or Has instead"
	case flow.Quantified:
		return "if it picks a status or an exit code, mark it //abstain:boundary"
	case flow.Counted:
		return "to measure abstentions, label a metric with their class"
	case flow.Charged:
		return "exclude the errors in which abstaintype.FromError finds one"
	case flow.PartialUsed, flow.Filtered:
		return "use abstaintype.Sum or All, or return the abstentions with it"
	case flow.Fabricated:
		return "abstain with abstaintype.Wrap or New"
	case flow.Replaced:
		if d.Value.Callee().Plays(summary.Errorf) {
			return "wrap it with %w"
		}
		if d.Value.Callee().Plays(summary.Originate) || d.Index.Kind(d.Value.Type) == index.Outcome {
			return "give it as a cause"
		}
	case flow.Dropped:
		return "return, store, send or log it"
	case flow.Used:
		if d.source.Model != nil {
			return d.source.Model.Remedy
		}
	}
	return ""
}

// nameLimit is the length past which an expression is cut short.
const nameLimit = 48

func nodeName(n ast.Node) string {
	e, ok := n.(ast.Expr)
	if !ok {
		return "the value"
	}
	text := []rune(strings.Join(strings.Fields(types.ExprString(e)), " "))
	if len(text) <= nameLimit {
		return string(text)
	}
	if call, ok := e.(*ast.CallExpr); ok {
		return nodeName(call.Fun) + "(…)"
	}
	return string(text[:nameLimit]) + "…"
}

func name(v *ssa.Value) string {
	switch {
	case v == nil:
		return "the value"
	case v.Name != nil:
		return nodeName(v.Name)
	case v.Object != nil:
		return v.Object.Name()
	case v.Op == ssa.Field:
		return "the result of " + calleeName(v.Root())
	case v.Op == ssa.Phi:
		for leaf := range v.Leaves() {
			if leaf.Name != nil {
				return name(leaf)
			}
		}
	}
	return nodeName(v.Node)
}

// madeUp names a value by what it is, and not by the variable that it went to.
func madeUp(v *ssa.Value) string {
	if v == nil {
		return "a value"
	}
	e, isExpr := v.Node.(ast.Expr)
	binary, _ := e.(*ast.BinaryExpr)
	_, isIdent := e.(*ast.Ident)
	switch {
	case v.Op == ssa.Const && (!isExpr || binary != nil && (binary.Op == token.LAND || binary.Op == token.LOR) || isIdent && v.Constant == nil):
		if v.Constant != nil {
			return v.Constant.String()
		}
		return zero(v.Type)
	case isExpr && v.Op != ssa.Field:
		return nodeName(e)
	}
	return name(v)
}

func calleeName(v *ssa.Value) string {
	call, ok := v.Node.(*ast.CallExpr)
	if !ok {
		return nodeName(v.Node)
	}
	if _, literal := ast.Unparen(call.Fun).(*ast.FuncLit); literal {
		return "the closure"
	}
	return nodeName(call.Fun)
}
