// Package golangci registers abstainvet as a module plugin of golangci-lint.
// It exports nothing: "golangci-lint custom" imports it for that effect.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/pass"
)

func init() { register.Plugin("abstainvet", newPlugin) }

type plugin struct{ settings *config.Settings }

// newPlugin takes its settings inline, because golangci-lint's cache would not see a file change.
func newPlugin(inline any) (register.LinterPlugin, error) {
	written, err := register.DecodeSettings[config.Config](inline)
	if err != nil {
		return nil, err
	}
	settings, err := written.Settings()
	if err != nil {
		return nil, err
	}
	return plugin{settings}, nil
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{pass.NewAnalyzer(func() (*config.Settings, error) { return p.settings, nil })}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
