package event

import (
	"go/ast"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

func (e Misread) at() *ssa.Value { return e.Instr }

// A Misread is a place where a reply that is no answer reaches the sink of a row. The row names the rule and words the finding.
type Misread struct {
	Watch *preset.ReplyWatch
	Instr *ssa.Value // the consequence
	Cause *ssa.Value // the error, call, read or test to blame
	Word  string     // the vendor's word that was supposed, if any

	// Flaggable is the return statement whose first result may simply be flagged, because only the failure reaches it.
	Flaggable *ast.ReturnStmt
}
