// Package config reads and checks the user's configuration.
package config

import (
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/preset"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// Settings are the configuration and the flags, checked and ready for use.
type Settings struct {
	Presets preset.Selection
	Disable []rule.Name
	Exclude []string
	Sinks   []Name
	Marks   map[Name][]directive.Directive
	Tests   bool // report in test files too
	NoAllow bool // allow, boundary and generated-code headers count for nothing
}

// A Name is the qualified name of a package, of an object in it, or of a type's method or field.
type Name struct {
	Package string // the import path
	Object  string // empty for the whole package
	Member  string // empty for the object itself
}
