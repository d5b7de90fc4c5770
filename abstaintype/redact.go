package abstaintype

import "slices"

// A RedactOption changes what [Abstention.Redact] leaves out.
type RedactOption int

// The options of [Abstention.Redact], and of every function that sends a record to a peer.
const (
	// KeepSubjects keeps the subjects, for a peer that may know whom the record concerns.
	KeepSubjects RedactOption = iota + 1
	// OmitCauses leaves out the chain, which names the stages and inputs behind the record.
	OmitCauses
)

// Redact returns a as a public client or a model may see it: with no subject and no
// reason anywhere in its chain. Every record keeps its ID, by which the whole one
// can be found in a log. It is nil for nil.
//
// With [OmitCauses] the class becomes [Unknown] if a cause had that class.
// Otherwise the reader would not learn that an effect may have taken place.
func (a *Abstention) Redact(options ...RedactOption) *Abstention {
	if a == nil {
		return nil
	}
	keepSubjects := slices.Contains(options, KeepSubjects)
	if slices.Contains(options, OmitCauses) {
		public := a.publicPart(keepSubjects)
		if a.Has(Unknown) {
			public.class = Unknown
		}
		return &Abstention{data: public}
	}
	var redacted []*Abstention // by the walker's numbers, so a is the last
	w := newWalker()
	for link := range w.walk(a) {
		public := link.publicPart(keepSubjects)
		for _, cause := range link.Causes() {
			public.causes = append(public.causes, redacted[w.number[cause]])
		}
		redacted = append(redacted, &Abstention{data: public})
	}
	return redacted[len(redacted)-1]
}

// publicPart names the fields that it keeps, so that a new one stays private until it is added here.
func (a *Abstention) publicPart(keepSubject bool) record {
	public := record{id: a.ID(), class: a.Class(), stage: a.Stage(), input: a.Input(), time: a.Time()}
	if keepSubject {
		public.subject = a.Subject()
	}
	return public
}
