package flow

import (
	"go/constant"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// newError applies errors.New, fmt.Errorf and their like. Only an error under %w is carried.
func (r *run) newError(s *state, v *ssa.Value, role summary.Role) *fact {
	var wrapped []*ssa.Value
	if role == summary.Errorf {
		wrapped = r.wrappedOperands(v)
	}
	rendered := r.render(s, v, v.Args).flat(text | harmful | answer)
	if r.anyHas(s, wrapped, holds) {
		return r.wrap(s, v, wrapped)
	}
	return r.wrapped(v, join(r.blend(s, wrapped, chosen), rendered), wrapped)
}

func (r *run) wrappedOperands(v *ssa.Value) []*ssa.Value {
	format, operands := v.Args[0].Value(), v.Args[1:]
	if format == nil || v.Site.Spread {
		return operands
	}
	var wrapped []*ssa.Value
	for _, i := range Verbs(constant.StringVal(format), "w") {
		if i.Operand < len(operands) && (r.kind(operands[i.Operand]) == index.Error || types.IsInterface(operands[i.Operand].Type)) {
			wrapped = append(wrapped, operands[i.Operand])
		}
	}
	return wrapped
}

// A Verb is one verb of a format, with the place of its letter.
type Verb struct{ Operand, Offset int }

var (
	verbPattern  = regexp.MustCompile(`%[-+# 0]*((?:\[\d+\]|[\d.*])*)(.)`)
	widthPattern = regexp.MustCompile(`\[(\d+)\]|\*`)
)

// Verbs lists the verbs of a format that are spelt with one of the letters.
func Verbs(format, letters string) []Verb {
	var verbs []Verb
	next := 0
	for _, at := range verbPattern.FindAllStringSubmatchIndex(format, -1) {
		for _, piece := range widthPattern.FindAllStringSubmatch(format[at[2]:at[3]], -1) {
			if n, err := strconv.Atoi(piece[1]); err == nil {
				next = max(n-1, 0)
			} else {
				next++
			}
		}
		if letter := format[at[4]:at[5]]; letter != "%" {
			if strings.Contains(letters, letter) {
				verbs = append(verbs, Verb{next, at[4]})
			}
			next++
		}
	}
	return verbs
}

// extract applies FromError. An error that only may carry is an ordinary one on another path.
func (r *run) extract(s *state, v *ssa.Value) *fact {
	f := r.fact(s, v.Args[0])
	switch {
	case f.says() == summary.False:
		return tagged(0, summary.False)
	case !f.has(holds) || r.source.world != recorded:
		return nil
	case s.match == summary.Ordinary:
		return tagged(0, summary.False)
	case f.has(doubtful) && !s.is(confirmed):
		ordinary := *s
		r.matched(&ordinary, f, summary.Ordinary)
		ordinary.bind(v, tagged(0, summary.False))
		r.fork(ordinary)
		s.flags |= confirmed
	}
	return abstaining(index.Abstention)
}

func (r *run) matchCall(s *state, v *ssa.Value) *fact {
	f := r.fact(s, v.Args[0])
	if !f.has(holds) {
		return r.spread(v, r.useAll(s, v, v.Args, rule.Compare).flat(chosen|answer))
	}
	if results := v.Site.Signature.Results(); results.Len() == 2 {
		return r.match(s, v, f, nil, results.At(0).Type())
	}
	if len(v.Args) == 1 {
		return r.match(s, v, f, v.Site.Callee, nil)
	}
	if pointer, ok := v.Args[1].Type.(*types.Pointer); ok && isAny(v.Site.Signature.Params().At(1).Type()) {
		return r.match(s, v, f, nil, pointer.Elem())
	}
	return r.match(s, v, f, v.Args[1].Object, nil)
}

// match applies a test v of whether the error f is a specific variable or type.
// It forks the path on which it is, and returns the fact of v on the path on which it is not.
func (r *run) match(s *state, v *ssa.Value, f *fact, target types.Object, as types.Type) *fact {
	reply := func(truth summary.Truth, tags summary.Tag, narrowed *fact) *fact {
		if _, pair := v.Type.(*types.Tuple); pair {
			return narrowed.within([]int{0}).with(1, tagged(tags, truth))
		}
		if v.Op == ssa.Assert {
			return narrowed
		}
		return tagged(tags, truth)
	}
	if as != nil && index.Named(as) != nil {
		target = index.Named(as).Origin().Obj()
	}
	yes := *s
	if r.matched(&yes, f, r.verdict(target, as)) {
		var tags summary.Tag
		if r.source.world >= notArrived {
			tags = presence
		}
		if target != nil && r.source.callback >= 0 && r.source.world == unknownEffect {
			yes.wrapper = r.Index.Name(target).String()
			r.stops = append(r.stops, yes.wrapper)
		}
		narrowed := f.flat(holds | mixed | doubtful).saying(summary.True)
		r.absorb(&yes, v, narrowed)
		yes.bind(v, reply(summary.True, tags, narrowed))
		r.fork(yes)
	}
	return reply(summary.False, 0, nil)
}

var lateName = regexp.MustCompile(`(?i)time_?d?_?out|deadline|cancel`)

func (r *run) verdict(target types.Object, as types.Type) summary.Verdict {
	c := r.Index.Of(target)
	switch {
	case c.Has(summary.Unsent):
		return summary.NotSent
	case c.Has(summary.Timeout), target == nil, lateName.MatchString(target.Name()):
		return summary.Late
	}
	if as != nil {
		if timeout, _, _ := types.LookupFieldOrMethod(as, true, nil, "Timeout"); timeout != nil && types.IsInterface(as) {
			return summary.Late
		}
	}
	return summary.Specific
}

// matched applies what a test has shown about the error f, and says whether the path is possible and still matters.
func (r *run) matched(s *state, f *fact, verdict summary.Verdict) bool {
	switch {
	case verdict == summary.Unmatched, r.source.world == recordless:
		return true
	case r.source.world == notArrived:
		return verdict < summary.Specific
	case r.source.world == unknownEffect:
		return verdict != summary.NotSent
	case verdict != summary.Ordinary && f.has(mixed):
		if r.source.summarised() && s.match != summary.Ordinary {
			s.match = max(s.match, verdict)
		}
		return true
	case !f.has(doubtful) || s.is(confirmed):
		return false
	}
	// An abstention matches no other error, so this one is ordinary.
	s.match = summary.Ordinary
	s.lapse()
	return true
}

// errorAround returns the fact of a user's error type built around the abstention. It carries only if it unwraps.
func (r *run) errorAround(v *ssa.Value, f *fact) *fact {
	if unwrap, _, _ := types.LookupFieldOrMethod(v.Type, true, nil, "Unwrap"); unwrap == nil && r.source.world != recordless {
		return tagged(text, summary.True)
	}
	g := f.plus(holds | mixed | f.deep&doubtful).saying(summary.True).clone()
	if named := index.Named(v.Type); named != nil {
		g.wrapper = r.Index.Name(named.Obj()).String()
	}
	return g
}
