package leasedclient

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Client interface {
	Depth(ctx context.Context, id string) (int, error)
}

type Session struct{ URL string }

func (s *Session) Depth(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, s.URL+"/depth/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "session", "depth").Err()
	}
	return n, nil
}

type Pool struct{ idle chan Client }

func NewPool(size int) *Pool {
	p := &Pool{idle: make(chan Client, size)}
	for range size {
		p.idle <- &Session{}
	}
	return p
}

// The client comes out of a channel, its error carries, and its payload is compared untested.
// bar:bad compare
func (p *Pool) Drained(ctx context.Context, id string) (bool, error) {
	c := <-p.idle
	defer func() { p.idle <- c }()
	depth, _ := c.Depth(ctx, id)
	return depth == 0, nil
}
