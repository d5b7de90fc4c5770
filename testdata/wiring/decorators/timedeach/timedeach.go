// Package timedeach sends each order once, in a closure under a decorator.
//
// bar:good
package timedeach

import (
	"errors"
	"fmt"
)

type Bank interface {
	//abstain:effect
	Pay(order int) error
}

func timed(next func() error) func() error {
	return func() error {
		if err := next(); err != nil {
			return fmt.Errorf("timed: %w", err)
		}
		return nil
	}
}

func PayAll(bank Bank, orders []int) (failures error) {
	for _, order := range orders {
		failures = errors.Join(failures, timed(func() error { return bank.Pay(order) })())
	}
	return failures
}
