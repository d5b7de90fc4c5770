package origin

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// Locate finds the module of the package in dir, for a driver that does not name it or leaves out its replacement.
// A package of the standard library, or one outside any module, gets a module without a path.
func Locate(importPath, dir, moduleCache string) (*analysis.Module, error) {
	if vendor, ok := strings.CutSuffix(dir, filepath.FromSlash("/vendor/"+importPath)); ok {
		return vendored(filepath.Join(vendor, "vendor", "modules.txt"), importPath), nil
	}
	if below, ok := strings.CutPrefix(filepath.ToSlash(dir), filepath.ToSlash(filepath.Clean(moduleCache))+"/"); ok {
		// A toolchain that the go command downloaded is there too, with its standard library.
		if match := cached().FindStringSubmatchIndex(below); match != nil && below[:match[0]] != "golang.org/toolchain" {
			return &analysis.Module{Path: strings.TrimSuffix(importPath, below[match[1]:]), Version: below[match[2]:match[3]]}, nil
		}
	}
	root, ok := golist.ModuleRoot(dir)
	if !ok {
		return &analysis.Module{}, nil
	}
	data, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if path := modfile.ModulePath(data); path != "std" && path != "cmd" {
		return &analysis.Module{Path: path, Dir: root}, err
	}
	return &analysis.Module{}, nil
}

// vendored reads the list that "go mod vendor" writes, in which each module is followed by its packages:
//
//	# example.com/kit v1.2.0 => ../kit
//	## explicit; go 1.26
//	example.com/kit/retry
func vendored(list, importPath string) *analysis.Module {
	data, _ := os.ReadFile(list) // without the list, the go command would not have used the directory
	above, _, listed := strings.Cut(strings.ReplaceAll("\n"+string(data), "\r\n", "\n"), "\n"+importPath+"\n")
	start := strings.LastIndex(above, "\n# ")
	if !listed || start < 0 {
		return &analysis.Module{}
	}
	header, _, _ := strings.Cut(above[start+len("\n# "):], "\n")
	required, replacement, replaced := strings.Cut(header, " => ")
	module := new(analysis.Module)
	module.Path, module.Version, _ = strings.Cut(required, " ")
	if replaced && modfile.IsDirectoryPath(replacement) {
		module.Replace = &analysis.Module{Path: replacement}
	}
	return module
}
