package standalone

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/abstainvet/abstainvet/internal/driver/cache"
)

// sources reads files. It keeps no text, but it notices a file that differs from one reading to the next,
// so that a result is never cached under the hash of some other text.
type sources struct {
	reading   *semaphore.Weighted // bounds the open files and their buffers
	overlay   map[string]string   // from a path to the file that stands in for it
	checksums sync.Map            // from a path to the quick checksum of its first reading
	sums      sync.Map            // from a path to a cache.Key
}

var seed = maphash.MakeSeed()

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// read passes a file's text to use, which must not keep it.
func (s *sources) read(ctx context.Context, path string, use func(text []byte)) error {
	if err := s.reading.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.reading.Release(1)
	file, err := os.Open(cmp.Or(s.overlay[path], path))
	if err != nil {
		return err
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	_, err = buffer.ReadFrom(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	checksum := maphash.Bytes(seed, buffer.Bytes())
	if first, _ := s.checksums.LoadOrStore(path, checksum); first != checksum {
		return fmt.Errorf("%s changed while it was being checked", path)
	}
	use(buffer.Bytes())
	return nil
}

// forEditing returns the text of a file, if that is the one that a fix would be written to.
func (s *sources) forEditing(ctx context.Context, path string) (text []byte, err error) {
	if s.overlay[path] != "" {
		return nil, fmt.Errorf("an overlay replaces %s", path)
	}
	err = s.read(ctx, path, func(borrowed []byte) { text = bytes.Clone(borrowed) })
	return text, err
}

// sum returns the hash of a file.
func (s *sources) sum(ctx context.Context, path string) (sum cache.Key, err error) {
	if known, ok := s.sums.Load(path); ok {
		return known.(cache.Key), nil
	}
	err = s.read(ctx, path, func(text []byte) {
		sum = sha256.Sum256(text)
		s.sums.Store(path, sum)
	})
	return sum, err
}
