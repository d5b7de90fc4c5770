// Package oracle tests the linter against running programs. It generates programs that obey
// the laws, gives half of them one edit, and runs them all to see which lose an abstention.
// The grammar and the method are in docs/evidence.md.
package oracle

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Program is one generated function, with its helpers.
type Program struct {
	ID    int
	Edit  Edit // empty if it is built to obey the laws
	decls [homes]string
}

// A home is one of the two packages that hold a program.
type home int

const (
	entryHome home = iota
	libraryHome
	homes
)

// Generate returns the program that a seed and an id stand for.
// Even ids obey the laws, and odd ids take the edits in turn.
func Generate(seed uint64, id int) (Program, error) {
	p := Program{ID: id}
	if id%2 == 1 {
		p.Edit = Edits[id/2%len(Edits)]
	}
	rng := rand.New(rand.NewPCG(seed, uint64(id)))
	for {
		g := &generator{rng: rng, id: id, budget: 1 + rng.IntN(9)}
		g.entry()
		if p.Edit != "" && !g.apply(p.Edit) {
			continue
		}
		for h, decls := range g.decls {
			var err error
			if p.decls[h], err = tidy(g.render(strings.Join(decls, "\n\n"))); err != nil {
				return Program{}, fmt.Errorf("program %d of seed %d: %w", id, seed, err)
			}
		}
		return p, nil
	}
}

// Source returns the program's declarations as formatted Go.
func (p Program) Source() string {
	if p.decls[libraryHome] == "" {
		return p.decls[entryHome]
	}
	return p.decls[entryHome] + "\n// In package lib:\n" + p.decls[libraryHome]
}

func entryName(id int) string { return fmt.Sprint("P", id) }
