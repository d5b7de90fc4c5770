package index

import (
	"go/types"
	"maps"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Part is a field, perhaps of a field, that may hold an abstention.
type Part struct {
	Path []int
	Type types.Type
}

// Limits on the search for parts. A part past them is still followed wherever it is read: see also [Index.HasHiddenParts].
const (
	partDepth = 2
	partLimit = 16
)

// Parts lists the fields of a struct that may hold an abstention.
func (x *Index) Parts(t types.Type) []Part {
	parts, known := x.parts[t]
	if known || t == nil {
		return parts
	}
	var search func(t types.Type, path []int)
	search = func(t types.Type, path []int) {
		fields := Fields(t)
		if fields == nil || len(path) == partDepth {
			return
		}
		for i := 0; i < fields.NumFields() && len(parts) < partLimit; i++ {
			field, here := fields.Field(i), append(slices.Clip(path), i)
			switch kind := x.Kind(field.Type()); {
			case kind.Abstains(), kind == Error && x.Of(field.Origin()).Has(summary.Carries):
				parts = append(parts, Part{here, field.Type()})
			case kind == Plain:
				search(field.Type(), here)
			}
		}
	}
	if kind := x.Kind(t); kind == Plain || kind == Error {
		search(t, nil)
	}
	x.parts[t] = parts
	return parts
}

// HasHiddenParts says whether a struct may hold an abstention in a field that [Index.Parts] does not list.
// The types of a preset at its default level do not count.
func (x *Index) HasHiddenParts(t types.Type) bool {
	if !x.Barred || x.Kind(t) != Plain {
		return false
	}
	hidden, known := x.hidden[t]
	if !known {
		hidden = len(x.Parts(t)) == partLimit && x.holdsAtDepth(t, 0, map[types.Type]bool{}) || x.holdsAtDepth(t, partDepth, map[types.Type]bool{})
		x.hidden[t] = hidden
	}
	return hidden
}

// holdsAtDepth looks for a field under the whole bar that has at least skip others on the way to it.
func (x *Index) holdsAtDepth(t types.Type, skip int, seen map[types.Type]bool) bool {
	fields := Fields(t)
	if fields == nil || skip == 0 && (seen[fields] || x.barren[fields]) {
		return false
	}
	outermost := skip == 0 && len(seen) == 0
	if skip == 0 {
		seen[fields] = true
	}
	for field := range fields.Fields() {
		switch kind := x.Kind(field.Type()); {
		case kind == Plain && skip > 0:
			if x.holdsAtDepth(field.Type(), skip-1, map[types.Type]bool{}) {
				return true
			}
		case kind == Plain:
			if x.holdsAtDepth(field.Type(), 0, seen) {
				return true
			}
		case skip == 0 && kind.Abstains() && (kind != Modelled || !x.Model(field.Type()).Lenient):
			return true
		}
	}
	if outermost {
		maps.Copy(x.barren, seen)
	}
	return false
}

// Watches says whether a value of the type is, or has inside it, something that may hold an abstention.
func (x *Index) Watches(t types.Type) bool {
	watched, ok := x.watched[t]
	if !ok {
		x.watched[t] = false
		member := Member(t)
		watched = x.Kind(t) != Plain || len(x.Parts(t)) > 0 || x.HasHiddenParts(t) || member != nil && x.Watches(member)
		x.watched[t] = watched
	}
	return watched
}
