// Package protobuf_getters reads a Timestamp twice through a getter of another package.
package protobuf_getters

import "fieldcases/protobuf_getters/pb"

// bar:good
func InOneCondition(p *pb.Parcel) bool {
	return p.GetSignedAt() == nil || p.GetSignedAt().AsTime().IsZero()
}

// bar:good
func ReturnsFirst(p *pb.Parcel) bool {
	if p == nil || p.GetSignedAt() == nil {
		return true
	}
	at := p.GetSignedAt().AsTime()
	return at.IsZero()
}

// bar:good
func ByFieldThenGetter(p *pb.Parcel) bool {
	return p.SignedAt == nil || p.GetSignedAt().AsTime().IsZero()
}

// bar:bad compare
func Untested(p *pb.Parcel) bool { return p.GetSignedAt().AsTime().IsZero() }

// bar:bad compare
func AnotherTested(p, q *pb.Parcel) bool {
	return q.GetSignedAt() == nil || p.GetSignedAt().AsTime().IsZero()
}
