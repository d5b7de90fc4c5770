package storagetest

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

var crashOperations = flag.Int("crash-operations", 2*len(callerConfig{}.steps()), "payments in each kill -9 test, for each database")

func TestKill9NeverPaysTwiceAndLosesNoEntry(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) { survivesCrashes(t, callerConfig{Database: d}) })
}

func TestKill9OfTheLoopAndTheCallersTransaction(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		d.exec(t, `CREATE TABLE orders (id TEXT PRIMARY KEY)`)
		survivesCrashes(t, callerConfig{Database: d, Loop: true})
		store, log := d.dispatcher(t, nil).Store, d.log(t)
		is(t, errOf(store.Load(ctx, rolledBack)), effect.ErrNotFound)
		equal(t, "changes of the payment that was rolled back", len(changes(t, log, rolledBack)), 0)
		for n := range *crashOperations {
			id := fmt.Sprint("p", n)
			equal(t, "changes of "+id+" in the lineage", int64(len(changes(t, log, id))), must(store.Load(ctx, id)).Revision)
		}
	})
}

func survivesCrashes(t *testing.T, config callerConfig) {
	run := runCrashes(t, config, 4, *crashOperations)
	ok(t, run.check(t))
	kills := 0
	for _, s := range config.steps() {
		if kills += run.kills[s]; run.kills[s] == 0 {
			t.Errorf("no caller was killed %s", s)
		}
	}
	equal(t, "open operations", len(must(config.Database.dispatcher(t, nil).Open(ctx))), 0)
	t.Logf("%d payments, %d acknowledged entries, %d expired requests, %d kills", len(run.ledger), len(run.acknowledged), run.expired, kills)
}

func TestKill9MakesANaiveCallerPayTwice(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		for _, callers := range []int{4, 1} { // with one, only the crashes can be to blame
			config := callerConfig{Database: newDatabase(t, d.Driver), Naive: true}
			is(t, runCrashes(t, config, callers, len(config.steps())).check(t), errPaidAgain)
		}
	})
}

// A crashRun is a bank that does not deduplicate, and what its callers went through.
type crashRun struct {
	config     callerConfig
	operations int

	mu           sync.Mutex
	ledger       map[string]int // commits by operation
	expired      int
	processes    map[string]*os.Process // the callers, by process ID
	kills        map[step]int
	acknowledged map[lineage.Position]string
}

// runCrashes gives each payment to every caller at once, and restarts the dead until all have acknowledged it.
func runCrashes(t *testing.T, config callerConfig, callers, operations int) *crashRun {
	run := &crashRun{
		operations: operations, ledger: map[string]int{}, processes: map[string]*os.Process{},
		kills: map[step]int{}, acknowledged: map[lineage.Position]string{},
	}
	bank := httptest.NewServer(run)
	defer bank.Close()
	config.Bank = bank.URL
	run.config = config

	processes := make([]*process, callers)
	concurrently(callers, func(i int) { processes[i] = run.start() })
	random, steps := rand.New(rand.NewPCG(1, 2)), config.steps()
	for n := range operations {
		o := order{fmt.Sprint("p", n), steps[n%len(steps)]}
		victim, delay := random.IntN(callers), time.Duration(random.Int64N(int64(15*time.Millisecond)))
		concurrently(callers, func(i int) {
			if o.DieAt == atRandom && i == victim {
				run.killAfter(processes[i], o, delay)
			} else if run.order(processes[i], o) {
				return
			}
			run.bury(t, processes[i], o.DieAt)
			if processes[i] = run.start(); !run.order(processes[i], order{ID: o.ID}) {
				t.Errorf("a restarted caller did not finish %s", o.ID)
			}
		})
	}
	for _, p := range processes {
		ok(t, errors.Join(p.orders.Close(), p.Wait()))
	}
	return run
}

var errPaidAgain = errors.New("paid more than once")

func (run *crashRun) check(t *testing.T) error {
	log := run.config.Database.log(t)
	faults := []error{errOf(log.Verify(ctx, lineage.Position{}))}
	for n := range run.operations {
		switch id := fmt.Sprint("p", n); {
		case run.ledger[id] == 0:
			faults = append(faults, fmt.Errorf("%s was not paid", id))
		case run.ledger[id] > 1:
			faults = append(faults, fmt.Errorf("%s: %w", id, errPaidAgain))
		}
	}
	for position, id := range run.acknowledged {
		if r, err := log.Get(ctx, position.Seq); err != nil || r.Position != position || r.Subject != id {
			faults = append(faults, fmt.Errorf("entry %d, acknowledged for %s, is lost", position.Seq, id), err)
		}
	}
	return errors.Join(faults...)
}

func (run *crashRun) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	run.mu.Lock()
	defer run.mu.Unlock()
	id, now := r.FormValue("id"), time.Now()
	if r.Method == http.MethodPost {
		if now.After(must(time.Parse(time.RFC3339Nano, r.FormValue("expires")))) {
			run.expired++
			panic(http.ErrAbortHandler)
		}
		run.ledger[id]++
		switch step(r.FormValue("die")) {
		case inFlight:
			_ = run.processes[r.FormValue("pid")].Kill()
		case afterLookup:
			if run.ledger[id] == 1 {
				panic(http.ErrAbortHandler) // a lost response, so that there is something to look up
			}
		}
	}
	evidence := effect.Evidence{Verdict: effect.Absent, AsOf: now}
	if run.ledger[id] > 0 {
		evidence.Verdict = effect.Committed
	}
	_ = json.NewEncoder(w).Encode(evidence) // the caller may be dead
}

type process struct {
	*exec.Cmd
	orders  io.WriteCloser
	answers *json.Decoder
}

func (run *crashRun) start() *process {
	cmd := exec.Command(must(os.Executable()))
	cmd.Env, cmd.Stderr = append(os.Environ(), callerEnv+"="+string(must(json.Marshal(run.config)))), os.Stderr
	p := &process{cmd, must(cmd.StdinPipe()), json.NewDecoder(must(cmd.StdoutPipe()))}
	if err := errors.Join(cmd.Start(), p.answers.Decode(new(struct{}))); err != nil {
		panic(err)
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	run.processes[fmt.Sprint(cmd.Process.Pid)] = cmd.Process
	return p
}

// order reports whether the caller lived to acknowledge the payment.
func (run *crashRun) order(p *process, o order) bool {
	var position lineage.Position
	if json.NewEncoder(p.orders).Encode(o) != nil || p.answers.Decode(&position) != nil {
		return false
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	run.acknowledged[position] = o.ID
	return true
}

func (run *crashRun) killAfter(p *process, o order, delay time.Duration) {
	time.AfterFunc(delay, func() { _ = p.Process.Kill() })
	run.order(p, o)
}

func (run *crashRun) bury(t *testing.T, p *process, s step) {
	err := p.Wait()
	if p.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
		t.Errorf("a caller died of something other than kill -9: %v", err)
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	run.kills[s]++
}
