package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A world is what a run supposes of its source.
type world uint8

const (
	recorded      world = iota // it holds an abstention
	recordless                 // it is a sentinel or a declared value that is not known
	watched                    // it is a missing value of a preset at its default level
	notArrived                 // its input did not arrive, and no abstention has been made
	unknownEffect              // it is an effect whose outcome is unknown
)

// A Source is a value, or a part of one, that may abstain.
type Source struct {
	Root  *ssa.Value
	Path  []int
	Model *summary.Model // of a recordless source
	State int

	value *ssa.Value // the part, if the function reads it
	world world
	fact  *fact // of Root
	kind  index.Kind

	param    int  // the parameter that it lies in, or -1
	callback int  // the parameter whose call it is, or -1
	owed     bool // it must be dealt with even if it is never tested
	stored   bool // it already lies where it outlives the function
	probe    bool // only a caller can know whether it abstains, so its faults go into the summary
	dormant  bool // it is an error that counts as carrying once the function asks whether it does
	manner   manner
	watches  []*preset.Watch
}

// summarised says whether the summary needs to know how every path ends.
func (s *Source) summarised() bool { return s.param >= 0 || s.callback >= 0 }

// Value returns the value that abstains, or the one that it lies in.
func (s *Source) Value() *ssa.Value {
	if s.value != nil {
		return s.value
	}
	return s.Root
}

// calledParam returns the parameter that a call calls, or -1.
func calledParam(call *ssa.Value) int {
	if fn := call.Site.Func; fn != nil && fn.Op == ssa.Param {
		return fn.Index
	}
	return -1
}

// abstaining returns the fact of a value of the kind that holds the abstention.
func abstaining(kind index.Kind) *fact {
	switch kind {
	case index.Outcomes, index.Abstentions:
		return tagged(holds, summary.True).within([]int{summary.Member}).saying(summary.True)
	case index.Error:
		return tagged(holds|doubtful|mixed, summary.True)
	case index.Errors:
		return abstaining(index.Error).within([]int{summary.Member}).saying(summary.True)
	case index.Abstention:
		return tagged(holds, summary.True)
	}
	return tagged(holds, summary.Unsure)
}

func isAny(t types.Type) bool {
	i, ok := types.Unalias(t).(*types.Interface)
	return ok && i.Empty()
}

// resultPath is the path from a call to its result i.
func resultPath(call *ssa.Value, i int) []int {
	if call.Op == ssa.Call && call.Site.Signature.Results().Len() == 1 {
		return nil
	}
	return []int{i}
}

// isRead says whether anything uses the results of a call.
func isRead(call *ssa.Value) bool {
	return slices.ContainsFunc(call.Uses, func(use *ssa.Value) bool { return use.Op != ssa.Mutated })
}

// resultValue returns result i of a call if it is used, or nil.
func resultValue(call *ssa.Value, i int) *ssa.Value {
	if resultPath(call, i) == nil {
		return call
	}
	for _, use := range call.Uses {
		if use.Op == ssa.Field && use.Index == i {
			return use
		}
	}
	return nil
}

// beside returns the fact of a tuple whose member i has the fact f. The plain members beside a signal are its payload.
func (a *analysis) beside(f *fact, v *ssa.Value, tuple *types.Tuple, i int) *fact {
	whole := f.within(resultPath(v, i))
	if !a.Index.Kind(tuple.At(i).Type()).Signals() {
		return whole
	}
	for j := range tuple.Len() {
		if j != i && a.Index.Kind(tuple.At(j).Type()) == index.Plain {
			whole = whole.with(j, tagged(payload, summary.Unsure))
		}
	}
	return whole
}

func pathTo(f *fact, tag summary.Tag) []int {
	for _, p := range f.parts {
		if p.fact.is(tag) {
			return []int{p.step}
		}
		if p.fact.has(tag) {
			return append([]int{p.step}, pathTo(p.fact, tag)...)
		}
	}
	return nil
}

// begin returns the state in which a run starts.
func (r *run) begin() state {
	var s state
	source := r.source
	s.bind(source.Root, source.fact)
	if root := source.Root; root.Callee().Plays(summary.Originate) && r.kind(root.Args[0]) == index.Error {
		s.assume(root.Args[0], summary.True, root.Block.Order) // a nil error wraps to nil
	}
	if source.stored {
		s.flags |= carried
	}
	if source.world == notArrived && source.Root.Op == ssa.Receive {
		choice := source.Root.Block.Preds[0]
		s.region = r.regionOf(choice, slices.IndexFunc(choice.Succs, func(e ssa.Edge) bool { return e.To == source.Root.Block }))
		s.flags, s.test = tested, source.Root
	}
	if source.world == notArrived {
		for _, use := range source.Root.Uses {
			if use.Op == ssa.Mutated {
				s.bind(use, tagged(payload, summary.Unsure))
			}
		}
	}
	if source.param >= 0 && source.world == recorded && (source.kind.Signals() || len(source.Path) > 0) {
		r.handIn(&s)
	}
	return s
}

// handIn marks the parameters, and the fields beside the abstention, that a caller may have filled with its payload.
func (r *run) handIn(s *state) {
	for _, p := range r.Func.Params {
		_, isFunc := p.Type.Underlying().(*types.Signature)
		if p != r.source.Root && r.kind(p) == index.Plain && !isFunc && !index.IsContext(p.Type) && len(r.source.Path) == 0 {
			s.bind(p, tagged(handed, summary.Unsure).from(p))
		}
	}
	if len(r.source.Path) != 1 || r.source.Path[0] < 0 {
		return
	}
	f := r.source.fact
	for _, field := range r.Func.Values {
		if field.Op == ssa.Field && field.Args[0] == r.source.Root && r.kind(field) == index.Plain && f.at(field.Index) == nil {
			f = f.with(field.Index, tagged(handed, summary.Unsure).from(field))
		}
	}
	s.bind(r.source.Root, f)
}
