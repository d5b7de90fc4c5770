// Package core_source gives the other cases something that abstains.
package core_source

import (
	"github.com/abstainvet/abstainvet/abstaintype"
)

type Meter interface {
	Read(id string) abstaintype.Outcome[int]
}

// bar:good
func Reading(m Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	return n, abs.Err()
}

// bar:good
func Check(m Meter, id string) error {
	_, abs := m.Read(id).Get()
	return abs.Err()
}
