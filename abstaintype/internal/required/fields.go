package required

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// A field is a struct's field as encoding/json sees it.
type field struct {
	name     string
	typ      reflect.Type
	optional bool
}

// fields lists the fields of a struct and of those that it embeds.
// It goes breadth first, since an outer field hides an embedded one of the same name.
func fields(t reflect.Type) []field {
	var found []field
	structs := []reflect.Type{t}
	for next := 0; next < len(structs); next++ {
		for i := range structs[next].NumField() {
			f := structs[next].Field(i)
			tag := f.Tag.Get("json")
			name, rest, _ := strings.Cut(tag, ",")
			options := strings.Split(rest, ",")
			embedded := f.Type
			if embedded.Kind() == reflect.Pointer {
				embedded = embedded.Elem()
			}
			embedsStruct := f.Anonymous && embedded.Kind() == reflect.Struct
			switch {
			case tag == "-", !f.IsExported() && !embedsStruct:
			case embedsStruct && name == "":
				if !slices.Contains(structs, embedded) {
					structs = append(structs, embedded)
				}
			default:
				name = cmp.Or(name, f.Name)
				if !slices.ContainsFunc(found, func(outer field) bool { return outer.name == name }) {
					optional := slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero")
					found = append(found, field{name, f.Type, optional})
				}
			}
		}
	}
	return found
}
