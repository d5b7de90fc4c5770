// Package preset describes the abstention types of common libraries, as data for the engine.
//
// The whole bar would drown their users in reports. So a preset's default level has
// a list of watches, each of which names the places and the consequences that matter.
package preset

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A preset describes one library.
type preset struct {
	name      string
	byDefault bool

	// packages matches the import paths that declare its types. With anywhere, any other package may declare one too.
	packages Pattern
	anywhere bool

	hint  hint
	types []abstainer

	// replies are the rows of a preset that models no type. It has one level.
	replies *replyRows

	// decodings are about the calls with the habit [Decodes], whose target must be able to hold a missing value. They have no sink.
	decodings []*Watch
}

// An abstainer describes some of a library's types.
type abstainer struct {
	matches func(*types.TypeName) bool
	model   summary.Model
	watches []*Watch

	// unwatched lists the members that are payload only at the strict level.
	unwatched []string
}

var presets = []preset{terraform, sql, pgx, protobuf, kubernetes, deletion, overwrite, mcp, llm}

// A Description is what a selection says about one type.
type Description struct {
	Model   *summary.Model
	Watches []*Watch // empty at the strict level
}

// Describe returns the description of a type, whose Model is nil if no selected preset has the type.
func Describe(t *types.TypeName, selection Selection) Description {
	if t.Pkg() == nil {
		return Description{}
	}
	for _, p := range presets {
		if selection[p.name] == Off || p.types == nil || !p.anywhere && !p.packages.MatchString(t.Pkg().Path()) {
			continue
		}
		if i := slices.IndexFunc(p.types, func(a abstainer) bool { return a.matches(t) }); i >= 0 {
			m := p.types[i].model
			m.Preset, m.Lenient = p.name, selection[p.name] == Default
			if m.Lenient {
				m.Neutral = slices.Concat(m.Neutral, p.types[i].unwatched)
				return Description{&m, p.types[i].watches}
			}
			return Description{Model: &m}
		}
	}
	return Description{}
}

// A Decoding is a watch on the calls that decode a request, with the model of the values in that.
type Decoding struct {
	Watch *Watch
	Model *summary.Model
}

// Decodings lists those of the selected presets. They apply at the strict level too, whose laws say nothing of Go types.
func Decodings(selection Selection) []Decoding {
	var all []Decoding
	for _, p := range presets {
		for _, w := range p.decodings {
			if m := p.types[0].model; selection[p.name] != Off {
				m.Preset, m.Lenient = p.name, true
				all = append(all, Decoding{w, &m})
			}
		}
	}
	return all
}

// Declares returns the highest level among the selected presets that have types in the package.
// One that merely may have counts at its default level, or the whole bar would apply to all code.
func Declares(path string, selection Selection) Level {
	level := Off
	for _, p := range presets {
		if p.replies != nil {
			continue
		}
		if selection[p.name] > level && p.packages.MatchString(path) {
			level = selection[p.name]
		} else if p.anywhere {
			level = max(level, min(selection[p.name], Default))
		}
	}
	return level
}

func named(names string) func(*types.TypeName) bool {
	name := pattern("^(" + names + ")$")
	return func(t *types.TypeName) bool { return name.MatchString(t.Name()) }
}

// validity is the model of a struct with a Valid field.
func validity(absent string) summary.Model {
	return summary.Model{Remedy: "test Valid first", States: []summary.State{
		{Name: "valid", Answers: []summary.Reply{{Member: "Valid", Value: true}}},
		{Name: absent, Abstains: true, Answers: []summary.Reply{{Member: "Valid", Value: false}}},
	}}
}
