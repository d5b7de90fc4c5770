package summary

// A Method says whether a request changes something at its peer, as an SQL Exec and an HTTP POST do.
// The zero value stands for a read, and for no request at all.
type Method struct {
	Writes bool  // it may, whatever the caller passes
	Params Reach // it does if one of these parameters is such a request, or is the name of such an HTTP method
}

// Or merges the methods of two requests.
func (m Method) Or(other Method) Method {
	return Method{Writes: m.Writes || other.Writes, Params: m.Params | other.Params}
}

// MayWrite says whether the request is a write for some caller.
func (m Method) MayWrite() bool { return m != Method{} }

// Requests are what a function does with requests to a database or an HTTP server.
type Requests struct {
	Makes   *Method // the request that it returns, if it returns one
	Sends   Method  // those that it sends
	Resends Method  // those that it sends again after an error
}
