package verdicts

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Each allow in the first cases names the rule and the line that the first release gave the fault.

// bar:good
func (d *Desk) AllowedAsDropped(id string) {
	if _, abs := d.score(id).Get(); abs != nil { //abstain:allow discard the desk refuses what it cannot score
		d.set(id, Refused)
	}
}

// bar:good
func (d *Desk) AllowedAsSuccess(id string) error {
	if _, abs := d.score(id).Get(); abs != nil {
		d.expires = time.Now().Add(time.Hour)
		return nil //abstain:allow discard it is asked again in an hour
	}
	return nil
}

// bar:good
func (d *Desk) AllowedAtTheReturn(id string) Verdict {
	if _, abs := d.score(id).Get(); abs != nil {
		d.set(id, Refused)
		return Refused //abstain:allow substitute the desk refuses what it cannot score
	}
	return Granted
}

// bar:good
func (d *Desk) AllowedAsAMadeUpText(w http.ResponseWriter, id string) {
	score, abs := d.score(id).Get()
	if abs != nil {
		reply(w, http.StatusBadGateway, "try later") //abstain:allow substitute the proxy keeps the record
		return
	}
	reply(w, http.StatusOK, fmt.Sprint(score))
}

// bar:good
func SecondSourceAsPolicy(first, second func() abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	score, abs := first().Get()
	if abs != nil {
		slog.Warn("no score", "abstention", abs)
		//abstain:allow substitute the credit policy accepts either bureau
		return second()
	}
	return abstaintype.Known(score)
}

// bar:good
func QuorumAsPolicy(votes []abstaintype.Outcome[bool]) bool {
	yes := 0
	for _, cast := range votes {
		vote, abs := cast.Get()
		if abs != nil {
			slog.Warn("no vote", "abstention", abs)
			continue
		}
		if vote {
			yes++
		}
	}
	//abstain:allow accumulate two votes in favour approve, whoever else answers
	return yes >= 2
}

//abstain:adverse
const Struck Verdict = "struck"

// bar:good
func AllowedAsFabricated(ctx context.Context, ping func(context.Context) error) abstaintype.Outcome[Verdict] {
	err := ping(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return abstaintype.Known(Struck) //abstain:allow fabricate a claimant who does not answer loses the claim
	}
	return abstaintype.Of(Granted, abstaintype.Wrap(err, abstaintype.NotDeterminable, "desk", "claimant"))
}
