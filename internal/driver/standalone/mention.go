package standalone

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"unicode"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/directive"
)

// mentionsDirective says whether text may hold a directive, even a misspelt one. It does not parse the text,
// so a string that looks like such a comment counts too, which costs only time.
func mentionsDirective(text []byte) bool {
	for {
		at := bytes.IndexByte(text, '/')
		if at < 0 || at+1 == len(text) {
			return false
		}
		comment := text[at:]
		if text = text[at+1:]; text[0] != '/' && text[0] != '*' {
			continue
		}
		words := bytes.TrimLeftFunc(text, func(r rune) bool {
			return r == '/' || r == '*' || r == '@' || r == '+' || unicode.IsSpace(r)
		})
		if startsLikeAbstain(words) && isDirective(comment) {
			return true
		}
	}
}

func startsLikeAbstain(text []byte) bool {
	if len(text) == 0 || text[0] != 'a' && text[0] != 'A' {
		return false
	}
	word := text[:len(text)-len(bytes.TrimLeftFunc(text, unicode.IsLetter))]
	if len(word) < len("again") {
		return false
	}
	_, near := suggest.Nearest(string(word), []string{"abstain", "abstainvet", "abstaintype"})
	return near
}

// isDirective says whether the comment at the start of text was meant as a directive.
// Alone in a file, any such comment is a problem: it is misspelt, or it has nothing to mark.
func isDirective(text []byte) bool {
	end := []byte("\n")
	if text[1] == '*' {
		end = []byte("*/")
	}
	comment, _, _ := bytes.Cut(text, end)
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", slices.Concat([]byte("package p\n\n"), comment, end), parser.ParseComments)
	return err != nil || len(directive.Collect(fset, []*ast.File{file}, types.NewPackage("p", "p"), new(types.Info)).Problems) > 0
}
