package wiring

import "github.com/abstainvet/abstainvet/internal/base/codec"

// Encode returns the unit in the form in which it is cached and exported.
func (u *Unit) Encode() ([]byte, error) { return codec.Encode(u) }

// Decode is the inverse of [Unit.Encode].
func Decode(data []byte) (*Unit, error) { return codec.Decode[Unit](data) }
