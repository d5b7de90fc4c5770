package abstaintype

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

const (
	wireVersion = 1
	maxRecords  = 1 << 20
	maxBytes    = 512 << 20
)

var errTooManyRecords = fmt.Errorf("more than %d records", maxRecords)

// wireBody lists a chain flat, each record after its causes. Shared causes are
// written once, depth costs no nesting, and a cycle cannot be expressed.
type wireBody[Chain any] struct {
	Version int `json:"version"`
	wireRecord
	Chain Chain `json:"chain,omitempty"`
}

type wireRecord struct {
	ID      string    `json:"id"`
	Class   *Class    `json:"class"`
	Stage   string    `json:"stage"`
	Input   string    `json:"input"`
	Subject string    `json:"subject,omitempty"`
	Time    time.Time `json:"time"`
	Causes  []string  `json:"causes,omitempty"`
}

func flatten(a *Abstention) (*wireBody[[]wireRecord], error) {
	var records []wireRecord
	for link := range a.chain() {
		if len(records) == maxRecords {
			return nil, fmt.Errorf("abstaintype: encode abstention: %w", errTooManyRecords)
		}
		r := &link.data
		w := wireRecord{ID: r.id, Class: &r.class, Stage: r.stage, Input: r.input, Subject: r.subject, Time: r.time}
		for _, cause := range r.causes {
			w.Causes = append(w.Causes, cause.ID())
		}
		records = append(records, w)
	}
	last := len(records) - 1
	return &wireBody[[]wireRecord]{Version: wireVersion, wireRecord: records[last], Chain: records[:last]}, nil
}

func decodeAbstention(pair []byte) (*Abstention, error) {
	a, err := make(decoder).decode(pair)
	if err != nil {
		return nil, fmt.Errorf("abstaintype: decode abstention: %w", err)
	}
	return a, nil
}

// A decoder holds the records read so far, by ID.
type decoder map[string]*Abstention

func (d decoder) decode(pair []byte) (*Abstention, error) {
	if len(pair) > maxBytes {
		return nil, fmt.Errorf("more than %d MiB", maxBytes>>20)
	}
	data, err := secondOfPair(pair)
	if err != nil {
		return nil, err
	}
	// A later version may not fit these fields, so its number is the better error.
	var body wireBody[json.RawMessage]
	err = json.Unmarshal(data, &body)
	if body.Version > wireVersion || err == nil && body.Version != wireVersion {
		return nil, fmt.Errorf("format version %d is not supported; this release reads version %d", body.Version, wireVersion)
	}
	if err != nil {
		return nil, err
	}
	if err := d.addChain(body.Chain); err != nil {
		return nil, err
	}
	root, err := d.add(body.wireRecord)
	if err != nil {
		return nil, err
	}
	for link := range root.chain() {
		delete(d, link.ID())
	}
	if len(d) > 0 {
		return nil, fmt.Errorf("%d records of the chain do not lead to %q", len(d), root.ID())
	}
	return root, nil
}

// addChain reads one record at a time, so that a bad list is refused before it is built.
func (d decoder) addChain(list []byte) error {
	if list == nil || isNull(list) {
		return nil
	}
	dec := json.NewDecoder(bytes.NewReader(list))
	if open, err := dec.Token(); err != nil || open != json.Delim('[') {
		return errors.New("chain is not a list")
	}
	for dec.More() {
		var w wireRecord
		if err := dec.Decode(&w); err != nil {
			return err
		}
		if _, err := d.add(w); err != nil {
			return err
		}
	}
	return nil
}

func (d decoder) add(w wireRecord) (*Abstention, error) {
	switch {
	case len(d) == maxRecords:
		return nil, errTooManyRecords
	case w.ID == "" || w.Class == nil:
		return nil, errors.New("a record lacks its id or class")
	case d[w.ID] != nil:
		return nil, fmt.Errorf("record %q appears twice", w.ID)
	}
	t := w.Time.UTC()
	if t.Year() < 0 || t.Year() > 9999 {
		return nil, fmt.Errorf("the time of record %q is out of range", w.ID)
	}
	a := &Abstention{data: record{id: w.ID, class: *w.Class, stage: w.Stage, input: w.Input, subject: w.Subject, time: t}}
	for _, id := range w.Causes {
		if d[id] == nil {
			return nil, fmt.Errorf("cause %q of record %q is dangling or forms a cycle: it is not listed earlier", id, w.ID)
		}
		a.data.causes = append(a.data.causes, d[id])
	}
	if w.ID == unset.ID() && *w.Class == Unset && w.Stage+w.Input+w.Subject == "" && t.IsZero() && len(w.Causes) == 0 {
		a = unset
	}
	d[w.ID] = a
	return a, nil
}
