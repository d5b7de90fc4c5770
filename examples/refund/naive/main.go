// Naive is the refund agent as it is often written. It denies three customers
// for want of an input, and pays a fourth twice. Do not copy it.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/abstainvet/abstainvet/examples/refund/internal/world"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	w := world.Start()
	defer w.Close()
	modelClient, err := w.ModelClient(ctx, "")
	if err != nil {
		return err
	}
	server := httptest.NewServer(shopHandler(w.BackendURL))
	defer server.Close()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "naive"}, nil).
		Connect(ctx, &mcp.StreamableClientTransport{Endpoint: server.URL}, nil)
	if err != nil {
		return err
	}

	shop, tools := shopClient{session}, registry{}
	tools.register("lookup_order", shop.lookUpOrder, retry)
	tools.register("refund", shop.refund, retry)
	a := agent{modelClient, tools}

	for _, claim := range world.Claims {
		decision, err := a.handle(ctx, claim)
		if err != nil {
			return err
		}
		fmt.Println(claim.Order, decision)
	}
	w.PrintLedger()
	return session.Close()
}
