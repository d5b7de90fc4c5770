package abstaintype

import "cmp"

// Number is any integer or floating-point type.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64
}

// Sum adds the outcomes. If any abstains, it holds the [Join] of all that do,
// never the sum of the rest. A NaN total, or an integer overflow at any step,
// abstains as [NotDeterminable]. With no outcomes it is a known zero.
func Sum[T Number](all ...Outcome[T]) Outcome[T] {
	if abs := joinOutcomes(all); abs != nil {
		return Abstain[T](abs)
	}
	var total T
	for _, o := range all {
		next := total + o.value
		wrapped := o.value > 0 && next < total || o.value < 0 && next > total
		if wrapped || isNaN(next) {
			return Abstain[T](New(NotDeterminable, "sum", "representable-total"))
		}
		total = next
	}
	return Known(total)
}

// Above reports whether o > limit. An abstention passes through, and a NaN on
// either side abstains as [NotDeterminable].
func Above[T cmp.Ordered](o Outcome[T], limit T) Outcome[bool] {
	return threshold(o, limit, o.value > limit)
}

// Below reports whether o < limit. It abstains as [Above] does.
func Below[T cmp.Ordered](o Outcome[T], limit T) Outcome[bool] {
	return threshold(o, limit, o.value < limit)
}

// AtLeast reports whether o >= limit. It abstains as [Above] does.
func AtLeast[T cmp.Ordered](o Outcome[T], limit T) Outcome[bool] {
	return threshold(o, limit, o.value >= limit)
}

// AtMost reports whether o <= limit. It abstains as [Above] does.
func AtMost[T cmp.Ordered](o Outcome[T], limit T) Outcome[bool] {
	return threshold(o, limit, o.value <= limit)
}

// threshold lets the result of a comparison out only if it means something.
func threshold[T cmp.Ordered](o Outcome[T], limit T, result bool) Outcome[bool] {
	v, abs := o.Get()
	if abs != nil {
		return Abstain[bool](abs)
	}
	if isNaN(v) || isNaN(limit) {
		return Abstain[bool](New(NotDeterminable, "threshold", "comparable-number"))
	}
	return Known(result)
}

func isNaN[T cmp.Ordered](v T) bool { return v != v }
