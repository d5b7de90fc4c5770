package app

import (
	"context"

	"wiring/programs/layeredpay/api"
	"wiring/programs/layeredpay/billing"
)

type Config struct{ Provider billing.Payer }

func Start(ctx context.Context, cfg Config, id string) error {
	return api.NewServer(cfg.Provider).Invoices.Collect(ctx, id)
}
