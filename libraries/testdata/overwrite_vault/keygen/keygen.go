// Package keygen makes secrets.
package keygen

import (
	"crypto/rand"
	"encoding/hex"
	"io"
)

func Hex(n int) string {
	buf := make([]byte, n)
	if _, err := io.ReadFull(rand.Reader, buf); err != nil {
		panic(err)
	}
	return hex.EncodeToString(buf)
}
