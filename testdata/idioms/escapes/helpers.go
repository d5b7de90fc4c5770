// Package escapes holds cases that get round the type.
package escapes

import (
	"github.com/abstainvet/abstainvet/abstaintype"
)

type Row struct {
	ID    string
	Score abstaintype.Outcome[int]
}
