package pass

import (
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// IsLocal says whether a module's package in dir is the user's own code: the module has no version,
// or a directory replaces it. go vet does not tell of replacements, so every driver goes by the directory.
func IsLocal(modulePath, version, dir string) bool {
	dir = filepath.ToSlash(dir)
	return version == "" || !strings.Contains(dir, "@v") && !strings.Contains(dir, "/vendor/"+modulePath)
}

func isLocalPass(pass *analysis.Pass) bool {
	if pass.Module == nil || pass.Module.Path == "" {
		// The standard library has no module. Nor has anything under a driver that knows none.
		first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
		return strings.Contains(first, ".") || first == "command-line-arguments"
	}
	file := pass.Fset.Position(pass.Files[0].Package).Filename
	return IsLocal(pass.Module.Path, pass.Module.Version, filepath.Dir(file))
}
