package schema

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

const framework = "github.com/hashicorp/terraform-plugin-framework/"

// A reader evaluates the expressions that make up a schema. It follows variables that are assigned once,
// and functions of the package that have one return statement.
type reader struct {
	info      *types.Info
	functions map[*types.Func]*ast.FuncDecl
	values    map[types.Object][]ast.Expr // all that is assigned to a variable; nil where a field of it is
	entries   map[types.Object][]entry    // what is put in a map, as by attributes["floor"] = …
	schemas   []*ast.CompositeLit
	done      map[*ast.CompositeLit]*Attribute
}

type entry struct{ key, value ast.Expr }

func newReader(files []*ast.File, info *types.Info) *reader {
	r := &reader{
		info: info, functions: map[*types.Func]*ast.FuncDecl{}, values: map[types.Object][]ast.Expr{},
		entries: map[types.Object][]entry{}, done: map[*ast.CompositeLit]*Attribute{},
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			r.note(node)
		}
	}
	return r
}

func (r *reader) note(node ast.Node) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if fn, ok := r.info.Defs[node.Name].(*types.Func); ok && node.Body != nil {
			r.functions[fn] = node
		}
	case *ast.CompositeLit:
		if r.kind(node) == "Schema" {
			r.schemas = append(r.schemas, node)
		}
	case *ast.ValueSpec:
		for i, value := range node.Values {
			r.assign(node.Names[i], value)
		}
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			value := node.Rhs[min(i, len(node.Rhs)-1)]
			switch target := target.(type) {
			case *ast.SelectorExpr:
				r.assign(target.X, nil)
			case *ast.IndexExpr:
				if name, ok := target.X.(*ast.Ident); ok {
					r.entries[r.info.Uses[name]] = append(r.entries[r.info.Uses[name]], entry{target.Index, value})
				}
			default:
				r.assign(target, value)
			}
		}
	}
}

func (r *reader) assign(target, value ast.Expr) {
	if name, ok := target.(*ast.Ident); ok && r.info.ObjectOf(name) != nil {
		object := r.info.ObjectOf(name)
		r.values[object] = append(r.values[object], value)
	}
}

// kind returns the name of the framework's type that a literal has, such as "ListNestedBlock", or "".
func (r *reader) kind(lit *ast.CompositeLit) string {
	named, ok := types.Unalias(r.info.TypeOf(lit)).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || !strings.HasPrefix(named.Obj().Pkg().Path(), framework) {
		return ""
	}
	return named.Obj().Name()
}

// steps lists an expression and those that it is evaluated through, such as a call and what that returns.
func (r *reader) steps(e ast.Expr) []ast.Expr {
	var all []ast.Expr
	for e != nil && !slices.Contains(all, e) {
		all = append(all, e)
		switch x := e.(type) {
		case *ast.ParenExpr:
			e = x.X
		case *ast.UnaryExpr:
			e = x.X
		case *ast.Ident:
			e = only(r.values[r.info.Uses[x]])
		case *ast.CallExpr:
			e = only(results(r.functions[typeutil.StaticCallee(r.info, x)]))
		}
	}
	return all
}

// literal returns the composite literal that an expression evaluates to, or nil.
func (r *reader) literal(e ast.Expr) *ast.CompositeLit {
	for _, step := range r.steps(e) {
		if lit, ok := step.(*ast.CompositeLit); ok {
			return lit
		}
	}
	return nil
}

// entriesOf lists what a map holds, in the order in which it was put there.
func (r *reader) entriesOf(e ast.Expr) []entry {
	var all []entry
	for _, step := range slices.Backward(r.steps(e)) {
		switch step := step.(type) {
		case *ast.Ident:
			all = append(all, r.entries[r.info.Uses[step]]...)
		case *ast.CompositeLit:
			for _, element := range step.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					all = append(all, entry{pair.Key, pair.Value})
				}
			}
		}
	}
	return all
}

func only(values []ast.Expr) ast.Expr {
	if len(values) != 1 {
		return nil
	}
	return values[0]
}

func results(decl *ast.FuncDecl) []ast.Expr {
	if decl == nil {
		return nil
	}
	var all []ast.Expr
	ast.Inspect(decl.Body, func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			all = append(all, ret.Results...)
		}
		_, isClosure := node.(*ast.FuncLit)
		return !isClosure
	})
	return all
}

// assignedSchema returns the schema that a method puts in its response, whole or field by field:
//
//	resp.Schema = schema.Schema{…}
//	resp.Schema.Attributes = map[string]schema.Attribute{…}
func (r *reader) assignedSchema(decl *ast.FuncDecl) *Attribute {
	var whole, parts []ast.Expr
	for node := range ast.Preorder(decl.Body) {
		assign, ok := node.(*ast.AssignStmt)
		if !ok {
			continue
		}
		switch target := assign.Lhs[0]; {
		case selected(target, "Schema") != nil:
			whole = append(whole, assign.Rhs[0])
		case selected(selected(target, "Attributes", "Blocks"), "Schema") != nil:
			parts = append(parts, assign.Rhs[0])
		}
	}
	if parts == nil {
		return r.attribute(only(whole))
	}
	a := &Attribute{nested: map[string]*Attribute{}}
	if start := r.attribute(only(whole)); start != nil {
		maps.Copy(a.nested, start.nested)
	}
	for _, byName := range parts {
		r.addNested(a, byName)
	}
	return a
}

// selected returns x if e is x.Name, for one of the names, or else nil.
func selected(e ast.Expr, names ...string) ast.Expr {
	if field, ok := e.(*ast.SelectorExpr); ok && slices.Contains(names, field.Sel.Name) {
		return field.X
	}
	return nil
}

func (r *reader) attribute(e ast.Expr) *Attribute {
	lit := r.literal(e)
	if lit == nil || r.kind(lit) == "" {
		return nil
	}
	if a := r.done[lit]; a != nil {
		return a
	}
	kind, fields := r.kind(lit), fieldsOf(lit)
	a := &Attribute{Block: strings.HasSuffix(kind, "Block"), nested: map[string]*Attribute{}}
	r.done[lit] = a

	// A dynamic block makes a list or set of blocks unknown. It is seldom written for a single one.
	a.Settable = a.Block && kind != "SingleNestedBlock" || r.mayBeTrue(fields["Optional"]) || r.mayBeTrue(fields["Required"])
	a.Optional = r.isTrue(fields["Optional"])
	if a.Optional && r.isTrue(fields["Computed"]) && fields["Default"] == nil {
		a.LeftOpenOnCreate = r.allModifiers(fields["PlanModifiers"], "RequiresReplace", "UseStateForUnknown", "UseNonNullStateForUnknown")
		a.LeftOpenOnUpdate = r.allModifiers(fields["PlanModifiers"])
	}
	if object := r.literal(fields["NestedObject"]); object != nil {
		fields = fieldsOf(object)
	}
	r.addNested(a, fields["Attributes"])
	r.addNested(a, fields["Blocks"])
	return a
}

func (r *reader) addNested(a *Attribute, byName ast.Expr) {
	for _, e := range r.entriesOf(byName) {
		if name := r.info.Types[e.key].Value; name != nil && name.Kind() == constant.String {
			a.nested[constant.StringVal(name)] = r.attribute(e.value)
		}
	}
}

func fieldsOf(lit *ast.CompositeLit) map[string]ast.Expr {
	fields := map[string]ast.Expr{}
	for _, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			fields[types.ExprString(pair.Key)] = pair.Value
		}
	}
	return fields
}

func (r *reader) isTrue(e ast.Expr) bool {
	k := r.info.Types[e].Value
	return k != nil && k.Kind() == constant.Bool && constant.BoolVal(k)
}

func (r *reader) mayBeTrue(e ast.Expr) bool {
	return e != nil && (r.info.Types[e].Value == nil || r.isTrue(e))
}

// allModifiers says whether every plan modifier in a list is the framework's own, with a name that starts with one of these.
// Any other may fill the value in.
func (r *reader) allModifiers(list ast.Expr, prefixes ...string) bool {
	lit := r.literal(list)
	if lit == nil {
		return list == nil
	}
	return !slices.ContainsFunc(lit.Elts, func(modifier ast.Expr) bool {
		call, ok := modifier.(*ast.CallExpr)
		if !ok {
			return true
		}
		fn := typeutil.StaticCallee(r.info, call)
		return fn == nil || !strings.HasPrefix(fn.Pkg().Path(), framework) ||
			!slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(fn.Name(), prefix) })
	})
}

// mayBeFilledBy notes the attributes that a resource's ModifyPlan may give a value: those that it names, and those whose field it assigns.
//
//	resp.Plan.SetAttribute(ctx, path.Root("region"), r.defaultRegion)
//	plan.Region = r.defaultRegion
func (a *Attribute) mayBeFilledBy(decl *ast.FuncDecl, info *types.Info) {
	fill := func(name string) {
		if nested := a.At(name); nested != nil {
			filled := *nested // other schemas may share it
			filled.LeftOpenOnCreate, filled.LeftOpenOnUpdate = false, false
			a.nested[name] = &filled
		}
	}
	for node := range ast.Preorder(decl.Body) {
		if e, ok := node.(ast.Expr); ok && info.Types[e].Value != nil && info.Types[e].Value.Kind() == constant.String {
			fill(constant.StringVal(info.Types[e].Value))
		}
		if assign, ok := node.(*ast.AssignStmt); ok {
			for _, target := range assign.Lhs {
				fill(attributeOfField(target, info))
			}
		}
	}
}

func attributeOfField(e ast.Expr, info *types.Info) string {
	selector, _ := e.(*ast.SelectorExpr)
	selection := info.Selections[selector]
	if selection == nil {
		return ""
	}
	t, name := selection.Recv(), ""
	for _, i := range selection.Index() {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		model, ok := t.Underlying().(*types.Struct)
		if !ok {
			return ""
		}
		t, name = model.Field(i).Type(), FieldName(model, i)
	}
	return name
}
