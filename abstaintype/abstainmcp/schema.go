package abstainmcp

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/required"
)

// Schema infers the JSON Schema of T as the SDK does, but knows the encoding of an Outcome
// and of an Abstention at any depth. Call it to get a schema that you want to adjust.
func Schema[T any]() (*jsonschema.Schema, error) {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	options := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[abstaintype.Abstention](): abstentionSchema(),
	}}
	if err := addOutcomes(options, t, nil); err != nil {
		return nil, err
	}
	return jsonschema.ForType(t, options)
}

// addOutcomes adds the schema of each Outcome type within t to the options, innermost first.
func addOutcomes(options *jsonschema.ForOptions, t reflect.Type, enclosing []reflect.Type) error {
	if options.TypeSchemas[t] != nil {
		return nil
	}
	if slices.Contains(enclosing, t) {
		return fmt.Errorf("type %v contains itself", t)
	}
	for _, part := range parts(t) {
		if err := addOutcomes(options, part, append(enclosing, t)); err != nil {
			return err
		}
	}
	if inner, ok := required.OutcomeValue(t); ok {
		value, err := jsonschema.ForType(inner, options)
		if err != nil {
			return err
		}
		options.TypeSchemas[t] = outcomeSchema(value)
	}
	return nil
}

// parts lists the types that the JSON of t is made from.
func parts(t reflect.Type) []reflect.Type {
	if inner, ok := required.OutcomeValue(t); ok {
		return []reflect.Type{inner}
	}
	var found []reflect.Type
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		found = append(found, t.Elem())
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() && field.Tag.Get("json") != "-" {
				found = append(found, field.Type)
			}
		}
	}
	return found
}

func outcomeSchema(value *jsonschema.Schema) *jsonschema.Schema {
	// For a pointer to an outcome the SDK adds "null" to Types, which would then allow nothing else.
	types := slices.Clone(value.Types)
	if value.Type != "" {
		types = []string{value.Type}
	}
	if len(types) == 0 {
		types = []string{"null", "boolean", "number", "string", "array", "object"}
	}
	choices := []*jsonschema.Schema{value, abstentionSchema(), {Type: "null"}}
	if slices.Contains(types, "null") || slices.Contains(types, "array") {
		choices = append(choices, pair("$known", value.CloneSchemas()))
	}
	if !slices.Contains(types, "array") {
		types = append(types, "array")
	}
	return &jsonschema.Schema{Types: types, AnyOf: choices}
}

func abstentionSchema() *jsonschema.Schema {
	schema := pair("$abstention", &jsonschema.Schema{Type: "object", Required: []string{"version", "id", "class"}})
	schema.Description = "The value could not be determined. This is not a no, a zero or a denial."
	return schema
}

func pair(tag string, second *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{
		Type:        "array",
		PrefixItems: []*jsonschema.Schema{{Const: jsonschema.Ptr[any](tag)}, second},
		MinItems:    jsonschema.Ptr(2),
		MaxItems:    jsonschema.Ptr(2),
	}
}
