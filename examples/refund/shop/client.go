package shop

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainmcp"
)

// A Client calls the shop's tools.
type Client struct{ session *mcp.ClientSession }

// Connect opens a session with the server at that URL.
func Connect(ctx context.Context, endpoint string) (*Client, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "refund-agent", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: endpoint}, nil)
	if err != nil {
		return nil, err
	}
	return &Client{session}, nil
}

// Close ends the session.
func (c *Client) Close() error { return c.session.Close() }

// LookUpOrder takes a model's arguments, and gives the order as the model is to read it.
func (c *Client) LookUpOrder(ctx context.Context, args map[string]any) abstaintype.Outcome[map[string]any] {
	order, err := abstainmcp.Call[map[string]any](ctx, c.session, orderTool, args)
	return orAbstain(order, err, abstaintype.NotDeterminable)
}

// Refund pays an order back. The backend does not remove duplicates.
//
//abstain:effect
func (c *Client) Refund(ctx context.Context, order string) abstaintype.Outcome[Status] {
	status, err := abstainmcp.Call[Status](ctx, c.session, refundTool, arguments{order})
	return orAbstain(status, err, abstaintype.Unknown)
}

// RefundStatus asks what became of a refund.
//
//abstain:reconciles
func (c *Client) RefundStatus(ctx context.Context, order string) abstaintype.Outcome[Status] {
	status, err := abstainmcp.Call[Status](ctx, c.session, statusTool, arguments{order})
	return orAbstain(status, err, abstaintype.NotDeterminable)
}

// orAbstain makes an abstention of an error too, since the agent holds the claim either way.
func orAbstain[T any](o abstaintype.Outcome[T], err error, class abstaintype.Class) abstaintype.Outcome[T] {
	if err != nil {
		return abstaintype.Abstain[T](abstaintype.Wrap(err, class, "shop", "tool-result"))
	}
	return o
}
