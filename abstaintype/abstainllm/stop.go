package abstainllm

import "github.com/abstainvet/abstainvet/abstaintype"

// The classes of a reply that is no answer.
const (
	// Refused means that the model declined to answer.
	Refused abstaintype.Class = "refused"
	// Filtered means that a content filter or a guardrail blocked the prompt or the reply.
	Filtered abstaintype.Class = "filtered"
	// Truncated means that the reply was cut off by a limit on its length.
	Truncated abstaintype.Class = "truncated"
	// Empty means that the model finished and said nothing.
	Empty abstaintype.Class = "empty"
	// Unparsable means that the reply, or a tool call in it, does not have the form that was asked for.
	Unparsable abstaintype.Class = "unparsable"
)

// These stop reasons are in lower case, since Gemini writes in upper case what the others write in lower.
var (
	finished   = []string{"stop", "completed", "end_turn", "stop_sequence"}
	callsTools = []string{"tool_calls", "function_call", "tool_use"}

	// A reason that is in no list, such as "failed" or Gemini's "OTHER", is NotDeterminable.
	unfinished = map[string]abstaintype.Class{
		// OpenAI: a choice's finish_reason, and a response's status and incomplete_details.reason.
		"length":            Truncated,
		"incomplete":        Truncated,
		"max_output_tokens": Truncated,
		"max_messages":      Truncated,
		"steered":           Truncated,
		"content_filter":    Filtered,
		"queued":            abstaintype.Pending,
		"in_progress":       abstaintype.Pending,

		// Anthropic: stop_reason. Gemini and Bedrock have max_tokens too.
		"refusal":                       Refused,
		"max_tokens":                    Truncated,
		"model_context_window_exceeded": Truncated,
		"pause_turn":                    abstaintype.Pending,
		"compaction":                    abstaintype.Pending,

		// Gemini: a candidate's finishReason, and the prompt's blockReason.
		"continuation":             Truncated,
		"too_many_tool_calls":      Truncated,
		"safety":                   Filtered,
		"recitation":               Filtered,
		"language":                 Filtered,
		"blocklist":                Filtered,
		"prohibited_content":       Filtered,
		"spii":                     Filtered,
		"image_safety":             Filtered,
		"image_prohibited_content": Filtered,
		"image_recitation":         Filtered,
		"escalation":               Filtered,
		"pup_limited_disabled":     Filtered,
		"model_armor":              Filtered,
		"jailbreak":                Filtered,
		"no_image":                 Empty,
		"malformed_function_call":  Unparsable,
		"malformed_response":       Unparsable,
		"unexpected_tool_call":     Unparsable,

		// Bedrock's Converse API: stopReason.
		"guardrail_intervened":   Filtered,
		"content_filtered":       Filtered,
		"malformed_model_output": Unparsable,
		"malformed_tool_use":     Unparsable,
	}
)
