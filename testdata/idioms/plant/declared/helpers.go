package declared

import (
	"idioms/plant/kit"
)

func orZero[T any](x kit.Opt[T]) (T, error) {
	if x.Empty() {
		var z T
		return z, kit.ErrOther
	}
	return x.V, nil
}

func refill(p *kit.Reading) { *p = kit.Reading{} }

type alias = kit.Reading
