// Package marks holds cases about directives.
package marks

import (
	"log"

	at "github.com/abstainvet/abstainvet/abstaintype"
)

func closeAccount(id string) { log.Println("closing", id) }

//abstain:boundary a dashboard draws gaps as zero
func gauge(o at.Outcome[int]) int {
	v, _ := o.Get()
	return v
}
