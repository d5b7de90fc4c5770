package preset

import (
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A matcher picks some functions. Every field that is set must fit.
type matcher struct {
	module string   // the start of the import path
	names  []string // of the function or method
	full   Pattern  // matches [types.Func.FullName]

	// remote tells a client's method from that of a map or set, which takes no context and cannot fail.
	remote bool
}

func (m matcher) matches(fn *types.Func) bool {
	switch {
	case m.module != "" && (fn.Pkg() == nil || !strings.HasPrefix(fn.Pkg().Path(), m.module)):
	case m.names != nil && !slices.Contains(m.names, fn.Name()):
	case m.full != nil && !m.full.MatchString(fn.Origin().FullName()):
	case m.remote && !mayBeRemote(fn.Signature()):
	default:
		return true
	}
	return false
}

func mayBeRemote(signature *types.Signature) bool {
	params, results := signature.Params(), signature.Results()
	return params.Len() > 0 && params.At(0).Type().String() == "context.Context" ||
		results.Len() > 0 && results.At(results.Len()-1).Type().String() == "error"
}

// Consequences are the marks that a sink may name as Opens.
const Consequences = summary.Refuses | summary.Deletes

var consequences = []struct {
	mark summary.Mark
	matcher
}{
	{summary.Refuses, matcher{module: terraformModule, full: pattern(`/diag\.(\w+\)\.)?(Add|New)(Attribute)?Error(Diagnostic)?$|/validatordiag\.Invalid\w+$`)}},
	{summary.Deletes, matcher{names: []string{"Delete", "DeleteCollection", "DeleteAllOf", "Evict", "EvictV1", "EvictV1beta1"}, remote: true}},
}

// Consequence says what calling the function does, of the [Consequences].
func Consequence(fn *types.Func) summary.Mark {
	var marks summary.Mark
	for _, row := range consequences {
		if row.matches(fn) {
			marks |= row.mark
		}
	}
	return marks
}

// A Habit is something that a library's function does with a missing value or its zero. A receiver is the first argument.
type Habit uint8

// The habits.
const (
	ShowsFailure  Habit = iota // it is true once something has gone wrong
	OnlyReads                  // it leaves alone what its arguments point to
	ComparesWhole              // it compares its receiver with another value of the type
	TestsOneSide               // it finds a value in a list, and compares it with the constant that a source names as Against
	ZeroForFirst               // it gives zero, false or nothing if its first argument is zero, as far as users call it
	ZeroForSecond              // the same, for its second
	ComparesText               // it says whether two strings are the same word
	KeepsEmpty                 // it gives an empty text if its first argument is empty
	AcceptsEmpty               // it can fail, but does not for an empty text
	Searches                   // it gives -1 if its first argument is empty

	IsEarlier       // it says whether its first time comes before its second
	IsLater         // or after it
	OrdersTimes     // it gives -1 or 1 for those two
	CountsFromEpoch // it gives a time as a number, which is negative before 1970

	IsFramework     // it belongs to the library whose values are followed, so it sends nothing
	Reports         // it adds diagnostics to its receiver
	Decodes         // it copies a whole request, or the attribute at a path, into its last argument
	Unpacks         // it copies its receiver into its third argument, and fails for a missing value unless its last says otherwise
	Converts        // it copies its second argument into its third
	Parses          // it fails if the value that its receiver embeds is missing
	ListsElements   // it gives the values in a collection
	ListsAttributes // it gives the values in an object, by name
	Unwraps         // it gives the one value that its receiver holds, which may be missing although the receiver is not
	TestsWrapped    // it tests that value
	TestsRaw        // it tests whether the outermost level of a raw value is known
	OpensRaw        // it gives the parts of a raw value
	TestsDeeply     // it looks at every part of a raw value
	MakesKnown      // it makes a value that is known
	MakesNull       // it makes one that is null
	MakesMissing    // it makes one that is missing
	BuildsPath      // it makes the path of an attribute
	NamesAttribute  // it does so by adding its last argument as a name
	SetsPlan        // it puts its last argument in the plan
	FillsRequest    // it puts its arguments in a request to a server, or encodes them
)

var habits = [...]matcher{
	ShowsFailure:  {module: terraformModule, names: []string{"HasError"}},
	OnlyReads:     {module: terraformModule, full: pattern(`\.Set\w*$`)},
	ComparesWhole: {names: []string{"Equal", "EqualFold", "DeepEqual"}},
	TestsOneSide:  {module: "k8s.io/apimachinery/pkg/api/meta", names: []string{"IsStatusConditionFalse"}},
	ZeroForFirst: {full: pattern(`^((strings|bytes)\.(To(Lower|Upper|Title)|Trim\w*|Contains\w*|Has(Pre|Suf)fix|Count|Fields|Replace(All)?|Repeat|Clone|EqualFold)|` +
		`unicode/utf8\.RuneCount\w*|math\.(Abs|Floor|Ceil|Round|Trunc|Mod|Sqrt|IsNaN|IsInf)|slices\.(Contains\w*|Clone))$`)},
	ZeroForSecond: {full: pattern(`^(strings\.EqualFold|slices\.Contains|\(\*regexp\.Regexp\)\.Match(String)?)$`)},
	ComparesText:  {module: "strings", names: []string{"EqualFold"}},
	KeepsEmpty: {full: pattern(`^((strings|bytes)\.(To(Lower|Upper|Title)|Trim\w*|Replace(All)?|Join|Clone|Cut\w*|Split\w*|Fields)|` +
		`\(\*(strings\.Builder|bytes\.Buffer)\)\.(String|Bytes))$`)},
	AcceptsEmpty: {full: pattern(`^(net/url\.(Parse|ParseQuery|\w+Unescape)|regexp\.Compile|path/filepath\.Abs|.*\.DecodeString)$`)},
	Searches:     {full: pattern(`^(strings|bytes|slices)\.(Last)?Index\w*$`)},

	IsEarlier:       {module: "time", names: []string{"Before"}},
	IsLater:         {module: "time", names: []string{"After"}},
	OrdersTimes:     {module: "time", names: []string{"Compare"}},
	CountsFromEpoch: {module: "time", names: []string{"Unix", "UnixMilli", "UnixMicro", "UnixNano"}},

	IsFramework:     {module: "github.com/hashicorp/terraform-plugin-"},
	Reports:         {module: terraformModule + "/diag", names: []string{"Append"}},
	Decodes:         {module: terraformModule + "/tfsdk", names: []string{"Get", "GetAttribute"}},
	Unpacks:         {module: terraformValues, names: []string{"As", "ElementsAs"}},
	Converts:        {module: terraformModule + "/tfsdk", names: []string{"ValueAs"}},
	Parses:          {module: terraformModule + "-", full: pattern(`types\.\w+\)\.(Value[A-Z]\w+|Unmarshal)$`)},
	ListsElements:   {module: terraformValues, names: []string{"Elements"}},
	ListsAttributes: {module: terraformValues, names: []string{"Attributes"}},
	Unwraps:         {module: terraformValues, names: []string{"UnderlyingValue"}},
	TestsWrapped:    {module: terraformValues, names: []string{"IsUnderlyingValueUnknown"}},
	TestsRaw:        {module: terraformRaw, names: []string{"IsKnown"}},
	OpensRaw:        {module: terraformRaw, names: []string{"As"}},
	TestsDeeply:     {module: terraformRaw, names: []string{"IsFullyKnown", "Walk"}},
	MakesKnown:      {module: terraformModule + "/types", full: pattern(`^[^(].*Value(Must)?$`)},
	MakesNull:       {module: terraformModule, full: pattern(`^[^(].*Null$`)},
	MakesMissing:    {module: terraformModule, full: pattern(`^[^(].*Unknown$`)},
	BuildsPath:      {module: terraformModule + "/path", names: []string{"Root", "AtName", "AtListIndex", "AtMapKey", "AtSetValue", "ParentPath"}},
	NamesAttribute:  {module: terraformModule + "/path", names: []string{"Root", "AtName"}},
	SetsPlan:        {module: terraformModule + "/tfsdk", full: pattern(`\.Plan\)\.Set(Attribute)?$`)},
	FillsRequest:    {full: pattern(`\)\.(Set|With)[A-Z]\w*$|^encoding/json\.Marshal$`)},
}

// OmitsZero says whether a struct field with this tag is left out of the encoding when it is zero.
func OmitsZero(tag string) bool {
	return strings.Contains(tag, "omitempty") || strings.Contains(tag, "omitzero") || strings.Contains(tag, `json:"-"`)
}

// Of says whether the function has the habit.
func (h Habit) Of(fn *types.Func) bool { return habits[h].matches(fn) }

// FieldOfGetter returns the field that a generated getter reads: Deadline, for GetDeadline.
func FieldOfGetter(method string) string { return strings.TrimPrefix(method, "Get") }

// PresenceMethod returns the generated method that tests a field: HasDeadline, for Deadline.
func PresenceMethod(field string) string { return "Has" + field }
