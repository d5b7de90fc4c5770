package output

import (
	"os"
	"strings"
	"unicode/utf16"

	"github.com/abstainvet/abstainvet/internal/base/place"
)

// sources holds the lines of each file that has been read.
type sources map[string][]string

// split gives the text on either side of a place. A //line comment can name a place that does not exist.
func (s sources) split(p place.Place) (before, after string, ok bool) {
	lines, read := s[p.File]
	if !read {
		if data, err := os.ReadFile(p.File); err == nil {
			lines = strings.Split(string(data), "\n")
		}
		s[p.File] = lines
	}
	if p.Line < 1 || p.Line > len(lines) {
		return "", "", false
	}
	line := strings.TrimSuffix(lines[p.Line-1], "\r")
	if p.Column < 1 || p.Column > len(line)+1 {
		return "", "", false
	}
	return strings.TrimPrefix(line[:p.Column-1], "\uFEFF"), line[p.Column-1:], true
}

// column gives a place's column in UTF-16 code units, as SARIF and GitHub count.
func (s sources) column(p place.Place) int {
	before, _, ok := s.split(p)
	if !ok {
		return p.Column
	}
	return len(utf16.Encode([]rune(before))) + 1
}
