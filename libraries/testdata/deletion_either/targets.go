package deletion_either

import (
	"context"
	"errors"
	"os"
)

// No other package can implement these two.
type (
	board  interface{ count(hall string) (int, error) }
	ledger interface{ entries(hall string) (int, error) }
)

// Anybody can implement a Counter.
type Counter interface{ Count(hall string) (int, error) }

type chalk map[string]int

func (c chalk) count(hall string) (int, error) {
	n, ok := c[hall]
	if !ok {
		return 0, errors.New("not on the board")
	}
	return n, nil
}

func (c chalk) entries(hall string) (int, error) { return c.count(hall) }

func (c chalk) Count(hall string) (int, error) { return c.count(hall) }

type folder string

func (f folder) entries(hall string) (int, error) {
	files, err := os.ReadDir(string(f) + "/" + hall)
	return len(files), err
}

// bar:good
func EveryTargetInMemory(ctx context.Context, d Diary, b board, hall string) error {
	if n, _ := b.count(hall); n > 0 {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}

// bar:bad penalty
func OneTargetOnDisk(ctx context.Context, d Diary, l ledger, hall string) error {
	if n, _ := l.entries(hall); n > 0 {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}

// bar:good
func TargetMadeHere(ctx context.Context, d Diary, counts map[string]int, hall string) error {
	var c Counter = chalk(counts)
	if n, _ := c.Count(hall); n > 0 {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}

// bar:bad penalty
func TargetFromTheCaller(ctx context.Context, d Diary, c Counter, hall string) error {
	if n, _ := c.Count(hall); n > 0 {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}
