// Package utilities holds cases that depend on what the helpers of package lib do.
package utilities

import (
	"idioms/support/desk"
)

type Worker struct {
	queue []desk.Payment
	b     desk.Bank
}

type Cursor interface {
	Next() bool
	Value() desk.Payment
}

type Node struct {
	P    desk.Payment
	Kids []*Node
	Next *Node
}
