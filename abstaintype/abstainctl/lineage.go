package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// An entry is a lineage record as it is printed in JSON.
type entry struct {
	Seq        int64                   `json:"seq"`
	Hash       string                  `json:"hash"`
	Time       time.Time               `json:"time"`
	Kind       string                  `json:"kind"`
	Subject    string                  `json:"subject,omitempty"`
	Refers     int64                   `json:"refers,omitempty"`
	Abstention *abstaintype.Abstention `json:"abstention,omitempty"`
	Bytes      []byte                  `json:"data_base64,omitempty"`
	Data       json.RawMessage         `json:"data,omitempty"` // the same, if it is JSON
}

func entryOf(r lineage.Record) entry {
	e := entry{r.Seq, r.Hash, r.Time, r.Kind, r.Subject, r.Refers, r.Abstention, r.Data, nil}
	if utf8.Valid(r.Data) && json.Valid(r.Data) {
		e.Data = r.Data
	}
	return e
}

// A head is a position as people write it down: SEQ:HASH.
type head lineage.Position

var headPattern = regexp.MustCompile(`^(?:([1-9][0-9]*):([0-9a-f]{64})|0:)$`)

func (h *head) Set(text string) (err error) {
	parts := headPattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return errors.New("want SEQ:HASH, as lineage verify prints it")
	}
	h.Hash = parts[2]
	h.Seq, err = strconv.ParseInt(cmp.Or(parts[1], "0"), 10, 64)
	return err
}

func (h *head) String() string {
	if h.Seq == 0 {
		return ""
	}
	return fmt.Sprint(h.Seq, ":", h.Hash)
}

func (*head) Type() string { return "SEQ:HASH" }

// readVerified gives each entry to visit, with progress on the terminal, and returns the last position.
func (a *app) readVerified(ctx context.Context, saved head, visit func(lineage.Record) error) (last lineage.Position, err error) {
	err = a.usingLog(ctx, readOnly, func(log *lineage.Log) error {
		end, err := log.Head(ctx)
		if err != nil {
			return err
		}
		p := progress{terminal: a.terminal, total: end.Seq}
		defer p.clear()
		for r, err := range log.Verified(ctx, lineage.Position(saved)) {
			if err == nil {
				err = visit(r)
			}
			if err != nil {
				return err
			}
			p.reach(r.Seq)
			last = r.Position
		}
		return nil
	})
	return last, err
}

const headUsage = "a head that was kept elsewhere; without one, a log that was cut short or rewritten looks whole"

func (a *app) lineageVerify() *cobra.Command {
	var saved head
	cmd := command("verify", "Check the whole hash chain and print its head", func(ctx context.Context, _ []string) error {
		last, err := a.readVerified(ctx, saved, func(lineage.Record) error { return nil })
		if err != nil {
			return err
		}
		position := fmt.Sprint(last.Seq, ":", last.Hash)
		return a.report(struct {
			Entries int64  `json:"entries"`
			Head    string `json:"head"`
		}{last.Seq, position}, "verified %d entries; the head is %s", last.Seq, position)
	})
	cmd.Flags().Var(&saved, "head", headUsage)
	return cmd
}

func (a *app) lineageExport() *cobra.Command {
	var saved head
	var asCSV bool
	cmd := command("export", "Print every entry as a line of JSON or CSV, verifying the chain on the way", func(ctx context.Context, _ []string) error {
		if a.toScreen {
			a.terminal = nil // the entries are the progress
		}
		if !asCSV {
			_, err := a.readVerified(ctx, saved, func(r lineage.Record) error { return a.printJSON(entryOf(r)) })
			return err
		}
		if a.json {
			return errors.New("choose one of --csv and --json")
		}
		w := csv.NewWriter(a.out)
		defer w.Flush() // an error stays in a.out
		_, err := a.readVerified(ctx, saved, func(r lineage.Record) error {
			if r.Seq == 1 {
				return errors.Join(w.Write(csvHeader), w.Write(csvRow(r)))
			}
			return w.Write(csvRow(r))
		})
		return err
	})
	cmd.Flags().Var(&saved, "head", headUsage)
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, for a spreadsheet")
	return cmd
}

var csvHeader = []string{"seq", "time", "kind", "subject", "refers", "abstention", "data", "hash"}

//abstain:boundary a spreadsheet gets the abstention as text
func csvRow(r lineage.Record) []string {
	abstention := ""
	if r.Abstention != nil {
		abstention = r.Abstention.String()
	}
	row := []string{cell(r.Seq), r.Time.Format(time.RFC3339Nano), r.Kind, r.Subject, cell(r.Refers), abstention, string(r.Data), r.Hash}
	for i, text := range row {
		row[i] = csvCell(text)
	}
	return row
}

// A search is a filter, and what the database cannot filter by.
type search struct {
	lineage.Filter
	since, until      moment
	class, abstention string
	limit             int
}

//abstain:boundary it selects entries by their abstentions
func (s search) selects(r lineage.Record) bool {
	inPeriod := !r.Time.Before(s.since.Time) && (s.until.IsZero() || r.Time.Before(s.until.Time))
	hasClass := s.class == "" || r.Abstention.Has(abstaintype.Class(s.class))
	return inPeriod && hasClass && (s.abstention == "" || inChain(r.Abstention, s.abstention))
}

func (a *app) lineageSearch() *cobra.Command {
	var s search
	cmd := command("search", "List the entries that match, oldest first", func(ctx context.Context, _ []string) error {
		if s.limit < 0 {
			return errors.New("the limit is negative")
		}
		return a.usingLog(ctx, readOnly, func(log *lineage.Log) error {
			if a.json {
				_, err := s.run(ctx, log, func(r lineage.Record) error { return a.printJSON(entryOf(r)) })
				return err
			}
			t, rows := a.table("ENTRY", "TIME", "KIND", "SUBJECT", "SUMMARY"), 0
			last, err := s.run(ctx, log, func(r lineage.Record) error {
				t.row(r.Seq, r.Time, r.Kind, r.Subject, summarize(r))
				if rows++; rows%1000 == 0 { // so that a long result takes no more memory than a short one
					return t.flush()
				}
				return nil
			})
			if err = errors.Join(err, t.flush()); err == nil && rows > 0 && rows == s.limit {
				a.println("stopped at the limit: go on with --after %d", last)
			}
			return err
		})
	})
	flags := cmd.Flags()
	flags.StringVar(&s.Kind, "kind", "", "only this kind, such as effect.change")
	flags.StringVar(&s.Subject, "subject", "", "only this subject")
	flags.StringVar(&s.class, "class", "", "only abstentions with this class in their chain")
	flags.StringVar(&s.abstention, "abstention", "", "only abstentions with this `id` in their chain")
	flags.Int64Var(&s.After, "after", 0, "only after this `entry`")
	flags.Var(&s.since, "since", "only from this time")
	flags.Var(&s.until, "until", "only before this time")
	flags.IntVar(&s.limit, "limit", 0, "stop after this many")
	return cmd
}

// run returns the Seq of the last entry that it found.
func (s search) run(ctx context.Context, log *lineage.Log, found func(lineage.Record) error) (last int64, _ error) {
	count := 0
	for r, err := range log.Find(ctx, s.Filter) {
		if err != nil {
			return last, err
		}
		if !s.selects(r) {
			continue
		}
		if count++; count == s.limit {
			return r.Seq, found(r)
		}
		if err := found(r); err != nil {
			return last, err
		}
		last = r.Seq
	}
	return last, nil
}

//abstain:boundary it shows the abstention to the operator
func summarize(r lineage.Record) string {
	if c, err := effect.ParseChange(r.Data); err == nil && r.Kind == effect.KindChange {
		return describeChange(c)
	}
	if r.Abstention != nil {
		return describe(r.Abstention)
	}
	return excerpt(r.Data, 60)
}
