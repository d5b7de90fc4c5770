package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A Call is a tool call that the model asked for.
type Call struct{ ID, Tool, Args string }

type Reply struct {
	Text   string
	Calls  []Call
	Tokens int
}

type Message struct {
	Role, Text string
	Gap        *abstaintype.Abstention
}

type Model interface {
	Complete(ctx context.Context, history []Message) (Reply, error)
}

type Tools interface {
	Search(ctx context.Context, query string) (string, error)
	//abstain:effect
	Send(ctx context.Context, call Call) error
	//abstain:reconciles
	Delivered(ctx context.Context, id string) abstaintype.Outcome[bool]
}

type Policy interface {
	Allows(ctx context.Context, tool string) abstaintype.Outcome[bool]
	Budget(user string) abstaintype.Outcome[int]
	Price(model string) abstaintype.Outcome[float64]
}

//abstain:unsent
var ErrRefused = errors.New("connection refused")
var ErrBudget = errors.New("budget spent")
var ErrSteps = errors.New("too many steps")

type Agent struct {
	model        Model
	tools        Tools
	policy       Policy
	log          *slog.Logger
	mu           sync.Mutex
	spent, steps int
	open         map[string]*abstaintype.Abstention
	cache        map[string]string
	banned       map[string]bool
}

func New(m Model, t Tools, p Policy) *Agent {
	return &Agent{model: m, tools: t, policy: p, log: slog.Default(), open: map[string]*abstaintype.Abstention{}, cache: map[string]string{}, banned: map[string]bool{}}
}

//abstain:adverse
func (a *Agent) ban(tool string) { a.mu.Lock(); defer a.mu.Unlock(); a.banned[tool] = true }

func sleep(ctx context.Context, d time.Duration) error {
	t := time.NewTimer(d)
	defer t.Stop()
	select {
	case <-t.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func pause(abs *abstaintype.Abstention, attempt int) time.Duration {
	if abs.Has(abstaintype.Pending) {
		return time.Second
	}
	return time.Second << attempt
}

func (a *Agent) complete(ctx context.Context, history []Message) abstaintype.Outcome[Reply] {
	var last error
	for attempt := range 3 {
		reply, err := a.model.Complete(ctx, history)
		if err == nil {
			return abstaintype.Known(reply)
		}
		last = err
		if sleep(ctx, time.Second<<attempt) != nil {
			break
		}
	}
	return abstaintype.Abstain[Reply](abstaintype.Wrap(last, abstaintype.NotDeterminable, "plan", "completion"))
}

func (a *Agent) allowed(ctx context.Context, tool string) abstaintype.Outcome[bool] {
	for attempt := 0; ; attempt++ {
		verdict := a.policy.Allows(ctx, tool)
		_, abs := verdict.Get()
		if abs == nil || attempt == 2 {
			return verdict
		}
		if err := sleep(ctx, pause(abs, attempt)); err != nil {
			return abstaintype.Abstain[bool](abs.Through("authorize"))
		}
	}
}

func (a *Agent) remaining(user string) abstaintype.Outcome[int] {
	return abstaintype.Map(a.policy.Budget(user), func(budget int) int { a.mu.Lock(); defer a.mu.Unlock(); return budget - a.spent })
}

func (a *Agent) search(ctx context.Context, query string) abstaintype.Outcome[string] {
	a.mu.Lock()
	hit, ok := a.cache[query]
	a.mu.Unlock()
	if ok {
		return abstaintype.Known(hit)
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	text, err := a.tools.Search(ctx, query)
	if err != nil {
		return abstaintype.Abstain[string](abstaintype.Wrap(err, abstaintype.NotDeterminable, "tool", "search"))
	}
	a.mu.Lock()
	a.cache[query] = text
	a.mu.Unlock()
	return abstaintype.Known(text)
}

func (a *Agent) hold(id string, abs *abstaintype.Abstention) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.open[id] = abs
}

func (a *Agent) send(ctx context.Context, call Call) abstaintype.Outcome[string] {
	var err error
	for range 3 {
		if err = a.tools.Send(ctx, call); err == nil {
			return abstaintype.Known("sent")
		}
		if errors.Is(err, ErrRefused) {
			continue
		}
		delivered, abs := a.tools.Delivered(ctx, call.ID).Get()
		if abs != nil {
			unknown := abstaintype.New(abstaintype.Unknown, "tool", "receipt", abs).About(call.ID)
			a.hold(call.ID, unknown)
			return abstaintype.Abstain[string](unknown)
		}
		if delivered {
			return abstaintype.Known("sent")
		}
	}
	return abstaintype.Abstain[string](abstaintype.Wrap(err, abstaintype.NotDeterminable, "tool", "send"))
}

func (a *Agent) invoke(ctx context.Context, call Call) abstaintype.Outcome[string] {
	ok, abs := a.allowed(ctx, call.Tool).Get()
	if abs != nil {
		return abstaintype.Abstain[string](abs.About(call.ID))
	}
	if !ok {
		a.ban(call.Tool)
		return abstaintype.Known("not allowed")
	}
	switch call.Tool {
	case "search":
		return a.search(ctx, call.Args)
	case "send":
		return a.send(ctx, call)
	default:
		return abstaintype.Known("no such tool")
	}
}

func toMessage(result abstaintype.Outcome[string]) Message {
	text, abs := result.Get()
	if abs != nil {
		return Message{Role: "tool", Gap: abs}
	}
	return Message{Role: "tool", Text: text}
}

func (a *Agent) invokeAll(ctx context.Context, calls []Call) []Message {
	results := make([]Message, len(calls))
	var wg sync.WaitGroup
	slots := make(chan struct{}, 4)
	for i, call := range calls {
		wg.Go(func() { slots <- struct{}{}; defer func() { <-slots }(); results[i] = toMessage(a.invoke(ctx, call)) })
	}
	wg.Wait()
	return results
}

func (a *Agent) blocked() *abstaintype.Abstention {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.open) < 5 {
		return nil
	}
	return abstaintype.Join(slices.Collect(maps.Values(a.open))...)
}

func (a *Agent) Run(ctx context.Context, user, task string) (answer string, err error) {
	start := time.Now()
	defer func() { a.log.Info("run finished", "took", time.Since(start), "error", err) }()
	history := []Message{{Role: "user", Text: task}}
	for step := range 20 {
		a.steps++
		if abs := a.blocked(); abs != nil {
			return "", abs.Through("run").Err()
		}
		left, abs := a.remaining(user).Get()
		if abs != nil {
			return "", fmt.Errorf("step %d: %w", step, abs.Err())
		}
		if left <= 0 {
			return "", ErrBudget
		}
		reply, abs := a.complete(ctx, history).Get()
		if abs != nil {
			return "", fmt.Errorf("step %d: %w", step, abs.Err())
		}
		a.spent += reply.Tokens
		if len(reply.Calls) == 0 {
			return reply.Text, nil
		}
		history = append(history, Message{Role: "assistant", Text: reply.Text})
		history = append(history, a.invokeAll(ctx, reply.Calls)...)
	}
	return "", ErrSteps
}

func (a *Agent) Settle(ctx context.Context) error {
	a.mu.Lock()
	open := maps.Clone(a.open)
	a.mu.Unlock()
	var errs []error
	for id, earlier := range open {
		delivered, abs := a.tools.Delivered(ctx, id).Get()
		if abs != nil {
			errs = append(errs, abstaintype.Join(earlier, abs).Err())
			continue
		}
		a.log.Info("settled", "call", id, "delivered", delivered)
		a.mu.Lock()
		delete(a.open, id)
		a.mu.Unlock()
	}
	return errors.Join(errs...)
}

func (a *Agent) Cost(model string) abstaintype.Outcome[float64] {
	return abstaintype.Map(a.policy.Price(model), func(p float64) float64 { return p * float64(a.spent) })
}

func Render(history []Message) string {
	var b strings.Builder
	for _, m := range history {
		if m.Gap != nil {
			fmt.Fprintf(&b, "%s: %s\n", m.Role, m.Gap)
			continue
		}
		fmt.Fprintf(&b, "%s: %s\n", m.Role, m.Text)
	}
	return b.String()
}

func (a *Agent) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := a.Run(r.Context(), r.FormValue("user"), r.FormValue("task"))
	if abs := abstaintype.FromError(err); abs != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
		if err := json.NewEncoder(w).Encode(map[string]any{"abstention": abs}); err != nil {
			a.log.Warn("write", "error", err)
		}
		return
	}
	switch {
	case errors.Is(err, ErrBudget):
		http.Error(w, "budget spent", http.StatusPaymentRequired)
	case err != nil:
		http.Error(w, "internal error", http.StatusInternalServerError)
	default:
		fmt.Fprintln(w, answer)
	}
}

//abstain:boundary the shell needs a status
func Status(err error) int {
	switch {
	case err == nil:
		return 0
	case abstaintype.FromError(err) != nil:
		return 75
	}
	return 1
}

func Main(ctx context.Context, a *Agent, tasks []string) {
	for _, task := range tasks {
		answer, err := a.Run(ctx, "cli", task)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(Status(err))
		}
		fmt.Println(answer)
	}
	fmt.Println("cost:", a.Cost("large"))
}
