package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/base/suggest"
	"github.com/abstainvet/abstainvet/internal/base/userfile"
)

// MaxSize is the size in bytes of the largest configuration.
const MaxSize = 1 << 20

// Load reads a configuration file.
func Load(path string) (*Settings, error) {
	data, err := userfile.Read(path, MaxSize)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads the contents of a configuration file. Its errors give the path and the line.
func Parse(path string, data []byte) (*Settings, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s: the configuration is larger than %d MiB", path, MaxSize>>20)
	}
	r := reader{path: path, lists: map[Key][]item{}}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for read := false; ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return settle(r.lists)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		root := document.Content[0]
		if isNull(root) {
			continue
		}
		if read {
			return nil, r.errorf(root, "a second YAML document; the configuration is one")
		}
		read = true
		if err := eachKey(r, root, keys, r.list); err != nil {
			return nil, err
		}
	}
}

// A reader walks YAML nodes, which keep the lines and comments that decoding into a struct would lose.
type reader struct {
	path  string
	lists map[Key][]item
}

func (r reader) list(key Key, node *yaml.Node) error {
	if isNull(node) {
		return nil
	}
	members := node.Content
	if node.Kind != yaml.SequenceNode {
		members = []*yaml.Node{node} // "presets: none" is a list of one
	}
	r.lists[key] = []item{}
	for _, member := range members {
		it := item{Entry: Entry{Key: key, Comment: comment(member), Place: r.place(member)}}
		var err error
		if key == KeyMarks {
			err = r.mark(dealias(member), &it)
		} else {
			it.Value, err = r.text(dealias(member), string(key))
		}
		if err != nil {
			return err
		}
		r.lists[key] = append(r.lists[key], it)
	}
	return nil
}

func (r reader) mark(node *yaml.Node, it *item) error {
	return eachKey(r, node, []string{"name", "directive"}, func(key string, value *yaml.Node) (err error) {
		if key == "name" {
			it.Value, err = r.text(value, key)
		} else {
			it.directive, err = r.text(value, key)
		}
		if it.Comment == "" {
			it.Comment = comment(value)
		}
		return err
	})
}

func (r reader) text(node *yaml.Node, key string) (string, error) {
	if node.Kind == yaml.MappingNode {
		return "", r.errorf(node, "%s: expected text; YAML takes what stands before a colon and a space for a key, so drop the space or add quotes", key)
	}
	if node.Kind != yaml.ScalarNode || isNull(node) {
		return "", r.errorf(node, "%s: expected text", key)
	}
	if len(node.Value) > maxValue {
		return "", r.errorf(node, "%s: the value is longer than %d bytes", key, maxValue)
	}
	return strings.TrimSpace(node.Value), nil
}

// maxValue keeps aliases of one long value from multiplying the work.
const maxValue = 4096

// eachKey visits a mapping in which only the known keys may stand, once each.
func eachKey[K ~string](r reader, node *yaml.Node, known []K, visit func(K, *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return r.errorf(node, "expected a mapping with the keys %q", known)
	}
	lines := map[K]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := K(pair[0].Value)
		if !slices.Contains(known, key) {
			return r.errorf(pair[0], "unknown key %q%s", key, suggest.Hint(string(key), known))
		}
		if line, repeated := lines[key]; repeated {
			return r.errorf(pair[0], "%s is already set on line %d", key, line)
		}
		lines[key] = pair[0].Line
		if err := visit(key, dealias(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

func (r reader) place(node *yaml.Node) place.Place { return place.Place{File: r.path, Line: node.Line} }

func (r reader) errorf(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s: %s", r.place(node), fmt.Sprintf(format, args...))
}

func dealias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func comment(node *yaml.Node) string {
	var words []string
	for line := range strings.Lines(node.HeadComment + "\n" + node.LineComment) {
		words = append(words, strings.Fields(strings.TrimLeft(line, "# \t"))...)
	}
	return strings.Join(words, " ")
}
