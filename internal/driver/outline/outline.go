// Package outline cuts the function bodies out of Go source without parsing it.
// Bodies are most of a file, and an importer needs none of them. [Trim] then cuts the declarations that it does not need either.
package outline

import (
	"bytes"
	"iter"
)

// Of returns src with the bodies of its top-level functions emptied, and without its lines of prose. What is left keeps its line numbers.
func Of(src []byte) []byte {
	out := make([]byte, 0, len(src)/2)
	for kept, body := range Split(src) {
		out = appendCode(out, kept)
		for range bytes.Count(body, []byte{'\n'}) {
			out = append(out, '\n')
		}
	}
	return out
}

// appendCode appends src without the comments that start with "// ". A directive has no space there.
func appendCode(out, src []byte) []byte {
	for {
		at := bytes.IndexAny(src, "\"'`/")
		if at < 0 {
			return append(out, src...)
		}
		next := min(skip(src, at), len(src))
		if !bytes.HasPrefix(src[at:], []byte("// ")) {
			at = next
		}
		out, src = append(out, src[:at]...), src[next:]
	}
}

// Split yields the text up to each body's opening brace, and the text between its braces.
// The last pair has the rest of the file and no body. A function that does not start
// its line keeps its body, and so does one whose braces do not match.
func Split(src []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(kept, body []byte) bool) {
		from := 0
		inSignature := false
		var last []byte // the last word, literal, operator or bracketed group
		for at := 0; at < len(src); {
			next := skip(src, at)
			switch c := src[at]; {
			case isWordByte(c):
				for next < len(src) && isWordByte(src[next]) {
					next++
				}
			case c == '(' || c == '[' || c == '{':
				next = skipGroup(src, at)
			}
			if next > len(src) {
				break
			}
			switch token := src[at:next]; {
			case token[0] == ';' || token[0] <= ' ' || token[0] == '/' && len(token) > 1:
				inSignature = inSignature && (opensType(last) || !bytes.ContainsAny(token, ";\n"))
			case string(token) == "func" && at > 0 && src[at-1] == '\n' && endsDeclaration(last):
				inSignature, last = true, token
			case token[0] == '{' && inSignature && !opensType(last):
				if !yield(src[from:at+1], token[1:len(token)-1]) {
					return
				}
				from, inSignature, last = next-1, false, token
			default:
				last = token
			}
			at = next
		}
		yield(src[from:], nil)
	}
}

func opensType(token []byte) bool { return string(token) == "struct" || string(token) == "interface" }

// endsDeclaration says whether a line break after this token ends a declaration.
func endsDeclaration(token []byte) bool {
	return len(token) > 1 && string(token) != "chan" || len(token) == 1 && isWordByte(token[0])
}

// skipGroup returns the offset after the bracket that closes the one at src[at], or one past the end if none does.
func skipGroup(src []byte, at int) int {
	for depth := 0; at < len(src); at++ {
		switch src[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case '"', '\'', '`', '/':
			at = skip(src, at) - 1
		}
	}
	return len(src) + 1
}

// skip returns the offset after the comment or literal that starts at src[at], or else after that byte.
func skip(src []byte, at int) int {
	switch quote := src[at]; {
	case quote == '"' || quote == '\'':
		for at++; at < len(src) && src[at] != quote; at++ {
			if src[at] == '\\' {
				at++
			}
		}
	case quote == '`':
		return find(src, at+1, "`") + 1
	case bytes.HasPrefix(src[at:], []byte("//")):
		return find(src, at, "\n")
	case bytes.HasPrefix(src[at:], []byte("/*")):
		return find(src, at+2, "*/") + 2
	}
	return at + 1
}

// find returns the offset of the next text, or that of the end.
func find(src []byte, from int, text string) int {
	if i := bytes.Index(src[from:], []byte(text)); i >= 0 {
		return from + i
	}
	return len(src)
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}
