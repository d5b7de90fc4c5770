// Package abstainllm turns a model's reply into an outcome, and words an abstention for a model.
//
// A reply that was refused, filtered or cut off arrives with no error, and its empty text
// reads as "no". [Text] and [JSON] abstain instead. They know the stop reasons of OpenAI,
// Anthropic, Gemini and Bedrock, and need no vendor's SDK.
package abstainllm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/required"
)

// input names the reply in an abstention.
const input = "model-reply"

// A Reply is what a model sent, copied from the SDK's response.
type Reply struct {
	Text string
	// Stop is the stop reason in the vendor's own word, such as "stop", "end_turn" or "MAX_TOKENS".
	Stop string
	// Refusal is OpenAI's refusal field. A refusal has the stop reason "stop", so only this shows it.
	Refusal string
}

// Check returns nil if the model finished its turn, with an answer or with calls of tools.
// Use it before you run those calls, since their arguments may have been cut off.
// A stop reason that is empty or not known abstains as NotDeterminable.
func Check(stage string, r Reply) *abstaintype.Abstention {
	if r.Refusal != "" {
		return abstaintype.Wrap(fmt.Errorf("the model refused: %.500q", r.Refusal), Refused, stage, input)
	}
	if r.stoppedFor(finished) || r.stoppedFor(callsTools) {
		return nil
	}
	class := cmp.Or(unfinished[strings.ToLower(r.Stop)], abstaintype.NotDeterminable)
	return abstaintype.Wrap(fmt.Errorf("the stop reason is %.100q", r.Stop), class, stage, input)
}

func (r Reply) stoppedFor(reasons []string) bool {
	return slices.Contains(reasons, strings.ToLower(r.Stop))
}

// Text returns the text of a finished reply, without the space around it. It abstains as [Check] does,
// as [Empty] if there is no text, and as Pending if the model stopped to call a tool.
func Text(stage string, r Reply) abstaintype.Outcome[string] {
	if r.Refusal == "" && r.stoppedFor(callsTools) {
		return abstaintype.Abstain[string](abstaintype.New(abstaintype.Pending, stage, "tool-result"))
	}
	return content(stage, r)
}

func content(stage string, r Reply) abstaintype.Outcome[string] {
	if abs := Check(stage, r); abs != nil {
		return abstaintype.Abstain[string](abs)
	}
	text := strings.TrimSpace(strings.TrimPrefix(r.Text, "\ufeff"))
	if text == "" {
		return abstaintype.Abstain[string](abstaintype.New(Empty, stage, input))
	}
	return abstaintype.Known(text)
}

// JSON decodes a finished reply into T. The reply may stand in a Markdown code fence, and may be
// the arguments of a tool call. It abstains as [Check] does, as [Empty], and as [Unparsable].
//
// If required fields are absent or null it abstains as NotDeterminable, with an origin
// that names each as its input. A field is required, at any depth, unless it is a pointer
// or an Outcome or is tagged omitempty or omitzero.
func JSON[T any](stage string, r Reply) abstaintype.Outcome[T] {
	return abstaintype.Then(content(stage, r), func(text string) abstaintype.Outcome[T] {
		return decode[T](stage, []byte(unfence(text)))
	})
}

func decode[T any](stage string, data []byte) abstaintype.Outcome[T] {
	var (
		doc any
		v   T
	)
	if err := cmp.Or(json.Unmarshal(data, &doc), json.Unmarshal(data, &v)); err != nil {
		return abstaintype.Abstain[T](abstaintype.Wrap(err, Unparsable, stage, input))
	}
	if doc == nil {
		return abstaintype.Abstain[T](abstaintype.Wrap(errors.New("the reply is null"), Empty, stage, input))
	}
	var missing []*abstaintype.Abstention
	for _, path := range required.Missing(reflect.TypeFor[T](), doc, required.NullIsMissing) {
		missing = append(missing, abstaintype.New(abstaintype.NotDeterminable, stage, cmp.Or(path, input)))
	}
	return abstaintype.Of(v, abstaintype.Join(missing...))
}

// unfence takes off a code fence that encloses the whole text. JSON amid prose is
// left alone: it may be an example, or a quotation of the prompt.
func unfence(text string) string {
	const fence = "```"
	inner, opened := strings.CutPrefix(text, fence)
	inner, closed := strings.CutSuffix(inner, fence)
	if !opened || !closed {
		return text
	}
	if language := len("json"); len(inner) >= language && strings.EqualFold(inner[:language], "json") {
		return inner[language:]
	}
	return inner
}
