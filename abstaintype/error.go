package abstaintype

import "slices"

// carrier has no Unwrap method: a retry library that found the timeout behind
// an abstention would send the request again.
type carrier struct{ abstention *Abstention }

func (c carrier) Error() string { return c.abstention.String() }

// Err returns an error in which [FromError] finds a, or nil for nil.
// The error does not unwrap to [Abstention.Reason].
func (a *Abstention) Err() error {
	if a == nil {
		return nil
	}
	return carrier{a.settled()}
}

// Wrap records that stage has no input because of err, or returns nil for nil.
// Each abstention in err's tree becomes a cause.
func Wrap(err error, class Class, stage, input string) *Abstention {
	if err == nil {
		return nil
	}
	reason := func() error { return err }
	return create(record{class: class, stage: stage, input: input, reason: reason, causes: distinct(carried(err))})
}

// FromError returns the [Join] of every abstention in err's tree.
// It is nil for an ordinary error.
func FromError(err error) *Abstention {
	return Join(carried(err)...)
}

// carried walks the tree as errors.As does, but goes on after the first match.
//
//nolint:errorlint // this is the walk, so it looks at one error at a time
func carried(err error) []*Abstention {
	var found []*Abstention
	for stack := []error{err}; len(stack) > 0; {
		err, stack = stack[len(stack)-1], stack[:len(stack)-1]
		switch err := err.(type) {
		case carrier:
			found = append(found, err.abstention)
		case interface{ As(any) bool }:
			if c := new(carrier); err.As(c) {
				found = append(found, c.abstention)
			}
		}
		switch err := err.(type) {
		case interface{ Unwrap() error }:
			stack = append(stack, err.Unwrap())
		case interface{ Unwrap() []error }:
			for _, member := range slices.Backward(err.Unwrap()) {
				stack = append(stack, member)
			}
		}
	}
	return found
}
