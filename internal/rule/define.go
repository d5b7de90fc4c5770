package rule

import "slices"

// A Definition is what the whole linter needs to know of a rule.
type Definition struct {
	Name Name

	// Precedence orders the rules: where several fit one fault, the lowest number names it.
	Precedence int

	// Punishes is set if breaking the rule holds the abstention against somebody.
	// A helper that does so with its callback's error is taken for a circuit breaker.
	Punishes bool

	Doc Doc
}

// All lists the rules by precedence. Those of the engine join it when package rules is initialised.
var All = []Name{Directive}

var definitions = map[Name]*Definition{
	Directive:  {Name: Directive, Precedence: 10, Doc: directiveDoc},
	Unanalysed: {Name: Unanalysed, Doc: unanalysedDoc},
}

// Define adds a rule. It panics if the name is taken.
func Define(d Definition) {
	if definitions[d.Name] != nil {
		panic("the rule " + string(d.Name) + " is defined twice")
	}
	definitions[d.Name] = &d
	All = append(All, d.Name)
	slices.SortStableFunc(All, func(a, b Name) int { return definitions[a].Precedence - definitions[b].Precedence })
}

// Rank is the rule's place in [All].
func (n Name) Rank() int { return slices.Index(All, n) }

// Punishes says what the rule's definition does. It is false for "".
func (n Name) Punishes() bool { return definitions[n] != nil && definitions[n].Punishes }

// Doc returns the rule's documentation.
func (n Name) Doc() Doc { return definitions[n].Doc }
