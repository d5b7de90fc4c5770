// Package writes looks at the requests that a function marked effect sends.
package writes

import (
	"bytes"
	"context"
	"database/sql"
	"net/http"
)

type Client struct {
	http *http.Client
	db   *sql.DB
	base string
}

func (c *Client) request(ctx context.Context, method, path string, body []byte) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	return req, nil
}

func (c *Client) send(ctx context.Context, method, path string, body []byte) error {
	req, err := c.request(ctx, method, path, body)
	if err != nil {
		return err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) insist(ctx context.Context, method, path string, body []byte) (err error) {
	for range 3 {
		if err = c.send(ctx, method, path, body); err == nil {
			break
		}
	}
	return err
}

func (c *Client) insistOnReads(ctx context.Context, method, path string, body []byte) (err error) {
	for range 3 {
		if err = c.send(ctx, method, path, body); err == nil || method != http.MethodGet {
			break
		}
	}
	return err
}

// bar:bad redispatch
func (c *Client) HelperCalledTwice(ctx context.Context, order []byte) error { //abstain:effect
	if err := c.send(ctx, http.MethodPut, "/orders", order); err != nil {
		return c.send(ctx, http.MethodPut, "/orders", order)
	}
	return nil
}

// bar:bad redispatch
func (c *Client) HelperRetries(ctx context.Context, order []byte) error { //abstain:effect
	return c.insist(ctx, http.MethodPost, "/orders", order)
}

// bar:good
func (c *Client) HelperRetriesOnlyReads(ctx context.Context, order []byte) error { //abstain:effect
	return c.insistOnReads(ctx, http.MethodPost, "/orders", order)
}

// bar:good
func (c *Client) OnlyTheReadIsRetried(ctx context.Context, order []byte) error { //abstain:effect
	if err := c.insist(ctx, http.MethodGet, "/token", nil); err != nil {
		return err
	}
	return c.send(ctx, http.MethodPost, "/orders", order)
}

// bar:good
func (c *Client) AnotherWriteFollows(ctx context.Context, order []byte) error { //abstain:effect
	err := c.send(ctx, http.MethodPost, "/orders", order)
	if err != nil {
		_ = c.send(ctx, http.MethodPost, "/incidents", order)
	}
	return err
}

// A function without the mark may repeat what it likes.
// bar:good
func (c *Client) NoEffect(ctx context.Context, order []byte) error {
	return c.insist(ctx, http.MethodPost, "/searches", order)
}

// bar:bad redispatch
func (c *Client) ExecRepeated(ctx context.Context, account string) (err error) { //abstain:effect
	for attempt := 0; attempt < 3; attempt++ {
		if _, err = c.db.ExecContext(ctx, "UPDATE accounts SET cents = cents - 5 WHERE id = $1", account); err == nil {
			return nil
		}
	}
	return err
}

// bar:good
func (c *Client) FailureRecorded(ctx context.Context, account string) error { //abstain:effect
	_, err := c.db.ExecContext(ctx, "UPDATE accounts SET cents = cents - 5 WHERE id = $1", account)
	if err != nil {
		_, _ = c.db.ExecContext(ctx, "INSERT INTO doubts VALUES ($1)", account)
	}
	return err
}

// bar:good
func (c *Client) ExecForEach(ctx context.Context, accounts []string) (last error) { //abstain:effect
	for _, account := range accounts {
		if _, err := c.db.ExecContext(ctx, "UPDATE accounts SET cents = cents - 5 WHERE id = $1", account); err != nil {
			last = err
		}
	}
	return last
}

// bar:bad redispatch
//
//abstain:effect
func (c *Client) InsertByRecursion(ctx context.Context, id string, triesLeft int) error {
	_, err := c.db.ExecContext(ctx, "INSERT INTO payouts VALUES ($1)", id)
	if err != nil && triesLeft > 0 {
		return c.InsertByRecursion(ctx, id, triesLeft-1)
	}
	return err
}

// bar:bad redispatch
func (c *Client) LiteralSentTwice() error { //abstain:effect
	req := &http.Request{Method: http.MethodDelete}
	_, err := c.http.Transport.RoundTrip(req)
	if err != nil {
		_, err = c.http.Transport.RoundTrip(req)
	}
	return err
}
