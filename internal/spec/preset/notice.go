package preset

// A Notice is a kind of message that tells a model what became of a tool. The model is a reader, as a log's is,
// so an abstention's text may go into one.
type Notice struct {
	Type Type

	// Field, if set, must hold one of the Constants, in their exact spelling.
	Field     string
	Constants []string

	// Makers lists the SDK's functions that make one from their arguments.
	Makers []string
}

// ToolRole is the role of a chat message that holds a tool's result, in its exact spelling.
const ToolRole = `"tool"`

// Notices apply whichever presets are on.
var Notices = []Notice{
	{
		Type: callToolResult, Field: "IsError", Constants: []string{"true"},
		Makers: []string{"NewToolResultError", "NewToolResultErrorFromErr", "NewToolResultErrorf"},
	},
	{
		Type:   Type{official, []string{"ChatCompletionToolMessageParam", "ResponseInputItemFunctionCallOutputParam"}},
		Makers: []string{"ToolMessage", "ResponseInputItemParamOfFunctionCallOutput"},
	},
	{Type: Type{openAI, []string{"ChatCompletionMessage"}}, Field: "Role", Constants: []string{ToolRole, `"function"`}},
	{
		Type:   Type{anthropic, []string{"ToolResultBlockParam", "BetaToolResultBlockParam"}},
		Makers: []string{"NewToolResultBlock", "NewBetaToolResultBlock"},
	},
	{
		Type:   Type{gemini, []string{"FunctionResponse"}},
		Makers: []string{"NewPartFromFunctionResponse", "NewPartFromFunctionResponseWithParts", "NewContentFromFunctionResponse"},
	},
}
