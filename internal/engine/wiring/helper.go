package wiring

import (
	"go/types"
	"slices"
)

// HelperLimit is the size in bytes of the largest package of a dependency that is read for its helpers.
const HelperLimit = 1 << 20

var errorType = types.Universe.Lookup("error").Type()

// IsHelper says whether the signature of a dependency's function lets it repeat an operation, decorate one, lose an error, or halt on one:
//
//	func Do(attempts int, op func() error) error
//	func WithRetry(next Client) Client
//	func Annotate(err error, note string) error
//	func Must(err error)
//
// A method that takes an error and gives nothing back is taken for a logger.
func IsHelper(fn *types.Func) bool {
	params, results := typesOf(fn.Signature().Params()), typesOf(fn.Signature().Results())
	isError := func(t types.Type) bool { return types.Identical(t, errorType) }
	isFunc := func(t types.Type) bool { _, ok := t.Underlying().(*types.Signature); return ok }
	return fn.Exported() && slices.ContainsFunc(params, func(param types.Type) bool {
		if list, ok := param.(*types.Slice); ok {
			param = list.Elem()
		}
		switch t := param.Underlying().(type) {
		case *types.Signature:
			fails := slices.ContainsFunc(typesOf(t.Results()), isError)
			return fails || len(results) > 0 && types.Identical(results[0].Underlying(), t)
		case *types.Interface:
			if isError(param) {
				mayHalt := len(results) == 0 && fn.Signature().Recv() == nil && isError(params[0])
				return mayHalt || slices.ContainsFunc(results, isVerdict) || slices.ContainsFunc(params, isFunc)
			}
			return t.NumMethods() > 0 && len(results) > 0 && types.AssignableTo(results[0], param)
		}
		return false
	})
}

// isVerdict says whether a result of type t could stand in place of an error.
func isVerdict(t types.Type) bool {
	_, basic := t.Underlying().(*types.Basic)
	_, generic := t.(*types.TypeParam)
	return basic || generic || types.AssignableTo(t, errorType)
}

// HasHelper says whether a package declares a function or a method that [IsHelper] holds of.
func HasHelper(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			return IsHelper(object)
		case *types.TypeName:
			named, ok := object.Type().(*types.Named)
			return ok && slices.ContainsFunc(slices.Collect(named.Methods()), IsHelper)
		}
		return false
	})
}

func typesOf(tuple *types.Tuple) []types.Type {
	all := make([]types.Type, tuple.Len())
	for i := range all {
		all[i] = tuple.At(i).Type()
	}
	return all
}
