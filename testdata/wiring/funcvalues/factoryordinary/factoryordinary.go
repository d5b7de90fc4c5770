package factoryordinary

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
		return archivedUsage
	}
	return localUsage
}

// The factory returns only functions with ordinary errors, and the carrying one never arrives.
// bar:good
func OverQuota(ctx context.Context, plan, id string) bool {
	used, _ := meterFor(plan)(ctx, id)
	return used > 1000
}

func Usage(ctx context.Context, id string) (int, error) { return remoteUsage(ctx, id) }
