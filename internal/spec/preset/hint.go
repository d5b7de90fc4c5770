package preset

import (
	"bytes"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strings"
)

// A hint lists names that stand in every package where a preset finds something, all in one file.
// An empty hint fits any file.
type hint struct {
	// One of fields is selected from a value, and not called.
	fields []string

	// One of each list of names is an identifier.
	names [][]string
}

// Concerns says whether a Go file may hold a finding of a selected preset at its default level.
func Concerns(source []byte, selection Selection) bool {
	var words *vocabulary
	for _, p := range presets {
		if selection[p.name] == Off || p.replies != nil || !p.hint.fits(inText(source), inText(source)) {
			continue
		}
		if words == nil {
			words = scan(source)
		}
		if p.hint.fits(words.selects, words.has) {
			return true
		}
	}
	return false
}

func (h hint) fits(isField, isName func(string) bool) bool {
	return (h.fields == nil || slices.ContainsFunc(h.fields, isField)) &&
		!slices.ContainsFunc(h.names, func(names []string) bool { return !slices.ContainsFunc(names, isName) })
}

func inText(source []byte) func(string) bool {
	return func(word string) bool { return bytes.Contains(source, []byte(word)) }
}

// A vocabulary says how a file uses its identifiers.
type vocabulary struct {
	names    map[string]bool
	bare     map[string]bool     // used other than beside a dot, so perhaps declared
	packages map[string]bool     // surely the name of an import
	owners   map[string][]string // for a name that is selected and not called, what from: an identifier, or ""
}

func (v *vocabulary) has(name string) bool { return v.names[name] }

func (v *vocabulary) selects(field string) bool {
	return slices.ContainsFunc(v.owners[field], func(owner string) bool { return !v.packages[owner] || v.bare[owner] })
}

// namedByPath lists the packages with members named like payloads whose names are sure to be the ends of their paths.
var namedByPath = []string{
	"time", "reflect", "sync/atomic", "go/types",
	"github.com/jackc/pgx/v5/pgtype", terraformModule + "/types", terraformModule + "/schema/validator", terraformModule + "/resource/schema/planmodifier",
}

type word struct {
	token.Token
	text string
}

func scan(source []byte) *vocabulary {
	v := &vocabulary{names: map[string]bool{}, bare: map[string]bool{}, packages: map[string]bool{}, owners: map[string][]string{}}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var last [4]word // the latest first
	inHeader := true
	for last[0].Token != token.EOF {
		_, next, text := s.Scan()
		inHeader = inHeader && next != token.FUNC && next != token.VAR && next != token.CONST && next != token.TYPE
		switch imported := strings.Trim(text, "\"`"); {
		case inHeader && next == token.STRING && last[0].Token == token.IDENT:
			v.packages[last[0].text] = true
		case inHeader && next == token.STRING && last[0].Token != token.PERIOD && slices.Contains(namedByPath, imported):
			v.packages[path.Base(imported)] = true
		case !inHeader && last[0].Token == token.IDENT:
			v.note(last, next)
		}
		last = [4]word{{next, text}, last[0], last[1], last[2]}
	}
	return v
}

// note records the identifier that has just been passed.
func (v *vocabulary) note(last [4]word, next token.Token) {
	name := last[0].text
	v.names[name] = true
	switch {
	case last[1].Token != token.PERIOD:
		v.bare[name] = v.bare[name] || next != token.PERIOD
	case next == token.LPAREN:
	case last[2].Token == token.IDENT && last[3].Token != token.PERIOD:
		v.owners[name] = append(v.owners[name], last[2].text)
	default:
		v.owners[name] = append(v.owners[name], "")
	}
}
