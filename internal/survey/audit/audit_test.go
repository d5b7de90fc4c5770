package audit_test

import (
	"os"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/survey/audit"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func TestTheAuditListsEachWayRoundTheBarOnce(t *testing.T) {
	archive, err := os.ReadFile("testdata/shop.txtar")
	fixture.Must(t, err)
	dir, settings, reports := fixture.Lint(t, string(archive))
	var facts []audit.Facts
	for _, r := range reports {
		facts = append(facts, r.Audit, r.Audit) // as a package and its test variant would
	}
	entries := audit.List(facts, settings)
	for _, format := range []audit.Format{audit.Text, audit.JSON} {
		var out strings.Builder
		fixture.Must(t, audit.Write(&out, entries, format, dir))
		fixture.Golden(t, "testdata/shop."+string(format), out.String())
	}
}
