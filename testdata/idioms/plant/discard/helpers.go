package discard

import (
	"errors"
	"fmt"
	"idioms/plant/kit"
	"net/http"
	"os"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func ignore(a *abstaintype.Abstention) {}

func translate(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return err
	}
	return kit.ErrOther
}

func wrapf(err error, f string, a ...any) error {
	return fmt.Errorf("%s: %v", fmt.Sprintf(f, a...), err)
}

func apologise(w http.ResponseWriter) { http.Error(w, "sorry", 404) }
