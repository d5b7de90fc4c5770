package world

import (
	"encoding/json"
	"net/http"
	"regexp"

	"google.golang.org/genai"
)

// The part of a generateContent request that the script reads.
type request struct {
	Contents []*genai.Content
	Tools    []json.RawMessage
}

// scriptedModel speaks the Gemini API.
func scriptedModel() http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var req request
		if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(genai.GenerateContentResponse{Candidates: []*genai.Candidate{script(req)}})
	}
}

var orderNumber = regexp.MustCompile(`A-\d+`)

// script answers a request without tools as a screening, and one with tools as a review.
func script(req request) *genai.Candidate {
	order := orderNumber.FindString(req.Contents[0].Parts[0].Text)
	lookup := req.Contents[len(req.Contents)-1].Parts[0].FunctionResponse
	switch {
	case order == modelRefuses:
		return &genai.Candidate{FinishReason: genai.FinishReasonSafety}
	case len(req.Tools) == 0:
		return say("yes", genai.FinishReasonStop)
	case lookup == nil:
		call := genai.NewContentFromFunctionCall("lookup_order", map[string]any{"order": order}, genai.RoleModel)
		return &genai.Candidate{Content: call, FinishReason: genai.FinishReasonStop}
	case order == replyCutOff:
		return say(`{"reason": "The glasses were delivered 3 days ago, which is`, genai.FinishReasonMaxTokens)
	case order == tooLate:
		return say(`{"reason": "It was delivered 200 days ago.", "approve": false}`, genai.FinishReasonStop)
	case order == lookupFails: // it has been given the failure as if that were the order
		return say(`{"reason": "I see no such order.", "approve": false}`, genai.FinishReasonStop)
	}
	return say(`{"reason": "It was delivered 3 days ago.", "approve": true}`, genai.FinishReasonStop)
}

func say(text string, stop genai.FinishReason) *genai.Candidate {
	return &genai.Candidate{Content: genai.NewContentFromText(text, genai.RoleModel), FinishReason: stop}
}
