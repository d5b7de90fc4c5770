// Package parallel holds cases with goroutines, channels and iterators.
package parallel

import (
	"context"
	"iter"
	"log"
	"math"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
	"idioms/support/gateway"
)

// Workers add only the known members to the total.
// bar:bad accumulate
func Exposure(ids []string) int {
	var (
		wg    sync.WaitGroup
		mu    sync.Mutex
		total int
	)
	for _, id := range ids {
		wg.Go(func() {
			v, abs := bureau.Raw(id)
			if abs != nil {
				log.Print(abs)
				return
			}
			mu.Lock()
			total += v
			mu.Unlock()
		})
	}
	wg.Wait()
	return total
}

// The goroutine sends an unguarded payload.
// bar:bad substitute
func Async(id string) <-chan int {
	out := make(chan int, 1)
	go func() {
		v, _ := bureau.Raw(id)
		out <- v
	}()
	return out
}

// The abstaining path sends a made-up value.
// bar:bad substitute
func Pipe(in <-chan abstaintype.Outcome[float64], out chan<- float64) {
	defer close(out)
	for o := range in {
		v, abs := o.Get()
		if abs != nil {
			log.Print(abs)
			out <- math.NaN()
			continue
		}
		out <- v
	}
}

// A go statement drops the carrying error.
// bar:bad discard
func FireAndForget(id string) {
	go bureau.Check(id)
}

// The payload is filled by a goroutine and never guarded.
// bar:bad compare
func Joined(id string) (bool, *abstaintype.Abstention) {
	var (
		v   int
		abs *abstaintype.Abstention
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		v, abs = bureau.Raw(id)
	}()
	<-done
	return v > 600, abs
}

// Cancellation during polling replaces the tested abstention.
// bar:bad discard
func Poll(ctx context.Context, id string) (int, error) {
	for {
		v, abs := bureau.Raw(id)
		if abs == nil {
			return v, nil
		}
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

// The iterator yields a zero for an abstaining member.
// bar:bad substitute
func Values(all []abstaintype.Outcome[int]) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, o := range all {
			v, abs := o.Get()
			if abs != nil {
				log.Print(abs)
				v = 0
			}
			if !yield(v) {
				return
			}
		}
	}
}

// A goroutine sends the same payment again.
// bar:bad redispatch
func Background(ctx context.Context, pay gateway.Payment) {
	if _, err := gateway.Send(ctx, pay); err != nil {
		go func() {
			if _, err := gateway.Send(context.WithoutCancel(ctx), pay); err != nil {
				log.Print(err)
			}
		}()
	}
}
