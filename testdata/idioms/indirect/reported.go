// Package indirect holds cases that reach every other package through the facade.
package indirect

import (
	"context"

	"idioms/support/facade"
)

// The error carries through two packages and a custom type.
// bar:bad arithmetic
func Spare(id string, used int) int {
	room, _ := facade.Headroom(id)
	return room - used
}

// An innocent name reaches an adverse function in another package.
// bar:bad penalty
func Housekeep(id string) error {
	if _, err := facade.Headroom(id); err != nil {
		facade.Tidy(id)
		return err
	}
	return nil
}

// The wrapper of an effect is inferred across packages.
// bar:bad redispatch
func PayTwice(ctx context.Context, id string) error {
	if facade.Pay(ctx, id, 100) == nil {
		return nil
	}
	return facade.Pay(ctx, id, 100)
}

// The callee fills the field only when known.
// bar:bad compare
func Strong(id string) bool { return facade.Find(id).Value > 700 }

// The declared type comes from a package that is not imported.
// bar:bad compare
func Frozen(id string) bool { return facade.Reading(id).Celsius <= 0 }

// A helper logs it, but the result is made up.
// bar:bad substitute
func Shown(id string) int {
	r := facade.Find(id)
	if facade.Gap(r.Abs) {
		facade.Note("shown", r.Abs)
		return 300
	}
	return r.Value
}
