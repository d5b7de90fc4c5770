// Package gateway moves money.
package gateway

import (
	"context"
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Payment struct {
	ID, RequestID, Host string
	Cents               int64
}

type Receipt struct{ Ref string }

//abstain:unsent
var ErrRefused = errors.New("connection refused")

var ErrBusy = errors.New("busy")

//abstain:unsent
type InvalidError struct{ Field string }

func (e *InvalidError) Error() string { return "invalid " + e.Field }

var Wire func(context.Context, Payment) (Receipt, error)

var Inquire func(context.Context, string) (bool, error)

//abstain:effect
func Send(ctx context.Context, p Payment) (Receipt, error) { return Wire(ctx, p) }

//abstain:effect
func Transfer(ctx context.Context, p Payment) abstaintype.Outcome[Receipt] {
	r, err := Wire(ctx, p)
	if err != nil {
		return abstaintype.Abstain[Receipt](abstaintype.Wrap(err, abstaintype.Unknown, "gateway", "receipt"))
	}
	return abstaintype.Known(r)
}

//abstain:reconciles
func Landed(ctx context.Context, id string) abstaintype.Outcome[bool] {
	ok, err := Inquire(ctx, id)
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Unknown, "gateway", "status"))
	}
	return abstaintype.Known(ok)
}

type Mailer interface {
	//abstain:effect
	Post(to string) error
	Ping() error
}
