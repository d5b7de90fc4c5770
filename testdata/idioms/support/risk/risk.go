// Package risk holds what is adverse to a customer.
package risk

import (
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Verdict int

const (
	Review Verdict = iota + 1
	Approved
	//abstain:adverse
	Declined
)

type Account struct {
	ID    string
	Trust float64
	//abstain:adverse
	Frozen bool
	Hold   *abstaintype.Abstention
}

var blocked sync.Map

//abstain:adverse
func Block(id string) { blocked.Store(id, struct{}{}) }

type Enforcer interface {
	//abstain:adverse
	Suspend(id string)
	Park(id string, why *abstaintype.Abstention)
}
