package outside

import (
	"bytes"
	"slices"
	"strings"
)

// A Mention finds, without parsing, the Go files that may hold an act.
type Mention struct {
	// Stems are searched for. Each is a verb without its first letter, which may be of either case, or an SQL keyword.
	Stems []string

	// Verb is that of the functions and the SQL statements that count. Names lists other identifiers that do.
	Verb  Verb
	Names []string
}

// The mentions.
var (
	Forgetting = Mention{Stems: []string{"RemoveResource", "SetId"}, Names: []string{"RemoveResource", "SetId"}}
	Deleting   = Mention{
		Stems: strings.Fields("elete emove estroy urge evoke eactivate DELETE DROP rop InstanceExists"),
		Verb:  Deletes, Names: NodeChecks,
	}
	Replacing = Mention{
		Stems: strings.Fields("ut et ave tore rite pdate psert eplace ersist nsert INSERT UPDATE REPLACE UPSERT Create OpenFile"),
		Verb:  Replaces, Names: []string{"Create", "OpenFile", "Updates"},
	}
)

// harmless lists what is spelt like an act and is none.
var harmless = []string{"delete", "slices.Delete", "slices.DeleteFunc", "maps.DeleteFunc", "strings.Replace", "strings.ReplaceAll"}

// In says whether a file may hold the act.
func (m Mention) In(source []byte) bool {
	for _, stem := range m.Stems {
		for at := 0; ; {
			i := bytes.Index(source[at:], []byte(stem))
			if i < 0 {
				break
			}
			start, end := wordAround(source, at+i)
			if m.isAct(source, start, end) {
				return true
			}
			at = end
		}
	}
	return false
}

func wordAround(source []byte, at int) (start, end int) {
	inWord := func(c byte) bool {
		return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	for start = at; start > 0 && inWord(source[start-1]); start-- {
	}
	for end = at; end < len(source) && inWord(source[end]); end++ {
	}
	return start, end
}

func (m Mention) isAct(source []byte, start, end int) bool {
	line := source[bytes.LastIndexByte(source[:start], '\n')+1 : start]
	word := string(source[start:end])
	switch {
	case bytes.HasPrefix(bytes.TrimSpace(line), []byte("//")):
		return false
	case slices.Contains(m.Names, word):
		return true
	case m.Verb == Unnamed:
		return false
	}
	selected := bytes.HasSuffix(line, []byte("."))
	if !selected && !bytes.HasPrefix(source[end:], []byte("(")) && !bytes.HasPrefix(source[end:], []byte("[")) {
		return m.startsStatement(source, start, word)
	}
	qualified := word
	if selected && start > 1 {
		owner, _ := wordAround(source, start-1)
		qualified = string(source[owner:end])
	}
	verb, _ := VerbOf(word)
	return verb == m.Verb && !slices.Contains(harmless, qualified)
}

// startsStatement says whether the word begins a string literal, as the keyword of an SQL statement does.
// The rest may stand in another literal, so only what follows a DELETE or a DROP in the same one is read.
func (m Mention) startsStatement(source []byte, start int, word string) bool {
	before := bytes.TrimRight(source[:start], " \t\r\n")
	if !bytes.HasSuffix(before, []byte(`"`)) && !bytes.HasSuffix(before, []byte("`")) {
		return false
	}
	if m.Verb != Deletes {
		return slices.Contains([]string{"insert", "update", "replace", "upsert"}, strings.ToLower(word))
	}
	if bytes.HasPrefix(source[start:], []byte(deleteMethod+`"`)) {
		return true
	}
	const window = 64
	words := Words(string(source[start:min(len(source), start+window)]))
	verb, _ := Statement(strings.Join(words[:min(len(words), 2)], " ") + " table")
	return verb == Deletes
}
