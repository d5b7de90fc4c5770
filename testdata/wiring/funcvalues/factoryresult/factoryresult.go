package factoryresult

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func remoteUsage(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, "/remoteusage/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "remoteusage", "remoteusage").Err()
	}
	return n, nil
}

func localUsage(ctx context.Context, id string) (int, error) {
	return rest.Number(ctx, "/localusage/"+id)
}

func archivedUsage(ctx context.Context, id string) (int, error) {
	return rest.Number(ctx, "/archivedusage/"+id)
}

func meterFor(plan string) func(context.Context, string) (int, error) {
	if plan == "metered" {
		return remoteUsage
	}
	return localUsage
}

// The factory can return a function whose error carries, and its payload is compared untested.
// bar:bad compare
func OverQuota(ctx context.Context, plan, id string) bool {
	used, _ := meterFor(plan)(ctx, id)
	return used > 1000
}

func Usage(ctx context.Context, id string) (int, error) { return remoteUsage(ctx, id) }
