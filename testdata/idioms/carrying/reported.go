package carrying

import (
	"fmt"
	"log"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// The verb is %v.
// bar:bad discard
func Flattened(id string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		return 0, fmt.Errorf("flattened %s: %v", id, err)
	}
	return v, nil
}

// The %w belongs to another operand.
// bar:bad discard
func WrongOperand(id string) error {
	if err := bureau.Check(id); err != nil {
		return fmt.Errorf("%w: %s", ErrUnavailable, err)
	}
	return nil
}

// The custom error keeps only the text.
// bar:bad discard
func Coded(id string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		return 0, APIError{Code: 503, Message: err.Error()}
	}
	return v, nil
}

// Logging is not enough when the returned nil depends on the test.
// bar:bad discard
func BestEffort(id string, commit func() error) error {
	if err := bureau.Check(id); err != nil {
		log.Print(err)
		return nil
	}
	return commit()
}

// Only err == nil guards the payload; a nil FromError does not.
// bar:bad arithmetic
func HalfGuarded(id string) abstaintype.Outcome[int] {
	v, err := bureau.Limit(id)
	if abs := abstaintype.FromError(err); abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v / 2)
}

// The carrying error is overwritten before anything looks at it.
// bar:bad discard
func Overwritten(id string, save func() error) error {
	err := bureau.Check(id)
	err = save()
	return err
}

// A marked interface method carries, so its first result is payload.
// bar:bad compare
func (j *Job) Cheap(id string) bool {
	rate, _ := j.Source.Rate(id)
	return rate < 5
}

// The marked field carries and is replaced.
// bar:bad discard
func (j *Job) Finish() error {
	if j.Err != nil {
		return ErrUnavailable
	}
	return nil
}

// Reason is what Wrap was given, and does not carry the abstention.
// bar:bad discard
func RootCause(id string) (int, error) {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return 0, fmt.Errorf("root cause: %w", abs.Reason())
	}
	return v, nil
}

// A deferred call drops its carrying error.
// bar:bad discard
func Closing(id string, work func()) {
	defer bureau.Check(id)
	work()
}
