package forge

import (
	"context"

	"wiring/programs/initregistry/toolbox"
	"wiring/rest"
)

const DefaultTool = "diff"

type Diff struct{ URL string }

func (d *Diff) Invoke(ctx context.Context, id string) error {
	return rest.Probe(ctx, d.URL+"/invoke/"+id)
}

type Merge struct{ URL string }

//abstain:effect
func (m *Merge) Invoke(ctx context.Context, id string) error {
	return rest.Post(ctx, m.URL+"/invoke/"+id)
}

func init() {
	toolbox.Register(DefaultTool, &Diff{})
	toolbox.Register("merge", &Merge{})
}
