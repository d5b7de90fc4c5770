// The only adverse implementation is a double in a test file.
// bar:good
package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/testdouble/moderation"
)

type desk struct{ URL string }

func (d *desk) Escalate(id string) {
	log.Printf("desk: noted %s", id)
}

func main() {
	r := &moderation.Reviewer{Unsure: &desk{}}
	if err := r.Review(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
