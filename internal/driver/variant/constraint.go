package variant

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"path/filepath"
	"strings"
)

// nowhere is a platform for which only a file name without a GOOS or GOARCH suffix matches.
// It is given an empty file, so that only the name counts.
var nowhere = build.Context{
	GOOS: "nowhere", GOARCH: "nothing", Compiler: "gc",
	OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil },
}

// constraintOf spells what decides whether a file is built, or returns "" if it always is.
// Files that get the same text are in the same builds.
func constraintOf(path string, file *ast.File) string {
	var text strings.Builder
	if _, suffix, ok := strings.Cut(filepath.Base(path), "_"); ok {
		if always, err := nowhere.MatchFile("", "name_"+suffix); err != nil || !always {
			text.WriteString(suffix)
		}
	}
	for _, group := range file.Comments {
		if group.Pos() > file.Package {
			break
		}
		for _, comment := range group.List {
			// A file that imports "C" is built only with cgo, and is read here as cgo translated it.
			if constraint.IsGoBuild(comment.Text) || constraint.IsPlusBuild(comment.Text) || strings.Contains(comment.Text, "by cmd/cgo") {
				text.WriteString(comment.Text)
			}
		}
	}
	return text.String()
}
