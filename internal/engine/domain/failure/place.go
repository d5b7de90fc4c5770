package failure

import (
	"cmp"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

// terms returns what some values are made of: parameters, globals, constants and the user's functions.
func (f *function) terms(values ...*ssa.Value) []summary.Term {
	var found []summary.Term
	seen := map[*ssa.Value]bool{}
	var visit func(v *ssa.Value)
	visit = func(v *ssa.Value) {
		if seen[v] || index.IsContext(v.Type) {
			return
		}
		seen[v] = true
		term, operands := f.term(v)
		if term.Name != "" || term.Param >= 0 {
			found = append(found, term)
		}
		for _, operand := range operands {
			visit(operand)
		}
	}
	for _, v := range values {
		visit(v)
	}
	return sorted(found)
}

func sorted(terms []summary.Term) []summary.Term {
	slices.SortFunc(terms, func(a, b summary.Term) int { return cmp.Or(a.Param-b.Param, strings.Compare(a.Name, b.Name)) })
	return slices.Compact(terms)
}

// term returns what v itself adds to a name, if anything, and the operands that add the rest.
func (f *function) term(v *ssa.Value) (summary.Term, []*ssa.Value) {
	fixed := func(name string) summary.Term { return summary.Term{Param: summary.Fixed, Name: name} }
	fields := ""
	for ; v.Op == ssa.Field && v.Object != nil; v = objectOf(v.Args[0]) {
		fields = "." + v.Object.Name() + fields
	}
	if called, _ := v.ResultOf(); called != nil && fields == "" {
		switch c := f.calls[called]; {
		case c == nil, c.Asks, c.Temporary, c.Site.Dynamic && c.Site.Written == 0 && c.name == "":
		case c.Opens:
			return fixed(""), c.Args[c.PathArg : c.PathArg+1]
		case c.listed && c.Site.Written > 0:
			return fixed(""), c.Written()
		case c.Site.Callee == nil || !outside.IsEntropy(c.Site.Callee):
			return fixed(c.name + "()"), c.Written()
		}
	}
	switch {
	case v.Op == ssa.Param:
		return summary.Term{Param: v.Index, Name: fields}, nil
	case v.IsGlobal():
		return fixed(v.Object.Pkg().Name() + "." + v.Object.Name() + fields), nil
	case v.Op == ssa.Const && v.IsZero():
		return fixed(""), nil
	case v.Op == ssa.Const:
		return fixed(v.Value().ExactString()), nil
	case fields != "":
	case v.Op == ssa.Mutated, v.Op == ssa.Ref, v.Op == ssa.Update && objectOf(v).Op == ssa.Param && index.IsPointer(v.Type):
		return fixed(""), v.Args[:1]
	case v.Op == ssa.Binary, v.Op == ssa.Convert, v.Op == ssa.Update, v.Op == ssa.Insert, v.Op == ssa.Phi:
		return fixed(""), v.Args
	}
	return summary.Term{Param: summary.Local, Name: strconv.Itoa(v.Same.ID) + fields}, nil
}

// objectOf looks through the writes to a variable, so that s.path is one term before and after "s.count++".
func objectOf(v *ssa.Value) *ssa.Value {
	objects := slices.Collect(v.Objects())
	if len(objects) == 1 {
		return objects[0]
	}
	return v
}

// translate puts a callee's place in the terms of its caller.
func (f *function) translate(place summary.Place, c *call) summary.Place {
	each := func(terms []summary.Term) []summary.Term {
		var all []summary.Term
		for _, term := range terms {
			switch term.Param {
			case summary.Fixed:
				all = append(all, term)
			case summary.Local, summary.Bound:
				all = append(all, summary.Term{Param: summary.Local, Name: strconv.Itoa(c.ID) + "/" + term.Name})
			default:
				args := c.ArgsFor(term.Param)
				if len(args) == 1 && term.Name != "" && !isBlank(objectOf(args[0])) && objectOf(args[0]).Op != ssa.Ref {
					args[0] = objectOf(args[0])
				}
				for _, part := range f.terms(args...) {
					all = append(all, summary.Term{Param: part.Param, Name: part.Name + term.Name})
				}
			}
		}
		return sorted(all)
	}
	place.Store, place.Key = each(place.Store), each(place.Key)
	return place
}

// operands returns the arguments of a call that say what it acts on or with, and its receiver or nil.
func (c *call) operands() (receiver *ssa.Value, args []*ssa.Value) {
	args = c.arguments()
	if c.chain[0].Site.Method {
		receiver, args = args[0], args[1:]
	}
	return receiver, slices.DeleteFunc(args, func(arg *ssa.Value) bool {
		return index.TypeIs(arg.Type, outside.IsOption) || index.IsBasic(arg.Type, types.IsBoolean) || arg.Op == ssa.Const && arg.IsZero()
	})
}

// placeOf names what a call acts on, from the call alone. The keys are those of its operands that are not data.
func (f *function) placeOf(c *call, keys []*ssa.Value) summary.Place {
	receiver, _ := c.operands()
	switch {
	case c.File && c.PathArg < c.Site.Written:
		return summary.Place{Kind: summary.InFile, Key: f.terms(c.Args[c.PathArg])}
	case c.statement != outside.Unnamed:
		isQuery := func(arg *ssa.Value) bool { return arg.Op == ssa.Const }
		return summary.Place{Kind: summary.InTable, Noun: c.table, Key: f.terms(slices.DeleteFunc(slices.Clone(keys), isQuery)...)}
	case c.noun == outside.FileNoun && !c.read:
		if i := slices.IndexFunc(keys, func(arg *ssa.Value) bool { return index.IsText(arg.Type) }); i >= 0 {
			return summary.Place{Kind: summary.InFile, Key: f.terms(keys[i])}
		}
	}
	place := summary.Place{Noun: c.noun, Key: f.terms(keys...)}
	if receiver != nil {
		place.Store = f.terms(receiver)
	} else if callee := c.Site.Callee; callee != nil && callee.Pkg() != nil {
		place.Store = []summary.Term{{Param: summary.Fixed, Name: callee.Pkg().Name()}}
	}
	// What the links before the last choose is part of the store: client.Secrets(namespace).Get(name).
	for _, link := range c.chain[:len(c.chain)-1] {
		if before := f.calls[link]; before.Verb == outside.Unnamed {
			place.Store = append(place.Store, summary.Term{Param: summary.Fixed, Name: before.name + "()"})
		}
	}
	return place
}

// placesRead returns what a call reads by its own name and arguments, or through the handle or the text that it is given.
func (f *function) placesRead(c *call) []summary.Place {
	_, keys := c.operands()
	var places []summary.Place
	if c.File || c.statement == outside.Looks || !c.listed && c.Verb == outside.Looks {
		places = append(places, f.placeOf(c, slices.DeleteFunc(keys, func(arg *ssa.Value) bool { return f.isFilled(c, arg) })))
	}
	if c.File && c.name != "" && c.Site.Written == 2 && c.PathArg == 0 && index.IsText(c.Args[1].Type) {
		places = append(places, summary.Place{Kind: summary.InFile, Key: f.terms(c.Args[1])}) // a certificate's key
	}
	if len(places) > 0 && c.Verb != outside.Parses {
		return places
	}
	for _, before := range f.readsBehind(c) {
		places = append(places, f.placesRead(before)...)
		for _, ending := range before.Callee().Failures().Endings {
			places = append(places, f.placesOf(ending, before)...)
		}
	}
	return places
}

func (f *function) placesOf(ending summary.Ending, c *call) []summary.Place {
	places := make([]summary.Place, len(ending.Places))
	for i, place := range ending.Places {
		places[i] = f.translate(place, c)
	}
	return places
}

// readsBehind returns the lookups whose results a call is given, directly or through a reader or a conversion.
func (f *function) readsBehind(c *call) []*call {
	var reads []*call
	opaque := func(v *ssa.Value) bool {
		link := f.calls[v]
		return link != nil && (link.Asks || !link.listed) || v.Op == ssa.Ref
	}
	for _, arg := range c.Written() {
		for input := range arg.Inputs(opaque) {
			before := f.calls[input]
			if before != nil && before.Asks && before.inquiry() != summary.Command && before.ID < c.ID && !slices.Contains(reads, before) {
				reads = append(reads, before)
			}
		}
	}
	return reads
}

// samePlace says whether a write goes where a read came from. A record that is written whole may hold its own key.
func (f *function) samePlace(read summary.Place, write access) bool {
	to := write.Place
	switch {
	case read.Kind != to.Kind:
		return false
	case read.Kind == summary.InFile:
		return len(read.Key) > 0 && slices.Equal(read.Key, to.Key)
	case read.Kind == summary.InTable:
		return read.Noun == to.Noun && includes(f.terms(write.data...), to.Key, read.Key)
	case !slices.Equal(read.Store, to.Store):
		return false
	case len(read.Key) == 0:
		return read.Noun == to.Noun && len(to.Key) == 0 // SaveUser leaves the rest of what ListUsers reads
	case !outside.SameNoun(read.Noun, to.Noun) && read.Noun != "" && to.Noun != "":
		return false
	}
	return slices.Equal(read.Key, to.Key) || includes(read.Key, nil, to.Key) && includes(f.terms(write.data...), to.Key, read.Key)
}

// includes says whether each of the wanted terms is in one of two lists.
func includes(a, b, wanted []summary.Term) bool {
	return !slices.ContainsFunc(wanted, func(t summary.Term) bool { return !slices.Contains(a, t) && !slices.Contains(b, t) })
}
