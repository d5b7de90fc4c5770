// Package rest is the transport that these cases share. It has no marks, and its errors are ordinary.
package rest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

func do(ctx context.Context, method, url string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s %s: %s", method, url, resp.Status)
	}
	return io.ReadAll(resp.Body)
}

// Post submits a request.
func Post(ctx context.Context, url string) error {
	_, err := do(ctx, http.MethodPost, url)
	return err
}

// Probe checks that a resource can be read.
func Probe(ctx context.Context, url string) error {
	_, err := do(ctx, http.MethodGet, url)
	return err
}

// Number reads a number.
func Number(ctx context.Context, url string) (int, error) {
	body, err := do(ctx, http.MethodGet, url)
	if err != nil {
		return 0, err
	}
	var n int
	err = json.Unmarshal(body, &n)
	return n, err
}
