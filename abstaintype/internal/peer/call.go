package peer

import (
	"bytes"
	"context"
	"fmt"
	"net/http/httptrace"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// A Call is one request to a peer. Its methods give the results for each way that it can end.
type Call[T any] struct {
	Stage      string
	Repeatable bool // making it twice does no more than making it once
}

// Class is the class of the abstention if the request may have arrived.
func (c Call[T]) Class() abstaintype.Class {
	if c.Repeatable {
		return abstaintype.NotDeterminable
	}
	return abstaintype.Unknown
}

// Value is for an answer that claims success. A caller that asks for struct{} wants
// no value, so it takes anything but an abstention.
func (c Call[T]) Value(data []byte) (abstaintype.Outcome[T], error) {
	if _, wantsNothing := any(new(T)).(*struct{}); wantsNothing && !bytes.Contains(data, []byte(`"$abstention"`)) {
		data = []byte("{}")
	}
	o, err := decodeValue[T](data)
	if err != nil {
		return c.Unreadable(err)
	}
	return o, nil
}

// Record is for an answer that claims to be an abstention.
func (c Call[T]) Record(data []byte) (abstaintype.Outcome[T], error) {
	abs, err := DecodeRecord(data)
	if err != nil {
		return c.Unreadable(err)
	}
	return abstaintype.Abstain[T](abs), nil
}

// Lost is for a request that may have arrived, and was not answered.
func (c Call[T]) Lost(reason error) (abstaintype.Outcome[T], error) {
	return abstaintype.Abstain[T](abstaintype.Wrap(reason, c.Class(), c.Stage, "response")), nil
}

// Unreadable is for an answer that is malformed, too large or of a later version.
func (c Call[T]) Unreadable(problem error) (abstaintype.Outcome[T], error) {
	abs := abstaintype.New(c.Class(), c.Stage, "readable-response")
	return abstaintype.Abstain[T](abs), UnreadableError(abs, problem)
}

// UnreadableError carries abs and names the problem, whose text may quote the peer and so is cut short.
func UnreadableError(abs *abstaintype.Abstention, problem error) error {
	return fmt.Errorf("%w: %.300s", abs.Err(), problem.Error())
}

// Refused is for a request that the peer turned down.
func (c Call[T]) Refused(err error) (abstaintype.Outcome[T], error) {
	return abstaintype.Abstain[T](abstaintype.Wrap(err, abstaintype.NotDeterminable, c.Stage, "response")), err
}

// Unsent is for a request that provably never left.
func (c Call[T]) Unsent(err error) (abstaintype.Outcome[T], error) {
	return c.Refused(fmt.Errorf("%w: %w", effect.ErrUnsent, err))
}

// WatchConnections returns a context for HTTP requests, and a function which says that net/http
// tried to connect for them and never did. An error's type cannot show that: the refused connection
// may be for a redirect or a retry, after the first request has arrived.
func WatchConnections(ctx context.Context) (_ context.Context, neverConnected func() bool) {
	var tried, connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { tried.Store(true) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	return ctx, func() bool { return tried.Load() && !connected.Load() }
}
