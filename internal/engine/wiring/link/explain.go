package link

import (
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/pointsto"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// An explanation says which targets a fault comes from, and who wired them in.
type explanation struct {
	*linker
	culpable func(*summary.Summary) bool
	seen     map[*pointsto.Site]bool

	wrapped  []*pointsto.Site // the calls on the way to those targets by which a decorator calls what it wraps
	steps    []finding.Step   // for the first such target
	target   string           // its name
	stored   bool             // the steps say where its error is put in a field or a channel
	packages map[string]bool  // of the wiring of them all
}

// involved returns those of some sites that a fault's trace goes through.
func (l *linker) involved(j *job, fault finding.Fault, sites []*pointsto.Site) []*pointsto.Site {
	files, first := l.checker(j.Func).Files(), fault[0]
	places := append([]token.Pos{first.Pos}, first.Anchors...)
	for _, step := range first.Trace {
		places = append(places, step.Pos)
	}
	return slices.DeleteFunc(slices.Clone(sites), func(site *pointsto.Site) bool { return !slices.Contains(places, files.Pos(site.Pos)) })
}

func (l *linker) explain(j *job, fault finding.Fault) *explanation {
	e := &explanation{linker: l, culpable: culpable(fault[0].Rule), seen: map[*pointsto.Site]bool{}, packages: map[string]bool{}}
	found := false
	for _, site := range l.involved(j, fault, j.sites()) {
		found = e.follow(site) || found
	}
	if !found {
		e.followReads(j)
	}
	return e
}

// culpable returns the test for a target that can lead to a fault of the rule.
func culpable(name rule.Name) func(*summary.Summary) bool {
	return func(c *summary.Summary) bool {
		switch {
		case c == nil:
			return false
		case name == rule.Redispatch:
			return len(c.Effects) > 0 || slices.ContainsFunc(c.Callbacks, func(use summary.Callback) bool { return use.Repeats })
		case name == rule.Penalty && (c.Has(summary.Adverse) || c.Counts != 0):
			return true
		}
		return len(c.Gaps) > 0 || c.Has(summary.Carries|summary.Yields) || c.Stores|c.Resets != 0 || len(c.Callbacks) > 0 ||
			slices.ContainsFunc(c.Given, doesMoreThanRecord)
	}
}

// follow goes from a call to the targets that are to blame, and on through those that only the wiring has made so.
// It says whether there is one.
func (e *explanation) follow(site *pointsto.Site) (found bool) {
	if e.seen[site] {
		return false
	}
	e.seen[site] = true
	for _, target := range site.Targets {
		if !e.culpable(e.Summary(target)) || !site.IsDynamic() && !e.changed(target) {
			continue
		}
		if found = true; site.IsDynamic() {
			site.Route(target, e.packages)
		}
		if j := e.summaries[target.Instance]; j != nil && e.changed(target) {
			for _, inner := range j.sites() {
				if !isCallback(inner) { // whose targets are those of all its callers
					e.follow(inner)
				}
			}
			e.followReads(j)
		}
		if site.IsDynamic() && e.target == "" {
			e.tell(target)
		}
	}
	if found && site.IsDynamic() && site.Call.Wrapped {
		e.wrapped = append(e.wrapped, site)
	}
	return found
}

// followReads goes from the fields and channels that a function reads to the calls whose errors they hold.
func (e *explanation) followReads(j *job) {
	for _, in := range j.group {
		for _, read := range in.Reads {
			calls, _ := read.Origins()
			for _, site := range calls {
				if !slices.ContainsFunc(site.Targets, func(t pointsto.Target) bool { return e.Summary(t).Has(summary.Carries) }) {
					continue
				}
				e.packages[site.In.Func.Unit.Path] = true
				first := e.target == "" && !e.stored
				if e.follow(site); first {
					e.stored = true
					e.step(pointsto.Place{In: site.In, Pos: site.Pos}, "this call's error may carry an abstention, and is put in a field or a channel")
				}
			}
			if e.carries(read) {
				e.packages[j.Func.Unit.Path] = true
			}
		}
	}
}

func (e *explanation) tell(target pointsto.Target) {
	e.target = path.Base(string(target.Name))
	if in := target.Instance; in != nil {
		if e.target = in.Func.Title; in.Outer != nil {
			e.target = "a function literal in " + in.Func.Title
		}
		e.step(pointsto.Place{In: in, Pos: in.Func.Pos}, "the call can reach "+e.target)
	}
	e.step(target.Value.Origin, e.target+" is wired in here")
}

func (e *explanation) step(place pointsto.Place, note string) {
	if place.In != nil && !e.NoTrace && e.checker(place.In.Func) != nil {
		e.steps = append(e.steps, finding.Step{Pos: e.checker(place.In.Func).Files().Pos(place.Pos), Note: note})
	}
}

// decoration returns where a decorator was given the function that it is faulted for calling.
// The call may be in another of its methods:
//
//	func (r retrying) Pay(id string) error  { ... r.once(id) ... r.once(id) }
//	func (r retrying) once(id string) error { return r.next.Pay(id) }
func (e *explanation) decoration(j *job) (pointsto.Place, bool) {
	own, _ := j.Decoration()
	for _, site := range e.wrapped {
		if place, ok := site.In.Decoration(); ok && (place == own || slices.Contains(j.group, site.In)) {
			return place.Wiring(), true
		}
	}
	return pointsto.Place{}, false
}

// atWiring moves a decorator's fault to the place that gave it an effect. No fault can stand in a dependency, so there any moves.
func (l *linker) atWiring(place pointsto.Place, decorator string, e *explanation, inside finding.Finding) finding.Fault {
	checker := l.checker(place.In.Func)
	if checker == nil {
		return nil
	}
	e.packages[place.In.Func.Unit.Path] = true
	pos := checker.Files().Pos(place.Pos)
	message := fmt.Sprintf("%s repeats %s after an error, so it may take effect twice; leave the retry out here, or mark an error that proves it was not sent //abstain:unsent", decorator, e.target)
	if inside.Rule != rule.Redispatch {
		message = fmt.Sprintf("%s is given %s, and in it %s", decorator, e.target, inside.Message)
	}
	return finding.Fault{{
		Rule: inside.Rule, Pos: pos, End: checker.Files().Pos(place.End), Message: message,
		Trace:  slices.Concat(e.steps, inside.Trace, []finding.Step{{Pos: pos, Note: "it is put inside " + decorator + " here"}}),
		Wiring: slices.Sorted(maps.Keys(e.packages)),
	}}
}

func lastWord(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
