package pass

import (
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/driver/origin"
)

// Dir returns the directory of a package's source.
func Dir(pass *analysis.Pass) string {
	var dir string
	for _, file := range pass.Files {
		// What cgo writes is in a directory of the go command's, and has a //line comment that names its source.
		actual, source := pass.Fset.PositionFor(file.Package, false).Filename, pass.Fset.Position(file.Package).Filename
		byCgo := filepath.Ext(actual) != ".go" || strings.HasSuffix(actual, ".cgo1.go") || strings.HasPrefix(filepath.Base(actual), "_cgo_")
		if !byCgo {
			return filepath.Dir(actual)
		}
		if dir == "" || source != actual && filepath.IsAbs(source) && !strings.HasPrefix(filepath.Base(source), "_cgo_") {
			dir = filepath.Dir(source)
		}
	}
	return dir
}

func isLocal(pass *analysis.Pass, dir string) bool {
	if pass.Module == nil || pass.Module.Path == "" {
		// The standard library has no module. Nor has anything under a driver that knows none.
		first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
		return strings.Contains(first, ".") || first == origin.Files
	}
	return origin.IsLocal(pass.Module, pass.Pkg.Path(), dir)
}
