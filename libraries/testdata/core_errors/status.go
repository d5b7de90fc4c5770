package core_errors

import (
	"context"

	source "fieldcases/core_source"
	"github.com/abstainvet/abstainvet/abstaintype"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// A status keeps only the text, even under %w.
// bar:bad discard
func StatusFormatted(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return status.Errorf(codes.Unavailable, "meter: %w", err)
	}
	return nil
}

// bar:bad discard
func StatusReplaced(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return status.Error(codes.Unavailable, "no reading")
	}
	return nil
}

// bar:bad discard
func StatusBuilt(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return status.New(codes.Unavailable, err.Error()).Err()
	}
	return nil
}

// bar:good
//
//abstain:boundary the client reads the abstention from the message
func StatusAtTheBoundary(abs *abstaintype.Abstention) error {
	return status.Error(codes.Unavailable, abs.String())
}

// bar:good
func StatusThroughTheBoundary(m source.Meter, id string) error {
	if _, abs := m.Read(id).Get(); abs != nil {
		return StatusAtTheBoundary(abs)
	}
	return nil
}

type Registry interface {
	Listed(ctx context.Context, id string) (bool, error)
}

// bar:good
func NotFoundIsAnAnswer(ctx context.Context, r Registry, id string) abstaintype.Outcome[bool] {
	listed, err := r.Listed(ctx, id)
	if status.Code(err) == codes.NotFound {
		return abstaintype.Known(false)
	}
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.NotDeterminable, "listing", "registry"))
	}
	return abstaintype.Known(listed)
}

// bar:bad fabricate
func DeadlineIsNoAnswer(ctx context.Context, r Registry, id string) abstaintype.Outcome[bool] {
	listed, err := r.Listed(ctx, id)
	if status.Code(err) == codes.DeadlineExceeded {
		return abstaintype.Known(false)
	}
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.NotDeterminable, "listing", "registry"))
	}
	return abstaintype.Known(listed)
}
