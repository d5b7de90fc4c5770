// The importing package supplies an adverse implementation for the abstaining path.
// bar:bad penalty
package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/importerimpl/moderation"
)

type desk struct{ URL string }

//abstain:adverse
func (d *desk) Escalate(id string) {
	log.Printf("desk: escalate %s", id)
}

func main() {
	r := &moderation.Reviewer{Unsure: &desk{}}
	if err := r.Review(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
