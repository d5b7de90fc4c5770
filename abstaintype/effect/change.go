package effect

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
)

// KindChange is the kind of the lineage entries that a store from [OpenSQLWithLineage] appends.
// Their subject is the operation's ID, and their abstention says what it then waited for.
const KindChange = "effect.change"

const changeVersion = 1

// A Change is an operation as one revision left it. The lineage cannot forget,
// so it has only a hash of the terms, which may hold account numbers.
type Change struct {
	Revision        int64     `json:"revision"`
	Task            string    `json:"task,omitempty"`
	Provider        string    `json:"provider"`
	TermsSHA256     string    `json:"terms_sha256"` // in hexadecimal
	Status          State     `json:"status"`       // see [Record.Status]
	Attempt         int       `json:"attempt"`
	Evidence        Evidence  `json:"evidence"`
	OtherReferences []string  `json:"other_references,omitempty"`
	Escalated       bool      `json:"escalated,omitempty"`
	Withdrawn       bool      `json:"withdrawn,omitempty"`
	Decision        *Decision `json:"decision,omitempty"` // if a person made this change
}

type storedChange struct {
	Version int `json:"version"`
	Change
}

// ParseChange reads the Data of a lineage entry of [KindChange].
func ParseChange(data []byte) (Change, error) {
	var stored storedChange
	if err := json.Unmarshal(data, &stored); err != nil {
		return Change{}, fmt.Errorf("effect: read change: %w", err)
	}
	if stored.Version != changeVersion {
		return Change{}, fmt.Errorf("effect: read change: format version %d is not supported", stored.Version)
	}
	return stored.Change, nil
}

func (r Record) lineageEntry() (chain.Entry, error) {
	terms := sha256.Sum256(r.Terms)
	c := Change{
		Revision: r.Revision, Task: r.Task, Provider: r.Provider, TermsSHA256: hex.EncodeToString(terms[:]),
		Status: r.Status(), Attempt: r.Attempt, Evidence: r.Evidence, OtherReferences: r.OtherReferences,
		Escalated: r.Escalated, Withdrawn: r.Withdrawn,
	}
	if n := len(r.Decisions); n > 0 && r.Decisions[n-1].Revision == r.Revision {
		c.Decision = &r.Decisions[n-1]
	}
	data, err := json.Marshal(storedChange{changeVersion, c})
	entry := chain.Entry{Kind: KindChange, Subject: r.ID, Data: data}
	if r.Open() {
		entry.Abstention = r.Abstention
	}
	return entry, err
}
