package summary

import "slices"

// Equal says whether two accounts say the same. The order of their lists does not matter.
func (f *Failure) Equal(g *Failure) bool {
	sameFlags := f.Asks == g.Asks && f.Unfinished == g.Unfinished && f.Forgets == g.Forgets && f.Complains == g.Complains && f.Random == g.Random &&
		f.Changes == g.Changes && sameSet(f.Sentinels, g.Sentinels, sameName)
	return sameFlags && f.Fills == g.Fills && f.Loads == g.Loads && sameSet(f.Endings, g.Endings, Ending.equal) &&
		sameSet(f.Given, g.Given, Handling.equal) && sameSet(f.Accesses, g.Accesses, Access.Equal)
}

func sameName(a, b string) bool { return a == b }

func (e Ending) equal(d Ending) bool {
	return e.Inquiry == d.Inquiry && e.Call == d.Call && e.Short == d.Short && e.Results.Equal(d.Results) && sameSet(e.Places, d.Places, Place.Equal)
}

func (h Handling) equal(g Handling) bool {
	return h.Param == g.Param && h.Forgets == g.Forgets && h.Deletes == g.Deletes && sameSet(h.Returns, g.Returns, (*Shape).Equal)
}

// Equal says whether two accesses do the same to the same place.
func (a Access) Equal(b Access) bool {
	return a.Does == b.Does && a.From == b.From && a.Random == b.Random && a.Place.Equal(b.Place)
}

// Equal says whether two places have the same name.
func (p Place) Equal(q Place) bool {
	return p.Kind == q.Kind && p.Noun == q.Noun && slices.Equal(p.Store, q.Store) && slices.Equal(p.Key, q.Key)
}

// join describes a call that reaches either function. It may fail, and act, in the ways of both.
func (f *Failure) join(g *Failure) *Failure {
	joined := &Failure{
		Asks: f.Asks || g.Asks, Unfinished: f.Unfinished || g.Unfinished, Random: f.Random || g.Random, Changes: f.Changes || g.Changes,
		Fills: f.Fills | g.Fills, Loads: f.Loads | g.Loads, Forgets: f.Forgets && g.Forgets, Complains: f.Complains && g.Complains,
		Endings: union(f.Endings, g.Endings, Ending.equal), Accesses: union(f.Accesses, g.Accesses, Access.Equal),
		Sentinels: union(f.Sentinels, g.Sentinels, sameName),
	}
	// A handling lists every way to return, so it is known only if it is known of both.
	for _, h := range f.Given {
		if other := g.Handling(h.Param); other != nil {
			joined.Given = append(joined.Given, h.Or(*other))
		}
	}
	if joined.Equal(&noFailure) {
		return nil
	}
	return joined
}

// Or joins two accounts of one parameter.
func (h Handling) Or(g Handling) Handling {
	return Handling{Param: h.Param, Returns: union(h.Returns, g.Returns, (*Shape).Equal), Forgets: h.Forgets || g.Forgets, Deletes: h.Deletes || g.Deletes}
}

// WithFailuresOf returns the summary, which may be nil, with what another says of failed calls.
// A recursion can name a new place on every turn, as walk(dir+"/"+name) does, so that part of its summary is fixed early.
func (c *Summary) WithFailuresOf(other *Summary) *Summary {
	if c == nil || other == nil || c.Failure == other.Failure {
		return c
	}
	d := *c
	d.Failure = other.Failure
	return &d
}

func (r renumbering) failure(old *Failure) *Failure {
	if old == nil {
		return nil
	}
	f := *old
	f.Fills, f.Loads = r.reach(old.Fills)&^Elsewhere, r.reach(old.Loads)&^Elsewhere
	f.Endings, f.Given, f.Accesses = nil, nil, nil
	for _, e := range old.Endings {
		e.Places, e.Short = slices.Clone(e.Places), r.reach(e.Short)&^Elsewhere
		for i, place := range e.Places {
			e.Places[i] = r.place(place)
		}
		f.Endings = append(f.Endings, e)
	}
	for _, h := range old.Given {
		if r.keeps(h.Param) {
			h.Param += r.shift
			f.Given = append(f.Given, h)
		}
	}
	for _, a := range old.Accesses {
		a.Place, a.From = r.place(a.Place), r.reach(a.From)&^Elsewhere
		f.Accesses = append(f.Accesses, a)
	}
	return &f
}

func (r renumbering) place(p Place) Place {
	p.Store, p.Key = r.terms(p.Store), r.terms(p.Key)
	return p
}

// terms keeps track of a receiver that is taken off and put back, since store.Load() and store.Save() share a file through it.
func (r renumbering) terms(old []Term) []Term {
	terms := slices.Clone(old)
	for i, t := range terms {
		switch {
		case t.Param == Bound && r.shift > 0:
			terms[i].Param = 0
		case t.Param < 0:
		case r.keeps(t.Param):
			terms[i].Param += r.shift
		case t.Param == 0:
			terms[i].Param = Bound
		default:
			terms[i].Param = Local
		}
	}
	return terms
}
