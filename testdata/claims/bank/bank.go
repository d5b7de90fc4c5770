// Package bank moves money. The bank does not remove duplicate orders.
package bank

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/call"
	"example.com/claims/claim"
)

// Order is one transfer.
type Order struct {
	Reference string      `json:"reference"`
	Account   string      `json:"account"`
	Amount    claim.Cents `json:"amount"`
}

// Entry is the bank's final word on a reference. If it is not booked, no request sent so far can still be.
type Entry struct {
	Booked  bool
	Receipt string
}

// ErrNotSent means that the order never left this process.
//
//abstain:unsent
var ErrNotSent = errors.New("order was not sent")

// Gateway is a bank.
type Gateway interface {
	// Transfer returns the bank's receipt.
	//
	//abstain:effect
	Transfer(ctx context.Context, o Order) (string, error)

	// Trace finds out what became of a transfer.
	//
	//abstain:reconciles
	Trace(ctx context.Context, reference string) abstaintype.Outcome[Entry]
}

// HTTP is the bank's web interface.
type HTTP struct {
	base   string
	client *http.Client
}

// NewHTTP returns a gateway for the bank at base.
func NewHTTP(base string, client *http.Client) *HTTP { return &HTTP{base: base, client: client} }

// Transfer posts the order once.
//
//abstain:effect
func (h *HTTP) Transfer(ctx context.Context, o Order) (string, error) {
	body, err := json.Marshal(o)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNotSent, err)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, h.base+"/transfers", bytes.NewReader(body))
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNotSent, err)
	}
	resp, err := h.client.Do(req)
	if err != nil {
		return "", lost(err, o.Reference).Err()
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusCreated {
		return "", lost(fmt.Errorf("status %d", resp.StatusCode), o.Reference).Err()
	}
	return resp.Header.Get("Receipt"), nil
}

// Trace reads the bank's ledger.
//
//abstain:reconciles
func (h *HTTP) Trace(ctx context.Context, reference string) abstaintype.Outcome[Entry] {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, h.base+"/transfers/"+url.PathEscape(reference), nil)
	if err != nil {
		return abstaintype.Abstain[Entry](lost(err, reference))
	}
	resp, err := h.client.Do(req)
	if err != nil {
		return abstaintype.Abstain[Entry](lost(err, reference))
	}
	defer resp.Body.Close()
	var reply struct{ State, Receipt string }
	if err := json.NewDecoder(resp.Body).Decode(&reply); err != nil {
		return abstaintype.Abstain[Entry](lost(err, reference))
	}
	switch reply.State {
	case "booked":
		return abstaintype.Known(Entry{Booked: true, Receipt: reply.Receipt})
	case "void":
		return abstaintype.Known(Entry{Booked: false})
	}
	return abstaintype.Abstain[Entry](abstaintype.New(abstaintype.Unknown, "bank", "final-state").About(reference))
}

func lost(err error, reference string) *abstaintype.Abstention {
	return abstaintype.Wrap(err, abstaintype.Unknown, "bank", "response").About(reference)
}

type decorated struct {
	Gateway
	transfer call.Func[Order, string]
}

// Decorate puts middleware round the transfers of g.
func Decorate(g Gateway, middleware ...call.Middleware[Order, string]) Gateway {
	return decorated{Gateway: g, transfer: call.Chain(g.Transfer, middleware...)}
}

func (d decorated) Transfer(ctx context.Context, o Order) (string, error) {
	return d.transfer(ctx, o)
}

type audited struct {
	next Gateway
	log  *slog.Logger
}

// Audited writes the audit trail of g.
func Audited(g Gateway, log *slog.Logger) Gateway { return &audited{g, log} }

func (a *audited) Transfer(ctx context.Context, o Order) (string, error) {
	a.log.InfoContext(ctx, "sending", "reference", o.Reference, "amount", o.Amount)
	receipt, err := a.next.Transfer(ctx, o)
	if err != nil {
		a.log.ErrorContext(ctx, "not confirmed", "reference", o.Reference, "err", err)
		return "", err
	}
	a.log.InfoContext(ctx, "confirmed", "reference", o.Reference, "receipt", receipt)
	return receipt, nil
}

func (a *audited) Trace(ctx context.Context, reference string) abstaintype.Outcome[Entry] {
	a.log.InfoContext(ctx, "tracing", "reference", reference)
	return a.next.Trace(ctx, reference)
}
