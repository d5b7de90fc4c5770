package abstainhttp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainhttp"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peertest"
)

type receipt struct {
	Cents int `json:"cents"`
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func serveOutcome[T any](t *testing.T, o at.Outcome[T], options ...at.RedactOption) string {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if err := abstainhttp.Write(w, o, options...); err != nil {
			t.Error(err)
		}
	})
}

func serveRaw(t *testing.T, status int, mediaType, body string) string {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
}

// closedServer returns the address of a server that has shut down.
func closedServer() string {
	server := httptest.NewServer(nil)
	server.Close()
	return server.URL
}

func request(t *testing.T, method, url string) *http.Request {
	t.Helper()
	req, err := http.NewRequest(method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	return req
}

// do requires a nil error.
func do[T any](t *testing.T, method, url string) at.Outcome[T] {
	t.Helper()
	o, err := abstainhttp.Do[T](http.DefaultClient, request(t, method, url))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// get is a client that knows nothing of abstentions.
func get(t *testing.T, url string) (*http.Response, string) {
	t.Helper()
	resp, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(resp.Body)
	if err := errors.Join(err, resp.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return resp, string(body)
}

func TestAKnownValueIsPlainJSON(t *testing.T) {
	url := serveOutcome(t, at.Known(receipt{0}))
	if got := abstaintest.Known(t, do[receipt](t, "GET", url)); got != (receipt{0}) {
		t.Errorf("got %v", got)
	}
	if _, body := get(t, url); body != `{"cents":0}` {
		t.Errorf("the body is %s", body)
	}
	if _, body := get(t, serveOutcome(t, at.Known([]int(nil)))); body != `[]` {
		t.Errorf("the body for a nil slice is %s", body)
	}
	abstaintest.Known(t, do[struct{}](t, "POST", serveRaw(t, http.StatusNoContent, "", "")))
	abstaintest.Known(t, do[receipt](t, "GET", serveRaw(t, http.StatusOK, "text/plain", "\ufeff{\"cents\": 1}\r\n")))
}

func TestAnAbstentionIsAProblem(t *testing.T) {
	sent := peertest.Private()
	url := serveOutcome(t, at.Abstain[receipt](sent))

	resp, body := get(t, url)
	var problem struct {
		Type, Title, Detail string
		Status              int
	}
	if err := json.Unmarshal([]byte(body), &problem); err != nil {
		t.Fatal(err)
	}
	if resp.StatusCode != 424 || resp.Header.Get("Content-Type") != "application/problem+json" || resp.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("%s with %v", resp.Status, resp.Header)
	}
	if problem.Status != 424 || problem.Type != abstainhttp.ProblemType || !strings.Contains(problem.Detail, "credit-score") || peertest.Leaks(body) {
		t.Errorf("the body is %s", body)
	}

	got := abstaintest.Abstains(t, do[receipt](t, "POST", url), at.NotDeterminable)
	if got.ID() != sent.ID() || got.Origins()[0].ID() != sent.Origins()[0].ID() {
		t.Errorf("sent %v, got %v", sent, got)
	}
	abstaintest.Abstains(t, do[struct{}](t, "POST", url), at.NotDeterminable)
	abstaintest.Abstains(t, do[receipt](t, "GET", serveOutcome(t, at.Outcome[receipt]{})), at.Unset)
}

func TestOptions(t *testing.T) {
	o := at.Abstain[int](peertest.Private())
	if _, body := get(t, serveOutcome(t, o, at.KeepSubjects)); !strings.Contains(body, peertest.Subject) || strings.Contains(body, peertest.Secret) {
		t.Errorf("with subjects: %s", body)
	}
	if _, body := get(t, serveOutcome(t, o, at.OmitCauses)); strings.Contains(body, "bureau") {
		t.Errorf("without causes: %s", body)
	}
}

func TestAbstentionsInFieldsAreRedacted(t *testing.T) {
	type report struct {
		Note   string
		Scores []at.Outcome[int]
	}
	sent := peertest.Private()
	note := `["$abstention",{"subject":"text stays text"}]`
	url := serveOutcome(t, at.Known(report{note, []at.Outcome[int]{at.Abstain[int](sent), at.Known(7), at.Abstain[int](sent)}}))

	_, body := get(t, url)
	if err := json.Unmarshal([]byte(body), new(struct{ Scores []int })); err == nil || peertest.Leaks(body) {
		t.Errorf("a plain client reads %s with error %v", body, err)
	}
	got := abstaintest.Known(t, do[report](t, "GET", url))
	if got.Note != note || abstaintest.Known(t, got.Scores[1]) != 7 || abstaintest.Abstains(t, got.Scores[2], at.NotDeterminable).ID() != sent.ID() {
		t.Errorf("got %v", got)
	}
}

func TestALongChainIsSentWithoutItsMiddle(t *testing.T) {
	sent := at.New(at.Unknown, "pay", "response")
	for range 1000 {
		sent = sent.Through("retry")
	}
	got := abstaintest.Abstains(t, do[int](t, "GET", serveOutcome(t, at.Abstain[int](sent))), at.Unknown)
	if got.ID() != sent.ID() || got.Causes()[0].Stage() != "omitted-causes" || got.Origins()[0].ID() != sent.Origins()[0].ID() {
		t.Errorf("got %s with the causes %v", got.ID(), got.Causes())
	}
}

func TestAValueThatCannotBeEncodedIsAServerError(t *testing.T) {
	w := httptest.NewRecorder()
	if err := abstainhttp.Write(w, at.Known(math.NaN())); err == nil || w.Code != 500 {
		t.Errorf("status %d, error %v", w.Code, err)
	}
}

func TestALostResponse(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"hung up": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "3")
			fmt.Fprint(w, "12")
		},
		"a gateway's timeout": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGatewayTimeout) },
		"redirected to a server that is down": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, closedServer(), http.StatusSeeOther)
		},
		"a problem with status 200": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/problem+json; charset=utf-8")
			fmt.Fprint(w, `{"title": "failed"}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			url := serve(t, handler)
			for method, class := range map[string]at.Class{"POST": at.Unknown, "PATCH": at.Unknown, "GET": at.NotDeterminable, "PUT": at.NotDeterminable} {
				abstaintest.Abstains(t, do[int](t, method, url), class)
			}
		})
	}
}

func TestAMissingReceiptPageDoesNotRefuseThePayment(t *testing.T) {
	receiptPage := serve(t, http.NotFound)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, receiptPage, http.StatusSeeOther) })
	abstaintest.Abstains(t, do[receipt](t, "POST", url), at.Unknown)
}

func TestCancellingAfterTheRequestArrivedIsUnknown(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	url := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	o, err := abstainhttp.Do[receipt](http.DefaultClient, request(t, "POST", url).WithContext(ctx))
	if abs := abstaintest.Abstains(t, o, at.Unknown); err != nil || !errors.Is(abs.Reason(), context.Canceled) {
		t.Errorf("error %v, reason %v", err, abs.Reason())
	}
}

func TestARequestThatNeverLeft(t *testing.T) {
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	arrived := func(http.ResponseWriter, *http.Request) { t.Error("the request arrived") }
	untrusted := httptest.NewTLSServer(http.HandlerFunc(arrived))
	defer untrusted.Close()
	for name, req := range map[string]*http.Request{
		"connection refused":    request(t, "POST", closedServer()),
		"untrusted certificate": request(t, "POST", untrusted.URL),
		"context ended":         request(t, "POST", serve(t, arrived)).WithContext(ended),
	} {
		o, err := abstainhttp.Do[receipt](http.DefaultClient, req)
		if !errors.Is(err, effect.ErrUnsent) || at.FromError(err) != nil {
			t.Errorf("%s: %v", name, err)
		}
		abstaintest.Abstains(t, o, at.NotDeterminable)
	}
}

type opaqueTransport struct{}

func (opaqueTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("failed")
}

func TestATransportThatCannotBeWatchedProvesNothing(t *testing.T) {
	o, err := abstainhttp.Do[receipt](&http.Client{Transport: opaqueTransport{}}, request(t, "POST", closedServer()))
	if abstaintest.Abstains(t, o, at.Unknown); err != nil {
		t.Error(err)
	}
}

func TestARefusalIsAnOrdinaryError(t *testing.T) {
	for _, code := range []int{404, 424} {
		body := `{"type": "https://shop.example/no-such-order"}`
		_, err := abstainhttp.Do[receipt](http.DefaultClient, request(t, "POST", serveRaw(t, code, "application/problem+json", body)))
		var status *abstainhttp.StatusError
		if !errors.As(err, &status) || status.Code != code || string(status.Body) != body || at.FromError(err) != nil {
			t.Errorf("%d gives %v", code, err)
		}
	}
}

func requireUnreadable[T any](t *testing.T, url, problem string) {
	t.Helper()
	o, err := abstainhttp.Do[T](http.DefaultClient, request(t, "POST", url))
	abstaintest.Abstains(t, o, at.Unknown)
	abstaintest.Carries(t, err, at.Unknown)
	if text := err.Error(); !strings.Contains(text, problem) || strings.ContainsAny(text, "\n\x1b") {
		t.Errorf("want %q on one line, got %q", problem, text)
	}
}

func TestABadRecordIsAClearError(t *testing.T) {
	for _, bad := range peertest.BadRecords {
		t.Run(bad.Name, func(t *testing.T) {
			body := `{"type": "` + abstainhttp.ProblemType + `", "abstention": ` + bad.JSON + `}`
			requireUnreadable[receipt](t, serveRaw(t, 424, "application/problem+json", body), bad.Problem)
			if strings.HasPrefix(bad.JSON, "[") {
				requireUnreadable[struct{}](t, serveRaw(t, 200, "application/json", bad.JSON), bad.Problem)
				requireUnreadable[struct{ Score at.Outcome[int] }](t, serveRaw(t, 200, "application/json", `{"Score": `+bad.JSON+`}`), bad.Problem)
			}
		})
	}
	requireUnreadable[receipt](t, serveRaw(t, 424, "application/problem+json", `{"type": "urn:abs`), "unexpected end")
}

func TestABadValueIsAClearError(t *testing.T) {
	for problem, body := range map[string]string{
		"unexpected end":     "",
		"is null":            "null",
		"lacks cents":        `{"error": "try later"}`,
		"invalid character":  "<html>",
		"cannot unmarshal":   `{"cents": "5"}`,
		"larger than 16 MiB": `{"cents": 5}` + strings.Repeat(" ", 16<<20),
	} {
		requireUnreadable[receipt](t, serveRaw(t, 200, "application/json", body), problem)
	}
}

func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		abstainhttp.WriteAbstention(w, at.New(at.Pending, "bureau", "credit-score").About("ada"))
	}))
	defer server.Close()

	req, _ := http.NewRequest(http.MethodGet, server.URL, nil)
	fmt.Println(abstainhttp.Do[int](server.Client(), req))
	// Output: abstained: pending at bureau without credit-score <nil>
}
