package abstainhttp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peer"
)

// Do sends req and decodes the JSON of a 2xx response into T. With struct{} for T, any body will do.
//
// The outcome abstains with the server's own record if it sent one. If the response was lost or
// has a 5xx status, the class is Unknown, or NotDeterminable for a method that is
// idempotent by RFC 9110: GET, HEAD, OPTIONS, TRACE, PUT and DELETE.
//
// The error is not nil in three cases, and the outcome then abstains too:
//   - The request provably never left. The error wraps effect.ErrUnsent.
//   - The server refused it with a 4xx status. The error is a [*StatusError].
//   - The response cannot be read: it is malformed, lacks a required field, is larger than 16 MiB, or
//     holds a record of a later version. The error says which, and carries the abstention of a lost response.
func Do[T any](client *http.Client, req *http.Request) (abstaintype.Outcome[T], error) {
	call := peer.Call[T]{Stage: "http", Repeatable: idempotent(req.Method)}
	if err := req.Context().Err(); err != nil {
		if req.Body != nil {
			_ = req.Body.Close() // as client.Do would
		}
		return call.Unsent(err)
	}
	ctx, neverConnected := peer.WatchConnections(req.Context())
	resp, err := client.Do(req.WithContext(ctx))
	if err != nil {
		if neverConnected() {
			return call.Unsent(err)
		}
		return call.Lost(err)
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(resp.Body, peer.MaxValue+1))
	if err != nil {
		return call.Lost(err)
	}
	if len(body) > peer.MaxValue {
		return call.Unreadable(fmt.Errorf("the body is larger than %d MiB", peer.MaxValue>>20))
	}
	return read(call, resp, bytes.TrimPrefix(body, []byte("\ufeff")))
}

func read[T any](call peer.Call[T], resp *http.Response, body []byte) (abstaintype.Outcome[T], error) {
	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	if resp.StatusCode/100 == 2 && mediaType != problemMediaType {
		return call.Value(body)
	}
	var p struct {
		Type       any
		Abstention json.RawMessage
	}
	err := json.Unmarshal(body, &p)
	switch {
	case p.Type == ProblemType:
		return call.Record(p.Abstention)
	case err != nil && resp.StatusCode == Status && mediaType == problemMediaType:
		return call.Unreadable(err)
	}
	status := &StatusError{Code: resp.StatusCode, Header: resp.Header, Body: body}
	// After a POST and a 303, a 404 is about the page with the receipt. The POST has been acted on.
	redirected := resp.Request != nil && idempotent(resp.Request.Method) != call.Repeatable
	if resp.StatusCode/100 == 4 && !redirected {
		return call.Refused(status)
	}
	return call.Lost(status)
}

// idempotent ignores an Idempotency-Key header, since nothing shows that the server honours it.
func idempotent(method string) bool {
	switch method {
	case "", http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace, http.MethodPut, http.MethodDelete:
		return true
	}
	return false
}

// A StatusError is a response that is neither a success nor an abstention. [Do] returns
// it for a 4xx status. For any other it is the Reason of the abstention.
type StatusError struct {
	Code   int
	Header http.Header
	Body   []byte
}

// Error gives the status. It leaves out the body, which is the peer's text.
func (e *StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code))
}
