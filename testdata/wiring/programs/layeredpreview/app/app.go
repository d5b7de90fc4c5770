package app

import (
	"context"

	"wiring/programs/layeredpreview/api"
	"wiring/programs/layeredpreview/billing"
)

type Config struct{ Provider billing.Payer }

func Start(ctx context.Context, cfg Config, id string) error {
	return api.NewServer(cfg.Provider).Invoices.Collect(ctx, id)
}
