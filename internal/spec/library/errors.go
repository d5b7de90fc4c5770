package library

import "github.com/abstainvet/abstainvet/internal/engine/summary"

var errorLibraries = map[string]description{
	"github.com/pkg/errors": {members: members{
		"New Errorf": newError, // this Errorf has no %w
		"Is":         plays(summary.Match), "As": errorsAs,
		"Wrap Wrapf WithStack WithMessage WithMessagef Cause Unwrap": plays(summary.Carry),
	}},
	"go.uber.org/multierr": {members: members{"Append Combine Errors": plays(summary.Carry)}},
	"github.com/hashicorp/go-multierror": {members: members{
		"Prefix": plays(summary.NewError), // it wraps with errwrap, whose v1.0.0 has no Unwrap
		"Append Flatten Error.ErrorOrNil Error.WrappedErrors": plays(summary.Carry),
		"Error.Error": plays(summary.Render),
		"Group.Go":    keeps,
		"Group.Wait":  plays(summary.Collect),
	}},

	// A status keeps only a code and a message.
	"google.golang.org/grpc/status": {members: members{
		"Error Errorf": newError,
		"New Newf":     plays(summary.NewError),
		"Code Convert FromError FromContextError": plays(summary.Inspect),
	}},
	"google.golang.org/grpc/internal/status": {members: members{"Status.Code Status.Message": plays(summary.Compute)}},

	// An Aggregate has neither Unwrap nor As, so FromError finds nothing in it.
	"k8s.io/apimachinery/pkg/util/errors": {members: members{"NewAggregate": plays(summary.NewError)}},
}
