// Package acceptance lets an assertion about a party wait, durably, for that party's answer.
//
// The policy in force says how long. Meanwhile the party's gate is provisionally granting.
// Silence is no answer: when the window closes on it, that is recorded as NotDeterminable,
// the gate stays as it is, and nothing can be resolved against the party.
package acceptance

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// Kind is the kind of this package's lineage entries. Their subject is the assertion's ID.
const Kind = "policy.acceptance"

// An Assertion is one party's claim, which another is asked to accept.
type Assertion struct {
	ID         string    `json:"id"` // the same on every retry
	By         string    `json:"by"`
	Party      string    `json:"party"`       // who must answer
	AssertedAt time.Time `json:"asserted_at"` // selects the policy, and starts the window
	Data       []byte    `json:"data,omitempty"`
}

func (a Assertion) check() error {
	if a.ID == "" || a.By == "" || a.Party == "" || a.AssertedAt.IsZero() {
		return errors.New("the ID, both parties and the time are required")
	}
	return errors.Join(sqlstore.CheckKey("ID", a.ID), sqlstore.CheckKey("asserting party", a.By), sqlstore.CheckKey("party", a.Party))
}

// same leaves out the time, which a retry may have taken anew.
func (a Assertion) same(b Assertion) bool {
	return a.By == b.By && a.Party == b.Party && bytes.Equal(a.Data, b.Data)
}

// An Answer is what the party says to an assertion.
type Answer string

// The answers.
const (
	Accepted  Answer = "accepted"
	Contested Answer = "contested"
)

// A Gate says how an assertion bears on what the party may do.
type Gate string

// The states of a gate.
const (
	// ProvisionallyGranting means that the party goes on as before. It holds
	// while the window is open, and for good if that closed in silence.
	ProvisionallyGranting Gate = "provisionally-granting"
	// Answered means that the party answered in time, so the assertion can be ruled on.
	Answered Gate = "answered"
)

// A Status is where an assertion stands.
type Status struct {
	Assertion
	Policy string    // the ID of the policy that gave the window
	Closes time.Time // an answer must come before this
	Gate   Gate

	// Answer is known if it came in time. Otherwise it abstains: as Pending
	// while the window is open, and as NotDeterminable from then on.
	Answer abstaintype.Outcome[Answer]
	// Late is an answer that came after the window closed, or "". It changes neither Answer nor Gate.
	Late Answer
}

var (
	// ErrNotFound means that no assertion has the ID.
	ErrNotFound = errors.New("no such assertion")
	// ErrOtherAssertion means that the ID is recorded with other parties or data.
	ErrOtherAssertion = errors.New("the ID is already recorded for another assertion")
	// ErrAnswered means that the party has already given the other answer. The first one stands.
	ErrAnswered = errors.New("it is already answered otherwise")
)

// An event is the Data of one lineage entry. An assertion has one of these histories:
//
//	asserted, answered
//	asserted, silence, answered-late
type event struct {
	Version   int        `json:"version"`
	Event     eventName  `json:"event"`
	Assertion *Assertion `json:"assertion,omitempty"`
	Policy    string     `json:"policy,omitempty"`
	Closes    *time.Time `json:"closes,omitempty"`
	Answer    Answer     `json:"answer,omitempty"`
}

type eventName string

const (
	eventVersion = 1

	asserted     eventName = "asserted"
	answered     eventName = "answered"
	silence      eventName = "silence"
	answeredLate eventName = "answered-late"
)

func parseEvent(entry lineage.Record) (event, error) {
	var e event
	err := json.Unmarshal(entry.Data, &e)
	switch {
	case e.Version > eventVersion:
		return event{}, fmt.Errorf("entry %d has format version %d: use a newer release", entry.Seq, e.Version)
	case err != nil || e.Version != eventVersion || e.Event == asserted && (e.Assertion == nil || e.Closes == nil):
		return event{}, fmt.Errorf("entry %d is malformed", entry.Seq)
	}
	return e, nil
}

// A history is a Status with what the next entry needs.
type history struct {
	Status
	last    eventName
	lastSeq int64
	given   Answer // in time or late
}

func (h *history) add(e event, entry lineage.Record) {
	h.last, h.lastSeq = e.Event, entry.Seq
	switch e.Event {
	case asserted:
		h.Assertion, h.Policy, h.Closes, h.Gate = *e.Assertion, e.Policy, *e.Closes, ProvisionallyGranting
		h.Answer = abstaintype.Abstain[Answer](entry.Abstention)
	case answered:
		h.Gate, h.Answer, h.given = Answered, abstaintype.Known(e.Answer), e.Answer
	case silence:
		h.Answer = abstaintype.Abstain[Answer](entry.Abstention)
	case answeredLate:
		h.Late, h.given = e.Answer, e.Answer
	}
}
