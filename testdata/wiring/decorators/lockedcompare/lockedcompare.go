// A locking decorator passes on the carrying error, and the payload is compared untested.
// bar:bad compare
package lockedcompare

import (
	"context"
	"sync"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Stock interface {
	Level(ctx context.Context, id string) (int, error)
}

type Depot struct{ URL string }

func (d *Depot) Level(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, d.URL+"/level/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "level").Err()
	}
	return n, nil
}

type locked struct {
	mu   sync.Mutex
	next Stock
}

func (l *locked) Level(ctx context.Context, id string) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.next.Level(ctx, id)
}

type Buyer struct{ stock Stock }

func (b *Buyer) Short(ctx context.Context, id string) (bool, error) {
	units, _ := b.stock.Level(ctx, id)
	return units < 5, nil
}

func NewBuyer() *Buyer { return &Buyer{stock: &locked{next: &Depot{}}} }
