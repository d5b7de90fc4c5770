package parallel

import (
	"context"
	"errors"
	"iter"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
	"idioms/support/gateway"
)

// Each worker stores a whole outcome, and Sum keeps every abstention.
// bar:good
func FanOut(ids []string) abstaintype.Outcome[int] {
	all := make([]abstaintype.Outcome[int], len(ids))
	var wg sync.WaitGroup
	for i, id := range ids {
		wg.Add(1)
		go func() {
			defer wg.Done()
			all[i] = bureau.Score(id)
		}()
	}
	wg.Wait()
	return abstaintype.Sum(all...)
}

// Pairs are filled by goroutines and tested after the wait.
// bar:good
func Together(id string) abstaintype.Outcome[float64] {
	var (
		wg                  sync.WaitGroup
		score               int
		income              float64
		scoreAbs, incomeAbs *abstaintype.Abstention
	)
	wg.Go(func() { score, scoreAbs = bureau.Raw(id) })
	wg.Go(func() { income, incomeAbs = bureau.Income(id).Get() })
	wg.Wait()
	if abs := abstaintype.Join(scoreAbs, incomeAbs); abs != nil {
		return abstaintype.Abstain[float64](abs)
	}
	return abstaintype.Known(income / float64(score))
}

// Known values and abstentions are each sent on.
// bar:good
func Split(in <-chan abstaintype.Outcome[int], act func(int), gaps chan<- error) {
	for o := range in {
		if v, abs := o.Get(); abs != nil {
			gaps <- abs.Err()
		} else {
			act(v)
		}
	}
}

// Cancellation during polling carries the last abstention.
// bar:good
func PollKept(ctx context.Context, id string) (int, error) {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for {
		v, abs := bureau.Raw(id)
		if abs == nil {
			return v, nil
		}
		select {
		case <-ctx.Done():
			return 0, errors.Join(ctx.Err(), abs.Err())
		case <-tick.C:
		}
	}
}

// The iterator hands each payload on with its carrying error.
// bar:good
func Limits(ids []string) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for _, id := range ids {
			if !yield(bureau.Limit(id)) {
				return
			}
		}
	}
}

// The goroutine starts only after the guard.
// bar:good
func Later(id string, out chan<- int) error {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return abs.Err()
	}
	go func() { out <- v * 3 }()
	return nil
}

// Workers collect gaps under a lock, and the total goes out with them.
// bar:good
func Shared(ids []string) abstaintype.Outcome[int] {
	var (
		wg    sync.WaitGroup
		mu    sync.Mutex
		total int
		gaps  []*abstaintype.Abstention
	)
	for _, id := range ids {
		wg.Go(func() {
			v, abs := bureau.Raw(id)
			mu.Lock()
			defer mu.Unlock()
			if abs != nil {
				gaps = append(gaps, abs)
				return
			}
			total += v
		})
	}
	wg.Wait()
	return abstaintype.Of(total, abstaintype.Join(gaps...))
}

// Each goroutine dispatches its own element once.
// bar:good
func PayAll(ctx context.Context, all []gateway.Payment, results chan<- abstaintype.Outcome[gateway.Receipt]) {
	slots := make(chan struct{}, 4)
	for _, pay := range all {
		slots <- struct{}{}
		go func(p gateway.Payment) {
			defer func() { <-slots }()
			results <- gateway.Transfer(ctx, p)
		}(pay)
	}
}
