package summary

// A Choice is a set of the values that the settings of a retrier, a breaker or a fallback can have.
type Choice uint16

// The values of each setting.
const (
	Once      Choice = 1 << iota // it makes one attempt
	Several                      // it makes several
	Unlimited                    // it goes on until one succeeds, and then no condition overrides a stop wrapper

	HeedsStop   // its retry condition is false for an error that is wrapped to stop the retries
	IgnoresStop // its retry condition may be true for such an error
	OnlyUnsent  // its retry condition is true only for an error marked unsent

	Included // it takes an abstention for a failure
	Excluded // it does not

	FallsBack // it answers for a failure with a value of its own
)

// The settings, each as the set of its values.
const (
	Attempts    = Once | Several | Unlimited
	RetryWhen   = HeedsStop | IgnoresStop | OnlyUnsent
	Abstentions = Included | Excluded
)

// Options are what is known of the settings of a retrier or a breaker, or what a list of options does to them.
// The zero value changes nothing.
type Options struct {
	May  Choice // the values that some path chooses
	Sets Choice // the settings that every path chooses a value for
}

// Choose returns the options that give each setting one of the values.
func Choose(values Choice) Options {
	o := Options{May: values}
	for _, setting := range []Choice{Attempts, RetryWhen, Abstentions} {
		if values&setting != 0 {
			o.Sets |= setting
		}
	}
	return o
}

// Then applies later options, which override these.
func (o Options) Then(later Options) Options {
	return Options{May: o.May&^later.Sets | later.May, Sets: o.Sets | later.Sets}
}

// Or merges the options of two paths.
func (o Options) Or(other Options) Options {
	return Options{May: o.May | other.May, Sets: o.Sets & other.Sets}
}

// Always says whether a setting has the one value on every path.
func (o Options) Always(value Choice) bool {
	setting := Choose(value).Sets
	return o.Sets&setting == setting && o.May&setting == value
}

// Retries says whether an operation may be repeated after an error that leaves its outcome unknown.
func (o Options) Retries() bool { return !o.Always(Once) && !o.Always(OnlyUnsent) }

// An Option says what a library's function or field does to the settings. The options among its arguments apply first, in order.
type Option struct {
	// Reads says how it takes a setting from its argument number Arg, or from the value that the field is given.
	Reads Reading
	Arg   int

	// Zero is what a number of attempts or retries of 0 chooses.
	Zero Choice

	// Chooses holds the values that it always chooses.
	Chooses Choice

	// Replaces is set if it discards the settings that its first argument has.
	Replaces bool

	// Builds is set if it finishes one of several policies that apply side by side, so that none overrides another.
	// It is what the policy does unless its own options rule that out: Several, Included or FallsBack.
	Builds Choice
}

// A Reading is a way to take a setting from a value.
type Reading uint8

// The readings.
const (
	Nothing          Reading = iota
	AttemptCount             // a number of attempts
	RetryCount               // a number of attempts after the first
	RetryCondition           // a function that says which errors to retry
	AbortCondition           // a function that says which errors not to retry
	Exclusion                // a function that says which errors are no failures
	FailureCondition         // a function that says which errors are failures, beside those that earlier ones name
	FailureList              // errors that are failures, beside those that earlier ones name
)
