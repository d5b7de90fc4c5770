// Refund is an agent that decides refund claims with a model and MCP tools. It meets a refusal,
// a reply that is cut off, a tool that fails and a lost response. It pays once, and denies
// nobody for a missing input.
//
// A scripted server stands in for the model. For a real one, set GEMINI_API_KEY and pass
// -endpoint https://generativelanguage.googleapis.com.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"

	"google.golang.org/genai"

	"github.com/abstainvet/abstainvet/examples/refund/agent"
	"github.com/abstainvet/abstainvet/examples/refund/internal/world"
	"github.com/abstainvet/abstainvet/examples/refund/shop"
	"github.com/abstainvet/abstainvet/examples/refund/tools"
)

var (
	endpoint = flag.String("endpoint", "", "the `URL` of a Gemini API to use in place of the scripted model")
	model    = flag.String("model", "gemini-3.8-flash", "the model's `name`")
)

var lookUpOrder = &genai.FunctionDeclaration{
	Name:        "lookup_order",
	Description: "Look up an order by its number.",
	Parameters: &genai.Schema{
		Type:       genai.TypeObject,
		Properties: map[string]*genai.Schema{"order": {Type: genai.TypeString}},
		Required:   []string{"order"},
	},
}

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	w := world.Start()
	defer w.Close()
	modelClient, err := w.ModelClient(ctx, *endpoint)
	if err != nil {
		return err
	}
	server := httptest.NewServer(shop.Handler(w.BackendURL))
	defer server.Close()
	shopClient, err := shop.Connect(ctx, server.URL)
	if err != nil {
		return err
	}

	registry := new(tools.Registry)
	registry.Register(lookUpOrder, shopClient.LookUpOrder, tools.Logged, tools.Retry)
	a := &agent.Agent{Client: modelClient, Model: *model, Tools: registry, Shop: shopClient}

	for _, claim := range world.Claims {
		decision, abs := a.Handle(ctx, claim.Order, claim.Text).Get()
		if abs != nil {
			slog.Warn("claim held", "order", claim.Order, "abstention", abs.LogValueWithReasons())
			fmt.Println(claim.Order, "held:", abs)
			continue
		}
		fmt.Println(claim.Order, decision)
	}
	w.PrintLedger()
	return shopClient.Close()
}
