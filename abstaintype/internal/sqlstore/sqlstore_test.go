package sqlstore

import (
	"context"
	"fmt"
	"io"
	"testing"
)

type serverError string

func (e serverError) Error() string    { return "SQLSTATE " + string(e) }
func (e serverError) SQLState() string { return string(e) }

func TestOnlyTheServersRefusalShowsThatNothingWasCommitted(t *testing.T) {
	for err, want := range map[error]bool{
		serverError("23514"):                         true,  // a check is violated
		fmt.Errorf("save: %w", serverError("55P03")): true,  // lock timeout
		serverError("57014"):                         true,  // statement timeout
		serverError("57P01"):                         false, // shutdown, perhaps while it waited for a replica
		serverError("08006"):                         false, // a pooler lost the server
		serverError("40003"):                         false,
		serverError("58030"):                         false,
		io.ErrUnexpectedEOF:                          false,
		context.Canceled:                             false,
		nil:                                          false,
	} {
		if Undone(err) != want {
			t.Errorf("Undone(%v) = %t", err, !want)
		}
	}
}
