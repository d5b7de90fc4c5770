// Package required finds the fields that a JSON document leaves out, which
// encoding/json would fill with zeros.
package required

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Nulls says how to read a null in place of a slice or a map.
type Nulls int

// The ways to read such a null.
const (
	NullIsMissing Nulls = iota // from a model, it means "I do not know"
	NullIsEmpty                // from a Go program, it is a nil slice or map
)

// Missing returns the sorted paths, such as "items.price", of the required fields of t that
// are absent or null in doc. The document must have been decoded into an interface value.
// A path has no indexes or map keys, so it holds no text of the document's.
//
// A field is required unless it is a pointer or an Outcome, which can show that it was
// left out, or is tagged omitempty or omitzero.
func Missing(t reflect.Type, doc any, nulls Nulls) []string {
	s := search{nulls: nulls, missing: map[string]bool{}}
	s.value(t, doc, "")
	return slices.Sorted(maps.Keys(s.missing))
}

type search struct {
	nulls   Nulls
	missing map[string]bool
}

func (s *search) value(t reflect.Type, doc any, path string) {
	if doc == nil {
		if !s.mayBeNull(t) {
			s.missing[path] = true
		}
		return
	}
	if inner, ok := OutcomeValue(t); ok {
		s.outcome(inner, doc, path)
		return
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return // its fields need not match the document's
	}
	object, isObject := doc.(map[string]any)
	list, isList := doc.([]any)
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		s.value(t.Elem(), doc, path)
	case kind == reflect.Struct && isObject:
		s.object(t, object, path)
	case kind == reflect.Map:
		for _, member := range object {
			s.value(t.Elem(), member, path)
		}
	case kind == reflect.Array && isList && len(list) < t.Len():
		s.missing[path] = true
	case kind == reflect.Array, kind == reflect.Slice:
		for _, member := range list {
			s.value(t.Elem(), member, path)
		}
	}
}

// outcome checks a known value. An abstention is complete as it stands.
func (s *search) outcome(inner reflect.Type, doc any, path string) {
	if pair, _ := doc.([]any); len(pair) == 2 && (pair[0] == "$abstention" || pair[0] == "$known") {
		if pair[0] == "$known" && pair[1] != nil {
			s.value(inner, pair[1], path)
		}
		return
	}
	s.value(inner, doc, path)
}

func (s *search) object(t reflect.Type, object map[string]any, path string) {
	for _, f := range fields(t) {
		fieldPath := strings.TrimPrefix(path+"."+f.name, ".")
		given := false
		for key, member := range object {
			if strings.EqualFold(key, f.name) && member != nil { // encoding/json ignores case too
				given = true
				s.value(f.typ, member, fieldPath)
			}
		}
		_, isNull := object[f.name]
		excused := f.optional || showsAbsence(f.typ) || isNull && s.mayBeNull(f.typ)
		if !given && !excused {
			s.missing[fieldPath] = true
		}
	}
}

func showsAbsence(t reflect.Type) bool {
	_, isOutcome := OutcomeValue(t)
	return isOutcome || t.Kind() == reflect.Pointer
}

func (s *search) mayBeNull(t reflect.Type) bool {
	holdsAnyJSON := t.Kind() == reflect.Interface || t == reflect.TypeFor[json.RawMessage]()
	isCollection := t.Kind() == reflect.Slice || t.Kind() == reflect.Map
	return showsAbsence(t) || holdsAnyJSON || isCollection && s.nulls == NullIsEmpty
}

// OutcomeValue returns T if t is abstaintype.Outcome[T].
func OutcomeValue(t reflect.Type) (reflect.Type, bool) {
	inRuntime := t.PkgPath() == reflect.TypeFor[abstaintype.Class]().PkgPath()
	if !inRuntime || !strings.HasPrefix(t.Name(), "Outcome[") {
		return nil, false
	}
	get, _ := t.MethodByName("Get")
	return get.Type.Out(0), true
}
