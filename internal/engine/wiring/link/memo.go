package link

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/finding"
)

// A Memo holds the summaries of the analyses that found no fault, by the digests of their requests.
// It holds only for the very package that it was made from, with the same imports and settings.
type Memo map[Digest]Remembered

// Requests returns the digests in the memo, in order.
func (m Memo) Requests() []Digest {
	return slices.SortedFunc(maps.Keys(m), func(a, b Digest) int { return bytes.Compare(a[:], b[:]) })
}

// A Digest identifies a request.
type Digest [sha256.Size / 2]byte

// Remembered is a summary, which may be nil.
type Remembered struct{ Summary *summary.Summary }

type analysis struct {
	summary *summary.Summary
	faults  []finding.Fault
}

// analyse answers a request, without the package's syntax if it has been answered before.
func (l *linker) analyse(j *job, request *wiring.Request) analysis {
	p, key := l.packages[j.Func.Unit], l.digest(request)
	found, ok := p.analyses[key]
	if ok {
		return found
	}
	if remembered, ok := p.Memo[key]; ok {
		found.summary = remembered.Summary
	} else if checker := l.checker(j.Func); checker != nil {
		found.summary, found.faults = checker.Again(request)
		p.learned = p.learned || len(found.faults) == 0
	}
	if found.summary.Equal(j.Func.Summary) {
		found.summary = j.Func.Summary
	}
	if p.analyses[key] = found; len(found.faults) == 0 {
		p.used[key] = Remembered{found.summary}
	}
	return found
}

func (l *linker) digest(r *wiring.Request) Digest {
	h := sha256.New()
	fmt.Fprintln(h, r.Declaration, r.Literal, r.Callbacks, r.Answers, r.Fields, r.Channels) // maps print in order
	for _, site := range slices.Sorted(maps.Keys(r.Callees)) {
		callee := r.Callees[site]
		fmt.Fprintf(h, "%d %t %t %d %x\n", site, callee.Dynamic, callee.Changed, callee.Supposed, l.digestOfSummary(callee.Summary))
	}
	return Digest(h.Sum(nil))
}

func (l *linker) digestOfSummary(c *summary.Summary) Digest {
	digest, ok := l.digests[c]
	if !ok {
		text, _ := json.Marshal(c) // a summary is plain data
		sum := sha256.Sum256(text)
		digest = Digest(sum[:])
		l.digests[c] = digest
	}
	return digest
}
