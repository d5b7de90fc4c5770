// Package client talks to a mooring service, and knows nothing of Terraform.
package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

var ErrNotFound = errors.New("not found")

type Mooring struct{ ID string }

type Client struct{ HTTP *http.Client }

func (c *Client) Get(id string) (*Mooring, error) {
	answer, err := c.HTTP.Get("/moorings/" + id)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	switch {
	case answer.StatusCode == http.StatusNotFound:
		return nil, ErrNotFound
	case answer.StatusCode >= 400:
		return nil, fmt.Errorf("status %d", answer.StatusCode)
	}
	var m Mooring
	return &m, json.NewDecoder(answer.Body).Decode(&m)
}

// Find turns every failure into "not found".
func (c *Client) Find(id string) (*Mooring, error) {
	m, err := c.Get(id)
	if err != nil {
		return nil, fmt.Errorf("mooring %s: %w", id, ErrNotFound)
	}
	return m, nil
}

func (c *Client) Lookup(id string) (*Mooring, bool) {
	m, err := c.Get(id)
	return m, err == nil
}

// Optional keeps "none" apart from "could not ask".
func (c *Client) Optional(id string) (*Mooring, error) {
	m, err := c.Get(id)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return m, err
}

func IsNotFound(err error) bool { return errors.Is(err, ErrNotFound) }

// Describe only says "not found", and Annotate wraps that beside the cause.
func (c *Client) Describe(id string) error {
	if _, err := c.Get(id); err != nil {
		return fmt.Errorf("%s: %w", ErrNotFound, err)
	}
	return nil
}

func (c *Client) Annotate(id string) error {
	if _, err := c.Get(id); err != nil {
		return fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	return nil
}

type Refusal struct{ Status int }

func (r *Refusal) Error() string { return http.StatusText(r.Status) }

// IsStatusNotFound knows nothing of ErrNotFound.
func IsStatusNotFound(err error) bool {
	var refusal *Refusal
	return errors.As(err, &refusal) && refusal.Status == http.StatusNotFound
}
