// Package presence holds cases in which presence steers or becomes data.
package presence

import (
	at "github.com/abstainvet/abstainvet/abstaintype"
)

type Features struct {
	ID     string
	Scored bool
}

type Cell struct {
	gap *at.Abstention
}
