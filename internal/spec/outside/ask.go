package outside

import (
	"go/types"
	"slices"
	"strings"
)

// A Call describes a library function that is known by name. Arguments are numbered from 0, a receiver first.
type Call struct {
	Verb Verb

	// Asks is set if its error means that the outside world gave no answer.
	Asks bool

	// File is set if the argument PathArg names a file or a directory.
	File    bool
	PathArg int

	Opens      bool   // its result writes to that file; the next argument, if any, has the flags
	Temporary  bool   // it makes a file or a directory under a new name
	Decodes    bool   // it reads a stored text, so its error means that the text is damaged
	Iterates   bool   // it is false at the end and on a failure, which only [IterationError] tells apart
	ErrorField string // the field of its result that holds its error
}

// IterationError is the method that says why a loop over rows or lines has ended.
const IterationError = "Err"

var (
	readsFile = Call{Verb: Looks, Asks: true, File: true}
	reads     = Call{Verb: Looks, Asks: true}
	asks      = Call{Asks: true}
	probes    = Call{Verb: Probes, Asks: true}
	decodes   = Call{Verb: Parses, Decodes: true}
	iterates  = Call{Verb: Looks, Asks: true, Iterates: true}

	gorm = map[string]Call{
		"Find First Take Last Count Scan Pluck": {Verb: Looks, Asks: true, ErrorField: "Error"},
		"Exec":                                  {Verb: Drives, Asks: true, ErrorField: "Error"},
		"Create":                                {Verb: Creates, Asks: true, ErrorField: "Error"},
		"Save Update Updates":                   {Verb: Replaces, Asks: true, ErrorField: "Error"},
		"Delete":                                {Verb: Deletes, Asks: true, ErrorField: "Error"},
	}
)

// calls is keyed by import path, and then by the names of functions and methods.
var calls = byName(map[string]map[string]Call{
	"os": {
		"ReadFile ReadDir Open Readlink":   readsFile,
		"Read ReadAt Readdir Readdirnames": reads,
		"Create OpenFile":                  {Verb: Creates, File: true, Opens: true},
		"Mkdir MkdirAll":                   {Verb: Creates, File: true},
		"CreateTemp MkdirTemp":             {Verb: Creates, Temporary: true},
		"WriteFile":                        {Verb: Replaces, File: true},
		"Remove RemoveAll":                 {Verb: Deletes, File: true},
		"Rename":                           {Verb: Moves, File: true},
	},
	"io/ioutil": {
		"ReadFile ReadDir": readsFile, "ReadAll": reads,
		"WriteFile": {Verb: Replaces, File: true}, "TempFile TempDir": {Verb: Creates, Temporary: true},
	},
	"io":              {"ReadAll": reads},
	"io/fs":           {"ReadFile ReadDir WalkDir": {Verb: Looks, Asks: true, File: true, PathArg: 1}, "Open": readsFile},
	"path/filepath":   {"Walk WalkDir": readsFile},
	"bufio":           {"Scan": iterates},
	"crypto/tls":      {"LoadX509KeyPair": readsFile, "Dial DialWithDialer": probes},
	"encoding/hex":    {"Decode DecodeString": decodes},
	"encoding/base64": {"Decode DecodeString": decodes},
	"crypto/x509":     {"ParseECPrivateKey ParsePKCS1PrivateKey ParsePKCS8PrivateKey": decodes},
	"os/exec":         {"Output CombinedOutput": asks, "Run": {Verb: Drives, Asks: true}},
	"net": {
		"Dial DialTimeout DialContext": probes,
		"LookupAddr LookupCNAME LookupHost LookupIP LookupIPAddr LookupMX LookupNS LookupSRV LookupTXT Interfaces InterfaceAddrs": reads,
	},
	"net/http": {"Get Head": reads, "Do RoundTrip Post PostForm": asks},
	"database/sql": {
		"Query QueryContext Scan Err Prepare PrepareContext": reads, "Next": iterates,
		"Ping PingContext": probes, "Exec ExecContext Begin BeginTx Commit": {Verb: Drives, Asks: true},
	},
	"github.com/jackc/pgx/v5": {"Next": iterates},
	"github.com/jackc/pgx/v4": {"Next": iterates},
	"gorm.io/gorm":            gorm,
	"github.com/jinzhu/gorm":  gorm,
})

func byName(packages map[string]map[string]Call) map[[2]string]Call {
	all := map[[2]string]Call{}
	for path, rows := range packages {
		for names, call := range rows {
			for name := range strings.FieldsSeq(names) {
				all[[2]string{path, name}] = call
			}
		}
	}
	return all
}

// Describe returns the row of a function. Every function of the standard library is known: one without a row does nothing outside.
// So are the functions of a library that only looks like a client.
func Describe(fn *types.Func, local bool) (call Call, known bool) {
	if fn.Pkg() == nil {
		return Call{}, true
	}
	path := fn.Pkg().Path()
	if call, known = calls[[2]string{path, fn.Name()}]; known && !isMethodOf(fn, "Header") {
		if path == "os" && fn.Signature().Recv() != nil && fn.Name() != "ReadDir" && call.File {
			call.PathArg = 1 // a method of os.Root
		}
		return call, true
	}
	return Call{}, !local && slices.Contains(standard, strings.Split(path, "/")[0]) ||
		slices.ContainsFunc(inMemory, func(part string) bool { return strings.Contains(path, part) })
}

func isMethodOf(fn *types.Func, typeName string) bool {
	receiver := fn.Signature().Recv()
	if receiver == nil {
		return false
	}
	named, ok := receiver.Type().(*types.Named)
	return ok && named.Obj().Name() == typeName
}

// standard lists the top directories of the standard library.
var standard = strings.Fields("archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar " +
	"flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv " +
	"strings sync syscall testing text time unicode unique unsafe weak")

// inMemory lists parts of the import paths whose functions answer from memory, though they take a context or are methods of an interface.
var inMemory = []string{
	"k8s.io/client-go/listers", "k8s.io/client-go/tools/cache", "k8s.io/apimachinery/",
	"hashicorp/terraform-plugin-framework", "hashicorp/terraform-plugin-go", "hashicorp/terraform-plugin-log", "/helper/schema",
}

// AnswersFromMemory says whether a receiver or an argument of this type keeps a call from asking anybody.
func AnswersFromMemory(t *types.TypeName) bool {
	isEmbedded := t.Name() == "FS" && t.Pkg() != nil && t.Pkg().Path() == "embed"
	// The Lister of an informer is generated beside a NamespaceLister, in a directory of this name.
	isLister := strings.HasSuffix(t.Name(), "Lister") && t.Pkg() != nil && strings.Contains(t.Pkg().Path(), "/listers")
	isSelector := t.Name() == "Selector" && declaredIn(t, "k8s.io/apimachinery/pkg/labels") // what only a lister is given
	return isEmbedded || isLister || isSelector || strings.HasSuffix(t.Name(), "NamespaceLister")
}

// IsConnection says whether whatever holds a value of this type is a client of something remote.
func IsConnection(t *types.TypeName) bool {
	if t.Pkg() == nil {
		return false
	}
	switch t.Pkg().Path() {
	case "net":
		return slices.Contains([]string{"Conn", "Dialer", "TCPConn", "UnixConn"}, t.Name())
	case "net/http":
		return slices.Contains([]string{"Client", "RoundTripper", "Transport", "Response", "Header"}, t.Name())
	}
	return t.Pkg().Path() == "database/sql" && !strings.HasPrefix(t.Name(), "Null")
}

// ServesRequest says whether a type stands for a request that the program has received, as a web framework's context does.
// It holds a connection, and its methods ask nobody.
func ServesRequest(t *types.TypeName) bool {
	return slices.Contains([]string{"Context", "APIContext", "Ctx", "RequestCtx", "ResponseWriter"}, t.Name())
}

// IsStatus says whether a number in a field or method of this name is the status of an HTTP response.
func IsStatus(name string) bool {
	return slices.Contains([]string{"StatusCode", "Status", "Code", "HTTPStatusCode", "HTTPStatus", "HTTPCode", "ResponseCode", "statusCode", "status", "code"}, name)
}

// The statuses that stand for every failing one which the code does not name, and for every good one.
const (
	ServerFault = 500
	Success     = 200
)

// IsFailingStatus says whether a status means that the server could not answer.
func IsFailingStatus(status int64) bool { return status == 429 || 500 <= status && status < 600 }

// IsStatusNumber says whether a number is an HTTP status at all.
func IsStatusNumber(n int64) bool { return 100 <= n && n < 600 }

// IsResponse says whether a type that has a status is a server's response, and no record with a status of its own.
func IsResponse(t *types.TypeName) bool {
	return strings.HasSuffix(t.Name(), "Response") || strings.HasSuffix(t.Name(), "Resp")
}

// Narrows says whether a function of this name looks in an error for one of a given type.
func Narrows(name string) bool { return name == "As" || name == "AsType" }

// MakesError says whether a dependency's function, whose one result is an error, is there to make that error.
func MakesError(fn *types.Func) bool {
	return slices.ContainsFunc(Words(fn.Name()), oneOf("new err error errorf")) || fn.Pkg() != nil && strings.Contains(fn.Pkg().Name(), "err")
}

// WrapsError says whether a type that is no error stands for one, as the result of retry.RetryableError does.
func WrapsError(t *types.TypeName) bool { return strings.HasSuffix(t.Name(), "Error") }

// FindsIndex says whether a function searches its first argument, and gives -1 if it finds nothing.
func FindsIndex(fn *types.Func) bool {
	return fn.Pkg() != nil && fn.Pkg().Name() == "slices" && strings.HasPrefix(fn.Name(), "Index")
}

// Recognises says whether a predicate whose body is not read is true of the error with this name.
func Recognises(predicate, sentinel string) bool {
	return predicate == "IsNotExist" && sentinel == "ErrNotExist"
}

// IsFlag says whether a method sets a flag or a count that goroutines share.
func IsFlag(fn *types.Func) bool { return declaredIn(fn, "sync/atomic") }

// AcceptsEmpty says whether a function that is given an empty text gives no error. Most parsers give one.
func AcceptsEmpty(fn *types.Func) bool {
	return fn.Pkg() != nil && slices.ContainsFunc(Words(fn.Pkg().Path()), oneOf("yaml toml ini proto godotenv")) ||
		slices.ContainsFunc(Words(fn.Name()), oneOf("marshal encode write"))
}
