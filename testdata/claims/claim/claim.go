// Package claim holds the vocabulary of the contents-insurance service.
package claim

import (
	"errors"
	"fmt"
	"time"
)

// Cents is an amount of money.
type Cents int64

// Wear is the surveyor's grade for the state of an item before the loss.
type Wear int

const (
	Unsurveyed Wear = iota //abstain:sentinel
	Light
	Moderate
	Heavy
)

// Item is one lost or damaged thing.
type Item struct {
	Code string `json:"code"`
	Wear Wear   `json:"wear"`
}

// Claim is what a policyholder submits.
type Claim struct {
	ID       string    `json:"id"`
	PolicyID string    `json:"policy_id"`
	Claimant string    `json:"claimant"`
	Account  string    `json:"account"`
	LossDate time.Time `json:"loss_date"`
	Items    []Item    `json:"items"`
}

// ErrInvalid is wrapped by every error of Validate.
var ErrInvalid = errors.New("invalid claim")

// Validate checks the form of a claim, not its merits.
func (c Claim) Validate() error {
	switch {
	case c.ID == "", c.PolicyID == "", c.Claimant == "":
		return fmt.Errorf("%w: id, policy and claimant are required", ErrInvalid)
	case c.Account == "":
		return fmt.Errorf("%w: no account to pay into", ErrInvalid)
	case c.LossDate.IsZero():
		return fmt.Errorf("%w: no date of loss", ErrInvalid)
	case len(c.Items) == 0:
		return fmt.Errorf("%w: no items", ErrInvalid)
	}
	return nil
}

// Policy is the cover that a claim is made under.
type Policy struct {
	ID          string
	From, Until time.Time
	Excess      Cents
	Limit       Cents
}

// Covers reports whether the policy was in force on day.
func (p Policy) Covers(day time.Time) bool {
	return !day.Before(p.From) && day.Before(p.Until)
}

// Payable applies the excess and the limit to a loss.
func (p Policy) Payable(loss Cents) Cents {
	return min(max(loss-p.Excess, 0), p.Limit)
}

// Status is where a claim stands.
type Status string

const (
	Received Status = "received"
	Held     Status = "held"
	Paid     Status = "paid"
	Denied   Status = "denied" //abstain:adverse
)

// Decision is the end of a claim.
type Decision struct {
	Status  Status `json:"status"`
	Amount  Cents  `json:"amount"`
	Ground  string `json:"ground,omitempty"`
	Receipt string `json:"receipt,omitempty"`
}
