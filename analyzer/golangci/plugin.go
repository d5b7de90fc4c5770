// Package golangci registers abstainvet as a module plugin of golangci-lint.
// It exports nothing: "golangci-lint custom" imports it for that effect.
package golangci

import (
	"context"
	"reflect"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/pass"
	"github.com/abstainvet/abstainvet/internal/driver/workspace"
)

func init() { register.Plugin(pass.Name, newPlugin) }

type plugin struct {
	inline *config.Settings // nil if there are none, so that each module's .abstainvet.yaml is read
}

func newPlugin(inline any) (register.LinterPlugin, error) {
	written, err := register.DecodeSettings[config.Config](inline)
	if err != nil || reflect.ValueOf(written).IsZero() {
		return plugin{}, err
	}
	settings, err := written.Settings()
	return plugin{settings}, err
}

// BuildAnalyzers gives both halves of the analyzer, since golangci-lint keys its issues on the names in this list.
// Its own key does not change when a plugin's source does.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	w, err := workspace.Open(context.Background(), p.inline)
	if err != nil {
		return nil, err
	}
	key, err := w.Key(w.Env.GOFLAGS)
	if err != nil {
		return nil, err
	}
	analyzer := pass.NewAnalyzer(func(p *analysis.Pass) (*config.Settings, error) { return w.Settings(p.Module.Path), nil })
	reporter, worker := pass.Keyed(analyzer, key)
	return []*analysis.Analyzer{reporter, worker}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
