// Package workspace reads and checks the configuration once, before a driver that is not ours starts on the packages.
//
// go vet, golangci-lint and staticcheck cache each package's result, and know nothing of our configuration.
// So a mistake in it must fail here, where no cache can hide it, and a change must alter [Workspace.Key].
package workspace

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// A Workspace is the main modules around the working directory: one, those of a go.work, or none.
type Workspace struct {
	Env      golist.Environment
	modules  []mainModule
	fallback *config.Settings // for a package of no main module
}

type mainModule struct {
	*golist.Module
	settings *config.Settings
}

// Open reads each main module's configuration. If given is not nil, it stands in for them all.
func Open(ctx context.Context, given *config.Settings) (*Workspace, error) {
	var command golist.Command
	env, err := command.Environment(ctx)
	if err != nil {
		return nil, err
	}
	if err := env.CheckVersion(); err != nil {
		return nil, err
	}
	w := &Workspace{Env: env, fallback: given}
	if env.InModule() {
		if err := w.read(ctx, command, given); err != nil {
			return nil, err
		}
	}
	if w.fallback == nil {
		w.fallback, err = config.Config{}.Settings()
	}
	return w, err
}

func (w *Workspace) read(ctx context.Context, command golist.Command, given *config.Settings) error {
	mains, err := command.MainModules(ctx)
	if err != nil {
		return err
	}
	for _, main := range mains {
		m := mainModule{main, given}
		if given == nil {
			if m.settings, err = load(main.Dir); err != nil {
				return err
			}
		}
		command.Dir = main.Dir
		if _, err := CheckPackages(ctx, command, m.settings, nil); err != nil {
			return err
		}
		if main.Dir == filepath.Dir(w.Env.GOMOD) {
			w.fallback = m.settings
		}
		w.modules = append(w.modules, m)
	}
	return nil
}

// load reads a module's configuration, and refuses one that stands below its root.
func load(root string) (*config.Settings, error) {
	var misplaced []error
	// A directory that cannot be read holds no package that the driver could check.
	_ = golist.Walk(root, func(dir golist.Directory) bool {
		if dir.Path != root && dir.IsModule() {
			return false
		}
		if dir.Path != root {
			misplaced = append(misplaced, config.CheckStray(root, dir.Path))
		}
		return true
	})
	if err := errors.Join(misplaced...); err != nil {
		return nil, err
	}
	return config.LoadDir(root)
}

// Settings returns those of the main module with this path. Any other module
// gets the settings of the one that holds the working directory.
func (w *Workspace) Settings(modulePath string) *config.Settings {
	for _, m := range w.modules {
		if m.Path == modulePath {
			return m.settings
		}
	}
	return w.fallback
}

// Key hashes what results depend on besides the code: this program, the target,
// which modules are the main ones, and their settings. The driver may add flags of its own.
// No directory is in it, so that another checkout can share the results.
func (w *Workspace) Key(flags ...string) ([]byte, error) {
	linter, err := cache.Executable()
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%x %s %s %s %q\n", linter, w.Env.GOOS, w.Env.GOARCH, w.Env.CgoEnabled, flags)
	encoder := json.NewEncoder(hash)
	errs := []error{encoder.Encode(w.fallback)}
	for _, m := range w.modules {
		errs = append(errs, encoder.Encode(m.Path), encoder.Encode(m.settings))
	}
	return hash.Sum(nil), errors.Join(errs...)
}
