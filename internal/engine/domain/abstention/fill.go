package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A filling is what a run has put in the fields of one struct type. Whoever reads such a struct elsewhere must test it:
//
//	out <- result{total: sum, err: errors.Join(errs...)} // sum leaves out what errs holds
type filling struct {
	signals  []*types.Var // the fields that hold the abstention
	payloads []int
	leaves   bool // such a struct is sent, or lies where it outlives the function
}

func (r *run) fillingOf(fields *types.Struct) *filling {
	if r.fillings == nil {
		r.fillings = map[*types.Struct]*filling{}
	}
	if r.fillings[fields] == nil {
		r.fillings[fields] = &filling{}
	}
	return r.fillings[fields]
}

// fill applies the setting of a field.
func (r *run) fill(p *path, update *ssa.Value) {
	a := p.Value(update.Args[1])
	if a == nil || update.Index < 0 || !r.Source.Recorded() || !r.Reports(p) || p.Lapsed {
		return
	}
	fields := index.Fields(update.Type)
	if fields == nil || r.Kind(update) != index.Plain {
		return
	}
	f, field := r.fillingOf(fields), fields.Field(update.Index)
	switch kind := r.Index.Kind(field.Type()); {
	case (kind == index.Error || kind == index.Abstention) && a.Has(label.Holds):
		if !slices.Contains(f.signals, field) {
			f.signals = append(f.signals, field)
		}
		f.leaves = f.leaves || update.WritesShared()
	case kind == index.Plain && a.Is(label.Payload|label.StandIn|label.Partial|label.Tally):
		if !slices.Contains(f.payloads, update.Index) {
			f.payloads = append(f.payloads, update.Index)
		}
	}
}

// publish notes a value that holds the abstention, and is stored or sent.
func (r *run) publish(v *ssa.Value) {
	if f := r.fillings[index.Fields(v.Type)]; f != nil {
		f.leaves = true
	}
}

func (r *run) summariseFills() {
	for _, f := range r.fillings {
		if !f.leaves {
			continue
		}
		for _, signal := range f.signals {
			for _, payload := range append(f.payloads, summary.NoPayload) {
				r.Summary.AddFill(summary.Fill{Field: r.Index.Name(signal.Origin()).String(), Payload: payload})
			}
		}
	}
}
