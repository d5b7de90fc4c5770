//go:build unix

package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

var (
	//go:embed package.tmpl
	packageText string

	//go:embed plain.tmpl
	plainText string

	//go:embed wired.tmpl
	wiredText string
)

const (
	stages          = 8  // how many times a generated package repeats its functions
	toolsPerPackage = 10 // how many implementations there are for each decorator
)

func packageName(i int) string { return fmt.Sprintf("p%04d", i) }

// generate writes packages with no fault. Every function handles an abstention, or if plain is set an ordinary error.
// Each package but the first calls into two earlier ones, so all depend on the first.
func generate(dir string, size int, plain bool) error {
	text := packageText
	if plain {
		text = plainText
	}
	source := template.Must(template.New("").Parse(text))
	for i := range size {
		data := struct {
			Name, Left, Right string
			Stages            int
		}{Name: packageName(i), Stages: stages}
		if i > 0 {
			data.Left, data.Right = packageName(i/2), packageName(i/3)
		}
		if err := write(filepath.Join(dir, data.Name, "stages.go"), source, data); err != nil {
			return err
		}
	}
	return nil
}

// generateWired writes a program with no fault, in which the implementations of one interface are all behind one chain of decorators.
// Each is an effect and may abstain, so every decorator has to be analysed again with its wiring.
func generateWired(dir string, implementations int) error {
	source := template.Must(template.New("").Parse(wiredText))
	var names []string
	for left := implementations; left > 0; left -= toolsPerPackage {
		data := struct {
			Name  string
			Tools int
		}{packageName(len(names)), min(left, toolsPerPackage)}
		if err := write(filepath.Join(dir, data.Name, "tools.go"), source.Lookup("tools"), data); err != nil {
			return err
		}
		names = append(names, data.Name)
	}
	return errors.Join(
		write(filepath.Join(dir, "port", "port.go"), source.Lookup("port"), nil),
		write(filepath.Join(dir, "main.go"), source.Lookup("main"), names),
	)
}

func write(path string, source *template.Template, data any) error {
	var text strings.Builder
	if err := errors.Join(source.Execute(&text, data), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text.String()), 0o666)
}

func writeGoMod(dir, runtimeDir string) error {
	const runtimePath = "github.com/abstainvet/abstainvet/abstaintype"
	mod := fmt.Appendf(nil, "module example.com/generated\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", runtimePath, runtimeDir)
	return os.WriteFile(filepath.Join(dir, "go.mod"), mod, 0o666)
}
