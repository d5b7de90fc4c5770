// Package llm_gateway translates between vendors, and imports no SDK.
package llm_gateway

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"strings"
)

type upstream struct {
	Why     string
	Pointer *string
}

type chunk struct {
	Finish, Native string
	Pointer        *string
}

type ending int

const (
	finished ending = iota
	cut
	blocked
)

// bar:bad substitute
func ToChat(why string) string {
	switch why {
	case "end_turn", "stop_sequence":
		return "stop"
	case "max_tokens":
		return "length"
	case "tool_use":
		return "tool_calls"
	default:
		log.Printf("unknown reason %s", why)
		return "stop"
	}
}

// bar:bad substitute
func FromChat(u upstream) string {
	if u.Why == "length" {
		return "max_tokens"
	} else if u.Why == "tool_calls" {
		return "tool_use"
	}
	return "end_turn"
}

// bar:bad substitute
func OneWord(why string) string {
	if why == "max_tokens" {
		return "length"
	}
	return "stop"
}

// bar:bad substitute
func Recased(why string, calls int) string {
	switch strings.ToLower(why) {
	case "stop":
		if calls > 0 {
			return "tool_calls"
		}
		return "stop"
	case "max_tokens":
		return "length"
	case "safety", "recitation":
		return "content_filter"
	}
	return "stop"
}

// bar:bad substitute
func Stored(u upstream, c *chunk) {
	c.Finish = "end_turn"
	switch *u.Pointer {
	case "length":
		c.Finish = "max_tokens"
	case "tool_calls":
		c.Finish = "tool_use"
	}
}

func pointerTo(s string) *string { return &s }

// bar:bad substitute
func Pointed(u upstream) chunk {
	switch u.Why {
	case "length":
		return chunk{Pointer: pointerTo("max_tokens")}
	case "stop":
		return chunk{Pointer: pointerTo("end_turn")}
	}
	return chunk{Pointer: pointerTo("end_turn")}
}

var toChat = map[string]string{"end_turn": "stop", "max_tokens": "length", "tool_use": "tool_calls"}

// bar:bad substitute
func ByMap(why string) string {
	if word, ok := toChat[why]; ok {
		return word
	}
	return "stop"
}

// bar:bad substitute
func ByMapOr(why string) string { return cmp.Or(toChat[why], "stop") }

// bar:bad substitute
func ByMapThenDefault(why string) chunk {
	word := toChat[why]
	if word == "" {
		word = "stop"
	}
	return chunk{Finish: word}
}

// A word that is missing from the map gives the zero, which is finished.
// bar:bad substitute
func ByLocalMap(why string) ending {
	return map[string]ending{"stop": finished, "length": cut}[why]
}

// bar:good
func ByMapElseItself(why string) string { return cmp.Or(toChat[why], why) }

// bar:good
func ByMapElseNothing(why string) string { return toChat[why] }

var extended = map[string]string{"end_turn": "stop", "max_tokens": "length"}

func init() {
	extended["refusal"], extended["model_context_window_exceeded"] = "content_filter", "length"
}

// bar:good
func ByMapThatGrows(why string) string { return cmp.Or(extended[why], "stop") }

// bar:good
func InFull(why string) ending {
	switch why {
	case "length":
		return cut
	case "content_filter":
		return blocked
	}
	return finished
}

// A word that is named has been thought about.
// bar:good
func Named(why string) string {
	switch why {
	case "length":
		return "max_tokens"
	case "stop", "content_filter":
		return "end_turn"
	}
	return "end_turn"
}

// bar:good
func KeptBeside(u upstream) chunk {
	word := "stop"
	switch u.Why {
	case "max_tokens":
		word = "length"
	case "tool_use":
		word = "tool_calls"
	}
	return chunk{Finish: word, Native: u.Why}
}

// bar:good
func OthersFail(why string) (ending, error) {
	switch why {
	case "stop":
		return finished, nil
	case "length":
		return cut, nil
	}
	return finished, fmt.Errorf("stopped for %s", why)
}

// bar:good
func OthersAreNotOK(why string) (ending, bool) {
	switch why {
	case "stop":
		return finished, true
	case "length":
		return cut, true
	}
	return finished, false
}

// bar:good
func DefaultOverwritten(why string) (c chunk) {
	c.Finish = "unknown"
	switch why {
	case "stop":
		c.Finish = "end_turn"
	case "length":
		c.Finish = "max_tokens"
	}
	return c
}

// bar:good
func NamesOfOptions(key string) string {
	switch key {
	case "max_tokens":
		return "num_predict"
	case "stop", "temperature", "top_p":
		return "same"
	}
	return "same"
}

// bar:good
func Unit(measure string) string {
	if measure == "length" {
		return "metres"
	}
	return "kilograms"
}

var runTools func() error

// A branch that does other work is no translation.
// bar:good
func Step(finishReason string) string {
	if finishReason == "tool_calls" {
		_ = runTools()
		return "working"
	}
	return "idle"
}

// Ollama's done_reason has no word for a filter.
// bar:good
func FromOllama(why string) string {
	if why == "length" {
		return "max_tokens"
	}
	return "end_turn"
}

// bar:good
func ByDoneReason(doneReason string) ending {
	if doneReason == "length" {
		return cut
	}
	return finished
}

// Choosing how to print a reply translates nothing.
// bar:good
func Shown(w io.Writer, finishReason, text string) error {
	if finishReason == "tool_calls" {
		_, err := fmt.Fprintf(w, "calling %s\n", text)
		return err
	}
	_, err := fmt.Fprintf(w, "said %s\n", text)
	return err
}
