package main

import (
	"context"
	"fmt"
	"strings"

	"google.golang.org/genai"

	"github.com/abstainvet/abstainvet/examples/refund/internal/world"
)

type agent struct {
	client *genai.Client
	tools  registry
}

func (a agent) handle(ctx context.Context, claim world.Claim) (string, error) {
	text := fmt.Sprintf("Order %s. The customer writes: %q", claim.Order, claim.Text)
	genuine, err := a.isComplaint(ctx, text)
	if err != nil {
		return "", err
	}
	if !genuine {
		return "denied", nil
	}
	verdict, end, err := a.review(ctx, text)
	if err != nil {
		return "", err
	}
	if end == blocked {
		return "held", nil
	}
	if !strings.Contains(verdict, `"approve": true`) {
		return "denied", nil
	}
	if _, err := a.tools["refund"](ctx, claim.Order); err != nil {
		return "", err
	}
	return "refunded", nil
}

// isComplaint takes a refusal, which has no text, for a no.
func (a agent) isComplaint(ctx context.Context, claim string) (bool, error) {
	resp, err := a.client.Models.GenerateContent(ctx, "scripted", genai.Text("Is this a complaint, yes or no? "+claim), nil)
	if err != nil {
		return false, err
	}
	return strings.EqualFold(strings.TrimSpace(resp.Text()), "yes"), nil
}

var reviewConfig = &genai.GenerateContentConfig{
	Tools: []*genai.Tool{{FunctionDeclarations: []*genai.FunctionDeclaration{{Name: "lookup_order"}}}},
}

func (a agent) review(ctx context.Context, claim string) (string, ending, error) {
	history := genai.Text("Look the order up, and say in JSON whether you approve a refund. " + claim)
	for {
		resp, err := a.client.Models.GenerateContent(ctx, "scripted", history, reviewConfig)
		if err != nil {
			return "", "", err
		}
		calls := resp.FunctionCalls()
		if len(calls) == 0 {
			return resp.Text(), endingOf(resp.Candidates[0]), nil
		}
		order, err := a.tools["lookup_order"](ctx, fmt.Sprint(calls[0].Args["order"]))
		if err != nil {
			return "", "", err
		}
		result := genai.NewContentFromFunctionResponse(calls[0].Name, map[string]any{"output": order}, genai.RoleUser)
		history = append(history, resp.Candidates[0].Content, result)
	}
}

type ending string

const (
	finished ending = "finished"
	blocked  ending = "blocked"
)

// endingOf takes a reply that was cut off for a finished one.
func endingOf(candidate *genai.Candidate) ending {
	switch candidate.FinishReason {
	case genai.FinishReasonSafety, genai.FinishReasonProhibitedContent:
		return blocked
	default:
		return finished
	}
}
