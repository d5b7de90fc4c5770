package closures

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"idioms/support/desk"
)

// A deferred closure uses the result unguarded.
// bar:bad substitute
func DeferUses(b desk.Bureau, g desk.Registry) (v int, err error) {
	defer func() { g.Note("x", v) }()
	v, err = desk.LoadScore(b, "x")
	return
}

// A helper renders and its result is parsed.
// bar:bad launder
func ParseDescribed(b desk.Bureau) int {
	n, _ := strconv.Atoi(DescribeTrim(b))
	return n
}

// The error's text is compared.
// bar:bad launder
func ErrTextEq(b desk.Bureau) bool {
	_, abs := b.Score("x").Get()
	return strings.Contains(abs.Err().Error(), "pending")
}

// The outcome's text is scanned.
// bar:bad launder
func Sscan(b desk.Bureau) (n int) {
	fmt.Sscan(b.Score("x").String(), &n)
	return n
}

// An encoder and decoder over one buffer.
// bar:bad launder
func BufRound(b desk.Bureau) (n int) {
	var buf bytes.Buffer
	json.NewEncoder(&buf).Encode(b.Score("x"))
	json.NewDecoder(&buf).Decode(&n)
	return n
}
