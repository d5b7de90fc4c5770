package flattened

import (
	"context"
	"fmt"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Verifier interface {
	Verify(ctx context.Context, id string) error
}

type Registry struct{ URL string }

func (r *Registry) Verify(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, r.URL+"/verify/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "registry", "verify").Err()
	}
	return nil
}

type Onboarding struct{ verifier Verifier }

type Option func(*Onboarding)

func WithVerifier(v Verifier) Option { return func(o *Onboarding) { o.verifier = v } }

func New(opts ...Option) *Onboarding {
	o := &Onboarding{}
	for _, opt := range opts {
		opt(o)
	}
	return o
}

// The injected verifier returns a carrying error, which %v flattens.
// bar:bad discard
func (o *Onboarding) Admit(ctx context.Context, id string) error {
	if err := o.verifier.Verify(ctx, id); err != nil {
		return fmt.Errorf("admit %s: %v", id, err)
	}
	return nil
}

func Run(ctx context.Context, id string) error { return New(WithVerifier(&Registry{})).Admit(ctx, id) }
