package acme

import (
	"context"

	"wiring/rest"
)

type Bank struct{ URL string }

//abstain:effect
func (b *Bank) Pay(ctx context.Context, id string) error {
	return rest.Post(ctx, b.URL+"/pay/"+id)
}

type Preview struct{ URL string }

func (p *Preview) Pay(ctx context.Context, id string) error {
	return rest.Probe(ctx, p.URL+"/pay/"+id)
}
