package abstaintype

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"unicode/utf8"
)

// A walker visits each distinct record once.
//
// An ID alone does not identify a record. The JSON format asks only that it is unique
// within one document, so two services may both say "a". Two records are the same if
// they have the same ID, the same fields and the same causes.
type walker struct {
	number   map[*Abstention]int    // in order of first visit; copies of a record share one
	firstOf  map[string]*Abstention // by ID
	variants map[identity]int       // only for IDs that were met more than once
	count    int
}

type identity struct {
	id, class, stage, input, subject string
	seconds                          int64
	nanoseconds                      int
	causes                           string // their numbers
}

func newWalker() *walker {
	return &walker{number: map[*Abstention]int{}, firstOf: map[string]*Abstention{}, variants: map[identity]int{}}
}

// chain yields each distinct record after its causes, and so a last.
func (a *Abstention) chain() iter.Seq[*Abstention] {
	return func(yield func(*Abstention) bool) { newWalker().walk(a)(yield) }
}

// walk yields the records of a's chain that w has not met before, each after its causes.
// It keeps its own stack because a decoded chain may be a million deep.
func (w *walker) walk(a *Abstention) iter.Seq[*Abstention] {
	type visit struct {
		link *Abstention
		next int // index of the cause to visit
	}
	return func(yield func(*Abstention) bool) {
		if a == nil {
			return
		}
		for stack := []visit{{link: a.settled()}}; len(stack) > 0; {
			top := &stack[len(stack)-1]
			if top.next == len(top.link.data.causes) {
				if w.add(top.link) && !yield(top.link) {
					return
				}
				stack = stack[:len(stack)-1]
				continue
			}
			cause := top.link.data.causes[top.next]
			top.next++
			if _, met := w.number[cause]; !met {
				stack = append(stack, visit{link: cause})
			}
		}
	}
}

// add numbers a record whose causes have their numbers, and reports whether it is new.
func (w *walker) add(a *Abstention) bool {
	if first := w.firstOf[a.data.id]; first == nil {
		w.firstOf[a.data.id] = a
	} else {
		w.variants[w.identify(first)] = w.number[first]
		id := w.identify(a)
		if n, met := w.variants[id]; met {
			w.number[a] = n
			return false
		}
		w.variants[id] = w.count
	}
	w.number[a] = w.count
	w.count++
	return true
}

func (w *walker) identify(a *Abstention) identity {
	r := &a.data
	var causes []byte
	for _, cause := range r.causes {
		causes = binary.AppendVarint(causes, int64(w.number[cause]))
	}
	return identity{
		r.id, asDecoded(string(r.class)), asDecoded(r.stage), asDecoded(r.input), asDecoded(r.subject),
		r.time.Unix(), r.time.Nanosecond(), string(causes),
	}
}

// asDecoded returns s as it comes back from JSON, with U+FFFD for each byte that is not UTF-8.
func asDecoded(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string([]rune(s))
}

// uniqueIDs returns the IDs under which the records that w has yielded are encoded.
// Where several share an ID, the last keeps it and the others become "a~2", "a~3" and so on.
func (w *walker) uniqueIDs(chain []*Abstention) []string {
	ids := make([]string, len(chain))
	uses := make(map[string]int, len(chain))
	for i, link := range slices.Backward(chain) {
		id := link.ID()
		ids[i] = id
		for uses[id]++; uses[id] > 1; uses[id]++ {
			if ids[i] = fmt.Sprint(id, "~", uses[id]); w.firstOf[ids[i]] == nil {
				break
			}
		}
	}
	return ids
}

// distinct returns all without nils and repeats. It walks only the chains of records
// that share an ID, so that adding to a long chain does not cost its length.
func distinct(all []*Abstention) []*Abstention {
	all = present(all)
	holder, shared := map[string]*Abstention{}, map[string]bool{}
	for _, a := range all {
		if other := holder[a.ID()]; other != nil && other != a {
			shared[a.ID()] = true
		}
		holder[a.ID()] = a
	}
	type key struct {
		id      string
		variant int
	}
	w, seen := newWalker(), map[key]bool{}
	return slices.DeleteFunc(all, func(a *Abstention) bool {
		k := key{id: a.ID()}
		if shared[k.id] {
			for range w.walk(a) { // numbers a
			}
			k.variant = w.number[a]
		}
		repeat := seen[k]
		seen[k] = true
		return repeat
	})
}
