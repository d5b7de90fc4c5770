package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/survey/audit"
)

func (p *Package) survey(pkg Checked, settings *config.Settings, hidden map[*file]int) {
	p.Map = engine.Provenance(pkg.Package, pkg.Result, settings)
	p.Audit = audit.Gather(pkg.Package, pkg.Result)
	for in, count := range hidden {
		subject := fmt.Sprintf("file hides %d findings", count)
		if count == 1 {
			subject = strings.TrimSuffix(subject, "s")
		}
		p.Audit.Entries = append(p.Audit.Entries,
			audit.Entry{Kind: audit.Generated, Subject: subject, Reason: in.header, Place: place.Place{File: in.name, Line: 1}})
	}
	slices.SortStableFunc(p.Audit.Entries, func(a, b audit.Entry) int { return a.Place.Compare(b.Place) })
}
