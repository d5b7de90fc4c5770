// Package vet makes the command a tool for go vet -vettool and go fix -fixtool.
package vet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/abstainvet/abstainvet/internal/driver/pass"
	"github.com/abstainvet/abstainvet/internal/driver/workspace"
)

// Invoked says whether these are arguments that the go command gives to a vet tool.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return filepath.Base(last) == "vet.cfg" || len(args) == 1 && (last == "-V=full" || last == "-flags")
}

// Main answers the go command's call in [os.Args], and exits.
func Main() {
	last := &os.Args[len(os.Args)-1]
	if *last == "-V=full" {
		exitOn(printIdentity(context.Background()))
		os.Exit(0)
	}
	putOffCollection()
	u := new(unit)
	analyzer := u.analyzer()
	for _, name := range []string{"config", "baseline"} {
		analyzer.Flags.Func(name, "not available under go vet", func(string) error {
			return errors.New("go vet's cache would not see the file change; run abstainvet itself")
		})
	}
	if *last != "-flags" {
		var err error
		*last, err = u.open(*last, os.Args[1:])
		exitOn(err)
	}
	singlechecker.Main(analyzer)
}

// analyzer returns the analyzer for the unit, once that is open.
func (u *unit) analyzer() *analysis.Analyzer {
	inner := pass.NewAnalyzer(u.settings)
	outer := *inner
	outer.FactTypes = append(outer.FactTypes, new(forTestFact))
	outer.Run = func(p *analysis.Pass) (any, error) {
		found, err := pass.Collect(inner, p)
		exitOn(err)
		for _, d := range u.withoutRepeats(p, found) {
			p.Report(d)
		}
		return nil, nil
	}
	return &outer
}

// putOffCollection keeps the garbage collector from running until the heap has 64 MB.
// Few packages need as much, and the process ends before the memory could be used again.
func putOffCollection() {
	usual := debug.SetGCPercent(1600) // the first collection is at 4 MB times this percentage
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// exitOn ends the process on an error, so that go vet caches nothing. If the analyzer returned the error,
// go vet would cache the package's facts, fail once, and pass from then on.
func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "abstainvet:", err)
		os.Exit(1)
	}
}

// printIdentity prints what go vet adds to its cache keys. It asks once in every run.
func printIdentity(ctx context.Context) error {
	w, err := workspace.Open(ctx, nil)
	if err != nil {
		return err
	}
	key, err := w.Key()
	if err == nil {
		_, err = fmt.Printf("abstainvet version devel buildID=%x\n", key)
	}
	return err
}
