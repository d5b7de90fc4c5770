package splitregistry

import (
	"context"
	"fmt"
	"time"

	"wiring/rest"
)

type Tool func(ctx context.Context, id string) error

func search(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/search/"+id)
}

func lookup(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/lookup/"+id)
}

//abstain:effect
func refund(ctx context.Context, id string) error {
	return rest.Post(ctx, "/refund/"+id)
}

type Agent struct{ tools, actions map[string]Tool }

func NewAgent() *Agent {
	a := &Agent{tools: map[string]Tool{}, actions: map[string]Tool{}}
	a.tools["search"] = search
	a.tools["lookup"] = lookup
	a.actions["refund"] = refund
	return a
}

// Only the registry of read-only tools is retried, and the other is called once.
// bar:good
func (a *Agent) Step(ctx context.Context, name, id string) error {
	if act, ok := a.actions[name]; ok {
		return act(ctx, id)
	}
	tool, ok := a.tools[name]
	if !ok || tool == nil {
		return fmt.Errorf("no tool %q", name)
	}
	var err error
	for attempt := range 3 {
		if err = tool(ctx, id); err == nil {
			return nil
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}
