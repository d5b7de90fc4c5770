package bank

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
)

// A Client talks to the bank at URL.
type Client struct{ URL string }

// Pay moves money each time that it is called.
//
//abstain:effect
func (c Client) Pay(ctx context.Context, p Payment) (Statement, error) {
	body, err := json.Marshal(p)
	if err != nil {
		return Statement{}, err
	}
	return c.call(ctx, http.MethodPost, "/payments", body)
}

// Find asks what the ledger holds for a payment.
//
//abstain:reconciles
func (c Client) Find(ctx context.Context, id string) (Statement, error) {
	return c.call(ctx, http.MethodGet, "/payments/"+url.PathEscape(id), nil)
}

func (c Client) call(ctx context.Context, method, path string, body []byte) (s Statement, err error) {
	req, err := http.NewRequestWithContext(ctx, method, c.URL+path, bytes.NewReader(body))
	if err != nil {
		return Statement{}, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return Statement{}, err
	}
	defer func() { err = errors.Join(err, resp.Body.Close()) }()
	if resp.StatusCode != http.StatusOK {
		return Statement{}, fmt.Errorf("bank: %s", resp.Status)
	}
	err = json.NewDecoder(resp.Body).Decode(&s)
	return s, err
}
