package abstaintype

// An Outcome is a known value or an abstention. Outcomes cannot be compared,
// and the zero Outcome abstains as [Unset].
type Outcome[T any] struct {
	_          [0]func() // forbids ==
	value      T
	abstention *Abstention
	known      bool
}

// Known returns an outcome that holds v.
func Known[T any](v T) Outcome[T] {
	return Outcome[T]{value: v, known: true}
}

// Abstain returns an outcome that holds a. With nil it abstains as [Unset].
func Abstain[T any](a *Abstention) Outcome[T] {
	return Outcome[T]{abstention: a}
}

// Of is the inverse of [Outcome.Get]: it holds v if a is nil, and a otherwise.
func Of[T any](v T, a *Abstention) Outcome[T] {
	if a != nil {
		return Abstain[T](a)
	}
	return Known(v)
}

// Get returns the value and nil, or the zero T and the abstention.
// That zero means nothing: test the abstention first.
func (o Outcome[T]) Get() (T, *Abstention) {
	if !o.known && o.abstention == nil {
		return o.value, unset
	}
	return o.value, o.abstention
}

// Map applies f to a known value. An abstention passes through, and f is not called.
func Map[T, U any](o Outcome[T], f func(T) U) Outcome[U] {
	v, abs := o.Get()
	if abs != nil {
		return Abstain[U](abs)
	}
	return Known(f(v))
}

// Map2 applies f if both values are known, and otherwise holds the [Join] of the abstentions.
func Map2[A, B, U any](a Outcome[A], b Outcome[B], f func(A, B) U) Outcome[U] {
	x, absA := a.Get()
	y, absB := b.Get()
	if absA != nil || absB != nil {
		return Abstain[U](Join(absA, absB))
	}
	return Known(f(x, y))
}

// Then is [Map] for an f that may itself abstain.
func Then[T, U any](o Outcome[T], f func(T) Outcome[U]) Outcome[U] {
	v, abs := o.Get()
	if abs != nil {
		return Abstain[U](abs)
	}
	return f(v)
}

// All returns every value in order, or the [Join] of every abstention.
// With no outcomes it is known and empty.
func All[T any](all ...Outcome[T]) Outcome[[]T] {
	if abs := joinOutcomes(all); abs != nil {
		return Abstain[[]T](abs)
	}
	values := make([]T, len(all))
	for i, o := range all {
		values[i] = o.value
	}
	return Known(values)
}

func joinOutcomes[T any](all []Outcome[T]) *Abstention {
	var found []*Abstention
	for _, o := range all {
		if _, abs := o.Get(); abs != nil {
			found = append(found, abs)
		}
	}
	return Join(found...)
}
