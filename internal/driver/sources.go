package driver

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/abstainvet/abstainvet/internal/cache"
)

const maxOpenFiles = 16

// sources reads files. It keeps no text, only the hash of each file as first read,
// so that a result is never cached under the hash of some other text.
type sources struct {
	open *semaphore.Weighted
	sums sync.Map // from a path to a cache.Key
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// peek passes a file's text to use, which must not keep it.
func (s *sources) peek(ctx context.Context, path string, use func(text []byte)) error {
	if err := s.open.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.open.Release(1)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	_, err = buffer.ReadFrom(file)
	if err = errors.Join(err, file.Close()); err == nil {
		use(buffer.Bytes())
	}
	return err
}

// read is like peek, but fails if the file has changed since it was first read or summed.
func (s *sources) read(ctx context.Context, path string, use func(text []byte)) error {
	var sum cache.Key
	err := s.peek(ctx, path, func(text []byte) {
		sum = sha256.Sum256(text)
		use(text)
	})
	if err != nil {
		return err
	}
	if first, _ := s.sums.LoadOrStore(path, sum); first != sum {
		return fmt.Errorf("%s changed while it was being checked", path)
	}
	return nil
}

// sum returns the hash of a file.
func (s *sources) sum(ctx context.Context, path string) (cache.Key, error) {
	if sum, ok := s.sums.Load(path); ok {
		return sum.(cache.Key), nil
	}
	if err := s.read(ctx, path, func([]byte) {}); err != nil {
		return cache.Key{}, err
	}
	return s.sum(ctx, path)
}
