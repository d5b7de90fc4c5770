package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/effect/operator"
)

// An operation is a record with what an operator would otherwise have to work out.
type operation struct {
	effect.Record
	Status     effect.State `json:"status"`
	Open       bool         `json:"open"`
	Late       bool         `json:"late"`
	AgeSeconds int64        `json:"age_seconds"`
}

func operationOf(r effect.Record) operation {
	return operation{r, r.Status(), r.Open(), r.Late(time.Now()), int64(r.Age().Seconds())}
}

func (o operation) notes() (notes []string) {
	if o.Late {
		notes = append(notes, "late")
	}
	if o.Open && !o.NotAfter.IsZero() && time.Now().After(o.NotAfter) {
		notes = append(notes, "window closed")
	}
	if o.Escalated {
		notes = append(notes, "escalated")
	}
	if o.Withdrawn {
		notes = append(notes, "withdrawn")
	}
	return notes
}

func (a *app) opsList() *cobra.Command {
	var task, provider string
	var late bool
	cmd := command("list", "List the open operations, oldest first", func(ctx context.Context, _ []string) error {
		return a.using(ctx, readOnly, func(db database) error {
			store, err := db.store(ctx)
			if err != nil {
				return err
			}
			open, damage := (&effect.Dispatcher{Store: store}).Open(ctx)
			if len(open) == 0 && damage != nil {
				return damage // an empty list would say that all is well
			}
			selected := []operation{}
			for _, r := range open {
				if o := operationOf(r); matches(task, o.Task) && matches(provider, o.Provider) && (o.Late || !late) {
					selected = append(selected, o)
				}
			}
			return errors.Join(a.printOperations(selected), damage)
		})
	})
	cmd.Flags().StringVar(&task, "task", "", "only those of this task")
	cmd.Flags().StringVar(&provider, "provider", "", "only those of this provider")
	cmd.Flags().BoolVar(&late, "late", false, "only those past their deadline or window")
	return cmd
}

func matches(filter, value string) bool { return filter == "" || filter == value }

func (a *app) printOperations(all []operation) error {
	if a.json || len(all) == 0 {
		return a.report(struct {
			Operations []operation `json:"operations"`
		}{all}, "no open operations")
	}
	t := a.table("ID", "TASK", "PROVIDER", "STATUS", "AGE", "DEADLINE", "NOTES")
	for _, o := range all {
		t.row(o.ID, o.Task, o.Provider, o.Status, o.Age(), o.Deadline, o.notes())
	}
	return t.flush()
}

// A change is one step of an operation's history.
type change struct {
	Seq  int64     `json:"seq"`
	Time time.Time `json:"time"`
	effect.Change
}

func (db database) operation(ctx context.Context, id string) (effect.Record, error) {
	store, err := db.store(ctx)
	if err != nil {
		return effect.Record{}, err
	}
	r, err := store.Load(ctx, id)
	if errors.Is(err, effect.ErrNotFound) {
		err = fmt.Errorf("operation %q: %w", id, err)
	}
	return r, err
}

// history returns the changes up to the first that cannot be read.
func (db database) history(ctx context.Context, id string) ([]change, error) {
	changes := []change{}
	log, err := db.log(ctx)
	if errors.Is(err, errNoLineage) {
		return changes, nil
	}
	if err != nil {
		return changes, err
	}
	for entry, err := range log.History(ctx, effect.KindChange, id) {
		if err != nil {
			return changes, err
		}
		c, err := effect.ParseChange(entry.Data)
		if err != nil {
			return changes, fmt.Errorf("entry %d: %w", entry.Seq, err)
		}
		changes = append(changes, change{entry.Seq, entry.Time, c})
	}
	return changes, nil
}

func (a *app) opsShow() *cobra.Command {
	return command("show ID", "Show an operation with its history", func(ctx context.Context, args []string) error {
		return a.using(ctx, readOnly, func(db database) error {
			r, recordErr := db.operation(ctx, args[0])
			history, historyErr := db.history(ctx, args[0])
			if recordErr != nil {
				if len(history) > 0 && !a.json { // it is all that is left of a damaged record
					recordErr = errors.Join(recordErr, a.printHistory(history))
				}
				return recordErr
			}
			if a.json {
				return errors.Join(historyErr, a.printJSON(struct {
					operation
					History []change `json:"history"`
				}{operationOf(r), history}))
			}
			return errors.Join(historyErr, a.printOperation(operationOf(r)), a.printHistory(history))
		})
	})
}

//abstain:boundary it shows the abstention to the operator
func (a *app) printOperation(o operation) error {
	t := a.table()
	t.field("id", o.ID)
	t.field("task", o.Task)
	t.field("provider", o.Provider)
	t.field("terms", excerpt(o.Terms, 400))
	t.field("status", o.Status)
	t.field("notes", o.notes())
	t.field("revision", o.Revision)
	t.field("attempts", o.Attempt)
	t.field("verdict", o.Evidence.Verdict)
	t.field("reference", o.Evidence.Reference)
	t.field("other references", o.OtherReferences)
	t.field("created", o.Created)
	t.field("deadline", o.Deadline)
	t.field("not after", o.NotAfter)
	t.field("request expires", o.Expires)
	if o.Open && o.Abstention != nil {
		t.field("waiting", describe(o.Abstention))
	}
	for _, d := range o.Decisions {
		t.field("decision", fmt.Sprintf("%s, by %s at %s: %s (evidence: %s)", d.Verdict, d.By, cell(d.Time), d.Why, d.Evidence))
	}
	defer a.println("")
	return t.flush()
}

func (a *app) printHistory(history []change) error {
	if len(history) == 0 {
		a.println("no history: only a store from effect.OpenSQLWithLineage keeps one")
		return nil
	}
	t := a.table("ENTRY", "TIME", "REVISION", "CHANGE")
	for _, c := range history {
		t.row(c.Seq, c.Time, c.Revision, describeChange(c.Change))
	}
	return t.flush()
}

func describeChange(c effect.Change) string {
	parts := []string{string(c.Status)}
	add := func(holds bool, format string, args ...any) {
		if holds {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(c.Attempt > 0, "attempt %d", c.Attempt)
	add(c.Evidence.Verdict != "", "%s", c.Evidence.Verdict)
	add(c.Evidence.Reference != "", "reference %s", c.Evidence.Reference)
	add(c.Escalated, "escalated")
	add(c.Withdrawn, "withdrawn")
	if c.Decision != nil {
		parts = append(parts, "decided by "+c.Decision.By)
	}
	return strings.Join(parts, ", ")
}

// A rehearsal is a store that saves nothing.
type rehearsal struct{ effect.Store }

func (rehearsal) Save(context.Context, effect.Record) error { return nil }

func (a *app) opsDecide() *cobra.Command {
	var seen effect.Record
	var d effect.Decision
	cmd := command("decide ID", "Record a person's decision on an open operation", func(ctx context.Context, args []string) error {
		seen.ID = args[0]
		r, err := a.decide(ctx, seen, d)
		if err != nil {
			return err
		}
		outcome := "it is closed"
		if r.Open() {
			outcome = "it will be sent again"
		}
		return a.report(operationOf(r), "recorded %s as %s in revision %d: %s", r.ID, d.Verdict, r.Revision, outcome)
	})
	flags := cmd.Flags()
	flags.StringVar((*string)(&d.Verdict), "verdict", "", "committed (it happened), rejected (it did not, and must not) or absent (it did not: send it again)")
	flags.Int64Var(&seen.Revision, "revision", 0, "the revision that you looked at, from ops show")
	flags.StringVar(&d.By, "by", "", "who decides")
	flags.StringVar(&d.Why, "why", "", "the reason")
	flags.StringVar(&d.Evidence, "evidence", "", "where an auditor can check it, such as a statement line or a ticket")
	flags.StringVar(&d.Reference, "reference", "", "the provider's receipt")
	return require(cmd, "verdict", "revision", "by", "why", "evidence")
}

// decide tries the decision read-only first. Opening a store may add an index,
// and a decision that is refused must change nothing.
func (a *app) decide(ctx context.Context, seen effect.Record, d effect.Decision) (decided effect.Record, err error) {
	open := effect.OpenSQLWithLineage
	err = a.using(ctx, readOnly, func(db database) error {
		store, err := db.store(ctx)
		if err != nil {
			return err
		}
		if _, err := db.log(ctx); errors.Is(err, errNoLineage) {
			open = effect.OpenSQL
		} else if err != nil {
			return err
		}
		_, err = operator.Decide(ctx, rehearsal{store}, seen, d)
		return err
	})
	if err != nil {
		return effect.Record{}, err
	}
	err = a.using(ctx, readWrite, func(db database) error {
		store, err := open(ctx, db.DB)
		if err == nil {
			decided, err = operator.Decide(ctx, store, seen, d)
		}
		return err
	})
	return decided, err
}
