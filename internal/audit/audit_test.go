package audit_test

import (
	"os"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/audit"
	"github.com/abstainvet/abstainvet/internal/fixture"
	"github.com/abstainvet/abstainvet/internal/report"
)

func TestTheAuditListsEachWayRoundTheBarOnce(t *testing.T) {
	archive, err := os.ReadFile("testdata/shop.txtar")
	fixture.Must(t, err)
	dir, settings, reports := fixture.Lint(t, string(archive))
	entries := report.Audit(append(reports, reports...), settings)
	for _, format := range []audit.Format{audit.Text, audit.JSON} {
		var out strings.Builder
		fixture.Must(t, audit.Write(&out, entries, format, dir))
		fixture.Golden(t, "testdata/shop."+string(format), out.String())
	}
}
