package peer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/required"
)

// MaxValue is the size of the largest encoded value that is read.
const MaxValue = 16 << 20

// pairStart begins every abstention in compact JSON. It cannot occur inside a string,
// where its quotes would be escaped.
var pairStart = []byte(`["$abstention",{`)

// EncodeValue encodes a known value, and redacts the abstentions in its fields.
// A nil slice or map is sent as an empty one, which any client can read.
func EncodeValue[T any](v T, options []abstaintype.RedactOption) ([]byte, error) {
	rest, err := json.Marshal(abstaintype.Known(emptyForNil(v)))
	if err != nil {
		return nil, err
	}
	var out []byte
	for {
		start := bytes.Index(rest, pairStart)
		if start < 0 {
			return append(out, rest...), nil
		}
		dec, a := json.NewDecoder(bytes.NewReader(rest[start:])), new(abstaintype.Abstention)
		if err := dec.Decode(a); err != nil {
			return nil, err
		}
		public, err := json.Marshal(Redact(a, MaxRecord, options))
		if err != nil {
			return nil, err
		}
		out = append(append(out, rest[:start]...), public...)
		rest = rest[start+int(dec.InputOffset()):]
	}
}

func emptyForNil[T any](v T) T {
	_, encodesItself := any(&v).(json.Marshaler)
	switch r := reflect.ValueOf(&v).Elem(); {
	case encodesItself:
	case r.Kind() == reflect.Slice && r.IsNil():
		r.Set(reflect.MakeSlice(r.Type(), 0, 0))
	case r.Kind() == reflect.Map && r.IsNil():
		r.Set(reflect.MakeMap(r.Type()))
	}
	return v
}

// decodeValue decodes an outcome that a peer sent. It refuses one that lacks a required
// field, and holds every abstention in it to the limits of [DecodeRecord].
func decodeValue[T any](data []byte) (abstaintype.Outcome[T], error) {
	var o abstaintype.Outcome[T]
	if err := checkValue(data, reflect.TypeFor[abstaintype.Outcome[T]]()); err != nil {
		return o, err
	}
	err := json.Unmarshal(data, &o)
	return o, err
}

func checkValue(data []byte, t reflect.Type) error {
	if len(data) > MaxValue {
		return fmt.Errorf("the value is larger than %d MiB", MaxValue>>20)
	}
	var doc any
	if err := json.Unmarshal(data, &doc); err != nil {
		return err
	}
	if doc == nil {
		return errors.New("the value is null")
	}
	if err := checkRecords(doc); err != nil {
		return err
	}
	if missing := required.Missing(t, doc, required.NullIsEmpty); len(missing) > 0 {
		return fmt.Errorf("the value lacks %s", strings.Join(missing, ", "))
	}
	return nil
}

// checkRecords applies checkRecord to each abstention in a decoded document.
func checkRecords(doc any) error {
	var members []any
	switch doc := doc.(type) {
	case map[string]any:
		for _, member := range doc {
			members = append(members, member)
		}
	case []any:
		members = doc
		if isRecord(doc) {
			data, err := json.Marshal(doc)
			if err != nil {
				return err
			}
			return checkRecord(data)
		}
	}
	for _, member := range members {
		if err := checkRecords(member); err != nil {
			return err
		}
	}
	return nil
}

func isRecord(list []any) bool {
	if len(list) != 2 || list[0] != "$abstention" {
		return false
	}
	_, hasBody := list[1].(map[string]any)
	return hasBody
}
