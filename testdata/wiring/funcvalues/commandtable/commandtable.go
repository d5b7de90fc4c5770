package commandtable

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

var commands = []command{{"describe", (*Cloud).Describe}, {"create", (*Cloud).Create}}

// A method expression in the table is an effect, and the command is run a second time after an error.
// bar:bad redispatch
func Execute(ctx context.Context, cloud *Cloud, n int, id string) error {
	cmd := commands[n]
	err := cmd.run(cloud, ctx, id)
	if err != nil {
		log.Printf("%s: %v", cmd.name, err)
		err = cmd.run(cloud, ctx, id)
	}
	return err
}
