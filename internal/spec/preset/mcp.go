package preset

import "github.com/abstainvet/abstainvet/internal/rule"

var mcpSDKs = pattern(`^github\.com/(modelcontextprotocol/go-sdk|mark3labs/mcp-go)(/|$)`)

// In the official SDK before v0.3.0, CallToolResult is an alias of a generic type.
var callToolResult = Type{mcpSDKs, []string{"CallToolResult", "CallToolResultFor"}}

var toolResult = &Reply{
	Whole:   callToolResult,
	Calls:   []string{"CallTool"},
	Failed:  []Access{{Of: callToolResult, Members: []string{"IsError"}}},
	Payload: []Access{{Of: callToolResult, Members: []string{"Content", "StructuredContent", "RawStructuredContent"}}},
	Makers: map[string]string{
		"NewToolResultText": "NewToolResultError",

		"NewToolResultJSON": "", "NewToolResultStructured": "", "NewToolResultStructuredOnly": "", "FormatNumberResult": "",
		"NewToolResultImage": "", "NewToolResultAudio": "", "NewToolResultResource": "",
	},
	Caveat:   pattern(`(?i)\b(but|warning|successfully|partial(ly)?)\b`),
	Statuses: []Access{{Of: Type{pattern(`^os(/exec)?$`), []string{"ExitError", "ProcessState"}}, Members: []string{"ExitCode"}}},
}

var mcp = preset{
	name:     "mcp",
	packages: mcpSDKs,
	replies: &replyRows{watches: []*ReplyWatch{{
		Preset: "mcp", Reply: toolResult, Sink: Unflagged, Rule: rule.Fabricate, Origin: "this may fail",
		Message: "when %[1]s is not nil, the tool returns a result without IsError, so the client takes the failure for an answer; set IsError",
	}, {
		Preset: "mcp", Reply: toolResult, Sink: Escapes, Rule: rule.Discard, Origin: "a tool that fails gives a result with IsError, and no error",
		Message: "nothing reads IsError in the result of %[1]s, so a tool that failed passes for one that worked; carry the flag along with the content",
	}}},
}
