// Package origin tells the user's own code from code that was downloaded, vendored or shipped with Go.
package origin

import (
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
)

// Files is the import path that the go command gives to a package that is named by its files.
const Files = "command-line-arguments"

// cached matches a directory in the module cache, such as /go/pkg/mod/example.com/kit@v1.2.0/retry.
var cached = lazy.Regexp(`@(v\d+\.\d+\.\d+[^/]*)`)

// IsLocal says whether a module's package in dir is the user's own code: the module has no version,
// or a directory replaces it. That holds for its copy in the vendor directory too.
func IsLocal(module *analysis.Module, importPath, dir string) bool {
	switch {
	case module.Version == "":
		return true
	case module.Replace != nil:
		return module.Replace.Version == ""
	}
	// Not every driver tells of replacements. Only a replaced module is in neither of these places.
	return !cached().MatchString(filepath.ToSlash(dir)) && !IsVendored(importPath, dir)
}

// IsVendored says whether dir holds a vendored copy of a package.
func IsVendored(importPath, dir string) bool {
	dir = filepath.ToSlash(dir)
	if importPath == Files {
		return strings.Contains(dir, "/vendor/")
	}
	return strings.HasSuffix(dir, "/vendor/"+importPath)
}
