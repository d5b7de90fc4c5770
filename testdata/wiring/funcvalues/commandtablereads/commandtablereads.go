package commandtablereads

import (
	"context"
	"log"

	"wiring/rest"
)

type Cloud struct{ URL string }

func (c *Cloud) Describe(ctx context.Context, id string) error {
	return rest.Probe(ctx, c.URL+"/describe/"+id)
}

//abstain:effect
func (c *Cloud) Create(ctx context.Context, id string) error {
	return rest.Post(ctx, c.URL+"/create/"+id)
}

func (c *Cloud) Plan(ctx context.Context, id string) error {
	return rest.Probe(ctx, c.URL+"/plan/"+id)
}

type command struct {
	name string
	run  func(*Cloud, context.Context, string) error
}

var commands = []command{{"describe", (*Cloud).Describe}, {"plan", (*Cloud).Plan}}

// Every method expression in the table is a read, and the effect is not in it.
// bar:good
func Execute(ctx context.Context, cloud *Cloud, n int, id string) error {
	cmd := commands[n]
	err := cmd.run(cloud, ctx, id)
	if err != nil {
		log.Printf("%s: %v", cmd.name, err)
		err = cmd.run(cloud, ctx, id)
	}
	return err
}
