package fabricate

import (
	"context"
	"errors"
	"os"

	"github.com/abstainvet/abstainvet/abstaintype"
)

var nominal = abstaintype.Known(20)

func readFile(p string) ([]byte, error) { return os.ReadFile(p) }

func ok[T any](v T) abstaintype.Outcome[T] { return abstaintype.Known(v) }

func timedOut(err error) bool { return errors.Is(err, context.DeadlineExceeded) }
