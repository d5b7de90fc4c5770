// Package utilities holds cases that depend on what the helpers of package lib do.
package utilities

import (
	. "idioms/support/desk"
)

type Worker struct {
	queue []Payment
	b     Bank
}

type Cursor interface {
	Next() bool
	Value() Payment
}

type Node struct {
	P    Payment
	Kids []*Node
	Next *Node
}
