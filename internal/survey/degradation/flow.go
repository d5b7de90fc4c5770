package degradation

import "github.com/abstainvet/abstainvet/internal/engine/provenance"

// A source is what some values may carry: events, and whatever comes in through parameters.
type source struct {
	events map[*event]bool
	params map[provenance.Param]bool
}

func newSource() source { return source{map[*event]bool{}, map[provenance.Param]bool{}} }

// A flow finds the events that lead to an event.
type flow struct {
	*program
	results map[string]source // of each function
}

// successors gives, for each event, those that carry its abstention on.
func (p *program) successors() map[*event][]*event {
	f := flow{p, map[string]source{}}
	next := map[*event][]*event{}
	for _, e := range p.events {
		for cause := range f.causes(e) {
			next[cause] = append(next[cause], e)
		}
	}
	return next
}

// causes follows parameters out to every caller.
func (f flow) causes(e *event) map[*event]bool {
	found, seen := newSource(), map[provenance.Ref]bool{}
	f.trace(e.causes, found, seen)
	for followed := map[provenance.Param]bool{}; len(followed) < len(found.params); {
		for param := range found.params {
			if !followed[param] {
				followed[param] = true
				for _, caller := range f.callers[param.Func] {
					f.trace(caller.Arg(param.Index).From, found, seen)
				}
			}
		}
	}
	return found.events
}

func (f flow) trace(refs []provenance.Ref, into source, seen map[provenance.Ref]bool) {
	for _, ref := range refs {
		if seen[ref] {
			continue
		}
		seen[ref] = true
		if ref.Param.Func != "" {
			into.params[ref.Param] = true
			continue
		}
		for _, e := range f.made[ref.Call] {
			into.events[e] = true
		}
		for _, call := range f.sites[ref.Call] {
			f.traceCall(call, into, seen)
		}
	}
}

func (f flow) traceCall(call site, into source, seen map[provenance.Ref]bool) {
	switch callee := f.funcs[call.Callee]; {
	case makers[call.Callee] != nil:
	case callee == nil: // outside the named packages, such as fmt.Errorf: it may return what it is given
		for _, arg := range call.Args {
			f.trace(arg.From, into, seen)
		}
	default:
		result := f.result(callee)
		for e := range result.events {
			into.events[e] = true
		}
		for param := range result.params {
			if param.Func == callee.ID {
				f.trace(call.Arg(param.Index).From, into, seen)
			} else {
				into.params[param] = true
			}
		}
	}
}

// result gives what a function may return. Within a recursion it gives what is known so far.
func (f flow) result(fn *provenance.Func) source {
	result, started := f.results[fn.ID]
	if !started {
		result = newSource()
		f.results[fn.ID] = result
		f.trace(fn.Returns, result, map[provenance.Ref]bool{})
	}
	return result
}
