package main

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type arguments struct {
	Order string `json:"order"`
}

func shopHandler(backend string) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "shop"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "lookup_order"}, func(ctx context.Context, _ *mcp.CallToolRequest, in arguments) (*mcp.CallToolResult, any, error) {
		order, err := fetch(ctx, http.MethodGet, backend+"/orders/"+in.Order)
		if err != nil {
			// Without IsError this is a success, and the model takes the text for the order.
			return textResult("no order: " + err.Error()), nil, nil
		}
		return textResult(order), nil, nil
	})
	mcp.AddTool(server, &mcp.Tool{Name: "refund"}, func(ctx context.Context, _ *mcp.CallToolRequest, in arguments) (*mcp.CallToolResult, any, error) {
		receipt, err := fetch(ctx, http.MethodPost, backend+"/refunds/"+in.Order)
		if err != nil {
			return nil, nil, err
		}
		return textResult(receipt), nil, nil
	})
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

func fetch(ctx context.Context, method, url string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return "", err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return "", errors.New(resp.Status)
	}
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}

type shopClient struct{ session *mcp.ClientSession }

// lookUpOrder never reads IsError, so mending the server alone would change nothing.
func (c shopClient) lookUpOrder(ctx context.Context, order string) (string, error) {
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: "lookup_order", Arguments: arguments{order}})
	if err != nil {
		return "", err
	}
	return textOf(result.Content), nil
}

//abstain:effect
func (c shopClient) refund(ctx context.Context, order string) (string, error) {
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: "refund", Arguments: arguments{order}})
	if err != nil {
		return "", err
	}
	if result.IsError {
		return "", errors.New(textOf(result.Content))
	}
	return textOf(result.Content), nil
}

func textOf(contents []mcp.Content) string {
	text := ""
	for _, content := range contents {
		if t, ok := content.(*mcp.TextContent); ok {
			text += t.Text
		}
	}
	return text
}
