package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// The words that stand for no preset, for the default ones, and for the strict level.
const (
	noPresets      = "none"
	defaultPresets = "default"
	strictLevel    = "strict"
)

// ParsePresets reads the value of the -presets flag, such as "terraform,sql:strict" or "none".
// The result replaces [Settings.Presets].
func ParsePresets(list string) (preset.Selection, error) {
	selection := preset.Selection{}
	words := strings.Split(list, ",")
	for _, word := range words {
		if err := selectPreset(selection, strings.TrimSpace(word), len(words)); err != nil {
			return nil, err
		}
	}
	return selection, nil
}

// selectPreset adds one word of a list of the given length. The stricter level wins, so order does not matter.
func selectPreset(selection preset.Selection, word string, length int) error {
	name, level, hasLevel := strings.Cut(word, ":")
	switch {
	case word == noPresets && length > 1:
		return errors.New("none cannot stand beside other presets")
	case word == noPresets:
	case word == defaultPresets:
		for name, level := range preset.Defaults() {
			selection[name] = max(selection[name], level)
		}
	case strings.Contains(word, ","):
		return fmt.Errorf("%q is one item; write a list, as in [%s]", word, word)
	case name == defaultPresets || name == noPresets:
		return fmt.Errorf("%s takes no level; give one to each preset, as in sql:%s", name, strictLevel)
	case !slices.Contains(preset.Names(), name):
		names := preset.Names()
		if !hasLevel {
			names = append(names, noPresets, defaultPresets)
		}
		return fmt.Errorf("unknown preset %q%s", name, suggest.Hint(name, names))
	case !hasLevel:
		selection[name] = max(selection[name], preset.Default)
	case level == strictLevel:
		selection[name] = preset.Strict
	default:
		return fmt.Errorf("unknown level %q; write %s or %s:%s", level, name, name, strictLevel)
	}
	return nil
}

// OtherLevels returns copies of the settings with every preset on: first at its default level, and then strict.
// An allow or a baseline entry that one of them needs is not stale.
func (s *Settings) OtherLevels() []*Settings {
	var others []*Settings
	for _, level := range []preset.Level{preset.Default, preset.Strict} {
		other := *s
		other.Presets = preset.Selection{}
		for _, name := range preset.Names() {
			other.Presets[name] = level
		}
		others = append(others, &other)
	}
	return others
}
