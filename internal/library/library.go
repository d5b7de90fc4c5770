// Package library holds the contracts of code whose source is not read: the runtime,
// the standard library and well-known modules. It is data; the engine names no library.
package library

import (
	"maps"
	"strings"

	"github.com/abstainvet/abstainvet/internal/contract"
)

// A description holds the contracts of one package.
type description struct {
	// members are keyed by "Name" or "Type.Member". A key may list several, parted by spaces.
	members members

	// rest is the contract of every other function.
	rest *contract.Contract
}

type members map[string]*contract.Contract

// with adds members to the description, or replaces them.
func (d description) with(names string, c *contract.Contract) description {
	d.members[names] = c
	return d
}

// catalogue is keyed by import path.
var catalogue = index(runtime, standard, resilience, telemetry, errorLibraries, constructors)

func index(groups ...map[string]description) map[string]description {
	all := map[string]description{}
	for _, group := range groups {
		for paths, d := range group {
			single := members{}
			for names, c := range d.members {
				for name := range strings.FieldsSeq(names) {
					single[name] = c
				}
			}
			for path := range strings.FieldsSeq(paths) {
				all[path] = description{single, d.rest}
			}
		}
	}
	return all
}

// Members returns the contracts that are given by name, for each described package.
// A name is "Name", "Type.Member", or "Type.*" for a type's other methods. A nil contract makes an exception to those and to the rest.
func Members() map[string]map[string]*contract.Contract {
	all := map[string]map[string]*contract.Contract{}
	for path, d := range catalogue {
		all[path] = maps.Clone(d.members)
	}
	return all
}

// Describes says whether the package with this import path is described here.
func Describes(path string) bool {
	_, ok := catalogue[path]
	return ok
}

// Lookup returns the contract of a package's object, or of the member of one of its types. It may be nil.
func Lookup(path, object, member string, isFunc bool) *contract.Contract {
	d, ok := catalogue[path]
	if !ok {
		return nil
	}
	name := object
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

func plays(role contract.Role) *contract.Contract { return &contract.Contract{Role: role} }

func marked(marks contract.Mark) *contract.Contract { return &contract.Contract{Marks: marks} }

func halts(role contract.Role) *contract.Contract {
	return &contract.Contract{Role: role, Marks: contract.NoReturn}
}

func calls(role contract.Role, callback contract.Callback) *contract.Contract {
	return &contract.Contract{Role: role, Callbacks: []contract.Callback{callback}}
}

// counter is the contract of a method that moves its receiver.
var counter = &contract.Contract{Counts: contract.Param(0), Writes: []contract.Write{{Param: 0}}}
