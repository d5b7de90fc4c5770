// Package deletion_either closes halls, behind checks that test an error and an empty result together or that go through an interface.
package deletion_either

import (
	"context"
	"errors"
)

var ErrBooked = errors.New("the hall is booked")

type Booking struct{ Ended bool }

type Diary interface {
	Booking(ctx context.Context, hall string) (*Booking, error)
	Bookings(ctx context.Context, hall string) ([]Booking, error)
	DeleteHall(ctx context.Context, hall string) error
}

// bar:bad penalty
func Directly(ctx context.Context, d Diary, hall string) error {
	if b, err := d.Booking(ctx, hall); err != nil || b == nil {
		return d.DeleteHall(ctx, hall)
	}
	return ErrBooked
}

func booked(ctx context.Context, d Diary, hall string) bool {
	b, err := d.Booking(ctx, hall)
	if err != nil || b == nil {
		return false
	}
	return true
}

// bar:bad penalty
func ThroughAPredicate(ctx context.Context, d Diary, hall string) error {
	if booked(ctx, d, hall) {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}

func first(ctx context.Context, d Diary, hall string) (*Booking, error) {
	all, err := d.Bookings(ctx, hall)
	if len(all) == 0 || err != nil {
		return nil, nil
	}
	return &all[0], nil
}

// bar:bad penalty
func ThroughALookup(ctx context.Context, d Diary, hall string) error {
	b, err := first(ctx, d, hall)
	if err != nil {
		return err
	}
	if b != nil {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}

func running(ctx context.Context, d Diary, hall string) bool {
	b, err := d.Booking(ctx, hall)
	if err != nil || b == nil || b.Ended {
		return false
	}
	return true
}

// bar:bad penalty
func ThroughThreeTests(ctx context.Context, d Diary, hall string) error {
	if running(ctx, d, hall) {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}

func free(ctx context.Context, d Diary, hall string) bool {
	b, err := d.Booking(ctx, hall)
	if err != nil || b != nil {
		return false
	}
	return true
}

// The failure keeps the hall.
// bar:good
func OnlyIfFree(ctx context.Context, d Diary, hall string) error {
	if !free(ctx, d, hall) {
		return ErrBooked
	}
	return d.DeleteHall(ctx, hall)
}
