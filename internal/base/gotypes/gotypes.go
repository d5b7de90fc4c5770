// Package gotypes answers questions about the objects of go/types that several layers ask.
package gotypes

import "go/types"

// IsAbstract says whether fn is a method of an interface.
func IsAbstract(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}
