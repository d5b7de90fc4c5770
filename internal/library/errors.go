package library

import "github.com/abstainvet/abstainvet/internal/contract"

var errorLibraries = map[string]description{
	"github.com/pkg/errors": {members: members{
		"New Errorf": newError, // this Errorf has no %w
		"Is As":      plays(contract.Match),
		"Wrap Wrapf WithStack WithMessage WithMessagef Cause Unwrap": plays(contract.Carry),
	}},
	"go.uber.org/multierr": {members: members{"Append Combine Errors": plays(contract.Carry)}},
	"github.com/hashicorp/go-multierror": {members: members{
		"Prefix": plays(contract.NewError), // it wraps with errwrap, whose v1.0.0 has no Unwrap
		"Append Flatten Error.ErrorOrNil Error.WrappedErrors": plays(contract.Carry),
		"Error.Error": plays(contract.Render),
		"Group.Go":    keeps,
		"Group.Wait":  plays(contract.Collect),
	}},

	// A status keeps only a code and a message.
	"google.golang.org/grpc/status": {members: members{"Error Errorf": newError, "New Newf": plays(contract.NewError), "Code": plays(contract.Inspect)}},
}
