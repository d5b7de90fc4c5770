package summary

// An Assertion describes a function of a test library that checks an argument, as require.NoError(t, err) does.
// It reports what it is given if the check fails, and its Boolean result, if it has one, says whether the check held.
type Assertion struct {
	Param int
	Wants Truth // whether the argument must be true or non-nil; Unsure if the function compares its arguments
	Halts bool  // a failed check ends the test
}
