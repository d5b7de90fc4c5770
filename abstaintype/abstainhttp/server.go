// Package abstainhttp carries outcomes over HTTP.
//
// A server answers with [Write]. An abstention becomes an RFC 9457 problem that holds its
// record, with status 424. A client calls [Do], which gives the outcome back, and also
// tells a lost response from a request that never left.
package abstainhttp

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peer"
)

const (
	// Status is the status of an abstention, 424 Failed Dependency. It is no 2xx, so a client that
	// knows nothing of abstentions fails. It is no 5xx, 408, 409 or 429, which retriers and proxies
	// send again and breakers count. It is no 400 or 422, which a client takes for a denial.
	Status = http.StatusFailedDependency

	// ProblemType is the type member of a problem that holds an abstention.
	ProblemType = "urn:abstainvet:abstention"

	problemMediaType = "application/problem+json"
)

type problem struct {
	Type       string                  `json:"type"`
	Title      string                  `json:"title"`
	Status     int                     `json:"status"`
	Detail     string                  `json:"detail"`
	Abstention *abstaintype.Abstention `json:"abstention"`
}

// Write answers with a known value as JSON, or with an abstention as [WriteAbstention] does.
// Abstentions in the fields of a known value are redacted too.
//
// If the value cannot be encoded, it answers with status 500 and returns the error.
//
//abstain:boundary the response carries the abstention, and the error is only about writing it
func Write[T any](w http.ResponseWriter, o abstaintype.Outcome[T], options ...abstaintype.RedactOption) error {
	v, abs := o.Get()
	if abs != nil {
		WriteAbstention(w, abs, options...)
		return nil
	}
	body, err := peer.EncodeValue(v, options)
	if err != nil {
		http.Error(w, http.StatusText(http.StatusInternalServerError), http.StatusInternalServerError)
		return fmt.Errorf("abstainhttp: encode the response: %w", err)
	}
	w.Header().Set("Content-Type", "application/json")
	_, err = w.Write(body)
	return err
}

// WriteAbstention answers with [Status] and a problem whose abstention member is the
// record, redacted as by [abstaintype.Abstention.Redact]. Nil is sent as Unset.
func WriteAbstention(w http.ResponseWriter, abs *abstaintype.Abstention, options ...abstaintype.RedactOption) {
	public := peer.Redact(abs, peer.MaxRecord, options)
	header := w.Header()
	header.Del("Content-Length") // it may have been set for the answer that was hoped for
	header.Set("Content-Type", problemMediaType)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	w.WriteHeader(Status)
	// As in http.Error, a failed write means that the client is gone.
	_ = json.NewEncoder(w).Encode(problem{
		Type:       ProblemType,
		Title:      "No determination could be made",
		Status:     Status,
		Detail:     public.String(),
		Abstention: public,
	})
}
