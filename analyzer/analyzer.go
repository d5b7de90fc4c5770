// Package analyzer offers abstainvet to any driver of [golang.org/x/tools/go/analysis].
//
// What the analyzer does depends only on the package, its [Config], and its flags -presets, -tests and -no-allow.
// It reads no environment variable, and no file but the package's own source, through the driver.
package analyzer

import (
	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/pass"
)

// Analyzer has the default configuration.
var Analyzer = New(Config{})

// A Config has the keys of .abstainvet.yaml. The zero value gives the defaults.
type Config struct {
	// Presets names the presets to use, such as "terraform" or "sql:strict".
	// Nil means the default presets, and an empty list means none.
	Presets []string `json:"presets"`

	// Disable names the rules whose findings are not reported.
	Disable []string `json:"disable"`

	// Exclude lists patterns of the paths, relative to the module's root, in which nothing is reported.
	Exclude []string `json:"exclude"`

	// Sinks lists, by qualified name, further packages and functions at which the bar ends.
	Sinks []string `json:"sinks"`

	// Marks apply directives to code that cannot be edited.
	Marks []Mark `json:"marks"`
}

// A Mark applies a directive to an object by name.
type Mark struct {
	Name      string `json:"name"`      // such as "example.com/bank.Client.Pay"
	Directive string `json:"directive"` // the text after "//abstain:", such as "effect"
}

// New returns an analyzer with this configuration.
// If the configuration is not valid, the analyzer fails on every package with the reason.
func New(c Config) *analysis.Analyzer {
	written := config.Config{Presets: c.Presets, Disable: c.Disable, Exclude: c.Exclude, Sinks: c.Sinks}
	for _, mark := range c.Marks {
		written.Marks = append(written.Marks, config.Mark(mark))
	}
	settings, err := written.Settings()
	return pass.NewAnalyzer(func(*analysis.Pass) (*config.Settings, error) { return settings, err })
}
