// Package library holds the summaries of code whose source is not read: the runtime,
// the standard library and well-known modules. It is data; the engine names no library.
package library

import (
	"maps"
	"strings"
	"sync"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A description holds the summaries of one package.
type description struct {
	// members are keyed by "Name" or "Type.Member". A key may list several, parted by spaces.
	members members

	// rest is the summary of every other function.
	rest *summary.Summary
}

type members map[string]*summary.Summary

// with adds members to the description, or replaces them.
func (d description) with(names string, c *summary.Summary) description {
	d.members[names] = c
	return d
}

// catalogue is keyed by import path. A package's keys are split when it is first asked for, since go vet starts the linter once for each package.
var catalogue = index(runtime, wire, standard, outages, resilience, failsafe, helpers, testLibraries, telemetry, errorLibraries, constructors)

func index(groups ...map[string]description) map[string]func() description {
	all := map[string]func() description{}
	for _, group := range groups {
		for paths, d := range group {
			split := sync.OnceValue(d.split)
			for path := range strings.FieldsSeq(paths) {
				all[path] = split
			}
		}
	}
	return all
}

// split returns the description with one name to a key.
func (d description) split() description {
	single := members{}
	for names, c := range d.members {
		for name := range strings.FieldsSeq(names) {
			single[name] = c
		}
	}
	return description{single, d.rest}
}

// Members returns the summaries that are given by name, for each described package.
// A name is "Name", "Type.Member", or "Type.*" for a type's other methods. A nil summary makes an exception to those and to the rest.
func Members() map[string]map[string]*summary.Summary {
	all := map[string]map[string]*summary.Summary{}
	for path, d := range catalogue {
		all[path] = maps.Clone(d().members)
	}
	return all
}

// Describes says whether the package with this import path is described here.
func Describes(path string) bool {
	_, ok := catalogue[path]
	return ok
}

// Lookup returns the summary of a package's object, or of the member of one of its types. It may be nil.
func Lookup(path, object, member string, isFunc bool) *summary.Summary {
	describe, ok := catalogue[path]
	if !ok {
		return nil
	}
	d, name := describe(), object
	if member != "" {
		name += "." + member
	}
	if c, ok := d.members[name]; ok {
		return c
	}
	if c, ok := d.members[object+".*"]; ok && member != "" && isFunc {
		return c
	}
	if isFunc {
		return d.rest
	}
	return nil
}

func plays(role summary.Role) *summary.Summary { return &summary.Summary{Role: role} }

func marked(marks summary.Mark) *summary.Summary { return &summary.Summary{Marks: marks} }

func halts(role summary.Role) *summary.Summary {
	return &summary.Summary{Role: role, Marks: summary.NoReturn}
}

func calls(role summary.Role, callback summary.Callback) *summary.Summary {
	return &summary.Summary{Role: role, Callbacks: []summary.Callback{callback}}
}

// counter is the summary of a method that moves its receiver.
var counter = &summary.Summary{Counts: summary.Param(0), Writes: []summary.Write{{Param: 0}}}
