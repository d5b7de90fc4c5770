// Package llm_verdicts draws verdicts from a model's text in many ways.
package llm_verdicts

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
	community "github.com/sashabaranov/go-openai"
	"google.golang.org/genai"
)

type review struct {
	Spam bool
	Said string
}

var client openai.Client

// bar:good
func ask(ctx context.Context) (string, error) {
	r, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(r.Choices[0].Message.Content), nil
}

// bar:good
func askInFull(ctx context.Context) (string, error) {
	r, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
	if err != nil {
		return "", err
	}
	if err := answered(r); err != nil {
		return "", err
	}
	return r.Choices[0].Message.Content, nil
}

func answered(r *openai.ChatCompletion) error {
	if r.Choices[0].FinishReason != "stop" {
		return errors.New("no answer")
	}
	return nil
}

func saysYes(s string) bool { return strings.HasPrefix(strings.ToLower(s), "yes") }

// bar:bad coerce
func ThroughWrapper(ctx context.Context) (bool, error) {
	said, err := ask(ctx)
	if err != nil {
		return false, err
	}
	return said != "ham", nil
}

// bar:good
func ThroughGuardedWrapper(ctx context.Context) (bool, error) {
	said, err := askInFull(ctx)
	if err != nil {
		return false, err
	}
	return said != "ham", nil
}

// bar:bad coerce
func ByPredicate(r *openai.ChatCompletion) bool { return saysYes(r.Choices[0].Message.Content) }

// bar:bad coerce
func ByBranch(r *responses.Response) (bool, error) {
	if strings.Contains(r.OutputText(), "SPAM") {
		return true, nil
	}
	return false, nil
}

// bar:bad coerce
func BySwitch(r *openai.ChatCompletion) review {
	switch said := r.Choices[0].Message.Content; said {
	case "spam", "scam":
		return review{Spam: true}
	default:
		return review{Said: said}
	}
}

// bar:bad coerce
func ByKeywords(r *genai.GenerateContentResponse, words []string) bool {
	said := ""
	for _, part := range r.Candidates[0].Content.Parts {
		said += part.Text + "\n"
	}
	for _, word := range words {
		if strings.Contains(said, word) {
			return true
		}
	}
	return false
}

// Logging the reason guards nothing.
// bar:bad coerce
func Stored(m *anthropic.Message, into *review) {
	log.Printf("stopped for %s", m.StopReason)
	for _, block := range m.Content {
		if t, ok := block.AsAny().(anthropic.TextBlock); ok {
			into.Spam = strings.EqualFold(t.Text, "spam")
		}
	}
}

// bar:bad coerce
func Joined(m *anthropic.Message, verdicts chan<- bool) {
	var parts []string
	for _, block := range m.Content {
		parts = append(parts, block.AsText().Text)
	}
	verdicts <- strings.Contains(strings.Join(parts, " "), "spam")
}

// bar:good
func RefusalTested(r *openai.ChatCompletion) (bool, error) {
	message := r.Choices[0].Message
	if message.Refusal != "" {
		return false, errors.New(message.Refusal)
	}
	return message.Content == "spam", nil
}

// bar:good
func StatusTested(r *responses.Response) (bool, error) {
	if r.Status != responses.ResponseStatusCompleted {
		return false, errors.New("not completed")
	}
	return r.OutputText() == "spam", nil
}

// bar:good
func FeedbackTested(r *genai.GenerateContentResponse) (bool, error) {
	if r.PromptFeedback != nil {
		return false, errors.New("blocked")
	}
	return r.Text() == "spam", nil
}

// bar:good
func LengthTested(ctx context.Context) (bool, error) {
	said, err := ask(ctx)
	if err != nil || len(said) == 0 {
		return false, errors.Join(errors.New("no answer"), err)
	}
	return said == "spam", nil
}

// bar:good
func WithOK(r *openai.ChatCompletion) (spam, ok bool) {
	switch r.Choices[0].Message.Content {
	case "spam":
		return true, true
	case "ham":
		return false, true
	}
	return false, false
}

// bar:good
func DecodedFirst(r *openai.ChatCompletion) (bool, error) {
	said := r.Choices[0].Message.Content
	if err := json.Unmarshal([]byte(said), new(review)); err != nil {
		return false, err
	}
	return strings.Contains(said, "true"), nil
}

// This type is a request's message too.
// bar:good
func UserQuits(m community.ChatCompletionMessage) bool { return m.Content == "quit" }

func tidy(s string) string { return strings.ToLower(strings.Trim(s, " .")) }

func orUnsure(s string) string {
	if s == "" {
		return "unsure"
	}
	return s
}

// bar:bad coerce
func Tidied(r *openai.ChatCompletion) bool { return tidy(r.Choices[0].Message.Content) == "yes" }

// The helper has thought of an empty text.
// bar:good
func Defaulted(r *openai.ChatCompletion) bool {
	return orUnsure(r.Choices[0].Message.Content) == "unsure"
}

// bar:bad coerce
func FirstLine(r *openai.ChatCompletion) bool {
	first, _, _ := strings.Cut(r.Choices[0].Message.Content, "\n")
	return first == "yes"
}

// bar:bad coerce
func FirstPiece(r *openai.ChatCompletion) bool {
	return strings.Split(r.Choices[0].Message.Content, ":")[0] == "yes"
}

// An empty text has no separator, so this asks whether the model answered.
// bar:good
func SeparatorRequired(r *openai.ChatCompletion) (bool, error) {
	verdict, _, found := strings.Cut(r.Choices[0].Message.Content, ":")
	if !found {
		return false, errors.New("no verdict")
	}
	return verdict == "yes", nil
}

// bar:good
func PiecesCounted(r *openai.ChatCompletion) (bool, error) {
	pieces := strings.Split(r.Choices[0].Message.Content, ":")
	if len(pieces) != 2 {
		return false, errors.New("no verdict")
	}
	return pieces[0] == "yes", nil
}

// An empty text has no marker, so this asks whether the model answered.
// bar:good
func MarkerRequired(r *openai.ChatCompletion) (bool, error) {
	text := r.Choices[0].Message.Content
	if strings.Index(text, "VERDICT") < 0 {
		return false, errors.New("no verdict")
	}
	return strings.HasSuffix(text, "yes"), nil
}
