// Package abstaintype represents "no determination could be made" as a value
// that cannot be mistaken for a number, a Boolean or a failure.
//
// An [Abstention] records which input was unavailable, at which stage and when.
// An [Outcome] holds either a known value or an abstention, and [Outcome.Get]
// is the only way to the value:
//
//	rate, abs := rates.Lookup(currency).Get()
//	if abs != nil {
//		return abstaintype.Abstain[Price](abs.Through("quote"))
//	}
//	return abstaintype.Known(convert(amount, rate))
//
// The compiler rejects arithmetic, comparison and branching on an Outcome.
// The abstainvet linter rejects the conversions that still compile.
//
// There is no OrElse, Must, Scan or Value. Each would turn an abstention into
// a value, after which nothing shows that the input was missing.
package abstaintype
