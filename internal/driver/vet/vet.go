// Package vet makes the command a tool for go vet -vettool and go fix -fixtool.
package vet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/pass"
)

// Invoked says whether these are arguments that the go command gives to a vet tool.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return filepath.Base(last) == "vet.cfg" || len(args) == 1 && (last == "-V=full" || last == "-flags")
}

// Main answers the go command's call in [os.Args]. It may exit instead of returning.
func Main() error {
	last := &os.Args[len(os.Args)-1]
	if *last == "-V=full" {
		return printIdentity(context.Background())
	}
	u := new(unit)
	analyzer := pass.NewAnalyzer(u.settings)
	for _, name := range []string{"config", "baseline"} {
		analyzer.Flags.Func(name, "not available under go vet", func(string) error {
			return errors.New("go vet's cache would not see the file change; run abstainvet itself")
		})
	}
	if *last != "-flags" {
		var err error
		if *last, err = u.open(*last, os.Args[1:]); err != nil {
			return err
		}
		u.intercept(analyzer)
	}
	singlechecker.Main(analyzer)
	return nil
}

// printIdentity prints what go vet adds to its cache keys. Besides the program itself,
// results depend on which modules are the main ones, and on their configuration.
func printIdentity(ctx context.Context) error {
	linter, err := cache.Executable()
	if err != nil {
		return err
	}
	modules, err := mainModules(ctx)
	if err != nil {
		return err
	}
	hash := sha256.New()
	hash.Write(linter[:])
	for _, module := range modules {
		settings, err := config.LoadDir(module.Dir)
		if err != nil {
			return err
		}
		fmt.Fprintln(hash, module.Path) // not its directory, so that another checkout can share the results
		if err := json.NewEncoder(hash).Encode(settings); err != nil {
			return err
		}
	}
	_, err = fmt.Printf("abstainvet version devel buildID=%x\n", hash.Sum(nil))
	return err
}

func mainModules(ctx context.Context) ([]*golist.Module, error) {
	var command golist.Command
	if env, err := command.Environment(ctx); err != nil || !env.InModule() {
		return nil, err
	}
	return command.MainModules(ctx)
}
