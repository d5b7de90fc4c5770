package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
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

// Follow gives the package's audit and map the calls of the program that it is part of.
func (p *Package) Follow(calls wiring.Calls) {
	p.Audit.Reached = calls.Reached
	for _, fn := range p.Map {
		for i, call := range fn.Calls {
			fn.Calls[i].Targets = calls.Dynamic[wiring.Place{Path: p.Path, Pos: call.Site}]
		}
	}
}
