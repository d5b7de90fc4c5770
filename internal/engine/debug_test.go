package engine_test

import (
	"testing"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func TestListingShowsThePathToAFinding(t *testing.T) {
	pkg := fixture.Package(t, `package risk

//abstain:type known=OK
type Score struct {
	V  int
	OK bool
}

func Low(s Score, strict bool) bool {
	if strict {
		return s.V < 600
	}
	if !s.OK {
		Other()
	}
	return false
}

func Other() {}
`)
	pkg.Imported = noSummaries
	fixture.Golden(t, "testdata/listing.golden", engine.Check(pkg, &config.Settings{Debug: "Low"}).Listing)
	fixture.Equal(t, engine.Check(pkg, &config.Settings{}).Listing, "")
}
