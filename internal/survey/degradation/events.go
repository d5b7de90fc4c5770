package degradation

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/engine/provenance"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// An event is the making of an abstention, or its passing through a stage.
// It stands at the call that supplies its words, which may be the call of a helper.
type event struct {
	class, stage, input provenance.Arg
	link                bool             // made by Through, so it has no row
	causes              []provenance.Ref // the abstentions that it carries on
	forecloses          []string
	at                  site
}

// A site is a call and the function that makes it.
type site struct {
	provenance.Call
	in *provenance.Func
}

func fixed(text string) provenance.Arg { return provenance.Arg{Constant: true, Text: text} }

// The functions that make a row or a link, as go/types names them.
const (
	newFunc       = library.Runtime + ".New"
	wrapFunc      = library.Runtime + ".Wrap"
	throughFunc   = "(*" + library.Runtime + ".Abstention).Through"
	magnitudeFunc = "(*" + library.Runtime + "/policy.Policy).Magnitude"
)

// makers gives the event of a call of each function that has one.
var makers = map[string]func(provenance.Call) event{
	newFunc: func(c provenance.Call) event {
		return event{class: c.Arg(0), stage: c.Arg(1), input: c.Arg(2), causes: c.Arg(3).From}
	},
	wrapFunc: func(c provenance.Call) event {
		return event{causes: c.Arg(0).From, class: c.Arg(1), stage: c.Arg(2), input: c.Arg(3)}
	},
	throughFunc: func(c provenance.Call) event {
		return event{link: true, causes: c.Arg(0).From, stage: c.Arg(1)}
	},
	magnitudeFunc: func(provenance.Call) event {
		// The stage and input are those of the abstention that Magnitude records.
		return event{
			class: fixed("policy-minimum"), stage: fixed("resolve-reason-type"), input: fixed("reason-type"),
			forecloses: []string{"a magnitude of zero"},
		}
	},
}

// A program is the summaries of all the named packages.
type program struct {
	funcs   map[string]*provenance.Func
	sites   map[place.Place][]site // a dynamic call has one for each target
	callers map[string][]site
	events  []*event
	made    map[place.Place][]*event
}

func link(packages [][]provenance.Func) *program {
	p := &program{funcs: map[string]*provenance.Func{}, sites: map[place.Place][]site{}, callers: map[string][]site{}, made: map[place.Place][]*event{}}
	var all []*provenance.Func
	starting := map[wiring.Place]*provenance.Func{}
	for _, funcs := range packages {
		for i := range funcs {
			fn := &funcs[i]
			all, p.funcs[fn.ID], starting[fn.Start] = append(all, fn), fn, fn
		}
	}
	var sites []site
	wired := map[string]bool{}
	for _, fn := range all {
		for _, call := range fn.Calls {
			if p.sites[call.Place] != nil { // repeated by a test variant
				continue
			}
			for _, call := range resolve(call, starting) {
				s := site{call, fn}
				p.sites[call.Place], sites = append(p.sites[call.Place], s), append(sites, s)
				wired[call.Callee] = wired[call.Callee] || call.Site != 0
			}
		}
	}
	for _, s := range sites {
		if !s.AsValue || !wired[s.Callee] { // the calls that the value leads to are known
			p.callers[s.Callee] = append(p.callers[s.Callee], s)
		}
	}
	for _, s := range sites {
		if maker := makers[s.Callee]; maker != nil {
			p.settle(maker(s.Call), s, nil)
		}
	}
	return p
}

// resolve gives a call of each of a dynamic call's targets in the named packages, or else the call as it is.
func resolve(call provenance.Call, starting map[wiring.Place]*provenance.Func) []provenance.Call {
	var calls []provenance.Call
	for _, target := range call.Targets {
		fn := starting[target.Place]
		if fn == nil {
			continue
		}
		resolved := call
		if resolved.Callee = fn.ID; call.Method {
			resolved.Args = resolved.Args[1:]
		}
		if target.Bound {
			resolved.Args = slices.Concat([]provenance.Arg{{}}, resolved.Args)
		}
		calls = append(calls, resolved)
	}
	if calls == nil {
		return []provenance.Call{call}
	}
	return calls
}

// mostHelpers bounds a chain of helpers, whose paths may multiply. The words of a longer one are dynamic.
const mostHelpers = 6

// settle places an event at s, or, if one of its words is a parameter, at each call that supplies it.
func (p *program) settle(e event, s site, helpers []string) {
	e.at, e.forecloses = s, slices.Concat(e.forecloses, s.in.Forecloses)
	var helper string
	for _, word := range []provenance.Arg{e.class, e.stage, e.input} {
		helper = max(helper, word.Param.Func) // a literal's ID extends that of the function around it
	}
	if slices.Contains(helpers, helper) {
		return // a recursive call passes on the words that the other callers give
	}
	callers := p.callers[helper]
	isSupplied := helper != "" // otherwise callers lists the calls whose targets are not known
	if !isSupplied || len(helpers) == mostHelpers || !slices.ContainsFunc(callers, func(c site) bool { return c.in.ID != helper }) {
		p.events = append(p.events, &e)
		p.made[s.Place] = append(p.made[s.Place], &e)
		return
	}
	for _, caller := range callers {
		p.settle(e.suppliedBy(caller.Call), caller, append(slices.Clip(helpers), helper))
	}
}

// suppliedBy puts a call's arguments in place of its callee's parameters.
func (e event) suppliedBy(call provenance.Call) event {
	for _, word := range []*provenance.Arg{&e.class, &e.stage, &e.input} {
		if word.Param.Func == call.Callee {
			*word = call.Arg(word.Param.Index)
		}
	}
	var causes []provenance.Ref
	for _, ref := range e.causes {
		if ref.Param.Func == call.Callee {
			causes = append(causes, call.Arg(ref.Param.Index).From...)
		} else {
			causes = append(causes, ref)
		}
	}
	e.causes = causes
	return e
}
