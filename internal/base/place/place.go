// Package place gives source positions that outlive their file set.
package place

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
)

// A Place is a position in a file. Lines and columns count from 1, columns in bytes.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// Of resolves pos, following //line comments as the compiler does.
func Of(fset *token.FileSet, pos token.Pos) Place {
	p := fset.Position(pos)
	if p.IsValid() {
		p.Column = max(p.Column, 1) // a //line comment need not give one
	}
	return Place{File: p.Filename, Line: p.Line, Column: p.Column}
}

// From gives the place as seen from dir, with forward slashes.
func (p Place) From(dir string) Place {
	if rel, err := filepath.Rel(dir, p.File); err == nil && p.File != "" {
		p.File = rel
	}
	p.File = filepath.ToSlash(p.File)
	return p
}

// Compare orders places by file, line and column.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// String gives file:line:column, without the parts that are unknown.
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}
