package preset

import "github.com/abstainvet/abstainvet/internal/rule"

const (
	openAIPath    = `github\.com/(openai/openai-go|sashabaranov/go-openai)`
	anthropicPath = `github\.com/anthropics/anthropic-sdk-go`
	geminiPath    = `google\.golang\.org/genai`
)

func sdk(paths string) Pattern { return pattern(`^(` + paths + `)(/|$)`) }

var (
	modelSDKs = sdk(openAIPath + "|" + anthropicPath + "|" + geminiPath)
	openAI    = sdk(openAIPath)
	official  = sdk(`github\.com/openai/openai-go`)
	anthropic = sdk(anthropicPath)
	gemini    = sdk(geminiPath)
)

var modelReply = &Reply{
	Whole: Type{modelSDKs, []string{
		"ChatCompletion", "ChatCompletionResponse", "ChatCompletionChoice", "ChatCompletionMessage", "Response",
		"Message", "BetaMessage", "GenerateContentResponse", "Candidate",
	}},
	Failed: []Access{
		{Of: Type{Packages: openAI}, Members: []string{"Refusal", "Filtered"}},
		{Of: Type{Packages: gemini}, Members: []string{"PromptFeedback", "BlockReason"}},
	},
	Reasons: []Access{
		{Of: Type{Packages: modelSDKs}, Members: []string{"FinishReason", "StopReason", "StopDetails", "IncompleteDetails"}},
		{Of: Type{openAI, []string{"Response"}}, Members: []string{"Status"}},
		{Of: Type{openAI, []string{"ResponseIncompleteDetails"}}, Members: []string{"Reason"}},
	},
	ReasonName: pattern(`(?i)(finish|stop|done)_?reason`),
	Payload: []Access{
		{Of: Type{official, []string{"ChatCompletionMessage"}}, Members: []string{"Content"}},
		{Of: Type{openAI, []string{"ChatCompletionMessage"}}, Members: []string{"Content"}, Inside: "ChatCompletionChoice"},
		{Of: Type{openAI, []string{"Response"}}, Members: []string{"OutputText"}},
		{Of: Type{anthropic, []string{"ContentBlockUnion", "TextBlock", "BetaContentBlockUnion", "BetaTextBlock"}}, Members: []string{"Text"}},
		{Of: Type{gemini, []string{"GenerateContentResponse"}}, Members: []string{"Text"}},
		{Of: Type{gemini, []string{"Part"}}, Members: []string{"Text"}, Inside: "Candidate"},
	},
	Bodies: []Access{
		{Of: Type{anthropic, []string{"Message", "BetaMessage"}}, Members: []string{"Content"}},
		{Of: Type{gemini, []string{"Candidate", "Content"}}, Members: []string{"Content", "Parts"}},
	},
	Vendors: []*Vendor{{
		// Ollama has no filter.
		SDK: Type{sdk(`github\.com/ollama/ollama`), []string{"ChatResponse", "GenerateResponse"}}, Typed: true, Name: pattern(`(?i)done_?reason|ollama`),
		Finished: []string{"stop"}, Unfinished: []string{"length"},
	}, {
		// OpenAI's chat completions.
		SDK:      Type{openAI, []string{"FinishReason", "ChatCompletionChoice", "ChatCompletionChunkChoice", "ChatCompletionChoicesFinishReason"}},
		Finished: []string{"stop"}, Unfinished: []string{"content_filter", "length"}, Others: []string{"tool_calls", "function_call"},
	}, {
		SDK:      Type{anthropic, []string{"StopReason", "BetaStopReason", "MessageStopReason"}},
		Finished: []string{"end_turn", "stop_sequence"}, Unfinished: []string{"refusal", "max_tokens", "model_context_window_exceeded"},
		Others: []string{"tool_use", "pause_turn"},
	}, {
		SDK:      Type{gemini, []string{"FinishReason"}},
		Finished: []string{"STOP"}, Unfinished: []string{"SAFETY", "MAX_TOKENS", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII"},
		Rare:   []string{"LANGUAGE", "IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION", "MODEL_ARMOR"},
		Others: []string{"OTHER", "FINISH_REASON_UNSPECIFIED", "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL"},
	}, {
		// Bedrock's Converse API.
		SDK:      Type{sdk(`github\.com/aws/aws-sdk-go-v2/service/bedrockruntime`), []string{"StopReason"}},
		Finished: []string{"end_turn", "stop_sequence"}, Unfinished: []string{"guardrail_intervened", "content_filtered", "max_tokens"},
		Rare: []string{"model_context_window_exceeded"}, Others: []string{"tool_use", "malformed_model_output", "malformed_tool_use"},
	}, {
		// The status of one of OpenAI's responses, and why it is incomplete.
		SDK: Type{openAI, []string{"ResponseStatus"}}, Typed: true,
		Finished: []string{"completed"}, Unfinished: []string{"incomplete"}, Others: []string{"failed", "cancelled", "queued", "in_progress"},
	}, {
		SDK:      Type{openAI, []string{"ResponseIncompleteDetails"}},
		Finished: []string{""}, Unfinished: []string{"content_filter", "max_output_tokens"},
	}},
}

var llm = preset{
	name:     "llm",
	packages: modelSDKs,
	replies: &replyRows{mentions: gatewayWords, watches: []*ReplyWatch{{
		Preset: "llm", Reply: modelReply, Sink: Translated, Rule: rule.Substitute, Origin: "this says why the model stopped",
		Message: "when %[1]s is %[2]s, it is translated as a normal stop, so a reply that is no answer passes for a whole one; give it a case of its own, or a default that says so",
	}, {
		Preset: "llm", Reply: modelReply, Sink: Judged, Rule: rule.Coerce, Origin: "this is empty if the model refused or was filtered",
		Message: "%[1]s gives a verdict although the model may have said nothing, as it does when it refuses; test the stop reason, or that the text is not empty, first",
	}}},
}

// A gateway has no SDK. It spells a vendor's word, or names a constant or a variable after one.
var gatewayWords = []string{
	"finishreason", "stopreason", "donereason", "endturn", "stopsequence", "toolcalls", "tooluse", "functioncall", "maxtokens", "maxoutputtokens",
	"contentfilter", "contextwindow", "guardrail", "prohibitedcontent", `"length"`, `"refusal"`, `"safety"`, `"recitation"`, `"blocklist"`, `"spii"`,
}
