package index

import (
	"go/ast"
	"go/types"
	"reflect"
)

// Shared returns the package's one T, which build makes on first use. A domain keeps there what all the functions of a package share.
func Shared[T any](x *Index, build func([]*ast.File, *types.Info) *T) *T {
	key := reflect.TypeFor[T]()
	if x.shared[key] == nil {
		x.shared[key] = build(x.files, x.info)
	}
	return x.shared[key].(*T)
}
