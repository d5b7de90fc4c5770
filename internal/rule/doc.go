package rule

import (
	"fmt"
	"strings"
)

// A Doc documents a rule. Its prose is Markdown, without hard line breaks.
type Doc struct {
	Summary string // one line, in plain text
	What    string
	Why     string

	// Wrong has exactly one finding, of this rule, and Right has none.
	// They are declarations that use those in Given. Tests compile and lint them.
	Given, Wrong, Right string

	Remedy string
	Limits []string
}

// Markdown gives the rule's page.
func (n Name) Markdown() string {
	d := n.Doc()
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s.\n\n## What it reports\n\n%s\n\n## Why\n\n%s\n", n, d.Summary, d.What, d.Why)
	for _, example := range d.examples() {
		fmt.Fprintf(&page, "\n## %s\n\n```go\n%s\n```\n", example.title, example.code)
	}
	fmt.Fprintf(&page, "\n%s\n\n## Known limits\n\n", d.Remedy)
	for _, limit := range d.Limits {
		fmt.Fprintf(&page, "- %s\n", limit)
	}
	return page.String()
}

// Index gives the page that lists the rules.
func Index() string {
	var page strings.Builder
	page.WriteString("# Rules\n\nOne fault gives one finding. It takes the name of the highest rule below that applies.\n" +
		"`abstainvet explain RULE` prints a rule's page.\n\n| rule | reports |\n|---|---|\n")
	for _, name := range Names() {
		fmt.Fprintf(&page, "| [`%s`](%s.md) | %s |\n", name, name, name.Doc().Summary)
	}
	return page.String()
}

type example struct{ title, code string }

func (d Doc) examples() []example {
	var examples []example
	for _, e := range []example{{"Given", d.Given}, {"Wrong", d.Wrong}, {"Right", d.Right}} {
		if e.code != "" {
			examples = append(examples, example{e.title, strings.TrimSpace(e.code)})
		}
	}
	return examples
}
