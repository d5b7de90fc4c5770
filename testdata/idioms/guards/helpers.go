// Package guards holds cases about what guards a payload.
package guards

import (
	"github.com/abstainvet/abstainvet/abstaintype"
)

type Underwriter struct {
	floor int
	rates map[string]float64
	queue []string
}

func isPrime(score int, abs *abstaintype.Abstention) abstaintype.Outcome[bool] {
	return abstaintype.Of(score > 720, abs)
}

type pair[T any] struct {
	value T
	gap   *abstaintype.Abstention
}

func doubled(v int, abs *abstaintype.Abstention) abstaintype.Outcome[int] {
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v * 2)
}
