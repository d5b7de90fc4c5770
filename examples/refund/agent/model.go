package agent

import (
	"context"
	"fmt"
	"strings"

	"google.golang.org/genai"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainllm"
)

const (
	screenPrompt = "Is this a complaint about a purchase? Answer with the one word yes or no."
	reviewPrompt = `Look the order up. Approve a refund if it was delivered at most 30 days ago.
Answer with JSON alone: {"reason": string, "approve": boolean}`

	maxTurns = 5
)

type verdict struct {
	Reason  string `json:"reason"`
	Approve bool   `json:"approve"`
}

// screen asks whether the claim is a complaint at all.
func (a *Agent) screen(ctx context.Context, claim string) abstaintype.Outcome[bool] {
	resp, err := a.Client.Models.GenerateContent(ctx, a.Model, genai.Text(claim), instructions(screenPrompt, nil))
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.NotDeterminable, "screen", "model-reply"))
	}
	return abstaintype.Then(abstainllm.Text("screen", reply(resp)), func(text string) abstaintype.Outcome[bool] {
		word := strings.ToLower(strings.TrimSuffix(text, "."))
		if word != "yes" && word != "no" {
			reason := fmt.Errorf("the model said %q", text)
			return abstaintype.Abstain[bool](abstaintype.Wrap(reason, abstainllm.Unparsable, "screen", "model-reply"))
		}
		return abstaintype.Known(word == "yes")
	})
}

// review runs the model's tool calls until it gives a verdict. It stops at a tool that
// abstains, because a model that is asked to go on without an input tends to say no.
func (a *Agent) review(ctx context.Context, claim string) abstaintype.Outcome[verdict] {
	history := genai.Text(claim)
	for range maxTurns {
		resp, err := a.Client.Models.GenerateContent(ctx, a.Model, history, instructions(reviewPrompt, a.Tools.Declarations()))
		if err != nil {
			return abstaintype.Abstain[verdict](abstaintype.Wrap(err, abstaintype.NotDeterminable, "review", "model-reply"))
		}
		calls := resp.FunctionCalls()
		if len(calls) == 0 {
			return abstainllm.JSON[verdict]("review", reply(resp))
		}
		if abs := abstainllm.Check("review", abstainllm.Reply{Stop: stopReason(resp)}); abs != nil {
			return abstaintype.Abstain[verdict](abs)
		}
		var results []*genai.Part
		for _, call := range calls {
			result, abs := a.Tools.Call(ctx, call).Get()
			if abs != nil {
				return abstaintype.Abstain[verdict](abs)
			}
			results = append(results, &genai.Part{FunctionResponse: &genai.FunctionResponse{ID: call.ID, Name: call.Name, Response: result}})
		}
		history = append(history, resp.Candidates[0].Content, genai.NewContentFromParts(results, genai.RoleUser))
	}
	return abstaintype.Abstain[verdict](abstaintype.New(abstaintype.NotDeterminable, "review", "verdict"))
}

func instructions(prompt string, tools []*genai.Tool) *genai.GenerateContentConfig {
	return &genai.GenerateContentConfig{SystemInstruction: genai.NewContentFromText(prompt, genai.RoleUser), Tools: tools}
}

func reply(resp *genai.GenerateContentResponse) abstainllm.Reply {
	return abstainllm.Reply{Text: resp.Text(), Stop: stopReason(resp)}
}

func stopReason(resp *genai.GenerateContentResponse) string {
	switch {
	case len(resp.Candidates) > 0:
		return string(resp.Candidates[0].FinishReason)
	case resp.PromptFeedback != nil: // a blocked prompt has no candidates
		return string(resp.PromptFeedback.BlockReason)
	}
	return ""
}
