package reply

import (
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A slot is a kind of place that a function puts values in: one of its results, a field, a list, a channel, or a callee's parameter.
// All the instructions that fill the same field, or call the same function, share one.
type slot struct {
	op     ssa.Op
	object types.Object // the field, variable or callee
	index  int          // which result or argument
	name   string       // the type of a list, a channel or a pointer, with the key of a map's entry
	acts   bool         // the callee does more than compute
}

// An output is what a slot can get.
type output struct {
	constant string // in its exact spelling, or empty for a value that varies
	isLabel  bool   // it is a constant of an enum, or a word and not a format or a line to print
}

// outputs say what a scenario can put in each slot.
type outputs map[slot]map[output]bool

// A filling is one instruction's putting a value in a slot. A call without arguments fills a slot with nil.
type filling struct {
	slot
	instr, value *ssa.Value
}

// fillings lists what the scenario puts in slots. What it only logs, and a default that it overwrites, are left out.
func (s *scenario) fillings() []filling {
	var all []filling
	var overwritten valueSet
	for v := range s.instrs() {
		all = append(all, fillingsOf(v)...)
		if v.Op == ssa.Update {
			for _, old := range s.earlierWrites(v) {
				overwritten.add(old)
			}
		}
	}
	return slices.DeleteFunc(all, func(f filling) bool { return overwritten.has(f.instr) })
}

func fillingsOf(v *ssa.Value) []filling {
	one := func(at slot, value *ssa.Value) []filling { return []filling{{at, v, value}} }
	at := slot{op: v.Op}
	var values []*ssa.Value
	switch {
	case isReturn(v):
		values = v.Args
	case v.Op == ssa.Update:
		at.object = v.Object
		return one(at, v.Args[1])
	case v.Op == ssa.Store && v.Place.Outer && len(v.Place.Objects) == 1:
		at.object = v.Place.Objects[0]
		return one(at, v.Args[1])
	case v.Op == ssa.Insert, v.Op == ssa.Send:
		if at.name = v.Args[0].Type.String(); len(v.Args) > 2 && v.Args[2].Value() != nil {
			at.name += v.Args[2].Value().ExactString()
		}
		return one(at, v.Args[1])
	case v.Op == ssa.Ref && index.Fields(v.Type) == nil:
		at.name = v.Type.String()
		return one(at, v.Args[0])
	case v.Op == ssa.Call && fillsParameters(v):
		if values, at.acts = v.Written(), !index.IsPure(v); v.Site.Callee != nil {
			at.object = v.Site.Callee
		}
		if len(values) == 0 {
			return one(at, nil)
		}
	}
	all := make([]filling, len(values))
	for i, value := range values {
		at.index = i
		all[i] = filling{at, v, value}
	}
	return all
}

// fillsParameters leaves out the calls whose arguments go no further than a log, and those that a scenario evaluates.
func fillsParameters(call *ssa.Value) bool {
	return !isShown(call) && library.OnStrings(call.Site.Callee) == nil && (!index.IsPure(call) || !isOnlyShown(call))
}

// earlierWrites returns the writes that a write to a field replaces.
func (s *scenario) earlierWrites(write *ssa.Value) []*ssa.Value {
	replaced := func(v *ssa.Value) bool { return v.Op == ssa.Update && v.Index == write.Index }
	var found []*ssa.Value
	var seen valueSet
	seen.add(write.Args[0])
	for i := 0; i < len(seen.list); i++ {
		switch v := seen.list[i]; {
		case replaced(v) && v != write:
			found = append(found, v)
		case v.Op == ssa.Update, v.Op == ssa.Ref:
			seen.add(v.Args[0])
		case v.Op == ssa.Phi:
			for _, operand := range s.operands(v) {
				seen.add(operand)
			}
		}
	}
	s.Budget -= len(seen.list) / stepsPerUnit
	return found
}

// outputs evaluates the fillings.
func (s *scenario) outputs(fillings []filling) outputs {
	all := outputs{}
	for _, f := range fillings {
		if all[f.slot] == nil {
			all[f.slot] = map[output]bool{}
		}
		if f.value != nil {
			for _, leaf := range s.leaves(f.value) {
				all[f.slot][s.output(leaf)] = true
			}
		}
	}
	return all
}

func (s *scenario) output(v *ssa.Value) output {
	k := s.constant(v)
	switch {
	case k == nil:
		return output{}
	case k.Kind() == constant.String:
		text := constant.StringVal(k)
		return output{k.ExactString(), text != "" && !strings.ContainsAny(text, "%\n")}
	}
	_, isNamed := v.Object.(*types.Const)
	isEnum := index.Named(v.Type) != nil && !library.Pause.Is(v.Type)
	return output{k.ExactString(), k.Kind() == constant.Int && (isNamed || isEnum)}
}

// actsAs says whether both call the same functions, apart from those that only compute.
func (o outputs) actsAs(other outputs) bool {
	lacks := func(a, b outputs) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(a)), func(at slot) bool { return at.acts && b[at] == nil })
	}
	return !lacks(o, other) && !lacks(other, o)
}

// passesFor says whether o fills the same slots as the other, and with nothing that the other could not.
func (o outputs) passesFor(other outputs) bool {
	return maps.EqualFunc(o, other, func(mine, theirs map[output]bool) bool { return len(missing(mine, theirs)) == 0 })
}

// missing returns the members of a that b lacks.
func missing(a, b map[output]bool) []output {
	return slices.DeleteFunc(slices.Collect(maps.Keys(a)), func(o output) bool { return b[o] })
}
