package wiring

import (
	"bytes"
	"encoding/gob"
)

// Encode returns the unit in the form in which it is cached and exported.
func (u *Unit) Encode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(u)
	return data.Bytes(), err
}

// Decode is the inverse of [Unit.Encode].
func Decode(data []byte) (*Unit, error) {
	u := new(Unit)
	return u, gob.NewDecoder(bytes.NewReader(data)).Decode(u)
}
