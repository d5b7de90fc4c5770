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
	maxLinks    = 4 << 20 // from a record to a cause
	maxBytes    = 512 << 20
)

var (
	errTooManyRecords = fmt.Errorf("more than %d records", maxRecords)
	errTooManyLinks   = fmt.Errorf("more than %d causes in all", maxLinks)
)

// wireBody lists a chain flat, each record after its causes. Shared causes are
// written once, depth costs no nesting, and a cycle cannot be expressed.
type wireBody[Causes, Chain any] struct {
	Version int `json:"version"`
	wireRecord[Causes]
	Chain Chain `json:"chain,omitempty"`
}

type wireRecord[Causes any] struct {
	ID      string    `json:"id"`
	Class   *Class    `json:"class"`
	Stage   string    `json:"stage"`
	Input   string    `json:"input"`
	Subject string    `json:"subject,omitempty"`
	Time    time.Time `json:"time"`
	Causes  Causes    `json:"causes,omitempty"`
}

// A list is read as raw JSON first, so that one that is too long is refused before it is built.
type (
	writtenRecord = wireRecord[[]string]
	writtenBody   = wireBody[[]string, []writtenRecord]
	readRecord    = wireRecord[json.RawMessage]
	readBody      = wireBody[json.RawMessage, json.RawMessage]
)

func flatten(a *Abstention) (*writtenBody, error) {
	w := newWalker()
	var chain []*Abstention
	links := 0
	for link := range w.walk(a) {
		chain, links = append(chain, link), links+len(link.data.causes)
		switch {
		case len(chain) > maxRecords:
			return nil, fmt.Errorf("abstaintype: encode abstention: %w", errTooManyRecords)
		case links > maxLinks:
			return nil, fmt.Errorf("abstaintype: encode abstention: %w", errTooManyLinks)
		}
	}
	ids := w.uniqueIDs(chain)
	records := make([]writtenRecord, len(chain))
	for i, link := range chain {
		r := &link.data
		records[i] = writtenRecord{ID: ids[i], Class: &r.class, Stage: r.stage, Input: r.input, Subject: r.subject, Time: r.time}
		for _, cause := range r.causes {
			records[i].Causes = append(records[i].Causes, ids[w.number[cause]])
		}
	}
	last := len(records) - 1
	return &writtenBody{Version: wireVersion, wireRecord: records[last], Chain: records[:last]}, nil
}

func decodeAbstention(pair []byte) (*Abstention, error) {
	d := decoder{records: map[string]*Abstention{}}
	a, err := d.decode(pair)
	if err != nil {
		return nil, fmt.Errorf("abstaintype: decode abstention: %w", err)
	}
	return a, nil
}

// A decoder holds what has been read so far.
type decoder struct {
	records map[string]*Abstention // by ID
	links   int
}

func (d *decoder) decode(pair []byte) (*Abstention, error) {
	if len(pair) > maxBytes {
		return nil, fmt.Errorf("more than %d MiB", maxBytes>>20)
	}
	data, err := secondOfPair(pair)
	if err != nil {
		return nil, err
	}
	// A later version may not fit these fields, so its number is the better error.
	var body readBody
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
	for reached := []*Abstention{root}; len(reached) > 0; {
		link := reached[len(reached)-1]
		if reached = reached[:len(reached)-1]; d.records[link.ID()] != nil {
			delete(d.records, link.ID())
			reached = append(reached, link.data.causes...)
		}
	}
	if len(d.records) > 0 {
		return nil, fmt.Errorf("%d records of the chain do not lead to %.80q", len(d.records), root.ID())
	}
	return root, nil
}

// addChain reads one record at a time, so that a bad list is refused before it is built.
func (d *decoder) addChain(list []byte) error {
	if list == nil || isNull(list) {
		return nil
	}
	dec := json.NewDecoder(bytes.NewReader(list))
	if open, err := dec.Token(); err != nil || open != json.Delim('[') {
		return errors.New("chain is not a list")
	}
	for w := new(readRecord); dec.More(); {
		*w = readRecord{}
		if err := dec.Decode(w); err != nil {
			return err
		}
		if _, err := d.add(*w); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) add(w readRecord) (*Abstention, error) {
	switch {
	case len(d.records) == maxRecords:
		return nil, errTooManyRecords
	case w.ID == "" || w.Class == nil:
		return nil, errors.New("a record lacks its id or class")
	case d.records[w.ID] != nil:
		return nil, fmt.Errorf("record %.80q appears twice", w.ID)
	}
	t := w.Time.UTC()
	if t.Year() < 0 || t.Year() > 9999 {
		return nil, fmt.Errorf("the time of record %.80q is out of range", w.ID)
	}
	causes, err := d.causes(w)
	if err != nil {
		return nil, err
	}
	a := &Abstention{data: record{id: w.ID, class: *w.Class, stage: w.Stage, input: w.Input, subject: w.Subject, time: t, causes: causes}}
	if w.ID == unset.ID() && *w.Class == Unset && w.Stage+w.Input+w.Subject == "" && t.IsZero() && len(causes) == 0 {
		a = unset
	}
	d.records[w.ID] = a
	return a, nil
}

func (d *decoder) causes(w readRecord) ([]*Abstention, error) {
	if w.Causes == nil {
		return nil, nil
	}
	atMost := bytes.Count(w.Causes, []byte(",")) + 1
	if d.links += atMost; d.links > maxLinks {
		return nil, errTooManyLinks
	}
	ids := make([]string, 0, atMost)
	if err := json.Unmarshal(w.Causes, &ids); err != nil || len(ids) == 0 {
		return nil, err
	}
	causes := make([]*Abstention, len(ids))
	for i, id := range ids {
		if causes[i] = d.records[id]; causes[i] == nil {
			return nil, fmt.Errorf("cause %.80q of record %.80q is dangling or forms a cycle: it is not listed earlier", id, w.ID)
		}
	}
	return causes, nil
}
