package wiring

// An Op is a constraint on what variables may hold. The order of a function's ops does not matter.
type Op struct {
	Kind      Kind
	Dst, X, Y Var
	Key       Var
	Name      Name   // a function, type, field or global
	Type      Name   // an object type or an interface, as each kind says
	Text      string // a constant, or the name of a method
	N         int
	Pos, End  Pos

	Call *Call
	Test *Test
}

// A Kind is what an op does.
type Kind uint8

// The kinds.
const (
	Copy Kind = iota // Dst = X

	Function   // Dst = the function Name
	Closure    // Dst = the literal that is function N of the unit
	Bind       // Dst = X.Name, a method value; or X.Text if X is of the interface Type, where Name is set if that method is marked
	MethodExpr // Dst = Type.Text, where Type is an interface
	Object     // Dst = Name{}, a struct that is followed on its own
	Record     // Dst = Name{}, a struct of which only the constants are followed
	Collection // Dst = a new map, slice or channel; N is the length of a list literal, or else Unordered
	Container  // Dst = the members of the variable or field Name, which is a sync.Map or the like
	Constant   // Dst = Text
	Unknown    // Dst = something made by code that is not read
	Carrying   // Dst = an error that carries an abstention

	// Box converts X of the concrete type Name to the interface or type parameter Type.
	// X is zero if nothing but the type matters. N is Identity if X holds objects, which know their type.
	Box

	Load        // Dst = X.Name, where X is of the object type Type; all values share the field if that is empty. N is Channel if the field is one
	Store       // X.Name = Y, likewise
	Select      // Dst = X.Name, where X is a record and the field's zero is Text
	LoadGlobal  // Dst = Name
	StoreGlobal // Name = Y
	Member      // Dst = X[Key], or any member if there is no key; only those whose keys pass Test, if there is one
	Put         // X[Key] = Y, or under any key if there is none
	PutNamed    // X[Y.Name()] = Y, where Test gives the property that is the key

	Filter // Dst = the values of X that pass Test, against Key if there is one
	When   // Dst = X, if Key may be a constant that passes Test

	// Fold applies the members of the list Y to X in turn, from the last if N is Backward.
	// They are functions, or have the method Text.
	//
	//	for _, layer := range slices.Backward(layers) {
	//		job = layer(job)
	//	}
	Fold

	Invoke // see [Call]

	ReadField   // the error or abstention X, or a list of such errors, has been read from the field Name, or a field beside it has
	ReadChannel // the error X has been received at Pos
)

// Values of Op.N.
const (
	Unordered = -1
	Backward  = 1
	Identity  = 1
	Channel   = 1
)

// A Call describes an Invoke. That calls the function Op.Name, with the receiver Op.X if Method is set;
// or the method Op.Text of Op.X, which is of the interface Op.Type; or else the function value Op.X.
type Call struct {
	Site    Pos // the opening parenthesis, or the start of an argument; 0 if the analysis has no use for the targets
	Method  bool
	Args    []Var
	Results []Var
	Error   Var // gets the call's error

	// Helper is the path of the dependency that declares the function. While that is not read, the results are Otherwise.
	Helper    string
	Otherwise []Var

	// Argument is set for a function that is passed to another, which may call it. No values flow.
	// Described is set too if that other is a library's, and is known to call it.
	Argument, Described bool

	// Wrapped is set if what is called comes from a captured variable or from a field of the receiver.
	Wrapped bool

	// Parameter is set if what is called is a parameter of the function.
	Parameter bool

	// Subject is the variable whose method is called, or whose field Field is.
	Subject Var
	Field   Name
}
