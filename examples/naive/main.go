// Naive is the payments agent as it is usually written. It compiles, abstainvet
// rejects it, and when run it pays twice and blames a peer that did nothing wrong.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/sony/gobreaker/v2"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/examples/internal/bank"
)

// pay takes no response to mean no payment.
func pay(ctx context.Context, client bank.Client, p bank.Payment) (err error) {
	for range 3 {
		if _, err = client.Pay(ctx, p); err == nil {
			return nil
		}
	}
	return err
}

// The settler withholds payouts and has not answered a claim. It says so, as it should.
type settler struct{ standing int }

func (*settler) settle(action string) abstaintype.Outcome[string] {
	if action == "payout" {
		return abstaintype.Abstain[string](abstaintype.New(abstaintype.NonExecution, "gate", "payout"))
	}
	return abstaintype.Known("paid")
}

func (*settler) rebuts(claim string) abstaintype.Outcome[bool] {
	return abstaintype.Abstain[bool](abstaintype.New(abstaintype.NotDeterminable, "await-acceptance", "acceptance").About(claim))
}

// review takes silence to mean guilt.
func review(s *settler, claim string) {
	rebutted, _ := s.rebuts(claim).Get()
	if !rebutted {
		s.standing--
	}
}

// route takes withholding to mean an outage.
func route(breaker *gobreaker.CircuitBreaker[string], s *settler, action string) (string, error) {
	return breaker.Execute(func() (string, error) {
		answer, abs := s.settle(action).Get()
		return answer, abs.Err()
	})
}

func main() {
	provider := bank.Start()
	provider.LoseResponses(1)
	err := pay(context.Background(), bank.Client{URL: provider.URL}, bank.Payment{ID: "p4", Cents: 25_00})
	provider.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("bank ledger for p4:", provider.Statement("p4").Rows)

	s := &settler{standing: 10}
	review(s, "unanswered")
	fmt.Println("standing of the silent settler:", s.standing, "of 10")

	breaker := gobreaker.NewCircuitBreaker[string](gobreaker.Settings{
		ReadyToTrip: func(c gobreaker.Counts) bool { return c.ConsecutiveFailures >= 3 },
	})
	for _, action := range []string{"payout", "payout", "payout", "refund"} {
		if _, err := route(breaker, s, action); err != nil {
			fmt.Printf("%s: %v\n", action, err)
		}
	}
}
