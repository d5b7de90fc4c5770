package config_test

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func TestParseName(t *testing.T) {
	for text, want := range map[string]string{
		"log/slog":                            "log/slog,,",
		"os.Exit":                             "os,Exit,",
		"example.com/bank.client.pay":         "example.com/bank,client,pay",
		"(*example.com/bank.Client).Pay":      "example.com/bank,Client,Pay",
		"example.com/bank.(*Client).Pay":      "example.com/bank,Client,Pay",
		"gopkg.in/yaml.v3.Node.Decode":        "gopkg.in/yaml.v3,Node,Decode",
		"github.com/nats-io/nats.go.Conn.Pub": "github.com/nats-io/nats.go,Conn,Pub",
		`"example.com".Pay`:                   "example.com,Pay,",
		"example.com/bank.A.B.C":              ",,",
		"example.com/bank.Pay()":              ",,",
		`"example.com.Pay`:                    ",,",
		"./bank.Pay":                          ",,",
	} {
		name, err := config.ParseName(text)
		if got := strings.Join([]string{name.Package, name.Object, name.Member}, ","); got != want || (err != nil) != (want == ",,") {
			t.Errorf("ParseName(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestCheckNames(t *testing.T) {
	pkg := fixture.Package(t, `package risk
		import "sync"
		type Client struct{ sync.Mutex; Valid bool }
		func (*Client) Pay() error { return nil }
		const Limit = 5`)
	mark := func(name, directive string) string {
		return fmt.Sprintf("marks:\n- {name: %s, directive: %s}", name, directive)
	}
	const risk = fixture.Module + "/risk"
	for text, want := range map[string]string{
		mark(risk+".Client.Pay", "effect"):        "<nil>",
		mark(risk+".Client", "type known=Valid"):  "<nil>",
		mark("example.com/other.Gone", "effect"):  "<nil>",
		"sinks: [" + risk + "]":                   "<nil>",
		mark(risk+".Clinet.Pay", "effect"):        `c.yaml:2: marks: package ` + risk + ` has no Clinet; did you mean "Client"?`,
		mark(risk+".Client.pay", "effect"):        `has no field or method pay; did you mean "Pay"?`,
		mark(risk+".Client", "type known=Ok"):     "Client has no field or method Ok",
		mark(risk+".Client.Lock", "effect"):       "declared in another package",
		mark(risk+".Limit", "effect"):             "effect belongs on a function",
		mark(risk+".Client.Pay", "forecloses No"): "No is not declared",
		"sinks: [" + risk + ".Limit]":             "c.yaml:1: sinks: Limit is not a package, type, function or method",
	} {
		if got := fmt.Sprint(parse(t, text).CheckNames(pkg.Types)); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestAnAmbiguousPathIsNotIgnored(t *testing.T) {
	err := parse(t, "sinks: [example.com.Note]").CheckNames(types.NewPackage("example.com", "example"))
	if err == nil || !strings.Contains(err.Error(), `write '"example.com".Note'`) {
		t.Errorf("got %v", err)
	}
}

func TestForeclosures(t *testing.T) {
	pkg := fixture.Package(t, "package risk\nfunc review() {}\nfunc deny() {}").Types
	got := parse(t, "marks: [{name: example.com/shop/risk.review, directive: forecloses deny}]").Foreclosures(pkg)
	if len(got) != 1 || got[0].Target != pkg.Scope().Lookup("review") || got[0].Foreclosed != pkg.Scope().Lookup("deny") {
		t.Errorf("got %+v", got)
	}
}
