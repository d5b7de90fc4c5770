// Package loans holds the loan book.
package loans

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// State is where a loan stands.
type State string

// The states of a loan.
const (
	Received State = "received"
	Approved State = "approved"
	Paid     State = "paid"
	//abstain:adverse
	Declined State = "declined"
)

// ErrNotFound means that no loan has the id.
var ErrNotFound = errors.New("no such loan")

// Loan is an application and what became of it.
type Loan struct {
	ID       string `json:"id"`
	Customer string `json:"customer"`
	Cents    int64  `json:"cents"`
	Months   int    `json:"months"`
	State    State  `json:"state"`
	RateBP   int    `json:"rate_bp,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

// Validate checks what the customer supplied.
func (l Loan) Validate() error {
	switch {
	case l.Customer == "" || strings.ContainsAny(l.Customer, "/?#%."):
		return errors.New("customer is not valid")
	case l.Cents <= 0:
		return errors.New("cents must be positive")
	case l.Months < 3 || l.Months > 84:
		return errors.New("months must be from 3 to 84")
	}
	return nil
}

// Book is a store of loans that is safe for concurrent use.
type Book struct {
	mu    sync.RWMutex
	next  int
	byID  map[string]Loan
	holds map[string]*abstaintype.Abstention
}

// NewBook returns an empty book.
func NewBook() *Book {
	return &Book{byID: map[string]Loan{}, holds: map[string]*abstaintype.Abstention{}}
}

// Add gives the loan an id and stores it.
func (b *Book) Add(l Loan) Loan {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.next++
	l.ID, l.State = fmt.Sprintf("L%06d", b.next), Received
	b.byID[l.ID] = l
	return l
}

// Find returns one loan.
func (b *Book) Find(id string) (Loan, error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	l, ok := b.byID[id]
	if !ok {
		return Loan{}, fmt.Errorf("%s: %w", id, ErrNotFound)
	}
	return l, nil
}

// Save replaces a loan and lifts any hold on it.
func (b *Book) Save(l Loan) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.byID[l.ID] = l
	delete(b.holds, l.ID)
}

// Hold records why a loan cannot move on yet.
func (b *Book) Hold(id string, why *abstaintype.Abstention) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.holds[id] = why
}

// Holds returns a copy of the open holds, by loan id.
func (b *Book) Holds() map[string]*abstaintype.Abstention {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return maps.Clone(b.holds)
}

// In lists the loans in one state, oldest first.
func (b *Book) In(state State) []Loan {
	b.mu.RLock()
	defer b.mu.RUnlock()
	var out []Loan
	for _, l := range b.byID {
		if l.State == state {
			out = append(out, l)
		}
	}
	slices.SortFunc(out, func(x, y Loan) int { return cmp.Compare(x.ID, y.ID) })
	return out
}
