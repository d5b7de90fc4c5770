package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/testing/fixture"
	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

func TestEveryLimitIsDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(fixture.Root(), "docs", "limits.md"))
	fixture.Must(t, err)
	for _, dir := range []string{"idioms/limits", "wiring/limits"} {
		cases, err := labelled.Read(testdata(dir))
		fixture.Must(t, err)
		for _, c := range cases {
			if !strings.Contains(string(page), "`"+c.Name+"`") {
				t.Errorf("docs/limits.md does not name %s", c.Name)
			}
		}
	}
}
