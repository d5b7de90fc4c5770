package libraries

import (
	"io"
	"testing"
	"time"

	backoff7 "github.com/cenkalti/backoff/v7"
	"github.com/hashicorp/go-multierror"
	"github.com/pkg/errors"
	"go.uber.org/multierr"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
)

func TestErrorsThatCarry(t *testing.T) {
	var first errgroup.Group
	first.Go(func() error { return errAbstained })
	var all multierror.Group
	all.Go(func() error { return io.EOF })
	all.Go(func() error { return errAbstained })

	for name, err := range map[string]error{
		"errors.Wrap":        errors.Wrap(errAbstained, "fare"),
		"errors.WithMessage": errors.WithMessage(errAbstained, "fare"),
		"errors.Cause":       errors.Cause(errors.WithStack(errAbstained)),
		"multierr.Append":    multierr.Append(io.EOF, errAbstained),
		"multierror.Append":  multierror.Append(io.EOF, errAbstained).ErrorOrNil(),
		"multierror.Flatten": multierror.Flatten(multierror.Append(io.EOF, errAbstained)),
		"multierror.Group":   all.Wait().ErrorOrNil(),
		"errgroup.Group":     first.Wait(),
		"backoff.RetryAfter": backoff7.RetryAfter(time.Second, errAbstained),
	} {
		if !carries(err) {
			t.Errorf("%s lost the abstention: %v", name, err)
		}
	}
}

func TestErrorsThatKeepOnlyText(t *testing.T) {
	wrapping := "fare: %w" // a variable, since go vet rejects the verb here
	for name, err := range map[string]error{
		"errors.Errorf":     errors.Errorf(wrapping, errAbstained),
		"multierror.Prefix": multierror.Prefix(errAbstained, "fare"),
		"NewAggregate":      utilerrors.NewAggregate([]error{errAbstained}),
		"status.Errorf":     status.Errorf(codes.Unavailable, wrapping, errAbstained),
	} {
		if carries(err) {
			t.Errorf("%s carries the abstention", name)
		}
	}
}
