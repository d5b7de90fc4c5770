package wiretest

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaingrpc"
	"github.com/abstainvet/abstainvet/abstaintype/internal/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.Stop()
	m.Run()
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serveHTTP returns the server's address.
func serveHTTP(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// grpcService stands for any generated service.
type grpcService struct {
	health.UnimplementedHealthServer
	handle func(context.Context) error
}

func (s grpcService) Check(ctx context.Context, _ *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	return &health.HealthCheckResponse{}, s.handle(ctx)
}

// serveGRPC returns the server's address.
func serveGRPC(t *testing.T, handle func(context.Context) error, options ...at.RedactOption) string {
	server := grpc.NewServer(grpc.UnaryInterceptor(abstaingrpc.UnaryServerInterceptor(options...)))
	health.RegisterHealthServer(server, grpcService{handle: handle})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

// dialGRPC returns a function that calls the service.
func dialGRPC(t *testing.T, address string, options ...grpc.DialOption) func() error {
	conn, err := grpc.NewClient(address, append(options,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithChainUnaryInterceptor(abstaingrpc.UnaryClientInterceptor()))...)
	ok(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return func() error {
		_, err := health.NewHealthClient(conn).Check(t.Context(), &health.HealthCheckRequest{})
		return err
	}
}
