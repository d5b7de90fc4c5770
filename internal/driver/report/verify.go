package report

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/base/edit"
	"github.com/abstainvet/abstainvet/internal/finding"
)

// verifyFixes type-checks the package as the fixes would leave it, and withdraws those of each file that fails.
// So no driver is given a fix that breaks the build. A fix that overlaps an earlier one waits for the next run.
func verifyFixes(pkg Checked, findings []finding.Finding) {
	edits := edit.Set{}
	for i, f := range findings {
		if f.Fix != nil && (pkg.ReadFile == nil || !edits.Add(editsOf(pkg.Fset, f.Fix))) {
			findings[i].Fix = nil
		}
	}
	if len(edits) == 0 {
		return
	}
	broken := pkg.brokenBy(edits)
	for i, f := range findings {
		if f.Fix != nil && slices.ContainsFunc(editsOf(pkg.Fset, f.Fix), func(e edit.Edit) bool { return broken[e.File] }) {
			findings[i].Fix = nil
		}
	}
}

func editsOf(fset *token.FileSet, fix *analysis.SuggestedFix) []edit.Edit {
	var edits []edit.Edit
	for _, e := range fix.TextEdits {
		file := fset.File(e.Pos)
		edits = append(edits, edit.Edit{
			File: file.Name(), Size: file.Size(), Start: file.Offset(e.Pos), End: file.Offset(max(e.End, e.Pos)), Text: string(e.NewText),
		})
	}
	return edits
}

// brokenBy returns the files that cannot be read, or do not compile, with their edits.
func (pkg Checked) brokenBy(edits edit.Set) map[string]bool {
	broken := map[string]bool{}
	files := slices.Clone(pkg.Files)
	for i, file := range files {
		name := pkg.Fset.File(file.FileStart).Name()
		if edits[name] == nil {
			continue
		}
		edited, err := pkg.parseEdited(name, edits)
		if edited != nil {
			defer pkg.Fset.RemoveFile(pkg.Fset.File(edited.FileStart))
		}
		if broken[name] = err != nil; !broken[name] {
			files[i] = edited
		}
	}
	config := types.Config{Importer: importsOf(pkg), GoVersion: pkg.Types.GoVersion(), Sizes: pkg.Sizes}
	config.Error = func(err error) {
		name := pkg.Fset.PositionFor(err.(types.Error).Pos, false).Filename //nolint:errorlint // its documented type
		for edited := range edits {
			// An error in a file that was not edited may come from any that was.
			broken[edited] = broken[edited] || edited == name || edits[name] == nil
		}
	}
	_, _ = config.Check(pkg.Types.Path(), pkg.Fset, files, nil) // each error has gone to config.Error
	return broken
}

func (pkg Checked) parseEdited(name string, edits edit.Set) (*ast.File, error) {
	text, err := pkg.ReadFile(name)
	if err == nil {
		text, err = edits.Apply(name, text)
	}
	if err != nil {
		return nil, err
	}
	return parser.ParseFile(pkg.Fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
}

// imports is an importer that knows the packages which the code imported before its edits.
type imports map[string]*types.Package

func importsOf(pkg Checked) imports {
	all := imports{}
	for _, file := range pkg.Files {
		for _, spec := range file.Imports {
			if name := pkg.Info.PkgNameOf(spec); name != nil {
				all[importedPath(spec)] = name.Imported()
			}
		}
	}
	return all
}

// Import gives nil for a new import, which the type checker takes as a failure.
func (all imports) Import(path string) (*types.Package, error) { return all[path], nil }
