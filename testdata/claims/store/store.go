// Package store keeps the claim files in memory.
package store

import (
	"errors"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/claim"
)

var (
	ErrDuplicate = errors.New("claim was already submitted")
	ErrNoFile    = errors.New("no such claim")
)

// File is a claim and what has come of it.
type File struct {
	Claim    claim.Claim             `json:"claim"`
	Status   claim.Status            `json:"status"`
	Decision *claim.Decision         `json:"decision,omitempty"`
	Waiting  *abstaintype.Abstention `json:"waiting,omitempty"`
}

// Memory is safe for concurrent use.
type Memory struct {
	mu    sync.Mutex
	files map[string]File
	open  map[string]claim.Claim
}

// NewMemory returns an empty store.
func NewMemory() *Memory {
	return &Memory{files: map[string]File{}, open: map[string]claim.Claim{}}
}

// Add opens a file. It takes each id once.
func (m *Memory) Add(c claim.Claim) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, taken := m.files[c.ID]; taken {
		return ErrDuplicate
	}
	m.files[c.ID] = File{Claim: c, Status: claim.Received}
	m.open[c.ID] = c
	return nil
}

// Hold leaves a claim open for a handler, with the record of what it waits for.
func (m *Memory) Hold(c claim.Claim, abs *abstaintype.Abstention) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.files[c.ID] = File{Claim: c, Status: claim.Held, Waiting: abs}
}

// Close records the decision on a claim.
func (m *Memory) Close(c claim.Claim, d claim.Decision) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.files[c.ID] = File{Claim: c, Status: d.Status, Decision: &d}
	delete(m.open, c.ID)
}

// View calls show with the file of a claim.
func (m *Memory) View(id string, show func(File)) error {
	m.mu.Lock()
	file, found := m.files[id]
	m.mu.Unlock()
	if !found {
		return ErrNoFile
	}
	show(file)
	return nil
}

// Open lists the claims that have no decision.
func (m *Memory) Open() []claim.Claim {
	m.mu.Lock()
	defer m.mu.Unlock()
	claims := make([]claim.Claim, 0, len(m.open))
	for _, c := range m.open {
		claims = append(claims, c)
	}
	return claims
}
