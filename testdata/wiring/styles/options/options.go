package options

import (
	"context"

	"wiring/world"
)

type Client struct {
	send     world.Tool
	layers   []func(world.Tool) world.Tool
	attempts int
}

type Option func(*Client)

func WithSender(t world.Tool) Option { return func(c *Client) { c.send = t } }

func WithRetry() Option {
	return func(c *Client) { c.layers = append(c.layers, world.Retry) }
}

func New(options ...Option) *Client {
	c := &Client{}
	for _, option := range options {
		option(c)
	}
	for _, layer := range c.layers {
		c.send = layer(c.send)
	}
	return c
}

func (c *Client) Send(ctx context.Context, id string) error { return c.send(ctx, id) }

// bar:good
func Searches() *Client { return New(WithSender(world.Search), WithRetry()) }

// bar:good
func RefundsOnce() *Client { return New(WithSender(world.Refund)) }

// bar:bad redispatch
func Refunds() *Client { return New(WithSender(world.Refund), WithRetry()) }
