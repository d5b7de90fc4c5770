package event

import (
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Destroy is an act that destroys stored state because the source has failed. The preset's row names the rule and words the finding.
type Destroy struct {
	Instr *ssa.Value // the call, or the return statement, that does it
	Loss  *preset.Loss
	Act   string // the user's name for it, if Instr is no call

	// Hidden is the call that really failed, if the source is a helper that does not return its error.
	Hidden string

	Cause Cause
}

func (e Destroy) at() *ssa.Value { return e.Instr }

// A Cause is the way in which a source has failed. Each has its own remedy.
type Cause uint8

// The causes.
const (
	FailedCall   Cause = iota
	FailedFile         // a file could not be read
	FailedRow          // a query gave an error
	FailedLoop         // a loop over rows or lines ended early
	FailedText         // what was read could not be decoded
	FailedStatus       // the response has a failing status
)
