// Package batches holds cases that page, batch, poll and fan out, and that build loggers or closures around an abstention.
package batches

import (
	"context"
	"encoding/json"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

type Risk int

const (
	//abstain:sentinel
	Unrated Risk = iota
	Low
	High
)

//abstain:type known=Valid
type Opt struct {
	V     int
	Valid bool
}

type Q struct {
	Lim   Opt
	b     desk.Bureau
	g     desk.Registry
	fails int
	last  error
	queue []desk.Payment
	i     int
}

func retry(n int, f func() error) error {
	var err error
	for range n {
		if err = f(); err == nil {
			return nil
		}
	}
	return err
}

func page(b desk.Bureau) (int, []*abstaintype.Abstention, error) {
	if b == nil {
		return 0, nil, desk.ErrNotFound
	}
	v, abs := b.Score("x").Get()
	if abs != nil {
		return 0, []*abstaintype.Abstention{abs}, nil
	}
	return v, nil, nil
}

type Src interface {
	Get(context.Context) (abstaintype.Outcome[int], error)
}

type Batch struct {
	gaps []*abstaintype.Abstention
	last *abstaintype.Abstention
}

func serve(ctx context.Context, b desk.Bank, c net.Conn) {
	var p desk.Payment
	if json.NewDecoder(c).Decode(&p) == nil {
		log.Print(b.Send(ctx, p))
	}
}

type Refunder interface {
	//abstain:effect
	Refund(ctx context.Context, id string) error
}

func pong(ctx context.Context, b desk.Bank, p desk.Payment) error {
	time.Sleep(1)
	return Ping(ctx, b, p)
}

type Task struct{ Op func() error }

func retryArg[T any](ctx context.Context, f func(context.Context, T) error, x T) error {
	return retry(3, func() error { return f(ctx, x) })
}

func replyText(w http.ResponseWriter, msg string) {
	http.Error(w, msg, 503)
}

func warn(msg string) {
	log.Print(msg)
}

func render(a *abstaintype.Abstention) string {
	return "undetermined: " + a.String()
}

type key struct{}
