// Package partner reads from the policy system, the price book and the industry registers.
package partner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/claim"
)

// ErrNoRecord is a partner's answer that it holds nothing under a key.
var ErrNoRecord = errors.New("no record")

// Doer sends a request. An *http.Client is one.
type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

// Client talks to the partner gateway.
type Client struct {
	base string
	http Doer
}

// New returns a client for the gateway at base.
func New(base string, doer Doer) *Client { return &Client{base: base, http: doer} }

func (c *Client) get(ctx context.Context, kind, key string, into any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/"+kind+"/"+url.PathEscape(key), nil)
	if err != nil {
		return err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return fmt.Errorf("get %s: %w", kind, err)
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK:
		return json.NewDecoder(resp.Body).Decode(into)
	case http.StatusNotFound:
		return ErrNoRecord
	}
	return fmt.Errorf("get %s: status %d", kind, resp.StatusCode)
}

func failed(err error, input, key string) *abstaintype.Abstention {
	return abstaintype.Wrap(err, abstaintype.NotDeterminable, "partner", input).About(key)
}

func omitted(input, key string) *abstaintype.Abstention {
	return abstaintype.New(abstaintype.NotDeterminable, "partner", input).About(key)
}

// Policy returns the terms of a policy. Its error carries an abstention.
func (c *Client) Policy(ctx context.Context, id string) (claim.Policy, error) {
	var reply struct {
		From, Until   *time.Time
		Excess, Limit *claim.Cents
	}
	if err := c.get(ctx, "policies", id, &reply); err != nil {
		return claim.Policy{}, failed(err, "policy", id).Err()
	}
	if reply.From == nil || reply.Until == nil || reply.Excess == nil || reply.Limit == nil {
		return claim.Policy{}, omitted("policy-terms", id).Err()
	}
	return claim.Policy{ID: id, From: *reply.From, Until: *reply.Until, Excess: *reply.Excess, Limit: *reply.Limit}, nil
}

// Price returns what it costs to buy an item new.
func (c *Client) Price(ctx context.Context, code string) (claim.Cents, error) {
	var reply struct{ Cents *claim.Cents }
	if err := c.get(ctx, "prices", code, &reply); err != nil {
		return 0, err
	}
	if reply.Cents == nil {
		return 0, errors.New("the price book gave no price")
	}
	return *reply.Cents, nil
}

// Trust returns the fraud register's score, from 0 for the worst to 100.
func (c *Client) Trust(ctx context.Context, claimant string) abstaintype.Outcome[int] {
	var reply struct{ Score *int }
	if err := c.get(ctx, "trust", claimant, &reply); err != nil {
		return abstaintype.Abstain[int](failed(err, "trust-score", claimant))
	}
	if reply.Score == nil {
		return abstaintype.Abstain[int](omitted("trust-score", claimant))
	}
	return abstaintype.Known(*reply.Score)
}

// PriorClaims counts the claims of the last three years. The register lists only those who have claimed.
func (c *Client) PriorClaims(ctx context.Context, claimant string) abstaintype.Outcome[int] {
	var reply struct{ Count *int }
	err := c.get(ctx, "history", claimant, &reply)
	if errors.Is(err, ErrNoRecord) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return abstaintype.Abstain[int](failed(err, "claims-history", claimant))
	}
	if reply.Count == nil {
		return abstaintype.Abstain[int](omitted("claims-history", claimant))
	}
	return abstaintype.Known(*reply.Count)
}

// Verified says whether the claimant passed the identity check.
func (c *Client) Verified(ctx context.Context, claimant string) abstaintype.Outcome[bool] {
	var reply struct{ Passed *bool }
	if err := c.get(ctx, "identity", claimant, &reply); err != nil {
		return abstaintype.Abstain[bool](failed(err, "identity", claimant))
	}
	if reply.Passed == nil {
		return abstaintype.Abstain[bool](omitted("identity", claimant))
	}
	return abstaintype.Known(*reply.Passed)
}

// Wording returns a piece of text from the marketing team's library.
func (c *Client) Wording(ctx context.Context, name string) (string, error) {
	var reply struct{ Text string }
	if err := c.get(ctx, "wording", name, &reply); err != nil {
		return "", err
	}
	return reply.Text, nil
}
