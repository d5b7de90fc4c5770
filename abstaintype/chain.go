package abstaintype

import "slices"

// Join combines abstentions, ignoring nils and repeats, such as a record and its
// decoded copy. It returns nil if none is left, and the abstention itself if one is.
//
// Several become the causes of a new record, which has their stage, input and
// subject where they agree. Its class is theirs if they agree. Otherwise it is
// [Unknown] if one of them is, so that money in flight does not hide behind a
// missing score, and [NotDeterminable] if none is.
func Join(all ...*Abstention) *Abstention {
	causes := distinct(all)
	switch len(causes) {
	case 0:
		return nil
	case 1:
		return causes[0]
	}
	disputed := NotDeterminable
	if slices.ContainsFunc(causes, func(a *Abstention) bool { return a.Class() == Unknown }) {
		disputed = Unknown
	}
	return create(record{
		class:   agreed(causes, (*Abstention).Class, disputed),
		stage:   agreed(causes, (*Abstention).Stage, ""),
		input:   agreed(causes, (*Abstention).Input, ""),
		subject: agreed(causes, (*Abstention).Subject, ""),
		causes:  causes,
	})
}

func agreed[S ~string](all []*Abstention, field func(*Abstention) S, otherwise S) S {
	first := field(all[0])
	for _, a := range all[1:] {
		if field(a) != first {
			return otherwise
		}
	}
	return first
}

// Origins returns the records of the chain that have no cause, each once.
// They name the missing inputs that it started from.
func (a *Abstention) Origins() []*Abstention {
	var origins []*Abstention
	for link := range a.chain() {
		if len(link.data.causes) == 0 {
			origins = append(origins, link)
		}
	}
	return origins
}

// Has reports whether a, or any of its direct or indirect causes, has the class.
func (a *Abstention) Has(class Class) bool {
	for link := range a.chain() {
		if link.Class() == class {
			return true
		}
	}
	return false
}
