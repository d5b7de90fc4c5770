package summary

// Replies says what a function does with a tool's result or a model's reply.
type Replies struct {
	// Unflagged is set if its first result is a reply that does not say that it failed,
	// as long as the parameters in Unless are false or nil and the function's own calls succeed.
	Unflagged bool
	Unless    Reach

	// Notifies is set if its first result is a failed reply or a tool message, which tells a model of what it was given.
	Notifies bool

	// Relays is set if its first result is a reply that it fetched and did not look at.
	Relays bool

	// Ignores holds the parameters that are replies of which it reads only the payload.
	Ignores Reach

	// Texts holds the results that are a model's text, which nothing has guarded.
	Texts Reach

	// Tidies holds the parameter whose being empty makes its only result an empty text.
	Tidies Reach

	// Judges holds the parameter whose being empty makes Verdict its only result.
	Judges  Reach
	Verdict Truth

	// Tells is the truth that its only result has because a reply failed.
	Tells Truth
}

// join describes a call that reaches either of two functions. One that hands on an unread reply or an unguarded text is enough.
func (r Replies) join(other Replies) Replies {
	j := Replies{
		Relays: r.Relays || other.Relays, Texts: r.Texts | other.Texts, Tidies: agreed(r.Tidies, other.Tidies),
		Notifies: r.Notifies && other.Notifies, Ignores: r.Ignores & other.Ignores, Tells: agreed(r.Tells, other.Tells),
	}
	if r.Unflagged && other.Unflagged {
		j.Unflagged, j.Unless = true, r.Unless|other.Unless
	}
	if r.Judges == other.Judges && r.Verdict == other.Verdict {
		j.Judges, j.Verdict = r.Judges, r.Verdict
	}
	return j
}

// OfReplies returns what the function, whose summary may be nil, does with replies.
func (c *Summary) OfReplies() Replies {
	if c == nil {
		return Replies{}
	}
	return c.Replies
}
