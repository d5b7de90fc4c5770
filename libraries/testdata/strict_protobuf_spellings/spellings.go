// Package strict_protobuf_spellings holds Timestamps to the whole bar.
package strict_protobuf_spellings

import (
	"errors"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
)

// bar:bad compare
func Before(at *timestamppb.Timestamp, now time.Time) bool { return at.AsTime().Before(now) }

// bar:bad substitute
func NowForNil(at *timestamppb.Timestamp) *timestamppb.Timestamp {
	if at == nil {
		return timestamppb.Now()
	}
	return at
}

// bar:good
func Later(at *timestamppb.Timestamp) *timestamppb.Timestamp {
	if at == nil {
		return nil
	}
	return timestamppb.New(at.AsTime().Add(time.Hour))
}

// bar:good
func Valid(at *timestamppb.Timestamp) (time.Time, error) {
	if !at.IsValid() {
		return time.Time{}, errors.New("not set")
	}
	return at.AsTime(), nil
}

// bar:good
func Checked(at *timestamppb.Timestamp) (time.Time, error) {
	if err := at.CheckValid(); err != nil {
		return time.Time{}, err
	}
	return at.AsTime(), nil
}

// bar:good
func JustMade() int64 { return timestamppb.Now().AsTime().Unix() }
