// Every judge that main wires in has ordinary errors, and the abstaining one is never converted.
// bar:good
package main

import (
	"context"
	"fmt"
	"os"

	"wiring/programs/juryall/eval"
	"wiring/programs/juryall/graders"
)

func main() {
	panel := eval.NewPanel(&graders.Rubric{}, &graders.Length{})
	fmt.Println(panel.Points(context.Background(), os.Args[1]))
}
