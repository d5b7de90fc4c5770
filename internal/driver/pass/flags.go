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
	presets *preset.Selection // nil unless the flag was given
}

// Register adds the flags to set.
func (f *Flags) Register(set *flag.FlagSet) {
	set.BoolVar(&f.Tests, "tests", false, "report in _test.go files too")
	set.BoolVar(&f.NoAllow, "no-allow", false, "ignore allow, boundary, generated-code headers and the baseline")
	set.Func("presets", "use this `list` of presets, such as terraform,sql:strict or none", func(list string) error {
		selection, err := config.ParsePresets(list)
		f.presets = &selection
		return err
	})
}

// Apply returns a copy of base with the flags in force.
func (f *Flags) Apply(base *config.Settings) *config.Settings {
	settings := *base
	settings.Tests, settings.NoAllow = f.Tests, f.NoAllow
	if f.presets != nil {
		settings.Presets = *f.presets
	}
	return &settings
}
