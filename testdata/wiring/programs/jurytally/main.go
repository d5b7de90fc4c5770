// One judge from another package abstains by its error, and the tally leaves it out.
// bar:bad accumulate
package main

import (
	"context"
	"fmt"
	"os"

	"wiring/programs/jurytally/eval"
	"wiring/programs/jurytally/graders"
)

func main() {
	panel := eval.NewPanel(&graders.Rubric{}, &graders.Model{})
	fmt.Println(panel.Points(context.Background(), os.Args[1]))
}
