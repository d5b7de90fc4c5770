package abstaingrpc

import (
	"context"

	"google.golang.org/grpc"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// UnaryServerInterceptor applies [ToStatus] to a handler's error.
// An interceptor that logs the whole abstention must come after it in the chain.
func UnaryServerInterceptor(options ...abstaintype.RedactOption) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
		resp, err := handler(ctx, req)
		if err != nil {
			return nil, ToStatus(err, options...)
		}
		return resp, nil
	}
}

// StreamServerInterceptor is [UnaryServerInterceptor] for streams.
func StreamServerInterceptor(options ...abstaintype.RedactOption) grpc.StreamServerInterceptor {
	return func(server any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
		return ToStatus(handler(server, stream), options...)
	}
}

// UnaryClientInterceptor applies [FromStatus] to a call's error.
// A breaker that excludes abstentions must come before it in the chain.
func UnaryClientInterceptor() grpc.UnaryClientInterceptor {
	return func(ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		return FromStatus(invoke(ctx, method, req, reply, conn, options...))
	}
}

// StreamClientInterceptor is [UnaryClientInterceptor] for streams.
func StreamClientInterceptor() grpc.StreamClientInterceptor {
	return func(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
		stream, err := open(ctx, desc, conn, method, options...)
		if err != nil {
			return nil, FromStatus(err)
		}
		return clientStream{stream}, nil
	}
}

// clientStream wraps only RecvMsg: when the server has ended a stream, SendMsg gives io.EOF and RecvMsg the status.
type clientStream struct{ grpc.ClientStream }

func (s clientStream) RecvMsg(m any) error { return FromStatus(s.ClientStream.RecvMsg(m)) }
