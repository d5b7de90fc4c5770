package library

import (
	"strings"

	"github.com/abstainvet/abstainvet/internal/contract"
)

var (
	newError = &contract.Contract{Role: contract.NewError, Results: []contract.Result{contract.Absent}}
	errorf   = &contract.Contract{Role: contract.Errorf, Results: []contract.Result{contract.Absent}}
	timeout  = marked(contract.Timeout)
)

var standard = map[string]description{
	"errors": {members: members{
		"New": newError, "Join Unwrap": plays(contract.Carry), "Is As AsType": plays(contract.Match),
	}},
	"fmt": {members: members{
		"Errorf":                  errorf,
		"Print Printf Println":    plays(contract.Print),
		"Fprint Fprintf Fprintln": plays(contract.Emit),
		"Sscan Sscanf Sscanln Fscan Fscanf Fscanln":                       plays(contract.Decode),
		"Sprint Sprintf Sprintln Append Appendf Appendln Stringer.String": plays(contract.Render),
	}},
	"log": {rest: plays(contract.Log), members: members{
		"Fatal Fatalf Fatalln Logger.Fatal Logger.Fatalf Logger.Fatalln": halts(contract.Log),
		"Panic Panicf Panicln Logger.Panic Logger.Panicf Logger.Panicln": halts(contract.Log),
	}},
	"log/slog": {rest: plays(contract.Log)},
	"testing": {rest: plays(contract.Log), members: members{
		"TB.Fatal TB.Fatalf TB.FailNow TB.Skip TB.Skipf TB.SkipNow":                         halts(contract.Log),
		"common.Fatal common.Fatalf common.FailNow common.Skip common.Skipf common.SkipNow": halts(contract.Log),
		"T.Run B.Run": calls(contract.Log, contract.Callback{Param: 2}),
	}},
	"os": {members: members{
		"Exit":                            halts(contract.Unspecified),
		"File.Write File.WriteString":     plays(contract.Emit),
		"IsNotExist IsExist IsPermission": plays(contract.Match),
		"IsTimeout":                       {Role: contract.Match, Marks: contract.Timeout},
		"ErrDeadlineExceeded":             timeout,
	}},
	"runtime": {members: members{"Goexit": halts(contract.Free), "KeepAlive": plays(contract.Free)}},
	"io": {members: members{
		"WriteString Writer.Write StringWriter.WriteString Copy": plays(contract.Emit),
	}},
	"bufio": {members: members{
		"NewWriter NewReader NewScanner":                                    plays(contract.View),
		"Writer.Write Writer.WriteString Writer.WriteByte Writer.WriteRune": plays(contract.Emit),
	}},
	"text/tabwriter":              {members: members{"NewWriter": plays(contract.View), "Writer.Write": plays(contract.Emit)}},
	"text/template html/template": {members: members{"Template.Execute Template.ExecuteTemplate": plays(contract.Emit)}},
	"encoding/csv":                {members: members{"NewWriter": plays(contract.View), "Writer.Write Writer.WriteAll": plays(contract.Emit)}},

	"encoding/json encoding/xml":          codec("Marshal MarshalIndent", "Unmarshal"),
	"encoding/gob":                        codec("", ""),
	"gopkg.in/yaml.v3 go.yaml.in/yaml/v3": codec("Marshal", "Unmarshal"),
	"encoding/json/v2": {rest: plays(contract.Parse), members: members{
		"Marshal":                    plays(contract.Render),
		"MarshalWrite MarshalEncode": plays(contract.Emit),
		"Unmarshal UnmarshalRead UnmarshalDecode": plays(contract.Decode),
	}},

	"strings": {rest: plays(contract.Parse), members: members{
		"NewReader": plays(contract.View),
		"Builder.Write Builder.WriteString Builder.WriteByte Builder.WriteRune": plays(contract.Emit),
		"Builder.*": plays(contract.Compute),
	}},
	"bytes": {rest: plays(contract.Parse), members: members{
		"NewReader NewBuffer NewBufferString":                               plays(contract.View),
		"Buffer.Write Buffer.WriteString Buffer.WriteByte Buffer.WriteRune": plays(contract.Emit),
		"Buffer.WriteTo": nil,
		"Buffer.*":       plays(contract.Compute),
	}},
	"strconv regexp encoding/base64 net/url": {rest: plays(contract.Parse)},

	"reflect": {rest: plays(contract.Reflect), members: members{
		"DeepEqual": plays(contract.Equal), "TypeOf TypeFor": plays(contract.Free),
	}},
	"cmp": {rest: plays(contract.Compute), members: members{"Compare Less": plays(contract.Order)}},
	"slices": {rest: plays(contract.Compute), members: members{
		"DeleteFunc": plays(contract.Filter),
		"Contains Index Equal Compare BinarySearch Max Min": plays(contract.Order),
	}},
	"maps": {rest: plays(contract.Compute), members: members{
		"DeleteFunc":  plays(contract.Filter),
		"Equal":       plays(contract.Order),
		"Copy Insert": nil,
	}},
	"math": {rest: plays(contract.Compute), members: members{"Max Min": plays(contract.Order)}},
	"path/filepath": {rest: plays(contract.Compute), members: members{
		"Walk WalkDir": calls(contract.Unspecified, contract.Callback{Param: 1, Many: true, Passes: true}),
	}},
	"math/bits sort unicode unicode/utf8 path iter": {rest: plays(contract.Compute)},
	"time": {rest: plays(contract.Compute), members: members{
		"Sleep Timer.Stop Timer.Reset Ticker.Stop Ticker.Reset": plays(contract.Free),
		"Time.Before Time.After Time.Equal Time.Compare":        plays(contract.Order),
		"Parse ParseDuration ParseInLocation":                   plays(contract.Parse),
		"AfterFunc":                                             calls(contract.Free, contract.Callback{Param: 1}),
	}},
	"context": {rest: plays(contract.Compute), members: members{
		"Context.Done": plays(contract.Expire), "Canceled DeadlineExceeded": timeout, "AfterFunc": calls(contract.Free, contract.Callback{Param: 1}),
	}},
	"sync": {rest: plays(contract.Free), members: members{
		"WaitGroup.Go Once.Do":                       calls(contract.Free, contract.Callback{Param: 1}),
		"Map.* Pool.* OnceFunc OnceValue OnceValues": nil,
	}},
	"sync/atomic": {members: members{
		"AddInt32 AddInt64 AddUint32 AddUint64 Int32.Add Int64.Add Uint32.Add Uint64.Add":                 counter,
		"StoreInt32 StoreInt64 StoreUint32 StoreUint64 Int32.Store Int64.Store Uint32.Store Uint64.Store": counter,
		"SwapInt32 SwapInt64 SwapUint32 SwapUint64 Int32.Swap Int64.Swap Uint32.Swap Uint64.Swap":         counter,
		"CompareAndSwapInt32 CompareAndSwapInt64 CompareAndSwapUint32 CompareAndSwapUint64":               counter,
		"Int32.CompareAndSwap Int64.CompareAndSwap Uint32.CompareAndSwap Uint64.CompareAndSwap":           counter,
		"LoadInt32 LoadInt64 LoadUint32 LoadUint64":                                                       plays(contract.Compute),
		"Int32.Load Int64.Load Uint32.Load Uint64.Load Bool.Load":                                         plays(contract.Compute),
		"Bool.Store Bool.Swap": {Stores: contract.Param(1), Writes: []contract.Write{{Param: 0}}},
		"Bool.CompareAndSwap":  {Stores: contract.Param(2), Writes: []contract.Write{{Param: 0}}},
	}},
	"expvar": {members: members{"Int.Add Int.Set Float.Add Float.Set Map.Add Map.AddFloat": counter}},
	"net":    {members: members{"Error": timeout}},
	"net/http": {members: members{
		"Error NotFound ResponseWriter.Write": plays(contract.Emit),
		"ResponseWriter":                      marked(contract.Responds),
		"ErrHandlerTimeout":                   timeout,
		"ResponseWriter.WriteHeader ResponseWriter.Header Header.* Redirect SetCookie": plays(contract.Free),
		"StatusText Request.Context Request.PathValue Request.FormValue":               plays(contract.Compute),
	}},
}

// codec describes a package that encodes values with an Encoder and decodes them with a Decoder.
func codec(marshal, unmarshal string) description {
	return description{rest: plays(contract.Parse), members: members{
		marshal:                       plays(contract.Render),
		unmarshal + " Decoder.Decode": plays(contract.Decode),
		"NewEncoder NewDecoder":       plays(contract.View),
		"Encoder.Encode":              plays(contract.Emit),
		"Encoder.* Decoder.*":         plays(contract.Free),
	}}
}

// Fetches says whether an error from this package means that an input did not arrive.
func Fetches(path string) bool {
	for _, root := range []string{"net", "os", "database/sql"} {
		if path == root || strings.HasPrefix(path, root+"/") {
			return true
		}
	}
	return false
}
