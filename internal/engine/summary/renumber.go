package summary

import "github.com/abstainvet/abstainvet/internal/engine/label"

// Renumber returns the summary, which may be nil, as seen by a call that passes other parameters:
// parameter i becomes i+shift, and only those that then lie below count are kept.
// What the function does through a parameter that is dropped, such as its receiver, it does to memory that outlives the call.
func (c *Summary) Renumber(shift, count int) *Summary {
	if c == nil {
		return nil
	}
	r := renumbering{shift, count}
	d := *c
	d.Given, d.Callbacks, d.Writes, d.Captured = nil, nil, nil, nil
	d.Failure = r.failure(c.Failure)
	d.Counts, d.Resets, d.Stores = r.reach(c.Counts), r.reach(c.Resets), r.reach(c.Stores)&^Elsewhere
	d.Decodes, d.Status = r.reach(c.Decodes)&^Elsewhere, r.reach(c.Status)&^Elsewhere
	d.Waits = r.reach(c.Waits) &^ Elsewhere
	d.Replies = r.replies(c.Replies)
	d.Requests.Sends, d.Requests.Resends = r.method(c.Requests.Sends), r.method(c.Requests.Resends)
	if c.Requests.Makes != nil {
		made := r.method(*c.Requests.Makes)
		d.Requests.Makes = &made
	}
	for _, g := range c.Given {
		if r.keeps(g.Param) {
			d.Given = append(d.Given, r.given(g))
		}
	}
	for _, use := range c.Callbacks {
		if r.keeps(use.Param) {
			use.Param, use.Kept = use.Param+shift, false
			d.Callbacks = append(d.Callbacks, use)
		}
	}
	for _, w := range c.Writes {
		if r.keeps(w.Param) {
			d.Writes = append(d.Writes, Write{w.Param + shift, w.Path})
		} else {
			d.Marks &^= Contained
		}
	}
	if shift < 0 {
		d.Marks &^= Collects | KeepsNil
	}
	return &d
}

type renumbering struct{ shift, count int }

func (r renumbering) keeps(param int) bool { return 0 <= param+r.shift && param+r.shift < r.count }

func (r renumbering) reach(old Reach) Reach {
	reach := old & Elsewhere
	for i := 0; Param(i) != Elsewhere; i++ {
		if old&Param(i) != 0 && r.keeps(i) {
			reach |= Param(i + r.shift)
		} else if old&Param(i) != 0 {
			reach |= Elsewhere
		}
	}
	return reach
}

func (r renumbering) replies(old Replies) Replies {
	d := old
	d.Unless, d.Ignores, d.Judges = r.reach(old.Unless), r.reach(old.Ignores)&^Elsewhere, r.reach(old.Judges)&^Elsewhere
	d.Tidies = r.reach(old.Tidies) &^ Elsewhere
	if d.Unless&Elsewhere != 0 { // the flag depends on a parameter that the call does not show
		d.Unflagged, d.Unless = false, 0
	}
	return d
}

func (r renumbering) method(m Method) Method {
	m.Params = r.reach(m.Params) &^ Elsewhere
	return m
}

func (r renumbering) given(old Given) Given {
	g := old
	g.Param, g.Cases, g.Uses = old.Param+r.shift, nil, nil
	for _, c := range old.Cases {
		c.Into, c.Results = r.reach(c.Into), r.shape(c.Results)
		g.Cases = append(g.Cases, c)
	}
	for _, use := range old.Uses {
		if r.keeps(use.Param) {
			use.Param += r.shift
			g.Uses = append(g.Uses, use)
		}
	}
	return g
}

func (r renumbering) shape(old *Shape) *Shape {
	if !old.Has(label.Handed) {
		return old
	}
	s := *old
	if s.Labels&label.Handed != 0 && r.keeps(s.Param) {
		s.Param += r.shift
	} else {
		s.Labels, s.Param = s.Labels&^label.Handed, 0
	}
	s.Parts = make([]*Shape, len(old.Parts))
	for i, part := range old.Parts {
		s.Parts[i] = r.shape(part)
	}
	return &s
}
