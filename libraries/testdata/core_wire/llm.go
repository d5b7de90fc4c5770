package core_wire

import (
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype/abstainllm"
)

type verdict struct{ Fraud bool }

// bar:good
func Judged(reply abstainllm.Reply) (bool, error) {
	v, abs := abstainllm.JSON[verdict]("screen", reply).Get()
	if abs != nil {
		return false, abs.Err()
	}
	return v.Fraud, nil
}

// bar:bad compare,coerce
func JudgedUnchecked(reply abstainllm.Reply) bool {
	text, _ := abstainllm.Text("screen", reply).Get()
	return text == "fraud"
}

// bar:bad discard
func CheckIgnored(reply abstainllm.Reply) string {
	abstainllm.Check("screen", reply)
	return reply.Text
}

// bar:good
func ToldToTheModel(reply abstainllm.Reply) string {
	text, abs := abstainllm.Text("summarise", reply).Get()
	if abs != nil {
		return abstainllm.Message(abs)
	}
	return text
}

// bar:bad launder
func MessageParsed(id string) (int, bool, error) {
	points, abs := score(id).Get()
	if abs != nil {
		return 0, strings.Contains(abstainllm.Message(abs), "again"), abs.Err()
	}
	return points, false, nil
}
