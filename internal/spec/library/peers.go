package library

import (
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var (
	// reads is the summary of a function that reads from its first parameter, and fails if that does.
	reads = &summary.Summary{Decodes: summary.Param(0)}

	write = summary.Method{Writes: true}
)

// makesRequest is the summary of a function that makes an HTTP request, with the method that a parameter names.
func makesRequest(method int) *summary.Summary {
	return &summary.Summary{Role: summary.Compute, Requests: summary.Requests{Makes: &summary.Method{Params: summary.Param(method)}}}
}

// outages describes the packages of which only their errors matter: those that say that no answer came.
var outages = map[string]description{
	"syscall golang.org/x/sys/unix": {members: members{
		"ECONNREFUSED ECONNRESET ECONNABORTED EPIPE ETIMEDOUT EHOSTDOWN EHOSTUNREACH ENETDOWN ENETRESET ENETUNREACH": timeout,
	}},
	"database/sql":        {members: members{"ErrConnDone": timeout}},
	"database/sql/driver": {members: members{"ErrBadConn": timeout}},
	"google.golang.org/grpc/codes": {members: members{
		"Code": marked(summary.ErrorCode),
		"Unavailable DeadlineExceeded Canceled ResourceExhausted": timeout,
	}},
}

// Fetches says whether an error from this package means that an input did not arrive.
func Fetches(path string) bool {
	return slices.ContainsFunc([]string{"net", "os", "database/sql"}, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// IsLocal says whether a package that fetches reads this machine's files, so that what it gives is no peer's reply.
func IsLocal(path string) bool { return path == "os" }

const pgx = "github.com/jackc/pgx/v5"

var (
	replies = []Type{
		Response, {"net", "Conn"},
		{"database/sql", "Row"}, {"database/sql", "Rows"},
		{pgx, "Row"}, {pgx, "Rows"}, {"github.com/jackc/pgx/v4", "Row"}, {"github.com/jackc/pgx/v4", "Rows"},
	}
	requests    = []Type{{"net/http", "Request"}, {retryablehttp, "Request"}}
	execResults = []Type{{"database/sql", "Result"}, {pgx + "/pgconn", "CommandTag"}, {"github.com/jackc/pgconn", "CommandTag"}}
)

func isOneOf(all []Type, t types.Type) bool {
	return slices.ContainsFunc(all, func(want Type) bool { return want.Is(t) })
}

// IsReply says whether reading a value of the type reads what a peer sends.
func IsReply(t types.Type) bool { return isOneOf(replies, t) }

// IsRequest says whether t is an HTTP request.
func IsRequest(t types.Type) bool { return isOneOf(requests, t) }

// IsExecResult says whether t is what an SQL Exec gives.
func IsExecResult(t types.Type) bool { return isOneOf(execResults, t) }

// MethodField is the field of an HTTP request that holds its method.
const MethodField = "Method"

// IsSafeMethod says whether an HTTP request with this method changes nothing. The empty method means GET.
func IsSafeMethod(method string) bool {
	return slices.Contains([]string{"", "GET", "HEAD", "OPTIONS"}, method)
}

// IsDispatcher says whether a function, which may be nil, is a method of the runtime's effect.Dispatcher.
// The errors of those methods all carry the same Unknown for as long as an operation is in doubt.
func IsDispatcher(fn *types.Func) bool {
	return fn != nil && fn.Signature().Recv() != nil && Type{Runtime + "/effect", "Dispatcher"}.Is(fn.Signature().Recv().Type())
}
