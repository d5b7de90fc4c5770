// Package supplied uses channels that its caller makes.
package supplied

import (
	"context"

	"wiring/world"
)

type Inspector struct{ Verified, Searched chan error }

func (i *Inspector) Start(ctx context.Context, id string) {
	go func() { i.Verified <- world.Verify(ctx, id) }()
	go func() { i.Searched <- world.Search(ctx, id) }()
}

// bar:bad penalty
func (i *Inspector) BanIfUnverified(ctx context.Context, id string) error {
	err := <-i.Verified
	if err != nil {
		_ = world.Ban(ctx, id)
	}
	return err
}

// The other channel has only ordinary errors.
// bar:good
func (i *Inspector) BanIfNotFound(ctx context.Context, id string) error {
	err := <-i.Searched
	if err != nil {
		_ = world.Ban(ctx, id)
	}
	return err
}
