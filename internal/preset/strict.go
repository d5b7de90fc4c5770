package preset

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/contract"
)

// StrictModel returns the model of a type to which the selection applies the whole bar, or nil.
func StrictModel(t *types.TypeName, selection Selection) *contract.Model { return nil }
