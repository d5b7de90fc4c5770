package preset

var llm = preset{
	name: "llm",
	packages: pattern(`^(github\.com/(openai/openai-go|sashabaranov/go-openai|anthropics/anthropic-sdk-go)(/v\d+)?(/responses)?|` +
		`google\.golang\.org/genai)$`),
}
