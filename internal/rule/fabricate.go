package rule

var fabricateDoc = Doc{
	Summary: "A known result made up because an input did not arrive",
	What: "A function that returns an outcome and yields a `Known` that does not come from its input, on a path taken because " +
		"that input did not arrive: a `ctx.Done()` or timer case, or an error from an effect, from anything that is passed a " +
		"`context.Context`, or from `net`, `os` or `database/sql`.\n\n" +
		"A `Known` is accepted once a reconciler has answered, or once the error has been identified as a particular one. " +
		"Identifying a timeout or a cancellation does not help.",
	Why: "The other rules follow an abstention that exists. Here it was never made: a timeout is recorded as an answer, and no " +
		"later check can tell it from a real one.",
	Given: `
// askBureau makes a network call.
var askBureau func(ctx context.Context, id string) (int, error)`,
	Wrong: `
func score(ctx context.Context, id string) abstaintype.Outcome[int] {
	points, err := askBureau(ctx, id)
	if err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(points)
}`,
	Right: `
func score(ctx context.Context, id string) abstaintype.Outcome[int] {
	points, err := askBureau(ctx, id)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "score", "bureau"))
	}
	return abstaintype.Known(points)
}`,
	Remedy: "Abstain, and name the stage and the input. If one error really is an answer, as `sql.ErrNoRows` may be, match it with " +
		"`errors.Is`.",
	Limits: []string{
		"A lookup miss or a nil pointer that is turned into `Known` is not reported.",
		"Only functions that return an outcome are checked.",
	},
}
