// Package standing keeps the marks against a policyholder, which raise the next premium.
package standing

import (
	"slices"
	"sync"
)

// Book is safe for concurrent use.
type Book struct {
	mu      sync.Mutex
	strikes map[string][]string
}

// New returns an empty book.
func New() *Book { return &Book{strikes: map[string][]string{}} }

// Strike puts a mark against a claimant.
//
//abstain:adverse
func (b *Book) Strike(claimant, ground string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.strikes[claimant] = append(b.strikes[claimant], ground)
}

// Grounds lists the marks against a claimant.
func (b *Book) Grounds(claimant string) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.strikes[claimant])
}
