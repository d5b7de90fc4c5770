// Command lendingd runs the lending back end.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"time"

	"idioms/lending/api"
	"idioms/lending/bank"
	"idioms/lending/config"
	"idioms/lending/credit"
	"idioms/lending/jobs"
	"idioms/lending/loans"
	"idioms/lending/payout"
	"idioms/lending/underwrite"
)

func main() {
	logger := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	if err := run(logger); err != nil {
		logger.Error("stopped", "err", err)
		os.Exit(1)
	}
}

func run(logger *slog.Logger) error {
	cfg, err := config.Load(os.Getenv)
	if err != nil {
		return fmt.Errorf("configuration: %w", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	client := &http.Client{Timeout: cfg.Timeout}
	book := loans.NewBook()
	desk := &underwrite.Desk{
		Bureau:      &credit.Client{Base: cfg.BureauURL, HTTP: client},
		Book:        book,
		Log:         logger,
		MinScore:    cfg.MinScore,
		MaxDebtLoad: cfg.MaxDebtLoad,
	}
	payer := &payout.Payer{Bank: &bank.Client{Base: cfg.BankURL, HTTP: client}, Book: book, Log: logger, MaxOpen: cfg.MaxOpen}
	sweeper := &jobs.Sweeper{Desk: desk, Payer: payer, Log: logger}
	routes := &api.Server{Desk: desk, Book: book, Log: logger}
	srv := &http.Server{Addr: cfg.Listen, Handler: routes.Handler(), ReadHeaderTimeout: cfg.Timeout}

	var wg sync.WaitGroup
	wg.Go(func() { sweeper.Loop(ctx, cfg.SweepEvery) })
	wg.Go(func() {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		if err := srv.Shutdown(grace); err != nil {
			logger.Warn("shutdown", "err", err)
		}
	})
	err = srv.ListenAndServe()
	stop()
	wg.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
