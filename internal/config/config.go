package config

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Config is the configuration as a user writes it. The zero value gives the defaults.
type Config struct {
	Presets []string `json:"presets"` // nil means the default presets, and empty means none
	Disable []string `json:"disable"`
	Exclude []string `json:"exclude"`
	Sinks   []string `json:"sinks"`
	Marks   []Mark   `json:"marks"` // a list, because golangci-lint puts the keys of a map in lower case
}

// A Mark applies a directive to code that the user cannot edit.
type Mark struct {
	Name      string `json:"name"`      // such as "example.com/bank.Client.Pay"
	Directive string `json:"directive"` // the text after "//abstain:"
}

// A Key is one of the configuration's lists.
type Key string

// The keys.
const (
	KeyPresets Key = "presets"
	KeyDisable Key = "disable"
	KeyExclude Key = "exclude"
	KeySinks   Key = "sinks"
	KeyMarks   Key = "marks"
)

var keys = []Key{KeyPresets, KeyDisable, KeyExclude, KeySinks, KeyMarks}

// Settings checks the configuration.
func (c Config) Settings() (*Settings, error) {
	lists := map[Key][]item{}
	for key, values := range map[Key][]string{KeyPresets: c.Presets, KeyDisable: c.Disable, KeyExclude: c.Exclude, KeySinks: c.Sinks} {
		if values != nil {
			lists[key] = []item{}
		}
		for _, value := range values {
			lists[key] = append(lists[key], item{Entry: Entry{Key: key, Value: value}})
		}
	}
	for _, mark := range c.Marks {
		lists[KeyMarks] = append(lists[KeyMarks], item{Entry{Key: KeyMarks, Value: mark.Name}, mark.Directive})
	}
	return settle(lists)
}

// An item is an entry that has not been checked.
type item struct {
	Entry
	directive string
}

func settle(lists map[Key][]item) (*Settings, error) {
	s := &Settings{Presets: preset.Defaults()}
	if _, chosen := lists[KeyPresets]; chosen {
		s.Presets = preset.Selection{}
	}
	var errs []error
	for _, key := range keys {
		for _, it := range lists[key] {
			if err := s.add(it, len(lists[key])); err != nil {
				errs = append(errs, it.Fault(err))
			}
		}
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs[:min(len(errs), maxErrors)]...)
	}
	return s, nil
}

const maxErrors = 20

// add checks one item of a list of the given length.
func (s *Settings) add(it item, length int) (err error) {
	switch it.Key {
	case KeyPresets:
		return selectPreset(s.Presets, it.Value, length)
	case KeyDisable:
		err = s.disable(it.Value)
	case KeyExclude:
		err = s.exclude(it.Value)
	case KeySinks:
		it.Name, err = ParseName(it.Value)
		s.Sinks = append(s.Sinks, it.Name)
	case KeyMarks:
		err = s.mark(&it)
	}
	s.Entries = append(s.Entries, it.Entry)
	return err
}

func (s *Settings) disable(word string) error {
	name, err := rule.Parse(word)
	if name == rule.Unanalysed {
		return errors.New("unanalysed cannot be disabled; accept one function with //abstain:allow unanalysed and a reason")
	}
	s.Disable = append(s.Disable, name)
	return err
}

func (s *Settings) exclude(pattern string) error {
	clean := path.Clean(pattern)
	if dir, ok := strings.CutSuffix(clean, "/..."); ok {
		clean = dir
	}
	switch {
	case strings.Contains(pattern, `\`):
		return fmt.Errorf("%s has a backslash; write paths with forward slashes", pattern)
	case path.IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../"):
		return fmt.Errorf("%q is not a path below the module's root", pattern)
	case clean == "." || clean == "...":
		return fmt.Errorf("%q would exclude the whole module", pattern)
	case !doublestar.ValidatePattern(clean):
		return fmt.Errorf("%q is not a valid pattern", pattern)
	}
	s.Exclude = append(s.Exclude, clean)
	return nil
}

func (s *Settings) mark(it *item) (err error) {
	if it.Value == "" || it.directive == "" {
		return errors.New("a mark needs a name and a directive")
	}
	if it.Name, err = ParseName(it.Value); err != nil {
		return err
	}
	if it.Name.Object == "" {
		return fmt.Errorf("%q is a package; a mark names something in one, such as %s.Name", it.Value, it.Value)
	}
	if it.Directive, err = directive.Parse(strings.TrimPrefix(it.directive, directive.Prefix)); err != nil {
		return err
	}
	if s.Marks == nil {
		s.Marks = map[Name][]directive.Directive{}
	}
	s.Marks[it.Name] = append(s.Marks[it.Name], it.Directive)
	return nil
}

// Fault adds to an error where the entry that caused it stands.
func (e Entry) Fault(err error) error {
	if e.Place.File == "" {
		return fmt.Errorf("%s: %w", e.Key, err)
	}
	return fmt.Errorf("%s: %s: %w", e.Place, e.Key, err)
}
