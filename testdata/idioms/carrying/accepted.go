package carrying

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// A custom error with Unwrap carries.
// bar:good
func Stepped(id string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		return 0, &StepError{Step: "limit", Cause: err}
	}
	return v + 1, nil
}

// Two %w verbs, one of them for the carrying error.
// bar:good
func Both(id string) error {
	if err := bureau.Check(id); err != nil {
		return fmt.Errorf("%w: 100%% of %q: %w", ErrUnavailable, id, err)
	}
	return nil
}

// A nil FromError ends the abstaining path, so the ordinary error may be replaced.
// bar:good
func Sorted(id string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		if abstaintype.FromError(err) == nil {
			return 0, APIError{Code: 400, Message: "bad id"}
		}
		return 0, err
	}
	return v, nil
}

// A nil errors.Join tests all its members.
// bar:good
func Combined(a, b string) (int, error) {
	x, errX := bureau.Limit(a)
	y, errY := bureau.Limit(b)
	if err := errors.Join(errX, errY); err != nil {
		return 0, err
	}
	return x + y, nil
}

// An unmarked interface method does not carry.
// bar:good
func (j *Job) Count(id string) int {
	n, err := j.Source.Count(id)
	if err != nil {
		return 0
	}
	return n
}

// Errors from an unmarked field and a function value do not carry.
// bar:good
func (j *Job) Size() (int, bool) {
	if j.LastErr != nil {
		return 0, false
	}
	n, err := j.Load()
	return n * 2, err == nil
}

// A deferred closure wraps the named result with %w.
// bar:good
func Annotated(id string) (v int, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("annotated %s: %w", id, err)
		}
	}()
	return bureau.Limit(id)
}

// Wrap takes each abstention in the error as a cause.
// bar:good
func Lifted(id string) abstaintype.Outcome[int] {
	v, err := bureau.Limit(id)
	return abstaintype.Of(v, abstaintype.Wrap(err, abstaintype.NotDeterminable, "lift", "limit"))
}

// The variable is reused for an ordinary error, which may be flattened.
// bar:good
func Reused(id, text string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		return 0, err
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("bad amount: %v", err)
	}
	return v - n, nil
}

// A nil Err() tests the abstention.
// bar:good
func ViaErr(id string) (int, error) {
	v, abs := bureau.Raw(id)
	if err := abs.Err(); err != nil {
		var step *StepError
		if errors.As(err, &step) {
			return 0, fmt.Errorf("%s: %w", step.Step, err)
		}
		return 0, err
	}
	return v % 7, nil
}
