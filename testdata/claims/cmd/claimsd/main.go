// Claimsd takes contents-insurance claims, decides them and pays them.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"time"

	"example.com/claims/adjudicate"
	"example.com/claims/api"
	"example.com/claims/assess"
	"example.com/claims/bank"
	"example.com/claims/call"
	"example.com/claims/claim"
	"example.com/claims/metrics"
	"example.com/claims/notify"
	"example.com/claims/partner"
	"example.com/claims/payout"
	"example.com/claims/report"
	"example.com/claims/source"
	"example.com/claims/standing"
	"example.com/claims/store"
	"example.com/claims/tools"
	"example.com/claims/worker"
)

const pause = 200 * time.Millisecond

func main() {
	listen := flag.String("listen", "", "address to serve on")
	partnerURL := flag.String("partners", "", "base URL of the partner gateway")
	bankURL := flag.String("bank", "", "base URL of the bank")
	flag.Parse()
	if *listen == "" || *partnerURL == "" || *bankURL == "" {
		flag.Usage()
		os.Exit(2)
	}
	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	if err := run(log, *listen, *partnerURL, *bankURL); err != nil {
		log.Error("stopped", "err", err)
		os.Exit(1)
	}
}

// hardened is the standard set of decorators for a partner's facts.
func hardened[T any](name string, s source.Source[T], log *slog.Logger, obs call.Observer) source.Source[T] {
	s = source.Within(s, 3*time.Second, name)
	s = source.Retried(s, 3, pause)
	return source.Logged(source.Timed(s, obs, name), log)
}

func run(log *slog.Logger, listen, partnerURL, bankURL string) error {
	stats := metrics.New()
	files := store.NewMemory()
	book := standing.New()
	client := &http.Client{Timeout: 10 * time.Second}
	partners := partner.New(partnerURL, client)

	policy := call.Chain(partners.Policy,
		call.Logging[string, claim.Policy](log, "policy"),
		call.Retry[string, claim.Policy](3, pause),
		call.Timeout[string, claim.Policy](3*time.Second),
	)
	price := call.Chain(partners.Price,
		call.Timing[string, claim.Cents](stats, "price-book"),
	)
	prices := source.Cached(hardened("price", source.FromCall("partner", "price", price), log, stats), time.Hour)
	trust := hardened("trust-score", source.Func[int](partners.Trust), log, stats)
	history := hardened("claims-history", source.Func[int](partners.PriorClaims), log, stats)
	identity := hardened("identity", source.Func[bool](partners.Verified), log, stats)

	wording := call.Chain(partners.Wording,
		call.Fallback[string]("Yours sincerely, the claims team"),
		call.Logging[string, string](log, "wording"),
		call.Breaker[string, string](5, time.Minute),
	)
	post := call.Chain(notify.Spool(os.Stdout),
		call.Mask[notify.Letter, int](errors.New("the print room is unavailable")),
	)
	letters := notify.New(post, wording, log)

	gateway := bank.Decorate(bank.Audited(bank.NewHTTP(bankURL, client), log),
		call.Timing[bank.Order, string](stats, "transfer"),
		call.Timeout[bank.Order, string](8*time.Second),
	)
	settlements := payout.New(gateway, payout.WithCeiling(5_000_000))
	apologies := payout.New(gateway, payout.WithCeiling(10_000))

	strike := func(c claim.Claim, ground string) { book.Strike(c.Claimant, ground) }
	alert := func(c claim.Claim, ground string) {
		log.Info("for a handler's attention", "claim", c.ID, "why", ground)
	}

	screen := assess.NewScreen(
		assess.WithCheck("identity", assess.Identity(identity)),
		assess.WithCheck("trust", assess.Trusted(trust, 35)),
		assess.WithCheck("frequency", assess.Infrequent(history, 6)),
	)
	engine := adjudicate.New(policy, screen, assess.NewValuer(prices), settlements, adjudicate.OnBreach(strike))
	settle := call.Chain(engine.Settle,
		call.Logging[claim.Claim, claim.Decision](log, "settle"),
		call.Timing[claim.Claim, claim.Decision](stats, "settle"),
	)
	pool := worker.New(settle, worker.WithWorkers(8), worker.WithBacklog(256))
	clerk := adjudicate.NewClerk(files, letters, log, alert)

	again := call.Retry[json.RawMessage, any](2, pause)
	toolbox := tools.NewRegistry(
		call.Logging[json.RawMessage, any](log, "tool"),
		call.Timing[json.RawMessage, any](stats, "tool"),
	)
	toolbox.Register("claimant_profile", tools.ClaimantProfile(trust, identity, book), again)
	toolbox.Register("replacement_cost", tools.ReplacementCost(prices), again)
	toolbox.Register("estimate", tools.Typed(engine.Estimate), again)
	toolbox.Register("goodwill", tools.Goodwill(apologies))

	mux := api.New(files, pool, toolbox, report.New(files, engine), log)
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) { stats.Print(w) })

	// Work that has begun is finished, so it does not share the signal's context.
	work := context.Background()
	filed := make(chan struct{})
	go pool.Run(work)
	go func() {
		defer close(filed)
		clerk.Run(work, pool.Results())
	}()

	err := serve(&http.Server{Addr: listen, Handler: api.Timed(mux, stats), ReadHeaderTimeout: 5 * time.Second})
	pool.Stop()
	<-filed
	return err
}

// serve returns after an interrupt, once every request has ended.
func serve(server *http.Server) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Shutdown(context.Background()))
	case <-ctx.Done():
		return server.Shutdown(context.Background())
	}
}
