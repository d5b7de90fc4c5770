// Package preset describes the abstention types of common libraries.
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
func Names() []string { return []string{"terraform", "sql", "pgx", "protobuf", "kubernetes"} }

// Defaults is the selection of a user who has made none.
func Defaults() Selection {
	return Selection{"terraform": Default, "sql": Default, "pgx": Default, "protobuf": Default}
}
