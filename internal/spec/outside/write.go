package outside

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// KeepsContent says whether the flags of an opened file, by their names, leave what is in it alone.
func KeepsContent(flags []string) bool {
	return !slices.Contains(flags, "O_TRUNC") || slices.Contains(flags, "O_EXCL")
}

// IsOption says whether an argument of this type says how to store something, and not what or where.
func IsOption(t *types.TypeName) bool {
	return slices.ContainsFunc([]string{"Option", "Options", "Opts", "Opt", "Duration", "FileMode", "Context", "Tx"}, func(end string) bool {
		return strings.HasSuffix(t.Name(), end)
	})
}

// FileNoun is the noun of a function that reads, writes or removes the file that its first text argument names, as afero.WriteFile does.
const FileNoun = "file"

var statements = sync.OnceValue(func() []statement {
	const table = "\\s+[\"`]?([\\w.]+)"
	row := func(verb Verb, expr string) statement { return statement{verb, regexp.MustCompile(`(?is)^\s*` + expr)} }
	return []statement{
		row(Looks, `select\s.*?\sfrom`+table),
		row(Deletes, `delete\s+from`+table),
		row(Deletes, `drop\s+(?:table|database|schema|user|role)(?:\s+if\s+exists)?(?:`+table+`)?`),
		row(Replaces, `(?:insert\s+or\s+replace\s+into|replace\s+into|upsert\s+into)`+table),
		row(Replaces, `insert\s+into`+table+`.*(?:do\s+update|on\s+duplicate\s+key)`),
		row(Replaces, `update`+table+`\S*\s+set\s`),
		row(Creates, `create\s+(?:\w+\s+)?table(?:\s+if\s+not\s+exists)?`+table),
		row(Creates, `insert\s+(?:or\s+\w+\s+|ignore\s+)?into`+table),
	}
})

type statement struct {
	verb  Verb
	start *regexp.Regexp
}

// Prepares says whether a function of this name makes a statement or a request, which a later call sends.
func Prepares(name string) bool {
	return slices.Contains([]string{"Prepare", "PrepareContext", "Preparex", "PreparexContext", "NewRequest", "NewRequestWithContext"}, name)
}

// deleteMethod is the method of an HTTP request that deletes.
const deleteMethod = "DELETE"

// Statement reads a constant text as SQL, or as the HTTP method DELETE. The verb is Unnamed for any other text.
func Statement(text string) (verb Verb, table string) {
	if text == deleteMethod {
		return Deletes, ""
	}
	if !strings.ContainsAny(text, " \n") {
		return Unnamed, ""
	}
	for _, s := range statements() {
		if match := s.start.FindStringSubmatch(text); match != nil {
			return s.verb, strings.ToLower(match[1])
		}
	}
	return Unnamed, ""
}

// IsEntropy says whether a function or a variable gives bytes that nobody can guess.
func IsEntropy(object types.Object) bool {
	if object.Pkg() == nil {
		return false
	}
	if object.Pkg().Path() == "crypto/rand" {
		return true
	}
	if _, isFunc := object.(*types.Func); !isFunc {
		return false
	}
	// GenerateKey, newPassword, RandomString
	words := Words(object.Name())
	makes := slices.ContainsFunc(words, oneOf("generate gen random rand"))
	return makes && slices.ContainsFunc(words, oneOf("key secret password passphrase")) || len(words) > 1 && words[0] == "random"
}
