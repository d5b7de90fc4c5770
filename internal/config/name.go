package config

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
	"github.com/abstainvet/abstainvet/internal/directive"
)

// A Name is the qualified name of a package, of an object in it, or of a type's method or field.
type Name struct {
	Package string // the import path
	Object  string // empty for the whole package
	Member  string // empty for the object itself
}

var (
	// The forms in which go/types and stack traces print a method: (*path.T).M and path.(*T).M.
	receiverForm = lazy.Regexp(`^(.*)\(\*?([^()]+)\)(\.[^()]+)$`)
	// What follows a dot and still belongs to the path, as in yaml.v3 and nats.go.
	pathSuffix = lazy.Regexp(`^(v[0-9]+|go)$`)
)

// ParseName reads "path", "path.Object" or "path.Type.Member".
// A path may stand in double quotes, which settles where it ends if its last element has a dot.
func ParseName(text string) (Name, error) {
	path, words := splitName(receiverForm().ReplaceAllString(text, "$1$2$3"))
	if module.CheckImportPath(path) != nil || len(words) > 2 ||
		slices.ContainsFunc(words, func(word string) bool { return !token.IsIdentifier(word) }) {
		return Name{}, fmt.Errorf("%q is not a qualified name, such as example.com/bank.Pay or example.com/bank.Client.Pay", text)
	}
	words = append(words, "", "")
	return Name{Package: path, Object: words[0], Member: words[1]}, nil
}

func splitName(text string) (path string, words []string) {
	if quoted, ok := strings.CutPrefix(text, `"`); ok {
		path, rest, closed := strings.Cut(quoted, `"`)
		if words = strings.Split(rest, "."); !closed || words[0] != "" {
			return "", nil
		}
		return path, words[1:]
	}
	last := strings.LastIndex(text, "/") + 1
	words = strings.Split(text[last:], ".")
	n := 1
	for n < len(words) && pathSuffix().MatchString(words[n]) {
		n++
	}
	return text[:last] + strings.Join(words[:n], "."), words[n:]
}

// String gives the text that [ParseName] reads.
func (n Name) String() string {
	var rest string
	for _, word := range []string{n.Object, n.Member} {
		if word != "" {
			rest += "." + word
		}
	}
	if path, _ := splitName(n.Package + rest); path != n.Package {
		return `"` + n.Package + `"` + rest
	}
	return n.Package + rest
}

// MarshalText lets a Name be the key of a JSON object.
func (n Name) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// Lookup returns the object that n names in pkg, or nil.
func (n Name) Lookup(pkg *types.Package) types.Object {
	if pkg.Path() != n.Package {
		return nil
	}
	obj := pkg.Scope().Lookup(n.Object)
	if obj == nil || n.Member == "" {
		return obj
	}
	return directive.Member(obj, n.Member)
}
