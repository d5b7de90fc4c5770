// Package bank is the client of the paying bank.
package bank

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// ErrThrottled means that the bank turned the request away before reading it.
//
//abstain:unsent
var ErrThrottled = errors.New("throttled")

// Order is one credit transfer.
type Order struct {
	Reference string `json:"reference"`
	Payee     string `json:"payee"`
	Cents     int64  `json:"cents"`
}

// Client talks to the bank.
type Client struct {
	Base string
	HTTP *http.Client
}

func (c *Client) call(ctx context.Context, method, path string, body []byte) (int, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.Base+path, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.HTTP.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}

// Submit moves money. The bank does not deduplicate.
//
//abstain:effect
func (c *Client) Submit(ctx context.Context, o Order) error {
	body, err := json.Marshal(o)
	if err != nil {
		return err
	}
	status, err := c.call(ctx, http.MethodPost, "/orders", body)
	switch {
	case err != nil:
		return fmt.Errorf("submit %s: %w", o.Reference, err)
	case status == http.StatusTooManyRequests:
		return ErrThrottled
	case status != http.StatusCreated:
		return fmt.Errorf("submit %s: status %d", o.Reference, status)
	}
	return nil
}

// Booked asks whether the bank holds an order with this reference.
//
//abstain:reconciles
func (c *Client) Booked(ctx context.Context, reference string) abstaintype.Outcome[bool] {
	status, err := c.call(ctx, http.MethodGet, "/orders/"+reference, nil)
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Unknown, "bank", "order").About(reference))
	}
	switch status {
	case http.StatusOK:
		return abstaintype.Known(true)
	case http.StatusNotFound:
		return abstaintype.Known(false)
	}
	return abstaintype.Abstain[bool](abstaintype.New(abstaintype.Unknown, "bank", "order").About(reference))
}
