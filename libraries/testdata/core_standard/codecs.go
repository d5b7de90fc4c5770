// Package core_standard passes abstentions through codecs and collections.
package core_standard

import (
	"encoding/json"
	"maps"

	source "fieldcases/core_source"
	"github.com/abstainvet/abstainvet/abstaintype"
	"go.yaml.in/yaml/v3"
	oldyaml "gopkg.in/yaml.v3"
)

// bar:bad launder
func ThroughJSON(m source.Meter, id string) (n int, err error) {
	text, err := json.Marshal(m.Read(id))
	if err != nil {
		return 0, err
	}
	err = json.Unmarshal(text, &n)
	return n, err
}

// bar:bad launder
func ThroughYAML(m source.Meter, id string) (n int, err error) {
	text, err := yaml.Marshal(m.Read(id))
	if err != nil {
		return 0, err
	}
	err = yaml.Unmarshal(text, &n)
	return n, err
}

// bar:bad launder
func ThroughOldYAML(m source.Meter, id string) (n int, err error) {
	text, err := oldyaml.Marshal(m.Read(id))
	if err != nil {
		return 0, err
	}
	err = oldyaml.Unmarshal(text, &n)
	return n, err
}

// bar:good
func Copied(into map[string]*abstaintype.Abstention, m source.Meter, id string) {
	if _, abs := m.Read(id).Get(); abs != nil {
		maps.Copy(into, map[string]*abstaintype.Abstention{id: abs})
	}
}
