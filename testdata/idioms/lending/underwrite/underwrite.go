// Package underwrite decides applications.
package underwrite

import (
	"context"
	"fmt"
	"log/slog"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/lending/credit"
	"idioms/lending/loans"
	"idioms/lending/metrics"
)

// Bureau supplies the inputs of a decision.
type Bureau interface {
	AwaitScore(ctx context.Context, customer string) abstaintype.Outcome[int]
	MonthlyIncome(ctx context.Context, customer string) abstaintype.Outcome[int64]
	Debts(ctx context.Context, customer string) abstaintype.Outcome[[]credit.Debt]
	Sanctioned(ctx context.Context, customer string) abstaintype.Outcome[bool]
}

// Decision is the verdict on one application.
type Decision struct {
	State  loans.State
	RateBP int
	Reason string
}

// Desk applies the lending policy.
type Desk struct {
	Bureau      Bureau
	Book        *loans.Book
	Log         *slog.Logger
	MinScore    int
	MaxDebtLoad float64
}

func decline(reason string) abstaintype.Outcome[Decision] {
	return abstaintype.Known(Decision{State: loans.Declined, Reason: reason})
}

func rate(score int) int {
	switch {
	case score >= 780:
		return 450
	case score >= 700:
		return 790
	}
	return 1290
}

func monthly(debts []credit.Debt) (cents int64) {
	for _, d := range debts {
		cents += d.MonthlyCents
	}
	return cents
}

func (d *Desk) debtLoad(ctx context.Context, l loans.Loan) abstaintype.Outcome[float64] {
	owed := abstaintype.Map(d.Bureau.Debts(ctx, l.Customer), monthly)
	total := abstaintype.Sum(owed, abstaintype.Known(l.Cents/int64(l.Months)))
	return abstaintype.Map2(total, d.Bureau.MonthlyIncome(ctx, l.Customer), func(out, in int64) float64 {
		return float64(out) / float64(in)
	})
}

// Decide gives a verdict, or abstains if an input is missing.
func (d *Desk) Decide(ctx context.Context, l loans.Loan) abstaintype.Outcome[Decision] {
	listed, abs := d.Bureau.Sanctioned(ctx, l.Customer).Get()
	if abs != nil {
		return abstaintype.Abstain[Decision](abs.Through("screen"))
	}
	if listed {
		return decline("sanctions")
	}

	var (
		wg         sync.WaitGroup
		scored     abstaintype.Outcome[int]
		affordable abstaintype.Outcome[bool]
	)
	wg.Go(func() { scored = d.Bureau.AwaitScore(ctx, l.Customer) })
	wg.Go(func() { affordable = abstaintype.AtMost(d.debtLoad(ctx, l), d.MaxDebtLoad) })
	wg.Wait()

	score, scoreAbs := scored.Get()
	canPay, payAbs := affordable.Get()
	if abs := abstaintype.Join(scoreAbs, payAbs); abs != nil {
		return abstaintype.Abstain[Decision](abs.Through("underwrite"))
	}
	switch {
	case score < d.MinScore:
		return decline("score")
	case !canPay:
		return decline("affordability")
	}
	return abstaintype.Known(Decision{State: loans.Approved, RateBP: rate(score)})
}

// Process decides a loan and stores the verdict, or puts the loan on hold.
func (d *Desk) Process(ctx context.Context, id string) (loans.Loan, error) {
	l, err := d.Book.Find(id)
	if err != nil {
		return loans.Loan{}, err
	}
	if l.State != loans.Received {
		return l, nil
	}
	decision, abs := d.Decide(ctx, l).Get()
	if abs != nil {
		d.Book.Hold(id, abs)
		metrics.Abstained(abs)
		return loans.Loan{}, fmt.Errorf("loan %s: %w", id, abs.Err())
	}
	l.State, l.RateBP, l.Reason = decision.State, decision.RateBP, decision.Reason
	d.Book.Save(l)
	metrics.Decision(string(l.State))
	d.Log.InfoContext(ctx, "decided", "loan", id, "state", l.State)
	return l, nil
}

// ExpectedLoss is the loss expected over the paid loans, in cents.
func (d *Desk) ExpectedLoss(ctx context.Context) abstaintype.Outcome[int64] {
	var (
		total int64
		gaps  []*abstaintype.Abstention
	)
	for _, l := range d.Book.In(loans.Paid) {
		score, abs := d.Bureau.AwaitScore(ctx, l.Customer).Get()
		if abs != nil {
			gaps = append(gaps, abs)
			continue
		}
		total += l.Cents * int64(max(850-score, 0)) / 5000
	}
	if len(gaps) > 0 {
		return abstaintype.Abstain[int64](abstaintype.Join(gaps...).Through("expected-loss"))
	}
	return abstaintype.Known(total)
}
