package travel

import (
	"context"

	"wiring/rest"
)

type Airline struct{ URL string }

func (a *Airline) Seats(ctx context.Context, id string) error {
	return rest.Probe(ctx, a.URL+"/seats/"+id)
}

//abstain:effect
func (a *Airline) Ticket(ctx context.Context, id string) error {
	return rest.Post(ctx, a.URL+"/ticket/"+id)
}
