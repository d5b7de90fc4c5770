package main

import "context"

type tool func(ctx context.Context, order string) (string, error)

type registry map[string]tool

func (r registry) register(name string, t tool, middleware ...func(tool) tool) {
	for _, wrap := range middleware {
		t = wrap(t)
	}
	r[name] = t
}

// retry is sound for a lookup. For a refund whose response was lost, it pays again.
func retry(next tool) tool {
	return func(ctx context.Context, order string) (string, error) {
		result, err := next(ctx, order)
		if err != nil {
			return next(ctx, order)
		}
		return result, nil
	}
}
