package summary

// A Model describes a type whose values may abstain without a record: a sentinel or declared type.
type Model struct {
	Preset string // empty for the user's own types

	// Lenient is set if only a preset's watches apply, and not the laws.
	Lenient bool

	// NilAbstains is set if the value is a pointer, which abstains by being nil.
	NilAbstains bool

	// States lists the states of a value. The first is the known one.
	States []State

	// Others is the number of an enum's other constants.
	Others int

	// ZeroAbsent is set if the zero value says "no value" although no field shows it.
	ZeroAbsent bool

	// Neutral lists the members that are neither tests nor payload.
	Neutral []string

	// Remedy tells the user how to test a value.
	Remedy string
}

// A State is one condition that a value can be in.
type State struct {
	Name     string
	Abstains bool
	Constant string  // the exact value of an enum's constant
	Answers  []Reply // what the type's Boolean tests say
}

// A Reply is what one Boolean field or method says in a state.
type Reply struct {
	Member string
	Value  bool
}

// Answer returns what the member says in the state, and Unsure if it is no test.
func (s State) Answer(member string) Truth {
	for _, a := range s.Answers {
		if a.Member == member {
			return TruthOf(a.Value)
		}
	}
	return Unsure
}

// IsEnum says whether the model's states are constants.
func (m *Model) IsEnum() bool { return m.States[len(m.States)-1].Constant != "" }

// IsTest says whether a field or method tells the states apart.
func (m *Model) IsTest(member string) bool { return m.States[0].Answer(member) != Unsure }
