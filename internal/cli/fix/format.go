package fix

import (
	"bytes"
	"fmt"
	"go/format"
	"slices"
)

var (
	bom  = []byte("\uFEFF")
	lf   = []byte("\n")
	crlf = []byte("\r\n")
)

// formatLike formats an edited file, and gives it the byte order mark and the line endings of the old one.
func formatLike(old, edited []byte) ([]byte, error) {
	edited, marked := bytes.CutPrefix(edited, bom)
	formatted, err := format.Source(bytes.ReplaceAll(edited, crlf, lf))
	if err != nil {
		return nil, fmt.Errorf("the result would not parse: %w", err)
	}
	if 2*bytes.Count(old, crlf) > bytes.Count(old, lf) {
		formatted = bytes.ReplaceAll(formatted, lf, crlf)
	}
	if marked {
		formatted = slices.Concat(bom, formatted)
	}
	return formatted, nil
}
