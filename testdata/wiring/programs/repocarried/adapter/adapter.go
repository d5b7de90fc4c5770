package adapter

import (
	"context"

	"wiring/programs/repocarried/lending"
	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Payroll struct{ URL string }

func (p *Payroll) Monthly(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, p.URL+"/monthly/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "payroll", "monthly").Err()
	}
	return n, nil
}

func NewIncomes(url string) lending.Incomes { return &Payroll{URL: url} }
