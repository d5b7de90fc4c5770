package summary

import (
	"cmp"
	"slices"
)

// A Fill says that a function puts an abstention in a field of a struct that others can read.
type Fill struct {
	Field   string // by qualified name
	Payload int    // the number of a field that it fills with a payload of that abstention, or NoPayload
}

// NoPayload makes a [Fill] speak only of the field that holds the abstention.
const NoPayload = -1

// AddFill adds to the fills, which stay in order.
func (c *Summary) AddFill(f Fill) {
	i, found := slices.BinarySearchFunc(c.Fills, f, func(a, b Fill) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Payload, b.Payload))
	})
	if !found {
		c.Fills = slices.Insert(slices.Clip(c.Fills), i, f)
	}
}
