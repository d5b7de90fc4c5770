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

//go:embed package.tmpl
var packageText string

// stages is how many times a generated package repeats its functions.
const stages = 8

func packageName(i int) string { return fmt.Sprintf("p%04d", i) }

// generate writes a module with no fault, in which every function handles an abstention.
// Each package but the first calls into two earlier ones, so all depend on the first.
func generate(dir, runtimeDir string, size int) error {
	const runtimePath = "github.com/abstainvet/abstainvet/abstaintype"
	source := template.Must(template.New("").Parse(packageText))
	for i := range size {
		data := struct {
			Name, Left, Right string
			Stages            int
		}{Name: packageName(i), Stages: stages}
		if i > 0 {
			data.Left, data.Right = packageName(i/2), packageName(i/3)
		}
		var text strings.Builder
		if err := errors.Join(source.Execute(&text, data), os.MkdirAll(filepath.Join(dir, data.Name), 0o777)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, data.Name, "stages.go"), []byte(text.String()), 0o666); err != nil {
			return err
		}
	}
	mod := fmt.Appendf(nil, "module example.com/generated\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", runtimePath, runtimeDir)
	return os.WriteFile(filepath.Join(dir, "go.mod"), mod, 0o666)
}
