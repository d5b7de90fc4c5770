package preset

var mcp = preset{
	name:     "mcp",
	packages: pattern(`^github\.com/(modelcontextprotocol/go-sdk|mark3labs/mcp-go)(/v\d+)?/mcp$`),
	hint:     hint{names: [][]string{{"CallToolResult", "CallTool"}}},
}
