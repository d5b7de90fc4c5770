package accumulate

func keep[T any](xs []T, f func(T) bool) (r []T) {
	for _, x := range xs {
		if f(x) {
			r = append(r, x)
		}
	}
	return
}
