package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes one program. Its methods are the productions of the grammar.
type generator struct {
	rng    *rand.Rand
	id     int
	budget int // productions that may still nest others
	names  int
	decls  [homes][]string
	sites  []*site

	logCarries bool // the entry has no results, so the log is output
	traces     int  // stores, panics and effects written so far
	dispatched bool // a program has one effect, since nobody can tell whether two are one operation
}

// A scope says what code may lawfully do at one place.
type scope struct {
	home    home
	shape   shape
	results []string // the names of the function's results, if it names them

	numbers, flags []string // guarded or ordinary
	totals         []string // numbers that may be assigned
	unguarded      []string // numbers that only an edit uses
	settled        []string // abstentions known to be nil, which only an edit uses

	mayLeave bool   // nothing tested is waiting to be carried, and no abstaining path rejoins later
	mayPanic bool   // the same holds in every caller
	mayCount bool   // a counter here would leave out no abstaining member
	detached bool   // nobody waits for the function to end, so what it defers would race with the judge
	inLoop   bool   // of this function
	repeats  int    // the loops around this place, in callers too
	key      string // the element of the innermost loop
	tally    *tally // takes the abstentions of an aggregate that is being built
}

// knowing returns the scope in which a reading is guarded.
func (s scope) knowing(r reading) scope {
	s.numbers = slices.Concat(s.numbers, r.numbers)
	s.flags = slices.Concat(s.flags, r.flags)
	for _, gap := range r.gaps {
		if gap.form == abstention {
			s.settled = with(s.settled, gap.name)
		}
	}
	return s
}

// aside returns the scope of code that an abstaining path skips and then rejoins.
// Nothing after it may depend on whether it ran.
func (s scope) aside() scope {
	s.mayLeave, s.mayPanic, s.mayCount = false, false, false
	s.totals, s.tally = nil, nil
	return s
}

// callee returns the scope at the top of a declared function that is called from here.
func (s scope) callee(at home) scope {
	return scope{home: at, numbers: []string{"n"}, mayPanic: s.mayPanic, mayCount: s.mayCount, repeats: s.repeats}
}

func with(list []string, more ...string) []string { return slices.Concat(list, more) }

// An option is one alternative of a production.
type option[T any] struct {
	weight int
	make   func() T
}

func always[T any](weight int, make func() T) option[T] { return option[T]{weight, make} }

func when[T any](ok bool, weight int, make func() T) option[T] {
	if !ok {
		weight = 0
	}
	return option[T]{weight, make}
}

func choose[T any](g *generator, options ...option[T]) T {
	var lots []option[T]
	for _, o := range options {
		lots = append(lots, slices.Repeat([]option[T]{o}, o.weight)...)
	}
	return pick(g, lots...).make()
}

func pick[T any](g *generator, from ...T) T { return from[g.rng.IntN(len(from))] }

func (g *generator) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

// spend says whether the program may still grow, and charges for it.
func (g *generator) spend() bool {
	g.budget--
	return g.budget >= 0
}

// name returns an identifier that the program has not used.
func (g *generator) name(stem string) string {
	g.names++
	return fmt.Sprint(stem, g.names)
}

// declare adds a function to the caller's package or to the library, and returns what the caller calls it.
// The function write gets the new function's home and name, and returns all that follows the name.
func (g *generator) declare(caller home, stem string, write func(home, string) string) string {
	return g.declareAny(caller, stem, func(at home, name string) string { return "func " + name + write(at, name) })
}

// declareAny is declare for a declaration of any kind, which write returns whole.
func (g *generator) declareAny(caller home, stem string, write func(home, string) string) string {
	at := caller
	if g.oneIn(3) {
		at = libraryHome
	}
	name := g.declareHere(at, stem, func(name string) string { return write(at, name) })
	if at != caller {
		return "lib." + name
	}
	return name
}

// declareHere adds a declaration to one package, and returns its name.
func (g *generator) declareHere(at home, stem string, write func(name string) string) string {
	name := entryName(g.id) + g.name(stem)
	decl := write(name) // which may declare others
	g.decls[at] = append(g.decls[at], decl)
	return name
}

// utility declares a function that calls no other of the program's.
func (g *generator) utility(s scope, stem, afterName string) string {
	return g.declare(s.home, stem, func(home, string) string { return afterName })
}

func lines(code ...string) string {
	return strings.Join(slices.DeleteFunc(code, func(line string) bool { return line == "" }), "\n")
}

func braces(head string, body ...string) string { return lines(head+" {", lines(body...), "}") }

func ifElse(condition, then, otherwise string) string {
	return braces("if "+condition, then) + braces(" else", otherwise)
}

func commas(list ...string) string { return strings.Join(list, ", ") }
