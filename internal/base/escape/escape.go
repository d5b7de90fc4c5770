// Package escape puts a user's text into other formats without letting it become syntax.
package escape

import (
	"encoding/json"
	"io"
	"strings"
	"unicode"
)

// JSON writes an indented document, and leaves < and > readable.
func JSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// Line replaces whatever could end a line or command a terminal with a space. It keeps tabs.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}
