package twofields

import (
	"context"
	"log"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Notifier interface{ Notify(id string) }

type Rejections struct{ URL string }

//abstain:adverse
func (r *Rejections) Notify(id string) {
	log.Printf("rejections: notify %s", id)
}

type ReviewQueue struct{ URL string }

func (r *ReviewQueue) Notify(id string) {
	log.Printf("reviewqueue: noted %s", id)
}

func score(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := rest.Number(ctx, "/score/"+id)
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "score", "score"))
}

type Underwriter struct{ onLow, onMissing Notifier }

// Two fields of one type have their own targets, and the adverse one needs a known score.
// bar:good
func (u *Underwriter) Review(ctx context.Context, id string) error {
	points, abs := score(ctx, id).Get()
	if abs != nil {
		u.onMissing.Notify(id)
		return abs.Err()
	}
	if points < 600 {
		u.onLow.Notify(id)
	}
	return nil
}

func Run(ctx context.Context, id string) error {
	u := &Underwriter{onLow: &Rejections{}, onMissing: &ReviewQueue{}}
	return u.Review(ctx, id)
}
