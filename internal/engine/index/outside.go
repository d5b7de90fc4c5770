package index

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/spec/outside"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// Losses returns what the selected presets report of a failed call.
func (x *Index) Losses() []*preset.Loss {
	return slices.DeleteFunc(preset.Losses(x.settings.Presets), func(l *preset.Loss) bool { return x.RuledOut.Has(l.Harm) })
}

// TypeIs says whether t is, or points to, a named type that passes the test.
func TypeIs(t types.Type, test func(*types.TypeName) bool) bool {
	named := Named(t)
	return named != nil && test(named.Obj())
}

// Connects says whether a value of the type holds a connection or an HTTP client, at any depth.
// It looks at the type and not at the imports of its package, which export data does not list in full.
func (x *Index) Connects(t types.Type) bool {
	connects, ok := x.connects[t]
	if !ok {
		connects = holdsConnection(t, map[*types.TypeName]bool{})
		if x.connects == nil {
			x.connects = map[types.Type]bool{}
		}
		x.connects[t] = connects
	}
	return connects
}

func holdsConnection(t types.Type, seen map[*types.TypeName]bool) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if seen[t.Obj()] || outside.ServesRequest(t.Obj()) {
			return false
		}
		seen[t.Obj()] = true
		return outside.IsConnection(t.Obj()) || holdsConnection(t.Underlying(), seen)
	case *types.Pointer:
		return holdsConnection(t.Elem(), seen)
	case *types.Struct:
		for field := range t.Fields() {
			if holdsConnection(field.Type(), seen) {
				return true
			}
		}
	case *types.Interface:
		// interface{ Do(*http.Request) (*http.Response, error) }
		for method := range t.Methods() {
			for result := range method.Signature().Results().Variables() {
				if TypeIs(result.Type(), outside.IsConnection) {
					return true
				}
			}
		}
	}
	return false
}
