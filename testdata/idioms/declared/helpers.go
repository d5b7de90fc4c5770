// Package declared holds cases with sentinel and declared types from another package.
package declared

import (
	"idioms/support/legacy"
)

type Freezer struct {
	Probe  legacy.Reading
	grades map[string]legacy.Grade
	faults int
}

//abstain:type known=Set
type Weight struct {
	Grams int
	Set   bool
}

type Light int

const (
	Red Light = iota
	Green
	//abstain:sentinel
	Dark
)
