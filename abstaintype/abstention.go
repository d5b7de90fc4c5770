package abstaintype

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// A Class says what kind of abstention a record is. The set is open: programs
// may define their own classes, and unfamiliar ones survive decoding.
type Class string

// The predefined classes.
const (
	// NotDeterminable means that a required input is unavailable.
	NotDeterminable Class = "not-determinable"
	// Pending means that the determination waits for an input that was asked for.
	Pending Class = "pending"
	// NoCounterparty means that nobody is admissible: neither execution nor denial follows.
	NoCounterparty Class = "no-admissible-counterparty"
	// NonExecution means that a peer attested that it withholds.
	NonExecution Class = "non-execution"
	// DispatchAuthority means that this agent does not send to a peer that withholds.
	DispatchAuthority Class = "dispatch-authority"
	// Unknown means that nobody can yet say whether an effect took place.
	Unknown Class = "unknown"
	// Unset is the class of the zero [Outcome].
	Unset Class = "unset"
)

// An Abstention stands where an answer could not be reached. It is adverse
// to nobody and is not an error; [Abstention.Err] carries it through an error result.
//
// It is immutable and safe for concurrent use. Hold it by pointer: go vet reports a copy.
// A nil pointer means "did not abstain", and its accessors return zero values.
// The zero Abstention reads as the [Unset] record.
type Abstention struct {
	_    noCopy
	data record
}

type record struct {
	id      string
	class   Class
	stage   string
	input   string
	subject string
	time    time.Time
	causes  []*Abstention

	// reason is behind a function because fmt, and debug printers that use reflection,
	// show every field that they can reach. Of a function they show only the address.
	reason func() error
}

// noCopy makes go vet's copylocks check report a copy of the struct that holds it.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

var (
	unset    = &Abstention{data: record{id: "unset", class: Unset}}
	noRecord record
)

// New records that stage could make no determination without input.
// Both are names, fit for a metric label; identifiers go in [Abstention.About].
// Nil causes are skipped.
func New(class Class, stage, input string, causes ...*Abstention) *Abstention {
	return create(record{class: class, stage: stage, input: input, causes: present(causes)})
}

func create(r record) *Abstention {
	r.id, r.time = newID(), time.Now().UTC()
	return &Abstention{data: r}
}

// newID returns 128 random bits. The generator is ChaCha8, seeded by the
// operating system, so separate processes do not collide.
func newID() string {
	return fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64())
}

// present returns a new slice without the nil members of all.
func present(all []*Abstention) []*Abstention {
	var kept []*Abstention
	for _, a := range all {
		if a != nil {
			kept = append(kept, a.settled())
		}
	}
	return kept
}

// settled replaces the zero Abstention, which UnmarshalJSON could still change.
func (a *Abstention) settled() *Abstention {
	if a.data.id == "" {
		return unset
	}
	return a
}

func (a *Abstention) record() *record {
	if a == nil {
		return &noRecord
	}
	return &a.settled().data
}

// Class returns the kind of abstention. See also [Abstention.Has].
func (a *Abstention) Class() Class { return a.record().class }

// Stage returns the name of the step that abstained.
func (a *Abstention) Stage() string { return a.record().stage }

// Input returns the name of what was unavailable.
func (a *Abstention) Input() string { return a.record().input }

// Subject returns what [Abstention.About] set: whom or what the input concerned.
func (a *Abstention) Subject() string { return a.record().subject }

// Time returns when the record was made, in UTC.
func (a *Abstention) Time() time.Time { return a.record().time }

// ID identifies the record across processes and survives JSON.
func (a *Abstention) ID() string { return a.record().id }

// Reason returns the error that [Wrap] was given. It may hold secrets, so it is
// never encoded, printed or logged with the record.
func (a *Abstention) Reason() error {
	if reason := a.record().reason; reason != nil {
		return reason()
	}
	return nil
}

// Causes returns the abstentions that led directly to a.
func (a *Abstention) Causes() []*Abstention { return slices.Clone(a.record().causes) }

// About returns a copy of a with the given subject and a new ID, or nil for nil.
func (a *Abstention) About(subject string) *Abstention {
	if a == nil {
		return nil
	}
	r := *a.record()
	r.id, r.subject = newID(), subject
	return &Abstention{data: r}
}

// Through records that stage abstained because a did. The new record has a's
// class, input and subject, and a as its cause. It is nil for nil.
func (a *Abstention) Through(stage string) *Abstention {
	if a == nil {
		return nil
	}
	return create(record{
		class: a.Class(), stage: stage, input: a.Input(), subject: a.Subject(),
		causes: []*Abstention{a.settled()},
	})
}
