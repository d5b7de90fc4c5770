// Package carrying holds cases about errors that carry an abstention.
package carrying

import (
	"errors"

	"idioms/support/bureau"
)

var ErrUnavailable = errors.New("unavailable")

type StepError struct {
	Step  string
	Cause error
}

func (e *StepError) Error() string { return "step " + e.Step }

func (e *StepError) Unwrap() error { return e.Cause }

type APIError struct {
	Code    int
	Message string
}

func (e APIError) Error() string { return e.Message }

type Job struct {
	Source bureau.Provider
	//abstain:carries
	Err     error
	LastErr error
	Load    func() (int, error)
}
