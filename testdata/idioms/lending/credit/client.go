// Package credit is the client of the credit bureau.
package credit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// ErrNoRecord means that the bureau answered, and holds nothing.
var ErrNoRecord = errors.New("no record")

// Debt is one open credit line.
type Debt struct {
	Lender       string `json:"lender"`
	MonthlyCents int64  `json:"monthly_cents"`
}

// Client talks to one bureau.
type Client struct {
	Base string
	HTTP *http.Client
}

func get[T any](ctx context.Context, c *Client, path string) (T, error) {
	var body T
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.Base+path, nil)
	if err != nil {
		return body, err
	}
	resp, err := c.HTTP.Do(req)
	if err != nil {
		return body, err
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK:
		err = json.NewDecoder(io.LimitReader(resp.Body, 1<<20)).Decode(&body)
		return body, err
	case http.StatusNotFound:
		return body, ErrNoRecord
	default:
		return body, fmt.Errorf("bureau answered %s", resp.Status)
	}
}

func unavailable[T any](err error, input, customer string) abstaintype.Outcome[T] {
	return abstaintype.Abstain[T](abstaintype.Wrap(err, abstaintype.NotDeterminable, "bureau", input).About(customer))
}

// Score asks once for the customer's score.
func (c *Client) Score(ctx context.Context, customer string) abstaintype.Outcome[int] {
	body, err := get[struct {
		Score *int `json:"score"`
	}](ctx, c, "/scores/"+customer)
	if err != nil {
		return unavailable[int](err, "score", customer)
	}
	if body.Score == nil {
		return abstaintype.Abstain[int](abstaintype.New(abstaintype.Pending, "bureau", "score").About(customer))
	}
	return abstaintype.Known(*body.Score)
}

// AwaitScore polls while the bureau is still computing the score.
func (c *Client) AwaitScore(ctx context.Context, customer string) abstaintype.Outcome[int] {
	pause := 100 * time.Millisecond
	for attempt := 1; ; attempt++ {
		score, abs := c.Score(ctx, customer).Get()
		if abs == nil {
			return abstaintype.Known(score)
		}
		if abs.Class() != abstaintype.Pending || attempt == 4 {
			return abstaintype.Abstain[int](abs)
		}
		select {
		case <-ctx.Done():
			return abstaintype.Abstain[int](abs.Through("await"))
		case <-time.After(pause):
			pause *= 2
		}
	}
}

// MonthlyIncome gives the verified income in cents.
func (c *Client) MonthlyIncome(ctx context.Context, customer string) abstaintype.Outcome[int64] {
	cents, err := get[int64](ctx, c, "/income/"+customer)
	if err != nil {
		return unavailable[int64](err, "income", customer)
	}
	return abstaintype.Known(cents)
}

// Debts lists the open credit lines. A customer with no record has none.
func (c *Client) Debts(ctx context.Context, customer string) abstaintype.Outcome[[]Debt] {
	debts, err := get[[]Debt](ctx, c, "/debts/"+customer)
	switch {
	case errors.Is(err, ErrNoRecord):
		return abstaintype.Known([]Debt{})
	case err != nil:
		return unavailable[[]Debt](err, "debts", customer)
	}
	return abstaintype.Known(debts)
}

// Sanctioned reports whether the customer is on a sanctions list.
func (c *Client) Sanctioned(ctx context.Context, customer string) abstaintype.Outcome[bool] {
	hit, err := get[bool](ctx, c, "/sanctions/"+customer)
	if err != nil {
		return unavailable[bool](err, "sanctions", customer)
	}
	return abstaintype.Known(hit)
}
