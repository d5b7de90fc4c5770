package preset

// A Level says how much of the bar applies to a preset's types.
type Level int

// The levels.
const (
	Off     Level = iota
	Default       // only where the abstention opens a consequence
	Strict        // the whole bar
)

// A Selection gives the level of each preset by name.
type Selection map[string]Level

// Names lists every preset.
func Names() []string {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.name
	}
	return names
}

// Defaults is the selection of a user who has made none.
func Defaults() Selection {
	selection := Selection{}
	for _, p := range presets {
		if p.byDefault {
			selection[p.name] = Default
		}
	}
	return selection
}
