package capsule

import (
	"bytes"
	"cmp"
	"fmt"
	"go/constant"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// all writes the stubs, in a fixed order.
func (s *stubber) all() []stub {
	var stubs []stub
	for _, pkg := range slices.SortedFunc(maps.Keys(s.packages), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) }) {
		p := &printer{pkg: pkg}
		written := stub{Path: pkg.Path()}
		for _, object := range slices.SortedFunc(maps.Keys(s.packages[pkg]), func(a, b types.Object) int { return cmp.Compare(a.Name(), b.Name()) }) {
			p.declaration(object, s.packages[pkg][object])
			for name, member := range withMembers(object) {
				if member != object && s.packages[pkg][object] == hollow {
					break
				}
				if c := s.pkg.Imported(member); c != nil {
					written.Summaries = append(written.Summaries, described{name, c})
				}
			}
		}
		written.Source = p.source()
		stubs = append(stubs, written)
	}
	return stubs
}

// A printer writes the source of one stub.
type printer struct {
	pkg     *types.Package
	imports []string
	body    bytes.Buffer
}

func (p *printer) source() string {
	var text strings.Builder
	fmt.Fprintf(&text, "package %s\n", p.pkg.Name())
	for i, path := range p.imports {
		fmt.Fprintf(&text, "import _%d %q\n", i, path)
	}
	return text.String() + p.body.String()
}

func (p *printer) qualify(pkg *types.Package) string {
	if pkg == p.pkg {
		return ""
	}
	if !slices.Contains(p.imports, pkg.Path()) {
		p.imports = append(p.imports, pkg.Path())
	}
	return fmt.Sprintf("_%d", slices.Index(p.imports, pkg.Path()))
}

// compilerName matches the names that export data gives to some unnamed results.
var compilerName = regexp.MustCompile(`#rv\d+`)

func (p *printer) spell(t types.Type) string {
	return compilerName.ReplaceAllString(types.TypeString(t, p.qualify), "_")
}

func (p *printer) declaration(object types.Object, d detail) {
	switch object := object.(type) {
	case *types.Const:
		p.constant(object)
	case *types.Var:
		fmt.Fprintf(&p.body, "var %s %s\n", object.Name(), p.spell(object.Type()))
	case *types.Func:
		p.function("", object)
	case *types.TypeName:
		if alias, ok := object.Type().(*types.Alias); ok {
			fmt.Fprintf(&p.body, "type %s%s = %s\n", object.Name(), p.parameters(alias.TypeParams(), whole), p.spell(alias.Rhs()))
		} else if object.IsAlias() {
			fmt.Fprintf(&p.body, "type %s = %s\n", object.Name(), p.spell(object.Type()))
		} else {
			p.named(object.Type().(*types.Named), d)
		}
	}
}

func (p *printer) constant(c *types.Const) {
	value := c.Val().ExactString()
	basic := c.Type().Underlying().(*types.Basic)
	switch {
	case basic.Info()&types.IsFloat != 0:
		value = fraction(c.Val())
	case basic.Info()&types.IsComplex != 0:
		value = fmt.Sprintf("%s + %s*1i", fraction(constant.Real(c.Val())), fraction(constant.Imag(c.Val())))
	case basic.Kind() == types.UntypedRune:
		value = `'\x00' + ` + value
	}
	if basic.Info()&types.IsUntyped != 0 {
		fmt.Fprintf(&p.body, "const %s = %s\n", c.Name(), value)
	} else {
		fmt.Fprintf(&p.body, "const %s %s = %s\n", c.Name(), p.spell(c.Type()), value)
	}
}

// fraction spells a number as an untyped floating-point constant.
func fraction(value constant.Value) string {
	if constant.Num(value).Kind() == constant.Unknown {
		return value.String()
	}
	return fmt.Sprintf("(%s.0/%s)", constant.Num(value).ExactString(), constant.Denom(value).ExactString())
}

func (p *printer) named(t *types.Named, d detail) {
	underlying := "struct{}"
	if _, basic := t.Underlying().(*types.Basic); basic || d == whole {
		underlying = p.spell(t.Underlying())
	} else if types.IsInterface(t) {
		underlying = "interface{}"
	}
	fmt.Fprintf(&p.body, "type %s%s %s\n", t.Obj().Name(), p.parameters(t.TypeParams(), d), underlying)
	for method := range t.Methods() {
		if d == whole {
			p.function("("+p.receiver(t, method)+") ", method)
		}
	}
}

func (p *printer) receiver(t *types.Named, method *types.Func) string {
	text := t.Obj().Name()
	if _, pointer := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer); pointer {
		text = "*" + text
	}
	var names []string
	for param := range method.Signature().RecvTypeParams().TypeParams() {
		names = append(names, param.Obj().Name())
	}
	if names != nil {
		text += "[" + strings.Join(names, ", ") + "]"
	}
	return text
}

func (p *printer) parameters(params *types.TypeParamList, d detail) string {
	var list []string
	for param := range params.TypeParams() {
		constraint := "interface{}"
		if d == whole {
			constraint = p.spell(param.Constraint())
		}
		list = append(list, param.Obj().Name()+" "+constraint)
	}
	if list == nil {
		return ""
	}
	return "[" + strings.Join(list, ", ") + ",]" // without the comma, [P *T] would be the length of an array
}

func (p *printer) function(receiver string, fn *types.Func) {
	fmt.Fprintf(&p.body, "func %s%s%s {}\n", receiver, fn.Name(), strings.TrimPrefix(p.spell(fn.Type()), "func"))
}
