package tools

import (
	"context"

	"example.com/claims/bank"
	"example.com/claims/claim"
	"example.com/claims/source"
)

type claimantArgs struct {
	Claimant string `json:"claimant"`
}

// Profile is what a handler sees of a claimant.
type Profile struct {
	Trust    int      `json:"trust"`
	Verified bool     `json:"verified"`
	Strikes  []string `json:"strikes"`
}

// Standing lists the marks against a claimant.
type Standing interface {
	Grounds(claimant string) []string
}

// ClaimantProfile is the tool that describes a claimant.
func ClaimantProfile(trust source.Source[int], identity source.Source[bool], standing Standing) Handler {
	return Typed(func(ctx context.Context, a claimantArgs) (Profile, error) {
		score, noScore := trust.Lookup(ctx, a.Claimant).Get()
		if noScore != nil {
			return Profile{}, noScore.Err()
		}
		verified, noIdentity := identity.Lookup(ctx, a.Claimant).Get()
		if noIdentity != nil {
			return Profile{}, noIdentity.Err()
		}
		return Profile{Trust: score, Verified: verified, Strikes: standing.Grounds(a.Claimant)}, nil
	})
}

type replacementArgs struct {
	Code     string `json:"code"`
	Quantity int    `json:"quantity"`
}

// ReplacementCost is the tool that prices a number of new items.
func ReplacementCost(prices source.Source[claim.Cents]) Handler {
	return Typed(func(ctx context.Context, a replacementArgs) (claim.Cents, error) {
		each, abs := prices.Lookup(ctx, a.Code).Get()
		if abs != nil {
			return 0, abs.Through("replacement-cost").Err()
		}
		return each * claim.Cents(a.Quantity), nil
	})
}

// Payer moves money.
type Payer interface {
	Pay(ctx context.Context, o bank.Order) (string, error) //abstain:effect
}

type goodwillArgs struct {
	ClaimID string      `json:"claim_id"`
	Account string      `json:"account"`
	Amount  claim.Cents `json:"amount"`
}

// Goodwill is the tool that pays a small sum by way of apology.
func Goodwill(payer Payer) Handler {
	return Typed(func(ctx context.Context, a goodwillArgs) (string, error) {
		return payer.Pay(ctx, bank.Order{Reference: a.ClaimID + "/goodwill", Account: a.Account, Amount: a.Amount})
	})
}
