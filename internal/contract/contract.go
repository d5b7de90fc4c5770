// Package contract says what is known about an object: from a directive, from a library's
// description, or by inference. Contracts encode deterministically with encoding/gob.
package contract

// A Contract describes one function, method, type, field, variable or constant.
type Contract struct {
	Marks Mark
}

// A Mark is a set of properties that a directive states or inference finds.
type Mark uint32

// The marks.
const (
	Adverse Mark = 1 << iota
	Boundary
	Effect
	Reconciles
	Idempotent
	Unsent
	Carries
)

// Has says whether the contract, which may be nil, has any of the marks.
func (c *Contract) Has(marks Mark) bool { return c != nil && c.Marks&marks != 0 }
