package failure

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// listLimit bounds the places and the accesses that a summary lists. Past it, a caller may miss a finding and gains none.
const listLimit = 8

func (f *function) failures() *summary.Failure {
	if f.Summary.Failure == nil {
		f.Summary.Failure = &summary.Failure{}
	}
	return f.Summary.Failure
}

// noteReturn records the results of a path. Beside the error, a result of which nothing is known is zero.
func (r *run) noteReturn(p *path, ret *ssa.Value) {
	results := &summary.Shape{}
	fails := slices.ContainsFunc(ret.Args, func(v *ssa.Value) bool { return p.Value(v).Is(failed) })
	if !fails && p.AnyHas(ret.Args, failed) && r.source.call != nil {
		return // the error is in a field of a result, where the caller can find it
	}
	for i, v := range ret.Args {
		a := p.Value(v)
		part := &summary.Shape{Step: i, Labels: a.Labels()&(caused|detail) | a.AllLabels()&(lost|excess), Truth: r.truthOf(p, v), Wrapper: a.Wrapper()}
		if fails && !a.Is(failed) && (part.Truth != summary.True || index.IsPointer(v.Type)) {
			part.Labels, part.Truth = zero|lost, max(part.Truth, summary.Unsure)*2-1
		}
		if returnsStatus(p, v) || fails && part.Truth == summary.True && mayBeStatus(v) {
			part.Labels = status
		}
		if part.Labels != 0 || part.Truth != summary.Unsure {
			results.Parts = append(results.Parts, part)
		}
	}
	tells := results.Has(caused|lost|excess|status) || r.source.call == nil || r.unfilled != 0 || r.handsBack() && (len(p.openings) > 0 || r.source.inquiry == summary.Decoding)
	if tells && !slices.ContainsFunc(r.returns, results.Equal) {
		r.returns = append(r.returns, results)
	}
}

// returnsStatus says whether a result is the failing status, as a plain number.
func returnsStatus(p *path, result *ssa.Value) bool {
	return p.Value(result).Is(status) && index.IsBasic(result.Type, types.IsInteger)
}

// mayBeStatus says whether a result that is not zero beside the error may say what kind of error that is.
//
//	return nil, http.StatusBadGateway, err
func mayBeStatus(result *ssa.Value) bool {
	k := result.Value()
	return index.IsBasic(result.Type, types.IsInteger) && (k == nil || constant.Sign(k) > 0)
}

// summarise adds what a run has found to the function's summary.
func (r *run) summarise() {
	s, known := r.source, r.failures()
	if s.call == nil {
		r.summariseParameter()
		return
	}
	inquiry := s.inquiry
	if inquiry == summary.Request && len(r.returns) > 0 && r.testsResult() {
		inquiry = summary.Lookup
	}
	for _, results := range r.returns {
		i := slices.IndexFunc(known.Endings, func(e summary.Ending) bool { return e.Inquiry == inquiry && e.Results.Equal(results) })
		if i < 0 && len(known.Endings) == domain.CaseLimit {
			known.Unfinished = true
			continue
		}
		if i < 0 {
			ending := summary.Ending{Results: results, Inquiry: inquiry, Call: s.call.spelling()}
			if s.hides {
				ending.Call = s.ending.Call
			}
			i, known.Endings = len(known.Endings), append(known.Endings, ending)
		}
		known.Endings[i].Short |= r.unfilled
		if r.watchesStores() {
			for _, place := range r.places() {
				if isPortable(place) {
					known.Endings[i].Places = withItem(known.Endings[i].Places, place)
				}
			}
		}
	}
}

// testsResult says whether the function asks if the source has found anything. It is then a lookup, whatever its name.
//
//	booking, err := diary.Booking(ctx, hall)
//	if err != nil || booking == nil {
func (r *run) testsResult() bool {
	return slices.ContainsFunc(r.Func.Blocks, func(b *ssa.Block) bool {
		if b.Cond() == nil {
			return false
		}
		subject, _ := control.Subject(b.Cond())
		return r.isResult(subject) && len(subject.Path()) == 1 && !holdsStatus(subject.Type)
	})
}

func (r *run) summariseParameter() {
	known, h := r.failures(), r.handling
	h.Param, h.Returns = r.source.Param, r.returns
	if old := known.Handling(h.Param); old != nil {
		*old = old.Or(h)
	} else if r.source.status == nil && len(h.Returns) <= domain.CaseLimit {
		known.Given = append(known.Given, h)
	}
}

func withItem[T interface{ Equal(T) bool }](list []T, item T) []T {
	if len(list) >= listLimit || slices.ContainsFunc(list, item.Equal) {
		return list
	}
	return append(list, item)
}

// isPortable says whether a caller can tell which place is meant.
func isPortable(place summary.Place) bool {
	const termLimit = 12 // a function that calls itself would otherwise grow its terms without end
	terms := slices.Concat(place.Store, place.Key)
	return len(terms) <= termLimit && !slices.ContainsFunc(terms, func(t summary.Term) bool { return t.Param == summary.Local })
}

// summariseActs adds to the summary what the function does whether or not anything fails.
func (f *function) summariseActs() {
	for b := f.Func.Blocks[0]; b != nil; b = b.Ipdom {
		for _, v := range b.Instrs {
			if c := f.calls[v]; c != nil && (c.forgets || c.complains) {
				known := f.failures()
				known.Forgets, known.Complains = known.Forgets || c.forgets, known.Complains || c.complains
			}
		}
	}
	f.summariseSentinels()
	if !f.watchesStores() {
		return
	}
	for _, c := range f.effects {
		for _, a := range c.accesses {
			f.failures().Changes = true
			if exported, ok := f.export(c, a); ok {
				f.failures().Accesses = withItem(f.failures().Accesses, exported)
			}
		}
	}
	f.summariseFills()
	if f.loss(preset.LostSecret) != nil && f.returnsSecret() {
		f.failures().Random = true
	}
}

// summariseSentinels notes which "not found" errors a function that is given an error could tell it to be.
func (f *function) summariseSentinels() {
	if !slices.ContainsFunc(f.Func.Params, func(param *ssa.Value) bool { return f.Kind(param) == index.Error }) {
		return
	}
	for _, v := range f.Func.Values {
		for _, name := range append([]string{absenceNamedBy(v)}, v.Callee().Failures().Sentinels...) {
			if name != "" && !slices.Contains(f.failures().Sentinels, name) {
				f.failures().Sentinels = append(f.failures().Sentinels, name)
			}
		}
	}
}

// export gives an access as a caller sees it, if it is one that callers must know of.
func (f *function) export(c *call, a access) (summary.Access, bool) {
	exported := summary.Access{Does: a.Does, Place: a.Place}
	if !isPortable(a.Place) {
		exported.Place = summary.Place{Kind: a.Place.Kind, Key: []summary.Term{{Param: summary.Local}}}
	}
	switch a.Does {
	case summary.Removes:
		return exported, !f.isTransient(c, a) && !f.isOwn(c, a) && f.isForDeleting(c)
	case summary.Adds:
		return exported, !c.read || a.Place.Kind != summary.InStore
	case summary.Overwrites:
		for _, v := range a.data {
			for input := range v.Inputs(f.isAnswer) {
				if input.Op == ssa.Param {
					exported.From |= summary.Param(input.Index)
				}
			}
		}
		exported.Random = f.loss(preset.LostSecret) != nil && (a.Random || slices.ContainsFunc(a.data, f.isRandom))
		// What the function reads for itself before it writes, it answers for itself.
		return exported, isPortable(a.Place) && !f.isTransient(c, a) && !f.readsFirst(c, a)
	}
	return exported, isPortable(a.Place)
}

// isAnswer says whether v comes from outside, so that the arguments of its call only chose it.
func (f *function) isAnswer(v *ssa.Value) bool { return f.calls[v] != nil && f.calls[v].Asks }

func (f *function) readsFirst(write *call, a access) bool {
	return slices.ContainsFunc(f.Func.Values[:write.ID], func(v *ssa.Value) bool {
		c := f.calls[v]
		return c != nil && c.Asks && slices.ContainsFunc(f.placesRead(c), func(read summary.Place) bool { return f.samePlace(read, a) })
	})
}

// isForDeleting says whether a deletion is what the function is called for: its name says so, or it always deletes unless it fails first.
func (f *function) isForDeleting(c *call) bool {
	if f.Self != nil {
		switch verb, _ := outside.VerbOf(f.Self.Name()); verb {
		case outside.Deletes, outside.Tidies:
			return true
		case outside.Unnamed:
		default:
			return false
		}
	}
	seen := ssa.NewSet(len(f.Func.Blocks))
	for b := f.Func.Blocks[0]; b != c.Block; {
		switch failing := f.failureEdge(b); {
		case !seen.Add(b.Order):
			return false
		case failing >= 0:
			b = b.Succs[1-failing].To
		case b.Ipdom == nil:
			return false
		default:
			b = b.Ipdom
		}
	}
	return true
}

// summariseFills notes the parameters that the function decodes into, whole or in part.
//
//	func load(path string, into any) error { …; return json.Unmarshal(raw, into) }
//	func (b *Book) read() error            { …; return json.Unmarshal(raw, &b.entries) }
func (f *function) summariseFills() {
	var fills, loads summary.Reach
	for _, v := range f.Func.Values {
		c := f.calls[v]
		if c == nil {
			continue
		}
		known := c.Callee().Failures()
		for i, arg := range c.Written() {
			param, _ := c.Site.Param(i)
			isFilled := known.Fills&summary.Param(param) != 0 || i == c.Site.Written-1 && isDecoder(c) && len(f.readsBehind(c)) > 0
			switch {
			case isFilled && arg.Op == ssa.Param && ssa.Nillable(arg.Type):
				fills |= summary.Param(arg.Index)
			case isFilled, known.Loads&summary.Param(param) != 0:
				loads |= arg.Reach() | storedThrough(c, i)
			}
		}
	}
	if loads &^= summary.Elsewhere; fills|loads != 0 {
		f.failures().Fills, f.failures().Loads = fills, loads
	}
}

// storedThrough says whose memory gets what a call has put into its argument i.
//
//	json.Unmarshal(raw, &decoded)
//	b.entries = decoded.Entries
func storedThrough(c *call, i int) summary.Reach {
	var reach summary.Reach
	for work := slices.Clone(c.Uses); len(work) > 0; work = work[1:] {
		switch v := work[0]; {
		case v.Op == ssa.Store:
			reach |= v.Outlives()
		case v.Op == ssa.Mutated && v.Index == i && v.Args[1] == c.Value, v.Op == ssa.Field && v.Args[0] != c.Value:
			work = append(work, v.Uses...)
		}
	}
	return reach
}

func (f *function) handsBack() bool {
	known := f.Summary.Failures()
	return known.Fills|known.Loads != 0
}

func (f *function) returnsSecret() bool {
	if f.Func.Return == nil || f.Self != nil && outside.Reproducible.In(f.Self.Name()) {
		return false
	}
	asks := slices.ContainsFunc(f.Func.Values, f.isAnswer)
	return !asks && slices.ContainsFunc(f.Func.Return.Args, f.isRandom)
}
