package config_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

var schemaFile = filepath.Join(fixture.Root(), "docs", "abstainvet.schema.json")

// With -update this adds a new rule or preset to the schema.
func TestTheSchemaListsEveryRuleAndPreset(t *testing.T) {
	presets := []string{"none", "default"}
	for _, name := range slices.Sorted(slices.Values(preset.Names())) {
		presets = append(presets, name, name+":strict")
	}
	text, err := os.ReadFile(schemaFile)
	fixture.Must(t, err)
	for key, names := range map[string][]string{"presets": presets, "disable": strings.Split(rule.Join(rule.All), ",")} {
		list, err := json.MarshalIndent(names, "        ", "  ")
		fixture.Must(t, err)
		at := regexp.MustCompile(`(?s)"` + key + `": \{.*?"enum": (\[.*?\])`).FindSubmatchIndex(text)
		text = slices.Concat(text[:at[2]], list, text[at[3]:])
	}
	fixture.Golden(t, schemaFile, string(text))
}

func TestThePublishedSchemaAgreesWithTheParser(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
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
