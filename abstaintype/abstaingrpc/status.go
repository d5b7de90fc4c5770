// Package abstaingrpc carries abstentions over gRPC.
//
// A handler returns an error that carries an abstention, such as abs.Err(). The server's
// interceptors put the record in the details of a FailedPrecondition status, and the
// client's give back an error in which abstaintype.FromError finds it.
package abstaingrpc

import (
	"encoding/json"
	"fmt"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peer"
)

// Code is the code of an abstention. gRPC defines it as "do not retry until the state has changed",
// and never makes it itself. Retriers resend on Unavailable, DeadlineExceeded, ResourceExhausted and Aborted.
const Code = codes.FailedPrecondition

// The record travels as JSON in a google.rpc.ErrorInfo, which every language's gRPC can read.
const (
	infoDomain = "abstainvet"
	infoReason = "ABSTAINED"
	infoKey    = "abstention"
)

// maxRecord keeps the status, which is a header in base64, within the 4 KiB that nginx allows by default.
// A proxy turns a larger one into Unavailable, and then the call is sent again.
const maxRecord = 2560

// ToStatus turns an error that carries an abstention into a status error that holds the record, redacted
// as by [abstaintype.Abstention.Redact]. The error's own text is not sent. Any other error is returned as it is.
//
// A record of more than 2,560 bytes, which is a chain of about 12, is sent with its origins only.
// A record at the stage "omitted-causes" stands for the rest.
//
//abstain:boundary the status carries the abstention to the client
func ToStatus(err error, options ...abstaintype.RedactOption) error {
	abs := abstaintype.FromError(err)
	if abs == nil {
		return err
	}
	public := peer.Redact(abs, maxRecord, options)
	record, err := json.Marshal(public)
	if err != nil {
		return status.Errorf(Code, "abstaingrpc: encode the abstention: %v", err)
	}
	s, err := status.Newf(Code, "%.120s", public.Redact().String()).WithDetails(&errdetails.ErrorInfo{
		Domain: infoDomain, Reason: infoReason, Metadata: map[string]string{infoKey: string(record)},
	})
	if err != nil {
		return status.Errorf(Code, "abstaingrpc: attach the abstention: %v", err)
	}
	return s.Err()
}

// FromStatus turns a status error that holds a record into one that also carries the abstention.
// status.Code and status.FromError still work on it. Any other error, and one that already
// carries an abstention, is returned as it is.
//
// If the record is malformed, larger than 64 KiB or of a later version, the error says so. It then
// carries Unknown, since that may be what the record said.
func FromStatus(err error) error {
	s, _ := status.FromError(err)
	if abstaintype.FromError(err) != nil {
		return err
	}
	for _, detail := range s.Details() {
		info, _ := detail.(*errdetails.ErrorInfo)
		if info.GetDomain() != infoDomain || info.GetReason() != infoReason {
			continue
		}
		abs, problem := peer.DecodeRecord([]byte(info.GetMetadata()[infoKey]))
		if problem != nil {
			unknown := abstaintype.New(abstaintype.Unknown, "grpc", "readable-response")
			return &statusError{s, peer.UnreadableError(unknown, problem)}
		}
		return &statusError{s, abs.Err()}
	}
	return err
}

// A statusError is both a gRPC status and a carrying error.
type statusError struct {
	status  *status.Status
	carrier error
}

// Error leaves out the status's message, which is the peer's text and says no more than the record.
func (e *statusError) Error() string {
	return fmt.Sprintf("rpc error: code = %s desc = %s", e.status.Code(), e.carrier)
}

func (e *statusError) GRPCStatus() *status.Status { return e.status }

func (e *statusError) Unwrap() error { return e.carrier }
