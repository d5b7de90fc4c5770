package abstaintype_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func scoreOf(customer string) abstaintype.Outcome[int] {
	if customer == "ada" {
		return abstaintype.Known(720)
	}
	return abstaintype.Abstain[int](abstaintype.New(abstaintype.NotDeterminable, "bureau", "credit-score").About(customer))
}

func underwrite(customer string) abstaintype.Outcome[string] {
	score, abs := scoreOf(customer).Get()
	if abs != nil {
		return abstaintype.Abstain[string](abs.Through("underwrite"))
	}
	if score < 600 {
		return abstaintype.Known("declined")
	}
	return abstaintype.Known("approved")
}

func Example() {
	fmt.Println(underwrite("ada"))
	fmt.Println(underwrite("bo"))
	// Output:
	// approved
	// abstained: not-determinable at underwrite without credit-score for "bo", from not-determinable at bureau without credit-score for "bo"
}

func ExampleAbove() {
	fmt.Println(abstaintype.Above(scoreOf("ada"), 600))
	fmt.Println(abstaintype.Above(scoreOf("bo"), 600))
	// Output:
	// true
	// abstained: not-determinable at bureau without credit-score for "bo"
}

func ExampleSum() {
	_, abs := abstaintype.Sum(scoreOf("ada"), scoreOf("bo"), scoreOf("cy")).Get()
	for _, origin := range abs.Origins() {
		fmt.Println("no", origin.Input(), "for", origin.Subject())
	}
	// Output:
	// no credit-score for bo
	// no credit-score for cy
}

func ExampleFromError() {
	lost := abstaintype.Wrap(context.DeadlineExceeded, abstaintype.Unknown, "pay", "provider-response")
	err := fmt.Errorf("order 7: %w", lost.Err())

	fmt.Println("class:", abstaintype.FromError(err).Class())
	fmt.Println("looks retryable:", errors.Is(err, context.DeadlineExceeded))
	// Output:
	// class: unknown
	// looks retryable: false
}

func ExampleOutcome_MarshalJSON() {
	for _, customer := range []string{"ada", "bo"} {
		data, err := json.Marshal(scoreOf(customer))
		if err != nil {
			panic(err)
		}
		var plain int
		if err := json.Unmarshal(data, &plain); err != nil {
			fmt.Println("a client that expects a number fails")
			continue
		}
		fmt.Println(plain)
	}
	// Output:
	// 720
	// a client that expects a number fails
}
