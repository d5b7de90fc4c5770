package rule

import (
	"fmt"
	"go/doc/comment"
	"strings"
)

// Explain gives the output of "abstainvet explain": the page of the named rule, or for "" a list of them all.
func Explain(word string) (string, error) {
	if word != "" {
		name, err := Parse(word)
		if err != nil {
			return "", err
		}
		return name.Text(), nil
	}
	var list strings.Builder
	for _, name := range Names() {
		fmt.Fprintf(&list, "%-11s %s\n", name, name.Doc().Summary)
	}
	return list.String() + "\nRun \"abstainvet explain RULE\" for a rule's reasons, examples and limits.\n", nil
}

// Text gives the rule's page for a terminal.
func (n Name) Text() string {
	d := n.Doc()
	page := fmt.Sprintf("%s: %s.\n\n%s\n\n%s\n", n, d.Summary, d.What, d.Why)
	for _, example := range d.examples() {
		page += fmt.Sprintf("\n%s:\n\n\t%s\n", example.title, strings.ReplaceAll(example.code, "\n", "\n\t"))
	}
	page += fmt.Sprintf("\n%s\n\nKnown limits:\n\n- %s\n", d.Remedy, strings.Join(d.Limits, "\n- "))

	// A doc comment's list is indented, and its printer wraps the prose.
	doc := new(comment.Parser).Parse(strings.ReplaceAll(page, "\n- ", "\n  - "))
	return string((&comment.Printer{TextWidth: 100, TextCodePrefix: "    "}).Text(doc))
}
