package link

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/pointsto"
)

// request says what the program shows about a job, for one variant or for all if that is nil.
func (l *linker) request(j *job, variant *pointsto.Variant, callbacks bool) *wiring.Request {
	r := &wiring.Request{Declaration: j.Func.Declaration().Pos, Callbacks: callbacks}
	if j.Outer != nil {
		r.Literal = j.Func.Pos
	}
	if variant != nil {
		r.Answers = variant.Answers
	}
	var quiet []wiring.Pos
	for _, in := range j.group {
		for _, site := range in.Sites {
			callee := l.callee(site, variant.Targets(site))
			if callee.Summary == nil && l.onlyLogs(site) {
				quiet = append(quiet, site.Call.Site)
			}
			if isCallback(site) && !callbacks {
				callee.Summary = callee.Summary.Excuses()
			}
			if callee.Summary != nil {
				r.Callees = set(r.Callees, site.Call.Site, callee)
			}
		}
		for _, read := range in.Reads {
			switch {
			case !l.carries(read):
			case read.Kind == wiring.ReadChannel:
				r.Channels = set(r.Channels, read.Pos, true)
			default:
				r.Fields = set(r.Fields, read.Name, wiring.Carrier{Payloads: l.payloads[read.Name]})
			}
		}
	}
	// That a hook only logs can clear a function of a fault, and is no reason to analyse one that has none.
	if !r.IsEmpty() || j.Func.Declaration().Is(wiring.Faulty) {
		for _, site := range quiet {
			r.Callees = set(r.Callees, site, wiring.Callee{Dynamic: true, Summary: logs})
		}
	}
	return r
}

var logs = &summary.Summary{Marks: summary.Quiet}

// onlyLogs says whether a dynamic call has targets, none of which gives a result or does more than log.
func (l *linker) onlyLogs(site *pointsto.Site) bool {
	acts := func(target pointsto.Target) bool {
		c := l.Summary(target)
		return !c.Has(summary.Quiet) || len(c.Results) > 0
	}
	return site.IsDynamic() && !site.Unknown && !site.Call.Argument && !isCallback(site) && len(site.Targets) > 0 && !slices.ContainsFunc(site.Targets, acts)
}

func set[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}

// isCallback says whether a site calls a function that its own caller has passed.
func isCallback(site *pointsto.Site) bool { return site.Call.Parameter && !site.Call.Wrapped }

// carries says whether what is read may hold an abstention that the analysis does not know of.
func (l *linker) carries(read pointsto.Read) bool {
	if read.X == 0 {
		return l.payloads[read.Name] != nil // the type of the field shows an abstention, but not its payload
	}
	calls, carrying := read.Origins()
	return carrying || l.filled[read.Name] || slices.ContainsFunc(calls, func(site *pointsto.Site) bool {
		return slices.ContainsFunc(site.Targets, func(t pointsto.Target) bool { return l.Summary(t).Has(summary.Carries) })
	})
}

// callee describes a call of some targets. It has no summary if it does nothing that the analysis has not allowed for.
func (l *linker) callee(site *pointsto.Site, targets []pointsto.Target) wiring.Callee {
	callee := wiring.Callee{Dynamic: site.IsDynamic(), Changed: slices.ContainsFunc(targets, l.changed)}
	namedOnTheSpot := len(targets) == 1 && targets[0].Name != "" && site.Call.Argument && targets[0].Value.IsNamedAt(site)
	if len(targets) == 0 || !callee.Changed && (!callee.Dynamic || namedOnTheSpot) {
		return wiring.Callee{}
	}
	var summaries []*summary.Summary
	seen := map[*summary.Summary]bool{} // most instances of a function share one
	for _, target := range targets {
		c := l.Summary(target)
		if callee.Dynamic {
			c = l.asTarget(target)
		}
		if !seen[c] {
			seen[c], summaries = true, append(summaries, c)
		}
	}
	if site.Unknown {
		summaries = append(summaries, nil)
	}
	if c := l.join(summaries); !callee.Dynamic || bearsOnTheBar(c) || bringsInput(site, c) {
		callee.Summary = c
	}
	return callee
}

// join is [summary.Join] that remembers each pair, since a call has the same targets in many instances and in many rounds.
func (l *linker) join(all []*summary.Summary) *summary.Summary {
	if len(all) < 2 {
		return summary.Join(all...)
	}
	pair := [2]*summary.Summary{l.join(all[:len(all)/2]), l.join(all[len(all)/2:])}
	joined, ok := l.joins[pair]
	if !ok {
		joined = summary.Join(pair[:]...)
		l.joins[pair] = joined
	}
	return joined
}

// changed says whether a target does other than its callers were checked with. They knew nothing of a dependency's helper.
func (l *linker) changed(target pointsto.Target) bool {
	if target.Instance == nil {
		return false
	}
	c := l.Summary(target)
	return c != target.Instance.Func.Summary || target.Instance.Func.Unit.Dependency && !isTakenForLogger(c)
}

// isTakenForLogger says whether a dependency's function takes an error, gives nothing back, and always returns.
// Whether it then skips a log level or counts the error is that library's affair.
func isTakenForLogger(c *summary.Summary) bool {
	halts := func(g summary.Given) bool {
		return slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Halts })
	}
	return c != nil && len(c.Given) > 0 && len(c.Results) == 0 && len(c.Callbacks) == 0 && !slices.ContainsFunc(c.Given, halts)
}

type targetKey struct {
	summary, stated *summary.Summary
	bound           bool
}

// asTarget returns a target's summary as a dynamic call sees it: without a receiver or captured variables.
func (l *linker) asTarget(target pointsto.Target) *summary.Summary {
	key := targetKey{l.Summary(target), target.Stated(), target.Bound}
	if c, ok := l.targets[key]; ok || key.summary == nil {
		return c
	}
	shift, count := 0, maxParams
	if target.Instance != nil {
		count = len(target.Instance.Func.Params)
	}
	if target.Bound {
		shift = -1
	}
	c := key.summary.WithStated(key.stated).Renumber(shift, count+shift)
	if c.Role != summary.Unspecified {
		c = &summary.Summary{Marks: c.Marks & summary.NoReturn}
	}
	// An interface promises no more than its types, so an outcome stays in doubt although today's stub always knows it.
	c.Results = slices.Clone(c.Results)
	for i := range c.Results {
		c.Results[i] &^= summary.Known | summary.Absent
	}
	// A function that is itself marked adverse harms whatever it is given.
	for i := 0; isMarkedAdverse(target, c) && i < len(c.Given); i++ {
		for k := range c.Given[i].Cases {
			c.Given[i].Cases[k].Harms = true
		}
	}
	l.targets[key] = c
	return c
}

// maxParams stands for the number of parameters of a function that is not read.
const maxParams = 256

func isMarkedAdverse(target pointsto.Target, c *summary.Summary) bool {
	return c.Has(summary.Adverse) && lastWord(string(target.Name)) == c.Harm
}

// bearsOnTheBar says whether a dynamic call with this summary could be judged otherwise than one of which nothing is known.
func bearsOnTheBar(c *summary.Summary) bool {
	const marks = summary.Adverse | summary.Effect | summary.Carries | summary.Yields | summary.NoReturn | summary.Reconciles | summary.Boundary
	if c == nil {
		return false
	}
	writes := c.Counts | c.Resets | c.Stores
	return c.Has(marks) || writes != 0 || len(c.Gaps) > 0 || len(c.Callbacks) > 0 || slices.ContainsFunc(c.Given, doesMoreThanRecord)
}

// bringsInput says whether a call does I/O, or decodes, for a function that could make a known outcome of its failure.
func bringsInput(site *pointsto.Site, c *summary.Summary) bool {
	return site.In.Func.Declaration().Summary.Has(summary.Answers) && (c.Has(summary.Fetches) || c != nil && c.Decodes != 0)
}

func doesMoreThanRecord(g summary.Given) bool {
	return len(g.Uses) > 0 || slices.ContainsFunc(g.Cases, func(c summary.Case) bool {
		harms := c.Harms || c.Counts || c.Fault != ""
		return harms || c.Unfinished || !c.Keeps() && c.Match != summary.Ordinary || c.Body != summary.Unsure || c.Results.Has(label.All)
	})
}
