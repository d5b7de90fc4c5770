// Package pb has the shape of generated code.
package pb

import "google.golang.org/protobuf/types/known/timestamppb"

type Parcel struct{ SignedAt *timestamppb.Timestamp }

func (x *Parcel) GetSignedAt() *timestamppb.Timestamp {
	if x != nil {
		return x.SignedAt
	}
	return nil
}
