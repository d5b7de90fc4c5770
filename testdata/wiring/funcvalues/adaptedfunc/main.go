// An effect arrives through a function adapter, and is sent again after an error.
// bar:bad redispatch
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"wiring/rest"
)

type Mailer interface {
	Mail(ctx context.Context, id string) error
}

type MailerFunc func(context.Context, string) error

func (f MailerFunc) Mail(ctx context.Context, id string) error { return f(ctx, id) }

//abstain:unsent
var ErrOffline = errors.New("not connected")

//abstain:effect
func postInvoice(ctx context.Context, id string) error {
	return rest.Post(ctx, "/postinvoice/"+id)
}

type Billing struct{ mailer Mailer }

func (b *Billing) Invoice(ctx context.Context, id string) error {
	err := b.mailer.Mail(ctx, id)
	if err != nil {
		return b.mailer.Mail(ctx, id)
	}
	return err
}

func main() {
	b := &Billing{mailer: MailerFunc(postInvoice)}
	if err := b.Invoice(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
