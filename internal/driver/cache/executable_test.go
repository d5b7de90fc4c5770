package cache

import (
	"strings"
	"testing"
)

func TestBuildsAreToldApart(t *testing.T) {
	id := func(content string) string {
		return strings.Repeat("actionOrArchive-ID_0/", 3) + strings.Repeat(content, 20)
	}
	code := strings.Repeat("\x90", 2*headSize)
	seen := map[Key]string{}
	for name, program := range map[string]string{
		"ELF":                 "Go\x00\x00" + id("a") + code,
		"another ELF":         "Go\x00\x00" + id("b") + code,
		"PE":                  "\xff Go build ID: \"" + id("c") + "\"\n \xff" + code,
		"another PE":          "\xff Go build ID: \"" + id("d") + "\"\n \xff" + code,
		"redacted":            "Go\x00\x00redacted" + code + "1",
		"with another end":    "Go\x00\x00redacted" + code + "2",
		"with another header": "1Go\x00\x00redacted" + code + "1",
	} {
		key, err := hashBuildID(strings.NewReader(program))
		if err != nil || seen[key] != "" {
			t.Errorf("%s: got the key of %q, and %v", name, seen[key], err)
		}
		seen[key] = name
	}
}

func TestBuildIDIsFoundInARealProgram(t *testing.T) {
	build, err := Build()
	if err != nil {
		t.Fatal(err)
	}
	if whole, err := Executable(); err != nil || build == whole {
		t.Errorf("the test's own program was hashed in full: %v", err)
	}
}
