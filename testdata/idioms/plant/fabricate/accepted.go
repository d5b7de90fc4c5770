package fabricate

import (
	"context"
	"idioms/plant/kit"
	"log"
	"os"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// IsNotExist is specific.
// bar:good
func IsNotExistIsSpecific(id string) abstaintype.Outcome[int] {
	b, err := os.ReadFile(id)
	if os.IsNotExist(err) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(len(b))
}

// Failed audit write leaves the input.
// bar:good
func FailedAuditWriteLeavesTheInput(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	if e := os.WriteFile(id, nil, 0o600); e != nil {
		log.Print(e)
		return abstaintype.Known(v)
	}
	return abstaintype.Known(v)
}
