// Package facade hides the other packages, so that cases reach them by indirect import.
package facade

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
	"idioms/support/gateway"
	"idioms/support/legacy"
	"idioms/support/risk"
)

func Headroom(id string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		return 0, &Error{Op: "headroom", Err: err}
	}
	return v / 2, nil
}

type Error struct {
	Op  string
	Err error
}

func (e *Error) Error() string { return "facade " + e.Op }
func (e *Error) Unwrap() error { return e.Err }

func Tidy(id string) { archive(id) }

func archive(id string) { risk.Block(id) }

func Pay(ctx context.Context, id string, cents int64) error {
	if _, err := gateway.Send(ctx, gateway.Payment{ID: id, Cents: cents}); err != nil {
		return fmt.Errorf("pay %s: %w", id, err)
	}
	return nil
}

func Paid(ctx context.Context, id string) (bool, *at.Abstention) {
	return gateway.Landed(ctx, id).Get()
}

func Gap(abs *at.Abstention) bool { return bureau.Missing(abs) }

func Find(id string) bureau.Result { return bureau.Lookup(id) }

func Reading(id string) legacy.Reading { return legacy.Read(id) }

func Note(what string, abs *at.Abstention) { slog.Warn(what, "abstention", abs) }

func Port(s string) (int, error) { return strconv.Atoi(s) }
