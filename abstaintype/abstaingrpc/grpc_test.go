package abstaingrpc_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaingrpc"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/internal/peertest"
)

// service stands for any generated service. Its stream sends one message before it ends.
type service struct {
	health.UnimplementedHealthServer
	err error
}

func (s service) Check(context.Context, *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	return &health.HealthCheckResponse{Status: health.HealthCheckResponse_SERVING}, s.err
}

func (s service) Watch(_ *health.HealthCheckRequest, stream grpc.ServerStreamingServer[health.HealthCheckResponse]) error {
	if err := stream.Send(&health.HealthCheckResponse{}); err != nil {
		return err
	}
	return s.err
}

// serve starts a server whose handlers return err, and gives its address.
func serve(t *testing.T, err error, options ...at.RedactOption) string {
	server := grpc.NewServer(
		grpc.UnaryInterceptor(abstaingrpc.UnaryServerInterceptor(options...)),
		grpc.StreamInterceptor(abstaingrpc.StreamServerInterceptor(options...)))
	health.RegisterHealthServer(server, service{err: err})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

var intercepted = []grpc.DialOption{
	grpc.WithUnaryInterceptor(abstaingrpc.UnaryClientInterceptor()),
	grpc.WithStreamInterceptor(abstaingrpc.StreamClientInterceptor()),
}

// call gives the error of a unary call, and the one that ends a stream.
func call(t *testing.T, address string, options ...grpc.DialOption) (unary, streamed error) {
	t.Helper()
	conn, err := grpc.NewClient(address, append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	client := health.NewHealthClient(conn)
	_, unary = client.Check(t.Context(), &health.HealthCheckRequest{})
	stream, err := client.Watch(t.Context(), &health.HealthCheckRequest{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := stream.Recv(); err != nil {
		t.Fatal(err)
	}
	_, streamed = stream.Recv()
	return unary, streamed
}

func TestAnAbstentionComesBack(t *testing.T) {
	sent := peertest.Private()
	unary, streamed := call(t, serve(t, fmt.Errorf("score of %s: %w", peertest.Subject, sent.Err())), intercepted...)
	for _, err := range []error{unary, streamed, abstaingrpc.FromStatus(unary)} {
		got := abstaintest.Carries(t, err, at.NotDeterminable)
		if got.ID() != sent.ID() || got.Origins()[0].ID() != sent.Origins()[0].ID() || got.Subject() != "" {
			t.Errorf("sent %v, got %v", sent, got)
		}
		if code := status.Code(fmt.Errorf("wrapped: %w", err)); code != codes.FailedPrecondition {
			t.Errorf("the code is %v", code)
		}
	}
}

func TestAPlainClientFailsAndSeesNothingPrivate(t *testing.T) {
	unary, streamed := call(t, serve(t, fmt.Errorf("score of %s: %w", peertest.Subject, peertest.Private().Err())))
	for _, err := range []error{unary, streamed} {
		s := status.Convert(err)
		if s.Code() != codes.FailedPrecondition || !strings.Contains(s.Message(), "credit-score") || peertest.Leaks(s.Proto().String()) {
			t.Errorf("the status is %v", s.Proto())
		}
	}
}

func TestOptions(t *testing.T) {
	unary, streamed := call(t, serve(t, peertest.Private().Err(), at.KeepSubjects, at.OmitCauses), intercepted...)
	for _, err := range []error{unary, streamed} {
		if got := abstaintest.Carries(t, err, at.NotDeterminable); got.Subject() != peertest.Subject || len(got.Causes()) != 0 {
			t.Errorf("got %v", got)
		}
	}
}

func TestOtherResultsPassThrough(t *testing.T) {
	if unary, streamed := call(t, serve(t, nil), intercepted...); unary != nil || !errors.Is(streamed, io.EOF) {
		t.Errorf("a success gives %v and %v", unary, streamed)
	}
	for _, code := range []codes.Code{codes.NotFound, codes.FailedPrecondition} {
		sent := status.Error(code, "no such order")
		if got, _ := call(t, serve(t, sent), intercepted...); !errors.Is(got, sent) || at.FromError(got) != nil {
			t.Errorf("%v gives %v", code, got)
		}
	}
}

func TestABadRecordIsAClearError(t *testing.T) {
	for _, bad := range append(peertest.BadRecords, peertest.BadRecord{Name: "no JSON", JSON: "[", Problem: "unexpected end"}) {
		t.Run(bad.Name, func(t *testing.T) {
			s, err := status.New(abstaingrpc.Code, "abstained").WithDetails(&errdetails.ErrorInfo{
				Domain: "abstainvet", Reason: "ABSTAINED", Metadata: map[string]string{"abstention": bad.JSON},
			})
			if err != nil {
				t.Fatal(err)
			}
			got, _ := call(t, serve(t, s.Err()), intercepted...)
			if abstaintest.Carries(t, got, at.Unknown); !strings.Contains(got.Error(), bad.Problem) {
				t.Errorf("want %q in %q", bad.Problem, got)
			}
		})
	}
}
