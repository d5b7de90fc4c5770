package failure

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A source is one way for a call to fail, or a parameter that brings a caller's failure.
type source struct {
	event.Source
	start *value.Value

	call    *call // nil for a parameter
	inquiry summary.Inquiry
	ending  *summary.Ending // how the callee returns, if its body was read
	hides   bool            // the callee does not return the error
	status  constant.Value  // the failing status, in a run that supposes one

	errCalls []*ssa.Value // of a loop over rows or lines: the calls that ask why it ended
	derived  *ssa.Set     // the values that are computed from what the call gives
}

// awaited says whether the loop's error may still be asked for.
func (s *source) awaited(b *ssa.Block) bool {
	return slices.ContainsFunc(s.errCalls, func(call *ssa.Value) bool { return call.Block.Order >= b.Order })
}

var (
	theError = value.New(failed, summary.True)
	theZero  = value.New(zero|lost, summary.False)

	// unmatched answers a question such as errors.Is. A call that succeeds gives the same answer, so the failure is not its cause.
	unmatched = value.New(0, summary.False)
	matched   = value.New(tested, summary.True)

	serverFault = constant.MakeInt64(outside.ServerFault)
	noIndex     = constant.MakeInt64(-1)
	success     = constant.MakeInt64(outside.Success)
)

func (f *function) sources() []*source {
	var all []*source
	statuses := f.statuses()
	for _, v := range f.Func.Values {
		switch c := f.calls[v]; {
		case v.Op == ssa.Param, v.IsCaptured() && index.Member(v.Type) != nil:
			all = append(all, f.parameterSources(v, statuses)...)
		case c == nil:
		case c.Iterates:
			all = append(all, f.loopSources(c)...)
		case c.Asks:
			f.failures().Asks = true
			all = append(all, f.callSources(c, statuses)...)
		case f.decodesRead(c):
			all = append(all, &source{call: c, inquiry: summary.Decoding, start: f.failedResults(v)})
		}
	}
	beforeAct := f.blocksBeforeActs()
	forgets := slices.ContainsFunc(f.effects, func(c *call) bool { return c.forgets || c.Callee().Failures().ActsOnGiven() })
	for _, s := range all {
		s.Domain, s.Callback = event.Failure, -1
		if s.call != nil {
			s.Root, s.Param = s.call.Value, -1
		}
		// That a command failed is an answer in itself, except to a provider that then forgets the resource.
		mayHarm := s.call != nil && beforeAct.Has(s.Root.Block.Order) && (s.inquiry != summary.Command || forgets)
		s.SummaryOnly = s.call == nil || !mayHarm && !f.isNodeCheck()
	}
	// A call that leads to no act, in a function that hands nothing back, has nothing to tell anybody.
	silent := f.Func.Signature.Results().Len() == 0 && !f.handsBack() && !f.fillsMap()
	return slices.DeleteFunc(all, func(s *source) bool { return silent && s.call != nil && s.SummaryOnly })
}

func (f *function) fillsMap() bool {
	return slices.ContainsFunc(f.Func.Values, func(v *ssa.Value) bool { return v.Op == ssa.Insert && mapParameter(v.Args[0]) != 0 })
}

// blocksBeforeActs returns the blocks from which the function can reach an act that a selected preset watches.
func (f *function) blocksBeforeActs() *ssa.Set {
	found := ssa.NewSet(len(f.Func.Blocks))
	var work []*ssa.Block
	for _, c := range f.calls {
		if f.isWatched(c) {
			work = append(work, c.Block)
		}
	}
	for len(work) > 0 {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; found.Add(b.Order) {
			work = append(work, b.Preds...)
		}
	}
	return found
}

func (f *function) isWatched(c *call) bool {
	return f.destroys(c) || c.does(summary.Overwrites) && f.loss(preset.LostRecord) != nil
}

// destroys says whether a call may drop or delete something, for a selected preset.
func (f *function) destroys(c *call) bool {
	return c.forgets && f.loss(preset.LostState) != nil || c.does(summary.Removes) && f.loss(preset.LostInUse) != nil || c.Callee().Failures().ActsOnGiven()
}

func (f *function) isNodeCheck() bool {
	return f.Self != nil && outside.IsNodeCheck(f.Self) && f.loss(preset.LostNode) != nil
}

// failedResults gives a call's error, and zero for its other results.
func (f *function) failedResults(v *ssa.Value) *value.Value {
	return eachResult(v, func(_ int, t types.Type) *value.Value {
		if f.Index.Kind(t) == index.Error {
			return theError
		}
		return theZero
	})
}

func eachResult(call *ssa.Value, of func(int, types.Type) *value.Value) *value.Value {
	results := call.Site.Signature.Results()
	if results.Len() == 1 {
		return of(0, results.At(0).Type())
	}
	var all *value.Value
	for i := range results.Len() {
		all = all.With(i, of(i, results.At(i).Type()))
	}
	return all
}

func (f *function) callSources(c *call, statuses []constant.Value) []*source {
	var all []*source
	known := c.Callee().Failures()
	switch {
	case known.Asks:
		for i, ending := range known.Endings {
			s := &source{call: c, inquiry: ending.Inquiry, ending: &known.Endings[i], start: fromShape(c.Value, ending.Results)}
			s.hides = !returnsError(ending.Results)
			if s.hides && ending.Results.Has(status) {
				s.hides, s.status = false, serverFault
			}
			// A helper's own name says best what a bare request, or the commands on the way, are for. A check may be named for what it allows.
			isCheck := s.hides && (c.Verb == outside.Probes || c.Verb == outside.Deletes && !known.Changes)
			if s.inquiry != summary.Decoding && c.Verb != outside.Unnamed && c.Verb != outside.Parses && !isCheck {
				s.inquiry = c.inquiry()
			}
			all = append(all, s)
		}
		if (known.Unfinished || !c.read) && f.errorResult(c.Value) >= 0 {
			all = append(all, &source{call: c, inquiry: c.inquiry(), start: f.failedResults(c.Value)})
		}
	case c.ErrorField != "":
		var start *value.Value
		for i, fields := 0, index.Fields(c.Type); fields != nil && i < fields.NumFields(); i++ {
			if field := fields.Field(i); field.Name() == c.ErrorField {
				start = start.With(i, theError)
			} else if index.IsBasic(field.Type(), types.IsNumeric) {
				start = start.With(i, theZero)
			}
		}
		return []*source{{call: c, inquiry: c.inquiry(), start: start}}
	default:
		all = []*source{{call: c, inquiry: c.inquiry(), start: f.failedResults(c.Value)}}
	}
	if len(all) == 0 || f.errorResult(c.Value) < 0 {
		return all
	}
	for _, k := range statuses {
		all = append(all, &source{call: c, inquiry: c.inquiry(), status: k, start: f.failingStatus(c, k)})
	}
	return all
}

func returnsError(results *summary.Shape) bool {
	return slices.ContainsFunc(results.Parts, func(part *summary.Shape) bool { return part.Has(failed) && part.Wrapper == "" })
}

// failingStatus gives the results of a call that the server has answered with the status k.
// A client that hands back nothing but the response sees no error in that.
func (f *function) failingStatus(c *call, k constant.Value) *value.Value {
	results := c.Site.Signature.Results()
	bare := results.Len() == 2 && holdsStatus(results.At(0).Type())
	return eachResult(c.Value, func(_ int, t types.Type) *value.Value {
		switch {
		case f.Index.Kind(t) == index.Error && bare:
			return value.New(0, summary.False)
		case f.Index.Kind(t) == index.Error:
			return theError.Plus(status).WithConstant(k)
		case holdsStatus(t):
			return value.New(status, summary.True).WithConstant(k)
		}
		return theZero
	})
}

func holdsStatus(t types.Type) bool {
	named := index.Named(t)
	return named != nil && outside.IsResponse(named.Obj()) && (index.HasMember(t, "StatusCode") || index.HasMember(t, "Status"))
}

// statuses returns the failing statuses that the function may tell apart: one for all if it compares or returns any status, and each that it names.
func (f *function) statuses() []constant.Value {
	var all []constant.Value
	add := func(k constant.Value) {
		if !slices.ContainsFunc(all, func(old constant.Value) bool { return old.ExactString() == k.ExactString() }) {
			all = append(all, k)
		}
	}
	for _, v := range f.Func.Values {
		if v.Op == ssa.Leave && slices.ContainsFunc(v.Args, isStatus) {
			add(serverFault)
		}
		if !v.IsComparison() {
			continue
		}
		for i, arg := range v.Args {
			k := v.Args[1-i].Value()
			if k == nil || k.Kind() != constant.Int || !isStatus(arg) {
				continue
			}
			if n, _ := constant.Int64Val(k); outside.IsFailingStatus(n) {
				add(k)
			} else if outside.IsStatusNumber(n) {
				add(serverFault)
			}
		}
	}
	return all
}

func isStatus(v *ssa.Value) bool {
	switch {
	case !index.IsBasic(v.Type, types.IsInteger):
		return false
	case v.Op == ssa.Call:
		return outside.IsStatus(nameOf(v))
	}
	return v.Op == ssa.Field && v.Object != nil && outside.IsStatus(v.Object.Name())
}

// loopSources supposes that rows.Next or lines.Scan is false because of an error. A loop over what the caller opened is the caller's to check.
func (f *function) loopSources(c *call) []*source {
	if len(f.readsBehind(c)) == 0 {
		return nil
	}
	s := &source{call: c, inquiry: summary.Lookup, start: value.New(absent, summary.False)}
	for _, v := range f.Func.Values {
		if other := f.calls[v]; other != nil && other.name == outside.IterationError && other.Site.Method && sameObject(v.Args[0], c.Args[0]) {
			s.errCalls = append(s.errCalls, v)
		}
	}
	return []*source{s}
}

func sameObject(a, b *ssa.Value) bool { return objectOf(a).Same == objectOf(b).Same }

// decodesRead says whether a call decodes what a lookup gave.
func (f *function) decodesRead(c *call) bool {
	if f.loss(preset.LostRecord) == nil || f.errorResult(c.Value) < 0 {
		return false
	}
	return isDecoder(c) && len(f.readsBehind(c)) > 0
}

func isDecoder(c *call) bool {
	return c.Decodes || c.Callee().Plays(summary.Decode) || !c.listed && outside.Decodes.In(c.name)
}

// parameterSources lets a caller know what the function does with an error, and with a zero if it is a predicate or has an act.
func (f *function) parameterSources(param *ssa.Value, statuses []constant.Value) []*source {
	from := event.Source{Root: param, Param: param.Index}
	results := f.Func.Signature.Results()
	isPredicate := results.Len() == 1 && index.IsBasic(results.At(0).Type(), types.IsBoolean)
	switch {
	case len(param.Uses) == 0, index.IsContext(param.Type):
	case f.Kind(param) == index.Error:
		all := []*source{{Source: from, start: theError}}
		for _, k := range statuses {
			all = append(all, &source{Source: from, status: k, start: theError.Plus(status).WithConstant(k)})
		}
		return all
	case isPredicate, slices.ContainsFunc(f.effects, f.destroys):
		return []*source{{Source: from, start: theZero, inquiry: summary.Lookup}}
	}
	return nil
}

// isFilled says whether a call hands its answer back through this argument, as row.Scan(&n) does.
func (f *function) isFilled(c *call, arg *ssa.Value) bool {
	return slices.ContainsFunc(c.Uses, func(use *ssa.Value) bool { return f.fills(c, use) && c.Args[use.Index] == arg })
}

// fills says whether v is a variable after the call has put its answer there. A receiver counts only if the call is given nothing else to fill.
func (f *function) fills(c *call, v *ssa.Value) bool {
	if v.Op != ssa.Mutated || v.Args[1] != c.Value || c.Iterates {
		return false
	}
	// A helper that is no lookup may change what it is given, and still hand back nothing that it has read.
	known := c.Callee().Failures()
	if param, _ := c.Site.Param(v.Index); c.read && c.Verb != outside.Looks && (known.Fills|known.Loads)&summary.Param(param) == 0 {
		return false
	}
	isReceiver := c.Site.Method && v.Index == 0
	return !isReceiver || c.read && c.Site.Signature.Results().Len() == 1 && f.errorResult(c.Value) == 0
}

// leavesShort says whether v is a map after the source has failed to add to it.
//
//	markUsed(ctx, host, used)
func (s *source) leavesShort(v *ssa.Value) bool {
	if s.ending == nil || v.Args[1] != s.Root {
		return false
	}
	param, _ := s.Root.Site.Param(v.Index)
	return s.ending.Short&summary.Param(param) != 0
}

// leaveUnloaded marks the objects whose fields the source would have loaded.
func (r *run) leaveUnloaded(p *path) {
	c := r.source.call
	if c == nil {
		return
	}
	known := c.Callee().Failures()
	for i, arg := range c.Written() {
		if param, _ := c.Site.Param(i); (known.Loads|known.Fills)&summary.Param(param) == 0 {
			continue
		}
		if arg.Op == ssa.Ref {
			arg = arg.Args[0]
		}
		p.Bind(arg.Root(), value.Of(lost).Within(arg.Path()...))
	}
}

// fromRead says whether v is computed from what the source gives.
func (r *run) fromRead(v *ssa.Value) bool {
	s := r.source
	if s.derived != nil {
		return s.derived.Has(v.ID)
	}
	s.derived = ssa.NewSet(len(r.Func.Values))
	work := []*ssa.Value{s.Root}
	if s.call != nil && s.call.Iterates {
		work = append(work, objectOf(s.Root.Args[0]))
	}
	for ; len(work) > 0; r.Budget-- {
		from := work[len(work)-1]
		work = work[:len(work)-1]
		if !s.derived.Add(from.ID) {
			continue
		}
		for _, use := range from.Uses {
			isError := use.Op != ssa.Call && r.Kind(use) == index.Error
			notFilled := from == s.Root && use.Op == ssa.Mutated && s.call != nil && !r.fills(s.call, use)
			onlyError := from == s.Root && use.Op != ssa.Mutated && r.Kind(from) == index.Error
			if use.Op.Computes() && !isError && !notFilled && !onlyError {
				work = append(work, use)
			}
		}
	}
	return s.derived.Has(v.ID)
}

// places returns what the source was reading.
func (r *run) places() []summary.Place {
	s := r.source
	if s.call == nil {
		return nil
	}
	places := r.placesRead(s.call)
	if s.ending != nil {
		places = append(places, r.placesOf(*s.ending, s.call)...)
	}
	return places
}
