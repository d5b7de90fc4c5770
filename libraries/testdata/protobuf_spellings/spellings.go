// Package protobuf_spellings asks in each way whether a Timestamp was set.
package protobuf_spellings

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
)

type Ferry struct{ Left, Docked *timestamppb.Timestamp }

func (f *Ferry) GetLeft() *timestamppb.Timestamp { return f.Left }

func (f *Ferry) HasLeft() bool { return f.Left != nil }

// bar:bad
func Parameter(at *timestamppb.Timestamp) bool { return at.AsTime().IsZero() }

// bar:bad
func ThroughLocal(f *Ferry, now time.Time) time.Time {
	left := f.GetLeft().AsTime()
	if left.IsZero() {
		left = now
	}
	return left
}

// bar:bad
func InAnotherZone(f *Ferry) bool { return !f.Left.AsTime().Local().IsZero() }

// bar:bad
func AnotherFieldTested(f *Ferry) bool { return f.Docked != nil && f.Left.AsTime().IsZero() }

// bar:bad
func MessageTested(f *Ferry) bool { return f != nil && f.GetLeft().AsTime().IsZero() }

// bar:good
func GetterTwice(f *Ferry) bool { return f.GetLeft() == nil || f.GetLeft().AsTime().IsZero() }

// bar:good
func FieldThenGetter(f *Ferry) bool { return f.Left != nil && !f.GetLeft().AsTime().IsZero() }

// bar:good
func HasMethod(f *Ferry) bool { return f.HasLeft() && !f.GetLeft().AsTime().IsZero() }

// bar:good
func Checked(f *Ferry) bool { return f.Left.CheckValid() != nil || f.Left.AsTime().IsZero() }

// bar:good
func DefaultOverwritten(f *Ferry) bool {
	var left time.Time
	if f.Left != nil {
		left = f.Left.AsTime()
	}
	return left.IsZero()
}

// bar:good
func JustMade(t time.Time) bool { return timestamppb.New(t).AsTime().IsZero() }

// bar:good
func OtherUses(f *Ferry, now time.Time) bool {
	return f.Left.AsTime().Before(now) && time.Since(f.Docked.AsTime()) > time.Hour && f.Left.GetSeconds() > 5
}
