package failure

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

// A call is what one call does to the outside world, on any path.
type call struct {
	*ssa.Value
	outside.Call

	name   string
	noun   string
	read   bool // the callee's body has been read, so its summary speaks for it
	listed bool // the tables know the callee

	// chain is the call and, before it, the unread calls that built its receiver: db.QueryRow(query, id).Scan(&n).
	chain []*ssa.Value

	statement outside.Verb // of the SQL that it is given
	table     string

	forgets, complains bool
	mayComplain        bool // it complains if its first argument is not nil
	accesses           []access
}

// classify describes every call of the function. A call's operands come before it.
func (f *function) classify() {
	for _, v := range f.Func.Values {
		if v.Op != ssa.Call {
			continue
		}
		c := f.describe(v)
		f.calls[v] = c
		if f.watchesStores() {
			c.accesses = f.accessesOf(c)
		}
		if len(c.accesses) > 0 || c.forgets || v.Callee().Failures().ActsOnGiven() {
			f.effects = append(f.effects, c)
		}
	}
	f.followRenames()
}

func (f *function) describe(v *ssa.Value) *call {
	callee, known := v.Site.Callee, v.Callee().Failures()
	c := &call{Value: v, name: nameOf(v), read: v.Callee().Has(summary.Inferred | summary.Pending)}
	c.forgets, c.complains = known.Forgets, known.Complains
	if callee != nil {
		c.Call, c.listed = outside.Describe(callee, c.read || callee.Pkg() == f.Index.Package)
		forgets, ifEmpty := outside.Forgets(callee)
		c.forgets = c.forgets || forgets && (!ifEmpty || v.Written()[v.Site.Written-1].IsZero())
		complains, ifError := outside.Complains(callee)
		c.mayComplain = complains && ifError && !f.isSurelyError(v.Args[0])
		c.complains = c.complains || complains && !c.mayComplain
	}
	c.chain = f.chainOf(v)
	if c.listed = c.listed || v.Callee().Plays(summary.Log); !c.listed {
		c.Verb, c.noun = outside.VerbOf(c.name)
		f.borrowVerb(c)
		c.Asks = f.asks(c)
	}
	if c.involves(answersFromMemory) {
		c.Asks = false
	}
	if c.Asks && !outside.Prepares(c.name) {
		c.statement, c.table = f.statementOf(c)
	}
	if c.table == "" && c.Verb == outside.Creates {
		c.statement = outside.Unnamed // audit.Add(ctx, "DELETE", id)
	}
	if c.statement != outside.Unnamed {
		c.Verb = c.statement
	}
	return c
}

// isSurelyError says whether v is an error that is not nil, by how it is made.
func (f *function) isSurelyError(v *ssa.Value) bool {
	if f.Kind(v) != index.Error {
		return false
	}
	return f.Index.Says(v) == summary.True || v.Op == ssa.Field && v.Root().IsGlobal() || f.makesError(f.calls[v])
}

// makesError says whether a call is of a dependency's constructor of errors. One that is given errors may give nil when they are nil.
//
//	apierrors.NewNotFound(resource, name)
func (f *function) makesError(c *call) bool {
	if c == nil || c.Site.Callee == nil || c.Site.Method || c.read || c.Asks || f.passesOn(c) {
		return false
	}
	holdsErrors := func(arg *ssa.Value) bool {
		return index.Member(arg.Type) != nil && f.Index.Kind(index.Member(arg.Type)) == index.Error
	}
	return outside.MakesError(c.Site.Callee) && !slices.ContainsFunc(c.Written(), holdsErrors)
}

// makes says whether the call creates, replaces or moves something outside.
func (c *call) makes() bool {
	byName := c.Verb == outside.Creates || c.Verb == outside.Replaces || c.Verb == outside.Moves || c.Verb == outside.Drives && outside.Builds.In(c.name)
	return (c.Asks || c.listed) && byName || c.Verb != outside.Looks && (c.does(summary.Adds) || c.does(summary.Overwrites))
}

// onlyLooks says whether the callee's body shows nothing but lookups, whatever its name says: safeToDelete, beforeRemove.
func (c *call) onlyLooks() bool {
	endings := c.Callee().Failures().Endings
	return len(endings) > 0 && !slices.ContainsFunc(endings, func(e summary.Ending) bool { return e.Inquiry != summary.Lookup && e.Inquiry != summary.Decoding })
}

func (c *call) does(change summary.Change) bool {
	return slices.ContainsFunc(c.accesses, func(a access) bool { return a.Does == change })
}

// nameOf gives the name of the function, or of the variable or field that holds it.
func nameOf(v *ssa.Value) string {
	switch fn := v.Site.Func; {
	case v.Site.Callee != nil:
		return v.Site.Callee.Name()
	case fn != nil && fn.Object != nil:
		return fn.Object.Name()
	}
	return ""
}

func (f *function) chainOf(v *ssa.Value) []*ssa.Value {
	if v.Site.Method {
		before := f.calls[v.Args[0]]
		// A client that a constructor has made is the receiver of its methods, and what made it is no part of the request.
		if before != nil && !before.read && before.Verb != outside.Parses && !v.Callee().Has(summary.Inferred) {
			return append(slices.Clip(before.chain), v)
		}
	}
	return []*ssa.Value{v}
}

// borrowVerb gives the last link of a chain, such as Result or Do, the verb of the link that says what is asked.
//
//	service.Disks.Delete(project, disk).Context(ctx).Do()
func (f *function) borrowVerb(c *call) {
	if c.noun != "" && c.Verb != outside.Unnamed || c.Verb != outside.Unnamed && c.Verb != outside.Drives {
		return
	}
	for _, link := range c.chain[:len(c.chain)-1] {
		if before := f.calls[link]; before.Verb != outside.Unnamed && before.Verb != outside.Parses && !before.Asks {
			c.Verb, c.noun = before.Verb, before.noun
			return
		}
	}
}

// arguments returns what the whole chain is given, receiver first.
func (c *call) arguments() []*ssa.Value {
	all := slices.Clone(c.chain[0].Written())
	for _, link := range c.chain[1:] {
		all = append(all, link.Written()[1:]...)
	}
	return all
}

// involves says whether the chain is given something that passes the test, or makes it on the way: informer.Lister().Get(name).
func (c *call) involves(test func(*ssa.Value) bool) bool {
	return slices.ContainsFunc(c.chain, func(link *ssa.Value) bool { return slices.ContainsFunc(link.Written(), test) })
}

// errorResult returns the number of the call's error result, or -1.
func (f *function) errorResult(v *ssa.Value) int {
	results := v.Site.Signature.Results()
	if last := results.Len() - 1; last >= 0 && f.Index.Kind(results.At(last).Type()) == index.Error {
		return last
	}
	return -1
}

// asks says whether a call that the tables do not list goes to the outside world.
func (f *function) asks(c *call) bool {
	result := f.errorResult(c.Value)
	takesContext := c.involves(func(arg *ssa.Value) bool { return index.IsContext(arg.Type) })
	switch {
	case c.Callee().Failures().Asks:
		return true
	case result < 0, c.Callee().Result(result)&(summary.Known|summary.Absent) != 0:
		return false
	case c.Verb == outside.Parses, c.Callee().RoleOrNone() != summary.Unspecified, f.passesOn(c), f.targetsAskNobody(c):
		return false
	case takesContext:
		return true
	case c.read:
		return false
	case c.Site.Dynamic:
		return !c.concernsRequest()
	}
	return c.noun == outside.FileNoun || !c.concernsRequest() && c.involves(func(arg *ssa.Value) bool { return f.Index.Connects(arg.Type) })
}

// concernsRequest says whether the chain starts at a request that the program has received: c.Request().FormFile(name).
func (c *call) concernsRequest() bool {
	first := c.chain[0]
	return first.Site.Method && index.TypeIs(first.Args[0].Type, outside.ServesRequest)
}

// passesOn says whether a call is given an error, as one that wraps or filters it is.
func (f *function) passesOn(c *call) bool {
	return slices.ContainsFunc(c.Written(), func(arg *ssa.Value) bool { return f.Kind(arg) == index.Error })
}

func answersFromMemory(arg *ssa.Value) bool {
	return index.TypeIs(arg.Type, outside.AnswersFromMemory)
}

// statementOf finds the SQL among a call's arguments. It may be the start of a longer text, or a format.
// A prepared statement or a request has it from the call that made it.
//
//	request, err := http.NewRequest(http.MethodDelete, url, nil)
//	client.Do(request)
func (f *function) statementOf(c *call) (outside.Verb, string) {
	args := c.arguments()
	for _, arg := range args {
		if maker, _ := objectOf(arg).ResultOf(); f.calls[maker] != nil && outside.Prepares(f.calls[maker].name) {
			args = slices.Concat(args, maker.Written())
		}
	}
	for _, arg := range args {
		for arg.Op == ssa.Binary && arg.Token == token.ADD || arg.Callee().Plays(summary.Render) && arg.Site.Written > 0 {
			arg = arg.Args[0]
		}
		if k := arg.Value(); k != nil && k.Kind() == constant.String {
			if verb, table := outside.Statement(constant.StringVal(k)); verb != outside.Unnamed {
				return verb, table
			}
		}
	}
	return outside.Unnamed, ""
}

func (c *call) inquiry() summary.Inquiry {
	switch c.Verb {
	case outside.Looks:
		return summary.Lookup
	case outside.Unnamed:
		return summary.Request
	}
	return summary.Command
}

// spelling gives the callee as the user wrote it, without the arguments of the calls before it.
func (c *call) spelling() string {
	if syntax, ok := c.Node.(*ast.CallExpr); ok {
		if text := types.ExprString(syntax.Fun); !slices.Contains([]byte(text), '(') {
			return text
		}
	}
	if c.name == "" {
		return "a call"
	}
	return c.name
}

// isErrorDiagnostic says whether v adds a diagnostic literal that is no warning to a list.
//
//	diags = append(diags, diag.Diagnostic{Severity: diag.Error, Summary: "…"})
func isErrorDiagnostic(v *ssa.Value) bool {
	if v.Op != ssa.Insert || v.Args[1].Op != ssa.Update || !index.TypeIs(v.Args[1].Type, outside.IsDiagnostics) {
		return false
	}
	return !ssa.Any(v.Args[1].Inputs(func(v *ssa.Value) bool { return v.Op != ssa.Update }), func(v *ssa.Value) bool {
		return v.Op == ssa.Const && v.Object != nil && outside.Warns.In(v.Object.Name())
	})
}
