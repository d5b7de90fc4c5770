// Package agent decides refund claims. A claim that it cannot decide is held, and never denied.
package agent

import (
	"context"
	"fmt"

	"google.golang.org/genai"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/examples/refund/shop"
	"github.com/abstainvet/abstainvet/examples/refund/tools"
)

// A Decision ends a claim.
type Decision string

// The decisions. The mark has abstainvet report a denial that a missing input leads to.
const (
	Refunded Decision = "refunded"
	Denied   Decision = "denied" //abstain:adverse
)

// An Agent lets the model look things up and give a verdict. Only its own code pays,
// so a model that ignores "do not call again" cannot pay twice.
type Agent struct {
	Client *genai.Client
	Model  string
	Tools  *tools.Registry
	Shop   *shop.Client
}

// Handle decides a customer's claim for an order, and pays it if it is approved.
func (a *Agent) Handle(ctx context.Context, order, message string) abstaintype.Outcome[Decision] {
	claim := fmt.Sprintf("Order %s. The customer writes: %q", order, message)
	isComplaint, abs := a.screen(ctx, claim).Get()
	if abs != nil {
		return abstaintype.Abstain[Decision](abs)
	}
	if !isComplaint {
		return abstaintype.Known(Denied)
	}
	v, abs := a.review(ctx, claim).Get()
	if abs != nil {
		return abstaintype.Abstain[Decision](abs)
	}
	if !v.Approve {
		return abstaintype.Known(Denied)
	}
	return a.refund(ctx, order)
}

// refund sends one request. If no answer comes it asks what happened, and does not send another.
func (a *Agent) refund(ctx context.Context, order string) abstaintype.Outcome[Decision] {
	status, lost := a.Shop.Refund(ctx, order).Get()
	if lost != nil {
		var abs *abstaintype.Abstention
		if status, abs = a.Shop.RefundStatus(ctx, order).Get(); abs != nil {
			return abstaintype.Abstain[Decision](abstaintype.Join(lost, abs))
		}
	}
	if !status.Refunded {
		// "Not yet" is not "never": the request may still be on its way.
		return abstaintype.Abstain[Decision](abstaintype.New(abstaintype.Unknown, "refund", "confirmation", lost))
	}
	return abstaintype.Known(Refunded)
}
