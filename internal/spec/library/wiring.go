package library

import (
	"go/types"
	"slices"
	"strings"
)

// InRuntime says whether the package with this path is the runtime or lies below it.
func InRuntime(path string) bool { return strings.HasPrefix(path+"/", Runtime+"/") }

// IsUnknown says whether the package with this path is neither described nor in the standard library.
func IsUnknown(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return strings.Contains(host, ".") && !Describes(path) && !InRuntime(path)
}

// Opaque gives, for each function that calls code which the linter cannot find, the means by which it does.
var Opaque = map[string]string{
	"(reflect.Value).Call":      "reflection",
	"(reflect.Value).CallSlice": "reflection",
	"(*plugin.Plugin).Lookup":   "a plugin",
}

// containers hold values of any type, which their methods store and give back.
var containers = []Type{{"sync", "Map"}, {"sync", "Pool"}, {"sync/atomic", "Value"}, {"sync/atomic", "Pointer"}}

// IsContainer says whether t is a type such as sync.Map.
func IsContainer(t types.Type) bool {
	return slices.ContainsFunc(containers, func(c Type) bool { return c.Is(t) })
}

// IsKeyed says whether t is a container whose methods take a key first, or else a function to call with each key and value.
func IsKeyed(t types.Type) bool { return Type{"sync", "Map"}.Is(t) }

// ubiquitous structs have an interface in them and are passed everywhere. Telling their values apart would cost much and show nothing.
var ubiquitous = []Type{{"net/http", "Request"}, {"net/http", "Response"}, {"log/slog", "Logger"}}

// IsUbiquitous says whether t is a struct such as http.Request.
func IsUbiquitous(t types.Type) bool {
	return slices.ContainsFunc(ubiquitous, func(c Type) bool { return c.Is(t) })
}

// Functions whose signatures do not show where they put the members of a collection.
const (
	Backward = "slices.Backward" // yields them from the last
	CopyMap  = "maps.Copy"       // adds those of its second argument to its first
)
