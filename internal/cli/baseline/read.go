package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
	"github.com/abstainvet/abstainvet/internal/base/userfile"
)

// MaxSize is the size in bytes of the largest baseline.
const MaxSize = 64 << 20

const version = 1

var (
	conflictMarker = lazy.Regexp(`(?m)^(<{7}|>{7})`)
	fingerprint    = lazy.Regexp(`^[0-9a-f]{32}$`)
)

// LoadDir reads the baseline at a module's root, and gives an empty one if there is none.
func LoadDir(root string) (*Baseline, error) {
	b, err := Load(filepath.Join(root, FileName))
	if errors.Is(err, os.ErrNotExist) {
		return &Baseline{}, nil
	}
	return b, err
}

// Load reads a baseline file.
func Load(path string) (*Baseline, error) {
	data, err := userfile.Read(path, MaxSize)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads the contents of a baseline file. An empty one accepts nothing.
func Parse(path string, data []byte) (*Baseline, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s: the baseline is larger than %d MiB", path, MaxSize>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	b := &Baseline{path: path}
	if len(bytes.TrimSpace(data)) == 0 {
		return b, nil
	}
	raw, offset, err := split(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(data[:offset], []byte("\n")), err)
	}
	line := 1
	for _, text := range raw {
		skipped := bytes.Index(data, text)
		line += bytes.Count(data[:skipped], []byte("\n"))
		e := entry{line: line}
		if err := decodeStrictly(text, &e); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line, err)
		}
		if !fingerprint().MatchString(e.Fingerprint) {
			return nil, fmt.Errorf("%s:%d: the entry needs a fingerprint of 32 hexadecimal digits", path, line)
		}
		b.entries = append(b.entries, e)
		line += bytes.Count(text, []byte("\n"))
		data = data[skipped+len(text):]
	}
	return b, nil
}

// split gives the text of each entry, or an error and its offset.
func split(data []byte) (entries []json.RawMessage, offset int, err error) {
	// The version comes first: a later one may have fields that this one would refuse.
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		offset, err := diagnose(data, err)
		return nil, offset, err
	}
	if head.Version > version {
		return nil, 0, fmt.Errorf("the baseline has version %d, and this abstainvet reads up to %d; upgrade abstainvet", head.Version, version)
	}
	if head.Version < 1 {
		return nil, 0, errors.New("this is not a baseline: it has no version")
	}
	var document struct {
		Version int               `json:"version"`
		Entries []json.RawMessage `json:"entries"`
	}
	if err := decodeStrictly(data, &document); err != nil {
		return nil, 0, fmt.Errorf("this is not a baseline: %w", err)
	}
	return document.Entries, 0, nil
}

// diagnose names the usual reasons why a baseline is not JSON.
func diagnose(data []byte, cause error) (offset int, err error) {
	if at := conflictMarker().FindIndex(data); at != nil {
		return at[0], errors.New("a merge conflict is unresolved; keep either side, then run abstainvet baseline")
	}
	syntax, ok := errors.AsType[*json.SyntaxError](cause)
	if !ok {
		return 0, errors.New(`this is not a baseline: it should be an object with a whole number as its "version"`)
	}
	offset = int(syntax.Offset) - 1
	if data[offset] == '/' || data[offset] == '#' {
		return offset, errors.New(`JSON has no comments; give the entry a "reason" instead`)
	}
	return offset, cause
}

// decodeStrictly refuses a field that writing the file again would lose.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
