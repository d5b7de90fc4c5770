// Package codec encodes many small values of a few types with encoding/gob.
//
// A new gob encoder first describes its type, and a new decoder compiles that description.
// For a package's summaries that costs three times as much as the values do, so both are used again.
// The types must hold no interface, since an encoder describes the type in one only the first time it meets it.
package codec

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"reflect"
	"sync"
)

var (
	encoders sync.Map // from a reflect.Type to a pool of the encoders that have described it
	decoders sync.Map // from a preamble to a pool of the decoders that have read it
)

func poolOf(pools *sync.Map, key any) *sync.Pool {
	pool, ok := pools.Load(key)
	if !ok {
		pool, _ = pools.LoadOrStore(key, new(sync.Pool))
	}
	return pool.(*sync.Pool)
}

type encoder struct {
	*gob.Encoder
	output   bytes.Buffer
	preamble int // the length of the start of the output, which stays
}

// Encode returns a value in a form that any process can decode.
// That is the length of a preamble, and a gob stream of two values. The first is zero, and ends the preamble.
func Encode[T any](value *T) ([]byte, error) {
	pool := poolOf(&encoders, reflect.TypeFor[T]())
	e, ok := pool.Get().(*encoder)
	if !ok {
		e = new(encoder)
		e.Encoder = gob.NewEncoder(&e.output)
		if err := e.Encode(new(T)); err != nil {
			return nil, err
		}
		e.preamble = e.output.Len()
	}
	e.output.Truncate(e.preamble)
	if err := e.Encode(value); err != nil {
		return nil, err
	}
	data := append(binary.AppendUvarint(nil, uint64(e.preamble)), e.output.Bytes()...)
	pool.Put(e)
	return data, nil
}

type decoder struct {
	*gob.Decoder
	input bytes.Reader
}

// Decode is the inverse of [Encode].
func Decode[T any](data []byte) (*T, error) {
	size, start := binary.Uvarint(data)
	if start <= 0 || size > uint64(len(data)-start) {
		return nil, errors.New("the encoded value is cut short")
	}
	preamble, rest := data[start:][:size], data[start:][size:]
	pool := poolOf(&decoders, string(preamble))
	d, ok := pool.Get().(*decoder)
	if !ok {
		d = new(decoder)
		d.input.Reset(preamble)
		d.Decoder = gob.NewDecoder(&d.input)
		if err := d.Decode(new(T)); err != nil {
			return nil, err
		}
	}
	value := new(T)
	d.input.Reset(rest)
	if err := d.Decode(value); err != nil {
		return nil, err
	}
	pool.Put(d)
	return value, nil
}
