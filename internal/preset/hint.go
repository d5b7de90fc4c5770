package preset

import (
	"bytes"
	"go/parser"
	"go/token"
	"path"
	"strings"
)

// Concerns says whether a Go file may hold a finding of a selected preset at its default level.
func Concerns(source []byte, selection Selection) bool {
	var imported map[string]bool
	for _, p := range presets {
		if selection[p.name] == Off {
			continue
		}
		for _, word := range p.hint.words {
			for at := range occurrences(source, word) {
				if !p.hint.field {
					return true
				}
				if imported == nil {
					imported = importedNames(source)
				}
				if readsField(source[:at], source[at+len(word):], imported) {
					return true
				}
			}
		}
	}
	return false
}

// A hint lists words, one of which stands in any file where the default level finds something.
type hint struct {
	words []string
	field bool // the word must select a field of a value
}

func occurrences(source []byte, word string) func(func(int) bool) {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := bytes.Index(source[from:], []byte(word))
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + len(word)
		}
	}
}

func isLetter(r rune) bool { return token.IsIdentifier("x" + string(r)) }

// readsField says whether a selector between two texts is neither a call, nor a longer name, nor a package's member.
func readsField(before, after []byte, imported map[string]bool) bool {
	if len(after) > 0 && (after[0] == '(' || isLetter(rune(after[0]))) {
		return false
	}
	rest := bytes.TrimRightFunc(before, isLetter)
	return !imported[string(before[len(rest):])] || bytes.HasSuffix(rest, []byte("."))
}

func importedNames(source []byte) map[string]bool {
	names := map[string]bool{}
	// A file that does not parse is simply taken to import less.
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	for _, spec := range file.Imports {
		if spec.Name != nil {
			names[spec.Name.Name] = true
		} else {
			names[path.Base(strings.Trim(spec.Path.Value, "\"`"))] = true
		}
	}
	return names
}
