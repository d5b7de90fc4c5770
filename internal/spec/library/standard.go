package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

var (
	newError = &summary.Summary{Role: summary.NewError, Results: []summary.Result{summary.Absent}}
	errorf   = &summary.Summary{Role: summary.Errorf, Results: []summary.Result{summary.Absent}}
	timeout  = marked(summary.Timeout)
	errorsAs = &summary.Summary{Role: summary.Match, Writes: []summary.Write{{Param: 1}}}
)

var standard = map[string]description{
	"errors": {members: members{
		"New": newError, "Join Unwrap": plays(summary.Carry), "Is AsType": plays(summary.Match), "As": errorsAs,
	}},
	"fmt": {members: members{
		"Errorf":                  errorf,
		"Print Printf Println":    plays(summary.Print),
		"Fprint Fprintf Fprintln": plays(summary.Emit),
		"Sscan Sscanf Sscanln Fscan Fscanf Fscanln":                       plays(summary.Decode),
		"Sprint Sprintf Sprintln Append Appendf Appendln Stringer.String": plays(summary.Render),
	}},
	"log": {rest: plays(summary.Log), members: members{
		"Fatal Fatalf Fatalln Logger.Fatal Logger.Fatalf Logger.Fatalln": halts(summary.Log),
		"Panic Panicf Panicln Logger.Panic Logger.Panicf Logger.Panicln": halts(summary.Log),
	}},
	"log/slog": {rest: plays(summary.Log)},
	"testing": {rest: plays(summary.Log), members: members{
		"TB.Fatal TB.Fatalf TB.FailNow TB.Skip TB.Skipf TB.SkipNow":                         halts(summary.Log),
		"common.Fatal common.Fatalf common.FailNow common.Skip common.Skipf common.SkipNow": halts(summary.Log),
		"T.Run B.Run": calls(summary.Log, summary.Callback{Param: 2}),
	}},
	"os": {members: members{
		"Exit":                            halts(summary.Unspecified),
		"File.Write File.WriteString":     plays(summary.Emit),
		"WriteFile":                       {Stores: summary.Param(1)},
		"IsNotExist IsExist IsPermission": plays(summary.Match),
		"IsTimeout":                       {Role: summary.Match, Marks: summary.Timeout},
		"ErrDeadlineExceeded":             timeout,
	}},
	"runtime": {members: members{"Goexit": halts(summary.Free), "KeepAlive": plays(summary.Free)}},
	"io": {members: members{
		"WriteString Writer.Write StringWriter.WriteString": plays(summary.Emit),
		"Copy": {Role: summary.Emit, Decodes: summary.Param(1)},
		"ReadAll ReadFull ReadAtLeast Reader.Read": reads,
		"LimitReader TeeReader":                    plays(summary.Compute),
		"ErrUnexpectedEOF ErrClosedPipe":           timeout,
	}},
	"bufio": {members: members{
		"NewWriter NewReader NewScanner":                                                            plays(summary.View),
		"Writer.Write Writer.WriteString Writer.WriteByte Writer.WriteRune":                         plays(summary.Emit),
		"Reader.ReadString Reader.ReadBytes Reader.ReadLine Scanner.Err Scanner.Text Scanner.Bytes": reads,
	}},
	"text/tabwriter":              {members: members{"NewWriter": plays(summary.View), "Writer.Write": plays(summary.Emit)}},
	"text/template html/template": {members: members{"Template.Execute Template.ExecuteTemplate": plays(summary.Emit)}},
	"encoding/csv":                {members: members{"NewWriter": plays(summary.View), "Writer.Write Writer.WriteAll": plays(summary.Emit), "NewReader": plays(summary.View), "Reader.Read Reader.ReadAll": reads}},

	"encoding/json encoding/xml":          codec("Marshal MarshalIndent", "Unmarshal"),
	"encoding/gob":                        codec("", ""),
	"gopkg.in/yaml.v3 go.yaml.in/yaml/v3": codec("Marshal", "Unmarshal"),
	"encoding/json/v2": {rest: plays(summary.Parse), members: members{
		"Marshal":                    plays(summary.Render),
		"MarshalWrite MarshalEncode": plays(summary.Emit),
		"Unmarshal UnmarshalRead UnmarshalDecode": plays(summary.Decode),
	}},

	"strings": {rest: plays(summary.Parse), members: members{
		"NewReader": plays(summary.View),
		"Builder.Write Builder.WriteString Builder.WriteByte Builder.WriteRune": plays(summary.Emit),
		"Builder.*": plays(summary.Compute),
	}},
	"bytes": {rest: plays(summary.Parse), members: members{
		"NewReader NewBuffer NewBufferString":                               plays(summary.View),
		"Buffer.Write Buffer.WriteString Buffer.WriteByte Buffer.WriteRune": plays(summary.Emit),
		"Buffer.WriteTo":  nil,
		"Buffer.ReadFrom": {Decodes: summary.Param(1)},
		"Buffer.*":        plays(summary.Compute),
	}},
	"strconv regexp encoding/base64 net/netip net/mail": {rest: plays(summary.Parse)},
	"net/url": {rest: plays(summary.Parse), members: members{"Error": timeout}},

	"reflect": {rest: plays(summary.Reflect), members: members{
		"DeepEqual": plays(summary.Equal), "TypeOf TypeFor": plays(summary.Free),
	}},
	"cmp": {rest: plays(summary.Compute), members: members{"Compare Less": plays(summary.Order)}},
	"slices": {rest: plays(summary.Compute), members: members{
		"DeleteFunc": plays(summary.Filter),
		"Contains Index Equal Compare BinarySearch Max Min": plays(summary.Order),
	}},
	"maps": {rest: plays(summary.Compute), members: members{
		"DeleteFunc":  plays(summary.Filter),
		"Equal":       plays(summary.Order),
		"Copy Insert": nil,
	}},
	"math": {rest: plays(summary.Compute), members: members{"Max Min": plays(summary.Order)}},
	"path/filepath": {rest: plays(summary.Compute), members: members{
		"Walk WalkDir": calls(summary.Unspecified, summary.Callback{Param: 1, Many: true, Passes: true}),
	}},
	"math/bits sort unicode unicode/utf8 path iter": {rest: plays(summary.Compute)},
	"time": {rest: plays(summary.Compute), members: members{
		"Timer.Stop Ticker.Stop":        plays(summary.Free),
		"Sleep":                         {Role: summary.Free, Waits: summary.Param(0)},
		"Timer.Reset Ticker.Reset":      {Role: summary.Free, Waits: summary.Param(1)},
		"After Tick NewTimer NewTicker": {Role: summary.Compute, Waits: summary.Param(0)},
		"Time.Before Time.After Time.Equal Time.Compare": plays(summary.Order),
		"Parse ParseDuration ParseInLocation":            plays(summary.Parse),
		"AfterFunc":                                      {Role: summary.Free, Waits: summary.Param(0), Callbacks: []summary.Callback{{Param: 1}}},
	}},
	"context": {rest: plays(summary.Compute), members: members{
		"Context.Done": plays(summary.Expire), "Canceled DeadlineExceeded": timeout, "AfterFunc": calls(summary.Free, summary.Callback{Param: 1}),
		"WithTimeout":       {Role: summary.Compute, Waits: summary.Param(1)},
		"Context.Err Cause": {Role: summary.Compute, Marks: summary.Timeout},
	}},
	"sync": {rest: plays(summary.Free), members: members{
		"WaitGroup.Go Once.Do":               calls(summary.Free, summary.Callback{Param: 1}),
		"Map.* Pool.* OnceFunc":              nil,
		"Map.Store Map.Swap Map.LoadOrStore": {Stores: summary.Param(2)},
		"OnceValue OnceValues":               {Role: summary.Free, Marks: summary.Memoizes},
	}},
	"sync/atomic": {members: members{
		"AddInt32 AddInt64 AddUint32 AddUint64 Int32.Add Int64.Add Uint32.Add Uint64.Add":                 counter,
		"StoreInt32 StoreInt64 StoreUint32 StoreUint64 Int32.Store Int64.Store Uint32.Store Uint64.Store": counter,
		"SwapInt32 SwapInt64 SwapUint32 SwapUint64 Int32.Swap Int64.Swap Uint32.Swap Uint64.Swap":         counter,
		"CompareAndSwapInt32 CompareAndSwapInt64 CompareAndSwapUint32 CompareAndSwapUint64":               counter,
		"Int32.CompareAndSwap Int64.CompareAndSwap Uint32.CompareAndSwap Uint64.CompareAndSwap":           counter,
		"LoadInt32 LoadInt64 LoadUint32 LoadUint64":                                                       plays(summary.Compute),
		"Int32.Load Int64.Load Uint32.Load Uint64.Load Bool.Load":                                         plays(summary.Compute),
		"Bool.Store Bool.Swap":                              {Stores: summary.Param(1), Writes: []summary.Write{{Param: 0}}},
		"Value.Store Value.Swap Pointer.Store Pointer.Swap": {Stores: summary.Param(1)},
		"Bool.CompareAndSwap":                               {Stores: summary.Param(2), Writes: []summary.Write{{Param: 0}}},
	}},
	"expvar": {members: members{"Int.Add Int.Set Float.Add Float.Set Map.Add Map.AddFloat": counter}},
	"net": {members: members{
		"Error OpError ErrClosed DNSError.IsTimeout DNSError.IsTemporary": timeout,
		"ParseCIDR ParseMAC SplitHostPort IP.UnmarshalText":               plays(summary.Parse),
	}},
	"net/http": {members: members{
		"NotFound ResponseWriter.Write": plays(summary.Emit),
		"Error":                         {Role: summary.Emit, Status: summary.Param(2)},
		"ResponseWriter.WriteHeader":    {Role: summary.Free, Status: summary.Param(1)},
		"Client":                        {Options: &summary.Options{}},
		"Post PostForm Client.Post Client.PostForm": {Requests: summary.Requests{Sends: write}},
		"NewRequest":            makesRequest(0),
		"NewRequestWithContext": makesRequest(1),
		"ParseTime ParseCookie ParseSetCookie Request.Cookie Request.ParseForm": plays(summary.Parse),
		"ResponseWriter":    marked(summary.Responds),
		"ErrHandlerTimeout": timeout,
		"ResponseWriter.Header Header.* Redirect SetCookie":              plays(summary.Free),
		"StatusText Request.Context Request.PathValue Request.FormValue": plays(summary.Compute),
	}},
}

// codec describes a package that encodes values with an Encoder and decodes them with a Decoder.
func codec(marshal, unmarshal string) description {
	return description{rest: plays(summary.Parse), members: members{
		marshal:                       plays(summary.Render),
		unmarshal + " Decoder.Decode": plays(summary.Decode),
		"NewEncoder NewDecoder":       plays(summary.View),
		"Encoder.Encode":              plays(summary.Emit),
		"Encoder.* Decoder.*":         plays(summary.Free),
	}}
}
