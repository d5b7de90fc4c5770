package abstaintype

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// An abstention is a pair and not an object, because an object would decode
// into a client's struct as all zeros.
const (
	abstentionTag = "$abstention"
	knownTag      = "$known" // escapes a known value that is null or starts like a pair
)

// MarshalJSON encodes a as ["$abstention", {…}], and nil as null.
func (a *Abstention) MarshalJSON() ([]byte, error) {
	if a == nil {
		return []byte("null"), nil
	}
	body, err := flatten(a)
	if err != nil {
		return nil, err
	}
	return marshal([]any{abstentionTag, body})
}

// UnmarshalJSON fills a zero Abstention; null gives [Unset]. It refuses a
// receiver that holds a record, since others may share it. It also refuses cycles,
// dangling causes, and input of more than 1,048,576 records, 4,194,304 causes or 512 MiB.
func (a *Abstention) UnmarshalJSON(data []byte) error {
	if a == nil || a.data.id != "" {
		return errors.New("abstaintype: can only decode into a new Abstention")
	}
	decoded := unset
	if !isNull(data) {
		if leadingTag(data) != abstentionTag {
			return fmt.Errorf("abstaintype: an abstention must be a pair that starts with %q", abstentionTag)
		}
		var err error
		if decoded, err = decodeAbstention(data); err != nil {
			return err
		}
	}
	a.data = decoded.data
	return nil
}

// MarshalJSON encodes a known value as itself and an abstention as
// [Abstention.MarshalJSON] does. A known value that would read back as something
// else, such as a nil slice, becomes ["$known", value].
func (o Outcome[T]) MarshalJSON() ([]byte, error) {
	v, abs := o.Get()
	if abs != nil {
		return abs.MarshalJSON()
	}
	data, err := marshal(&v)
	if err != nil {
		return nil, err
	}
	if isNull(data) || leadingTag(data) != "" {
		return marshal([]any{knownTag, json.RawMessage(data)})
	}
	return data, nil
}

// UnmarshalJSON replaces o; null gives [Unset]. After an error o is unchanged.
func (o *Outcome[T]) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		*o = Outcome[T]{}
		return nil
	}
	switch leadingTag(data) {
	case abstentionTag:
		abs, err := decodeAbstention(data)
		if err != nil {
			return err
		}
		*o = Abstain[T](abs)
		return nil
	case knownTag:
		var err error
		if data, err = secondOfPair(data); err != nil {
			return fmt.Errorf("abstaintype: decode %s: %w", knownTag, err)
		}
	}
	var v T
	if err := json.Unmarshal(data, &v); err != nil {
		return err
	}
	*o = Known(v)
	return nil
}

// marshal leaves HTML escaping to the caller's encoder.
func marshal(v any) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	return bytes.TrimSpace(buf.Bytes()), nil
}

func isNull(data []byte) bool { return string(bytes.TrimSpace(data)) == "null" }

// leadingTag returns the tag that data starts with, however it is escaped, or "".
func leadingTag(data []byte) string {
	rest, isArray := bytes.CutPrefix(bytes.TrimSpace(data), []byte("["))
	if !isArray {
		return ""
	}
	first, _ := json.NewDecoder(bytes.NewReader(rest)).Token() // invalid JSON has no tag
	if tag, _ := first.(string); tag == abstentionTag || tag == knownTag {
		return tag
	}
	return ""
}

func secondOfPair(data []byte) ([]byte, error) {
	var members [3]json.RawMessage // a third shows that it is no pair; any more are skipped
	if err := json.Unmarshal(data, &members); err != nil {
		return nil, err
	}
	if members[1] == nil || members[2] != nil {
		return nil, errors.New("not a pair")
	}
	return members[1], nil
}
