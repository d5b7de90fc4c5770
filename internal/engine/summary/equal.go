package summary

import "slices"

// Equal says whether two summaries, which may be nil, say the same. The order of their lists does not matter.
func (c *Summary) Equal(d *Summary) bool {
	if c == nil || d == nil || c == d {
		return c == d
	}
	return c.sameScalars(d) && c.sameLists(d) && c.Failures().Equal(d.Failures()) && c.Closure.Equal(d.Closure)
}

func (c *Summary) sameScalars(d *Summary) bool {
	sameKind := c.Marks == d.Marks && c.Model == d.Model && c.Role == d.Role && c.Replies == d.Replies
	sameReach := c.Counts == d.Counts && c.Resets == d.Resets && c.Stores == d.Stores && c.Waits == d.Waits
	sameCodec := c.Decodes == d.Decodes && c.Status == d.Status
	sameRequests := c.Requests.Sends == d.Requests.Sends && c.Requests.Resends == d.Requests.Resends && samePointee(c.Requests.Makes, d.Requests.Makes)
	return sameKind && sameReach && sameCodec && sameRequests && samePointee(c.Options, d.Options) && c.Harm == d.Harm && c.Wrapper == d.Wrapper
}

func samePointee[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

func same(a, b string) bool { return a == b }

func (c *Summary) sameLists(d *Summary) bool {
	for i := range max(len(c.Results), len(d.Results)) {
		if c.Result(i) != d.Result(i) {
			return false
		}
	}
	sameShapes := sameSet(c.Gaps, d.Gaps, (*Shape).Equal) && sameSet(c.Unknown, d.Unknown, (*Shape).Equal)
	sameParams := sameSet(c.Given, d.Given, Given.equal) && sameSet(c.Callbacks, d.Callbacks, Callback.equal) && sameSet(c.Writes, d.Writes, Write.equal)
	sameNames := slices.Equal(c.Effects, d.Effects) && sameSet(c.Outages, d.Outages, same) && slices.Equal(c.Fills, d.Fills)
	return sameShapes && sameParams && sameNames && slices.Equal(c.Captured, d.Captured) && slices.Equal(c.Beside, d.Beside)
}

func (g Given) sameSubject(h Given) bool {
	return g.Param == h.Param && g.State == h.State && slices.Equal(g.Path, h.Path)
}

func (g Given) equal(h Given) bool {
	return g.sameSubject(h) && g.NeedsRecord == h.NeedsRecord && sameSet(g.Cases, h.Cases, Case.Equal) && sameSet(g.Uses, h.Uses, Use.equal)
}

func (u Use) equal(v Use) bool {
	return u.Param == v.Param && u.As == v.As && slices.Equal(u.Path, v.Path)
}

func (w Write) equal(x Write) bool { return w.Param == x.Param && slices.Equal(w.Path, x.Path) }

func (c Callback) equal(d Callback) bool {
	sameCalls := c.Param == d.Param && c.Many == d.Many && c.Repeats == d.Repeats && c.OnlyOn == d.OnlyOn && c.Polls == d.Polls
	sameFate := c.Passes == d.Passes && c.Drops == d.Drops && c.Kept == d.Kept && c.Charges == d.Charges
	return sameCalls && sameFate && sameSet(c.StopsOn, d.StopsOn, same)
}

func sameSet[T any](a, b []T, equal func(T, T) bool) bool {
	return slices.EqualFunc(a, b, equal) || len(union(a, b, equal)) == len(a) && len(union(b, a, equal)) == len(b)
}

// union returns a with those members of b that it lacks. It changes neither.
func union[T any](a, b []T, equal func(T, T) bool) []T {
	a = slices.Clip(a)
	for _, x := range b {
		if !slices.ContainsFunc(a, func(y T) bool { return equal(x, y) }) {
			a = append(a, x)
		}
	}
	return a
}
