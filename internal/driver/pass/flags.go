package pass

import (
	"flag"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// Flags are the flags that every driver spells the same.
type Flags struct {
	Tests   bool
	NoAllow bool
	presets presetsFlag
}

// A presetsFlag is the value of -presets.
type presetsFlag struct {
	text      string
	selection preset.Selection // nil unless the flag was given
}

func (f *presetsFlag) String() string { return f.text }

func (f *presetsFlag) Set(list string) (err error) {
	f.text = list
	f.selection, err = config.ParsePresets(list)
	return err
}

// Register adds the flags to set.
func (f *Flags) Register(set *flag.FlagSet) {
	set.BoolVar(&f.Tests, "tests", false, "report in _test.go files too")
	set.BoolVar(&f.NoAllow, "no-allow", false, "ignore allow, boundary, generated-code headers and the baseline")
	set.Var(&f.presets, "presets", "use this `list` of presets, such as terraform,sql:strict or none")
}

// Apply returns a copy of base with the flags in force.
func (f *Flags) Apply(base *config.Settings) *config.Settings {
	settings := *base
	settings.Tests, settings.NoAllow = f.Tests, f.NoAllow
	if f.presets.selection != nil {
		settings.Presets = f.presets.selection
	}
	return &settings
}
