package core_wire

import (
	"context"
	"fmt"

	health "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/abstainvet/abstainvet/abstaintype/abstaingrpc"
)

// bar:good
func StatusSent(id string) (int, error) {
	points, abs := score(id).Get()
	if abs != nil {
		return 0, abstaingrpc.ToStatus(abs.Err())
	}
	return points, nil
}

// bar:good
func StatusReceived(ctx context.Context, client health.HealthClient) (string, error) {
	resp, err := client.Check(ctx, nil)
	if err != nil {
		return "", fmt.Errorf("check: %w", abstaingrpc.FromStatus(err))
	}
	return resp.String(), nil
}

func check(ctx context.Context, client health.HealthClient) (*health.HealthCheckResponse, error) {
	resp, err := client.Check(ctx, nil)
	return resp, abstaingrpc.FromStatus(err)
}

// bar:bad discard
func StatusFlattened(ctx context.Context, client health.HealthClient) (string, error) {
	resp, err := check(ctx, client)
	if err != nil {
		return "", fmt.Errorf("check: %v", err)
	}
	return resp.String(), nil
}
