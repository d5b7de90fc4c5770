package preset

import (
	"go/token"
	"go/types"
	"testing"
)

// A module can require only one release of an SDK, so the cases in libraries cannot show the older name.
func TestAToolResultIsKnownAtAnyVersion(t *testing.T) {
	for _, c := range []struct {
		path, name string
		want       bool
	}{
		{"github.com/modelcontextprotocol/go-sdk/mcp", "CallToolResult", true},
		{"github.com/modelcontextprotocol/go-sdk/mcp", "CallToolResultFor", true},
		{"github.com/mark3labs/mcp-go/v2/mcp", "CallToolResult", true},
		{"github.com/mark3labs/mcp-gopher/mcp", "CallToolResult", false},
	} {
		named := types.NewNamed(types.NewTypeName(token.NoPos, types.NewPackage(c.path, "mcp"), c.name, nil), types.NewStruct(nil, nil), nil)
		if got := toolResult.Whole.Is(types.NewPointer(named)); got != c.want {
			t.Errorf("*%s is a tool's result: %t", named, got)
		}
	}
}
