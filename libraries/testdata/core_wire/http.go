// Package core_wire sends and receives abstentions with the runtime's boundary packages.
package core_wire

import (
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainhttp"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

var score func(id string) at.Outcome[int]

// bar:good
func Fetched(req *http.Request) (int, error) {
	o, err := abstainhttp.Do[int](http.DefaultClient, req)
	if err != nil {
		return 0, fmt.Errorf("score: %w", err)
	}
	points, abs := o.Get()
	return points, abs.Err()
}

// bar:good
func FetchedAsOutcome(req *http.Request) at.Outcome[int] {
	o, err := abstainhttp.Do[int](http.DefaultClient, req)
	if err != nil {
		return at.Abstain[int](at.Wrap(err, at.NotDeterminable, "bureau", "score"))
	}
	return o
}

// A 404 is an answer.
// bar:good
func NoneIfNotFound(req *http.Request) (at.Outcome[[]string], error) {
	o, err := abstainhttp.Do[[]string](http.DefaultClient, req)
	var status *abstainhttp.StatusError
	if errors.As(err, &status) && status.Code == http.StatusNotFound {
		return at.Known([]string{}), nil
	}
	return o, err
}

// bar:bad discard
func FetchErrorFlattened(req *http.Request) (at.Outcome[int], error) {
	o, err := abstainhttp.Do[int](http.DefaultClient, req)
	if err != nil {
		return at.Outcome[int]{}, fmt.Errorf("score: %v", err)
	}
	return o, nil
}

// bar:bad compare
func FetchedUnchecked(req *http.Request) (bool, error) {
	o, err := abstainhttp.Do[int](http.DefaultClient, req)
	if err != nil {
		return false, err
	}
	points, _ := o.Get()
	return points < 600, nil
}

// Only the error is looked at, so a lost response passes for a payment.
// bar:bad discard
func OutcomeIgnored(req *http.Request) error {
	_, err := abstainhttp.Do[struct{}](http.DefaultClient, req)
	return err
}

//abstain:effect
func pay(req *http.Request) error {
	o, err := abstainhttp.Do[struct{}](http.DefaultClient, req)
	if err != nil {
		return err
	}
	_, abs := o.Get()
	return abs.Err()
}

// bar:good
func ResentIfUnsent(req *http.Request) error {
	err := pay(req)
	if errors.Is(err, effect.ErrUnsent) {
		return pay(req)
	}
	return err
}

// bar:bad redispatch
func Resent(req *http.Request) error {
	if err := pay(req); err == nil {
		return nil
	}
	return pay(req)
}

// bar:good
func Served(w http.ResponseWriter, r *http.Request) {
	if err := abstainhttp.Write(w, score(r.PathValue("id"))); err != nil {
		log.Print(err)
	}
}

// bar:good
func ServedEarly(w http.ResponseWriter, r *http.Request) {
	points, abs := score(r.PathValue("id")).Get()
	if abs != nil {
		slog.Warn("no score", "abstention", abs.LogValueWithReasons())
		abstainhttp.WriteAbstention(w, abs, at.OmitCauses)
		return
	}
	fmt.Fprint(w, points)
}

// bar:bad substitute,coerce
func ServedUnchecked(w http.ResponseWriter, r *http.Request) error {
	points, _ := score(r.PathValue("id")).Get()
	return abstainhttp.Write(w, at.Known(points))
}

// bar:good
func Redacted(id string) (int, error) {
	points, abs := score(id).Get()
	if public := abs.Redact(); public != nil {
		return 0, public.Err()
	}
	return points, nil
}

// bar:good
func LoggedWithReasons(id string) {
	points, abs := score(id).Get()
	if abs != nil {
		slog.Warn("no score", "abstention", abs.LogValueWithReasons())
		return
	}
	slog.Info("scored", "points", points)
}
