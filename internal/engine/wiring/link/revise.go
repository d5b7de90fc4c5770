package link

import (
	"maps"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/pointsto"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// revise gathers the faults of each declaration from all its instances.
func (l *linker) revise() {
	byDeclaration := map[*pointsto.Function][]*job{}
	for _, j := range l.jobs {
		if j.reports() {
			byDeclaration[j.Func.Declaration()] = append(byDeclaration[j.Func.Declaration()], j)
		}
	}
	for _, f := range l.Program.Functions {
		if jobs := byDeclaration[f]; jobs != nil && l.err == nil {
			l.reviseDeclaration(f, jobs)
		}
	}
	if l.Partial != "" {
		l.noteOpen()
	}
}

func (l *linker) revision(f *pointsto.Function) *Revision {
	r := l.Revisions[f.Unit.Path]
	if r == nil {
		r = &Revision{Faults: map[wiring.Pos][]finding.Fault{}, Open: map[wiring.Pos]bool{}}
		l.Revisions[f.Unit.Path] = r
	}
	return r
}

func (l *linker) reviseDeclaration(f *pointsto.Function, jobs []*job) {
	found := make([][]finding.Fault, len(jobs))
	affected := false
	for i, j := range jobs {
		found[i] = slices.Concat(j.faults, l.callbackFaults(j))
		mayBeExcused := f.Is(wiring.Faulty) && (j.wired || slices.ContainsFunc(j.sites(), (*pointsto.Site).IsDynamic))
		affected = affected || len(found[i]) > 0 || mayBeExcused
	}
	if !affected || l.checker(f) == nil {
		return
	}
	original := l.checker(f).Original(f.Pos)
	var faults []finding.Fault
	for i, j := range jobs {
		if !j.wired && j.Outer == nil {
			found[i] = append(found[i], original...)
		}
		for _, fault := range found[i] {
			if fault = l.judge(j, fault, original); fault != nil {
				faults = merge(faults, fault)
			}
		}
	}
	if !f.Unit.Dependency {
		l.revision(f).Faults[f.Pos] = faults
	}
}

// judge returns a fault with its wiring, or nil if it does not stand in this declaration.
func (l *linker) judge(j *job, fault finding.Fault, original []finding.Fault) finding.Fault {
	e := l.explain(j, fault)
	if excusers := l.excusers(j, fault); excusers != nil {
		unwired := func(site *pointsto.Site) bool { return site.Open && len(site.Targets) == 0 }
		// A hook that is given a made-up value is seldom a logger, so that fault does not wait for an importer that may never come.
		if l.Partial != "" && fault[0].Rule != rule.Substitute && slices.ContainsFunc(excusers, unwired) {
			return nil
		}
		e.packages[j.Func.Unit.Path] = true
		for _, site := range excusers {
			for _, target := range site.Targets {
				site.Route(target, e.packages)
			}
		}
	} else if i := indexOf(original, fault); i >= 0 && original[i][0].Rule == fault[0].Rule {
		return original[i]
	}
	if place, ok := e.decoration(j); ok && (fault[0].Rule == rule.Redispatch || j.Func.Unit.Dependency) {
		if l.Partial != "" && place.In.AwaitsCaller() {
			return nil
		}
		if moved := l.atWiring(place, j.Func.Title, e, fault[0]); moved != nil && !place.In.Func.Unit.Dependency {
			r := l.revision(place.In.Func)
			r.Wiring = merge(r.Wiring, moved)
		}
		return nil
	}
	fault = slices.Clone(fault)
	for i := range fault {
		fault[i].Trace, fault[i].Wiring = slices.Concat(e.steps, fault[i].Trace), slices.Sorted(maps.Keys(e.packages))
	}
	return fault
}

func indexOf(faults []finding.Fault, fault finding.Fault) int {
	return slices.IndexFunc(faults, func(other finding.Fault) bool {
		return other[0].Pos == fault[0].Pos && other[0].End == fault[0].End
	})
}

// merge adds a fault to a list. However many instances show it, one place has one fault, under the rule that ranks first.
func merge(faults []finding.Fault, fault finding.Fault) []finding.Fault {
	i := indexOf(faults, fault)
	if i < 0 {
		return append(faults, fault)
	}
	packages := slices.Compact(slices.Sorted(slices.Values(slices.Concat(faults[i][0].Wiring, fault[0].Wiring))))
	if fault[0].Rule.Rank() < faults[i][0].Rule.Rank() {
		faults[i] = fault
	}
	faults[i] = slices.Clone(faults[i])
	for k := range faults[i] {
		faults[i][k].Wiring = packages
	}
	return faults
}

// callbackFaults returns what a function does wrong with its callbacks that its summary cannot tell its callers:
//
//	func review(id string, onMissing func(string)) {
//		if _, abs := score(id).Get(); abs != nil {
//			onMissing(id) // some caller passes closeAccount
//
// The summary of this analysis is not used, or one caller's argument would count against every other.
func (l *linker) callbackFaults(j *job) []finding.Fault {
	callbacks := slices.DeleteFunc(slices.Clone(j.sites()), func(site *pointsto.Site) bool {
		return !site.Call.Parameter || l.callee(site, site.Targets).Summary == nil
	})
	if len(callbacks) == 0 || j.Outer != nil || j.summary == nil || len(j.summary.Callbacks) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(l.analyse(j, l.request(j, nil, true)).faults), func(fault finding.Fault) bool {
		return indexOf(j.faults, fault) >= 0 || len(l.involved(j, fault, callbacks)) == 0
	})
}

// excuses gives, for the rules that have one, the mark by which the targets of a call can clear a fault.
var excuses = map[rule.Name]summary.Mark{
	rule.Redispatch: summary.Reconciles,
	rule.Compare:    summary.NoReturn,
	rule.Arithmetic: summary.NoReturn,
	rule.Coerce:     summary.NoReturn,
	rule.Substitute: summary.Quiet,
}

// excusers returns the dynamic calls any of which would clear a fault if it had other targets.
func (l *linker) excusers(j *job, fault finding.Fault) []*pointsto.Site {
	mark := excuses[fault[0].Rule]
	if mark == 0 {
		return nil
	}
	wired := l.request(j, nil, false)
	candidates := slices.DeleteFunc(slices.Clone(j.sites()), func(site *pointsto.Site) bool {
		return !site.IsDynamic() || site.Call.Argument || site.Unknown || wired.Callees[site.Call.Site].Summary.Has(summary.Effect)
	})
	// A function may have thousands of dynamic calls, so they are tried by halves.
	var found []*pointsto.Site
	var search func(sites []*pointsto.Site)
	trials := excuseTrials
	search = func(sites []*pointsto.Site) {
		if trials--; trials < 0 || len(sites) == 0 {
			return
		}
		request := l.request(j, nil, false)
		for _, site := range sites {
			request.Callees = set(request.Callees, site.Call.Site, wiring.Callee{Supposed: mark})
		}
		switch {
		case indexOf(l.analyse(j, request).faults, fault) >= 0:
		case len(sites) == 1:
			found = append(found, sites[0])
		default:
			search(sites[:len(sites)/2])
			search(sites[len(sites)/2:])
		}
	}
	if search(candidates); found != nil && indexOf(l.analyse(j, wired).faults, fault) < 0 {
		return nil
	}
	return found
}

// excuseTrials bounds the analyses that look for one fault's excusers. A fault whose excuser is not found is reported at once.
const excuseTrials = 32

// noteOpen lists the declarations of the last package that depend on a call to which an importer may add targets.
func (l *linker) noteOpen() {
	var work []*job
	open := map[*job]bool{}
	for _, j := range l.jobs {
		exposed := slices.ContainsFunc(j.group, func(in *pointsto.Instance) bool { return slices.ContainsFunc(in.Reads, pointsto.Read.IsOpen) })
		if exposed || slices.ContainsFunc(j.sites(), func(site *pointsto.Site) bool { return site.Open }) {
			work = append(work, j)
		}
	}
	for len(work) > 0 {
		j := work[len(work)-1]
		if work = work[:len(work)-1]; open[j] {
			continue
		}
		open[j], work = true, append(work, j.dependents...)
		if j.Func.Unit.Path == l.Partial && l.checker(j.Func) != nil {
			l.revision(j.Func).Open[j.Func.Declaration().Pos] = true
		}
	}
}
