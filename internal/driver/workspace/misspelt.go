package workspace

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// explainMissing says why an entry without a package is a mistake, or returns nil if it may be none.
func explainMissing(e config.Entry, used []*golist.Package, settings *config.Settings) error {
	written := e.Name.Package
	first, _, _ := strings.Cut(written, "/")
	mustExist := !strings.Contains(first, ".") // it is not another module's
	var alike []string
	for _, p := range used {
		if err := e.CheckAmbiguity(p.Path()); err != nil {
			return err
		}
		mustExist = mustExist || belongsTo(written, p.Module)
		shortened := p.Name == written || strings.HasSuffix(p.Path(), "/"+written)
		if shortened || isSlip(written, p.Path(), settings) && (belongsTo(written, p.Module) || spells(p, e.Name)) {
			alike = append(alike, p.Path())
		}
	}
	switch {
	case len(alike) > 0:
		// Packages come after their imports, so the last is the likeliest to be the user's own.
		return fmt.Errorf("there is no package %s; did you mean %q?", written, alike[len(alike)-1])
	case mustExist:
		return fmt.Errorf("there is no package %s", written)
	}
	return nil
}

// belongsTo says whether an import path is below that of a module of the user's own.
func belongsTo(importPath string, m *golist.Module) bool {
	return m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "") && strings.HasPrefix(importPath+"/", m.Path+"/")
}

// inSiblingModule says whether another module of the repository around root has the package.
// Its path may look like a slip, as example.com/svc1/bank does in the module example.com/svc2.
func inSiblingModule(root, importPath string) (found bool) {
	_ = golist.Walk(repositoryOf(root), func(dir golist.Directory) bool { // what cannot be read has no such package
		if dir.IsModule() {
			data, _ := os.ReadFile(filepath.Join(dir.Path, "go.mod"))
			if below, ok := strings.CutPrefix(importPath+"/", modfile.ModulePath(data)+"/"); ok {
				pkg, _ := golist.ReadDir(filepath.Join(dir.Path, below))
				found = found || len(pkg.GoFiles()) > 0
			}
		}
		return !found
	})
	return found
}

// repositoryOf returns the top of the git checkout around a module, or else the module's parent.
func repositoryOf(root string) string {
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return filepath.Dir(root)
}

// isSlip says whether a path differs from one in use only in letter case, in two characters or in a major version.
// But a configuration may name two major versions of a module, for the users of each.
func isSlip(written, used string, settings *config.Settings) bool {
	if withoutVersions(written) == withoutVersions(used) {
		return !slices.ContainsFunc(settings.Entries, func(e config.Entry) bool { return e.Name.Package == used })
	}
	return levenshtein.ComputeDistance(strings.ToLower(written), strings.ToLower(used)) <= 2
}

// spells says whether a package's code has the identifiers of a name. Two real packages may be one letter apart,
// but a mark on sns.Client.Publish was not meant for sqs, which has no Publish.
func spells(p *golist.Package, name config.Name) bool {
	wanted := map[string]bool{name.Object: true, name.Member: true}
	delete(wanted, "")
	for _, path := range p.Sources() {
		if file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution); err == nil {
			for node := range ast.Preorder(file) {
				if id, ok := node.(*ast.Ident); ok {
					delete(wanted, id.Name)
				}
			}
		}
	}
	return len(wanted) == 0
}

// withoutVersions turns example.com/bank/v2/client into example.com/bank/client.
func withoutVersions(importPath string) string {
	var prefix string
	for element := range strings.SplitSeq(importPath, "/") {
		prefix, _, _ = module.SplitPathVersion(path.Join(prefix, element))
	}
	return prefix
}
