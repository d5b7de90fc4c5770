// Package shop serves the shop's backend as MCP tools, and has a client for them.
package shop

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainhttp"
	"github.com/abstainvet/abstainvet/abstaintype/abstainmcp"
)

// The annotations decide what a lost response means: for refundTool alone, it is Unknown.
var (
	orderTool  = &mcp.Tool{Name: "lookup_order", Description: "Look up an order.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
	refundTool = &mcp.Tool{Name: "refund", Description: "Refund an order in full."}
	statusTool = &mcp.Tool{Name: "refund_status", Description: "Say whether an order has been refunded.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
)

type arguments struct {
	Order string `json:"order" jsonschema:"the order's number"`
}

// An Order is what the shop knows of a purchase.
type Order struct {
	DaysSinceDelivery int `json:"days_since_delivery"`
}

// A Status says whether an order has been refunded.
type Status struct {
	Refunded bool `json:"refunded"`
}

// Handler serves the tools of the backend at that URL.
func Handler(backend string) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1"}, nil)
	abstainmcp.AddTool(server, orderTool, forward[Order](http.MethodGet, backend+"/orders/"))
	abstainmcp.AddTool(server, refundTool, forward[Status](http.MethodPost, backend+"/refunds/"))
	abstainmcp.AddTool(server, statusTool, forward[Status](http.MethodGet, backend+"/refunds/"))
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
}

// forward makes a tool of one of the backend's endpoints.
func forward[T any](method, prefix string) abstainmcp.Handler[arguments, T] {
	return func(ctx context.Context, call *mcp.CallToolRequest, in arguments) (abstaintype.Outcome[T], error) {
		req, err := http.NewRequestWithContext(ctx, method, prefix+url.PathEscape(in.Order), nil)
		if err != nil {
			return abstaintype.Outcome[T]{}, err
		}
		answer, err := abstainhttp.Do[T](http.DefaultClient, req)
		if err != nil {
			return answer, err
		}
		v, abs := answer.Get()
		if abs != nil {
			// The reason does not cross to the client, which gets this record's id to find it by.
			abs = abs.About(in.Order).Through(call.Params.Name)
			slog.WarnContext(ctx, "the backend gave no answer", "abstention", abs.LogValueWithReasons())
		}
		return abstaintype.Of(v, abs), nil
	}
}
