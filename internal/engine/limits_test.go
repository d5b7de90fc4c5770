package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

func TestEveryLimitIsDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(fixture.Root(), "docs", "limits.md"))
	fixture.Must(t, err)
	cases, err := labelled.Read(testdata("idioms/limits"))
	fixture.Must(t, err)
	for _, c := range cases {
		if !strings.Contains(string(page), "`"+c.Name+"`") {
			t.Errorf("docs/limits.md does not name %s", c.Name)
		}
	}
}

// The same retry helper is seen through in the user's own module, and not in a dependency.
func TestThirdPartyHelperIsNotRead(t *testing.T) {
	const twice = `package again

func Twice(op func() error) error {
	if op() == nil {
		return nil
	}
	return op()
}
`
	files, err := txtar.FS(txtar.Parse([]byte(`
-- go.mod --
module example.com/shop
go 1.26
require example.com/again v1.0.0
-- vendor/modules.txt --
# example.com/again v1.0.0
## explicit
example.com/again
-- vendor/example.com/again/again.go --
` + twice + `-- again/again.go --
` + twice + `-- pay.go --
package shop

import (
	theirs "example.com/again"
	ours "example.com/shop/again"
)

//abstain:effect
func pay() error { return nil }

func Ours() error { return ours.Twice(func() error { return pay() }) }

func Theirs() error { return theirs.Twice(func() error { return pay() }) }
`)))
	fixture.Must(t, err)
	dir := t.TempDir()
	fixture.Must(t, os.CopyFS(dir, files))
	linter, err := blackbox.Build(fixture.Root(), t.TempDir())
	fixture.Must(t, err)

	found, err := linter.Lint(dir, "./...")
	fixture.Must(t, err)

	const lineOfOurs = 11
	if len(found) != 1 || found[0].Rule != rule.Redispatch || found[0].Line != lineOfOurs {
		t.Errorf("want a redispatch in Ours alone, got %v", found)
	}
}
