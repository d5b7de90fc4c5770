// Package peer holds what the HTTP, MCP and gRPC boundaries share: how records and values
// are encoded for another process, and how far one that arrives is trusted.
//
// The modules abstainmcp and abstaingrpc import it, and a program may pair them with a later
// runtime. So its exported functions are as fixed as public ones.
package peer

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/abstainvet/abstainvet/abstaintype"
)

const (
	// MaxRecord is the size of the largest encoded record that is read, with its chain.
	MaxRecord = 64 << 10
	// maxName bounds an id, class, stage or input.
	maxName = 256
)

// DecodeRecord decodes a record that a peer sent. It never returns two nils.
func DecodeRecord(data []byte) (*abstaintype.Abstention, error) {
	if err := checkRecord(data); err != nil {
		return nil, err
	}
	a := new(abstaintype.Abstention)
	if err := json.Unmarshal(data, a); err != nil {
		return nil, err
	}
	return a, nil
}

type names struct {
	ID, Class, Stage, Input string
	Chain                   []names
}

// checkRecord refuses a record that is too large, or that could forge a log line or move
// a terminal's cursor. Names are printed as they are, whereas a subject is always quoted.
func checkRecord(data []byte) error {
	if len(data) > MaxRecord {
		return fmt.Errorf("the abstention record is larger than %d KiB", MaxRecord>>10)
	}
	if len(data) == 0 || string(data) == "null" {
		return errors.New("the abstention record is missing")
	}
	var root names
	_ = json.Unmarshal(data, &[2]any{new(string), &root}) // Abstention.UnmarshalJSON has the better errors
	for _, r := range append(root.Chain, root) {
		for _, name := range []string{r.ID, r.Class, r.Stage, r.Input} {
			if len(name) > maxName || strings.ContainsFunc(name, unprintable) {
				return fmt.Errorf("the name %.40q in the abstention record is not printable text of at most %d bytes", name, maxName)
			}
		}
	}
	return nil
}

func unprintable(r rune) bool { return !unicode.IsGraphic(r) }
