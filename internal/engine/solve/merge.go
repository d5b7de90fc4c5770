package solve

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A visit is a path that has reached a block with several predecessors.
type visit[P any] struct {
	block  *ssa.Block
	path   P
	queued bool
}

// pathLimit is how many paths a block keeps apart. Past it, those that hold the abstention in the same values are widened
// into one. Past twice as many, any with the same state of the domain are.
const pathLimit = 16

// merge queues p at a block, unless a path that has been there already covers it.
func (s *Solver[P]) merge(p *P, block *ssa.Block) {
	seen, env := s.visits[block], s.domain.Env(p)
	s.graph.Budget -= len(seen)
	i := slices.IndexFunc(seen, func(v *visit[P]) bool {
		return s.domain.Same(&v.path, p) && s.domain.Env(&v.path).sameValues(env)
	})
	widened := false
	if i < 0 && len(seen) >= pathLimit {
		i = slices.IndexFunc(seen, func(v *visit[P]) bool {
			return s.domain.Same(&v.path, p) && (len(seen) >= 2*pathLimit || s.domain.Env(&v.path).sameHolders(env))
		})
		widened = i >= 0 && s.domain.Env(&seen[i].path).widen(env)
	}
	if i < 0 {
		if s.visits == nil {
			s.visits = map[*ssa.Block][]*visit[P]{}
		}
		v := &visit[P]{block: block, path: *p}
		s.visits[block] = append(seen, v)
		s.enqueue(v)
	} else if weakened := s.domain.Env(&seen[i].path).joinAssumptions(env); (weakened || widened) && !seen[i].queued {
		s.enqueue(seen[i])
	}
}

func (s *Solver[P]) enqueue(v *visit[P]) {
	v.queued = true
	place, _ := slices.BinarySearchFunc(s.waiting, v.block.Order, func(w *visit[P], order int) int { return order - w.block.Order })
	s.waiting = slices.Insert(s.waiting, place, v)
}

func (e *Env) sameValues(other *Env) bool {
	return slices.EqualFunc(e.bindings, other.bindings, func(a, b binding) bool { return a.name == b.name && a.value.Equal(b.value) })
}

func (e *Env) sameHolders(other *Env) bool {
	loose := func(b binding) bool { return !b.value.Has(label.Holds) }
	return slices.EqualFunc(Without(e.bindings, loose), Without(other.bindings, loose), func(a, b binding) bool { return a.name == b.name })
}

// widen makes e cover the other's values as well, and says whether that changed it.
func (e *Env) widen(other *Env) bool {
	before := *e
	for _, b := range slices.Concat(before.bindings, other.bindings) {
		e.Bind(b.name, value.Widen(before.bound(b.name), other.bound(b.name)))
	}
	return !e.sameValues(&before)
}

// joinAssumptions keeps only what both paths know of other conditions, and says whether that changed e.
func (e *Env) joinAssumptions(other *Env) bool {
	before := len(e.assumed)
	e.assumed = Without(e.assumed, func(a assumption) bool { return !slices.Contains(other.assumed, a) })
	changed := len(e.assumed) != before || other.rewound && !e.rewound
	e.rewound = e.rewound || other.rewound
	return changed
}
