package config_test

import (
	"cmp"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func TestThePublishedSchemaAgreesWithTheParser(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(fixture.Root(), "docs", "abstainvet.schema.json"))
	fixture.Must(t, err)
	validate := func(text string) error {
		var document any
		fixture.Must(t, yaml.Unmarshal([]byte(text), &document))
		return schema.Validate(document)
	}

	valid := []string{"", "presets: [none]", sample(t)}
	for _, name := range preset.Names() {
		valid = append(valid, "presets: ["+name+", "+name+":strict]")
	}
	for _, name := range rule.All {
		valid = append(valid, "disable: ["+string(name)+"]")
	}
	arguments := map[directive.Kind]string{directive.Allow: "compare why", directive.Type: "known=Valid"}
	for _, kind := range directive.Kinds {
		valid = append(valid, "marks: [{name: a/b.C, directive: "+string(kind)+" "+cmp.Or(arguments[kind], "why")+"}]")
	}
	for _, text := range valid {
		parse(t, text)
		if err := validate(text); err != nil {
			t.Errorf("the schema refuses %q: %v", text, err)
		}
	}
	for text := range mistakes {
		if validate(text) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}
