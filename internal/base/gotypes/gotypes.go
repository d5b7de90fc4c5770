// Package gotypes answers questions about the objects of go/types that several layers ask.
package gotypes

import "go/types"

// IsAbstract says whether fn is a method of an interface.
func IsAbstract(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// Is says whether a type, an object or a piece of syntax is a T, as in Is[*types.Pointer](t).
func Is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}
