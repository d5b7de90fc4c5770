package narrowedsum

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Reader interface {
	Balance(ctx context.Context, id string) (int, error)
}

type Store interface {
	Reader
	Ping(ctx context.Context, id string) error
}

type Ledger struct{ URL string }

func (l *Ledger) Balance(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, l.URL+"/balance/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "ledger", "balance").Err()
	}
	return n, nil
}

func (l *Ledger) Ping(ctx context.Context, id string) error {
	return rest.Probe(ctx, l.URL+"/ping/"+id)
}

func open() Store { return &Ledger{} }

type Report struct{ reader Reader }

// The ledger arrives by an interface-to-interface conversion, and the total skips what abstained.
// bar:bad accumulate
func (r *Report) Exposure(ctx context.Context, accounts []string) (int, error) {
	total := 0
	for _, id := range accounts {
		cents, err := r.reader.Balance(ctx, id)
		if err != nil {
			continue
		}
		total += cents
	}
	return total, nil
}

func Run(ctx context.Context, accounts []string) (int, error) {
	store := open()
	r := &Report{reader: store}
	return r.Exposure(ctx, accounts)
}
