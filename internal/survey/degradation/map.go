// Package degradation derives the degradation map. A row gives a stage, the input that it requires,
// the abstention that it produces without it, and the consequence that is foreclosed.
//
// The map reads no code. [Derive] joins the engine's provenance summaries, since a helper and its callers may be in different packages.
package degradation

import (
	"cmp"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/engine/provenance"
)

// Dynamic stands for a stage, input or class that is not a constant.
const Dynamic = "(dynamic)"

// A Row is one abstention that the code can make.
type Row struct {
	Stage      string      `json:"stage"`
	Input      string      `json:"input"`
	Class      string      `json:"class"`
	Forecloses []string    `json:"forecloses"`
	Function   string      `json:"function"`
	Place      place.Place `json:"position"`
	Flow       []Hop       `json:"flow"`
}

// A Hop takes an abstention from one stage to another.
type Hop struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Derive gives the rows of some packages, in an order that moved lines do not change.
func Derive(packages [][]provenance.Func) []Row {
	p := link(packages)
	next := p.successors()
	rows := []Row{}
	for _, e := range p.events {
		if !e.link {
			forecloses := append([]string{}, e.forecloses...)
			slices.Sort(forecloses)
			rows = append(rows, Row{
				Stage: word(e.stage), Input: word(e.input), Class: word(e.class),
				Forecloses: slices.Compact(forecloses), Function: e.at.in.Name, Place: e.at.Place, Flow: hops(e, next),
			})
		}
	}
	slices.SortFunc(rows, Row.compare)
	return slices.CompactFunc(rows, func(a, b Row) bool { return a.compare(b) == 0 })
}

func word(a provenance.Arg) string {
	if !a.Constant {
		return Dynamic
	}
	return a.Text
}

func hops(start *event, next map[*event][]*event) []Hop {
	all := []Hop{}
	seen := map[*event]bool{start: true}
	for queue := []*event{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range next[queue[0]] {
			if hop := (Hop{word(queue[0].stage), word(e.stage)}); hop.From != hop.To {
				all = append(all, hop)
			}
			if !seen[e] {
				seen[e] = true
				queue = append(queue, e)
			}
		}
	}
	slices.SortFunc(all, Hop.compare)
	return slices.Compact(all)
}

func (h Hop) compare(other Hop) int {
	return cmp.Or(cmp.Compare(h.From, other.From), cmp.Compare(h.To, other.To))
}

func (r Row) compare(other Row) int {
	return cmp.Or(
		cmp.Compare(r.Stage, other.Stage), cmp.Compare(r.Input, other.Input), cmp.Compare(r.Class, other.Class),
		cmp.Compare(r.Function, other.Function), slices.Compare(r.Forecloses, other.Forecloses),
		slices.CompareFunc(r.Flow, other.Flow, Hop.compare), r.Place.Compare(other.Place),
	)
}
