package effect

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// A write is one revision of a record, encoded for the database.
type write struct {
	id, task, body string
	revision       int64
	isOpen         int
	exclusive      bool        // it is refused while a record of its task is open
	entry          chain.Entry // for a table with a lineage
}

func (w *write) arguments() []any { return []any{w.task, w.revision, w.isOpen, w.body, w.id} }

const insertRow = `INSERT INTO abstain_effect (task, revision, is_open, body, id) `

// run writes the row, if it follows the stored revision.
func (w *write) run(ctx context.Context, c sqlstore.Conn) (saved bool, err error) {
	statement := `UPDATE abstain_effect SET task = $1, revision = $2, is_open = $3, body = $4 WHERE id = $5 AND revision + 1 = $2`
	switch {
	case w.exclusive:
		// NOT EXISTS sees the records that are committed, and the unique
		// index stops a rival that is not, at every isolation level.
		statement = insertRow + `SELECT $1, $2, $3, $4, $5 WHERE NOT EXISTS (` + selectOpen(` AND task = $1`) + `) ON CONFLICT DO NOTHING`
	case w.revision == 1:
		statement = insertRow + `VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`
	}
	return c.Exec(ctx, statement, w.arguments()...)
}

// runTogether is [write.run] for several IDs, in one statement of PostgreSQL. It returns those that it saved.
//
//   - It is an upsert because that always finds a row by its key. A join that was
//     planned while the table was small would go on reading all of it.
//   - The revision is compared twice: first so that a later revision never makes
//     a new row, and again under the row's lock, where a rival may have got in first.
//   - It takes the rows in the order of their IDs, so that two batches cannot deadlock.
//   - It soon gives up on a locked row, such as that of an IntendTx which
//     has not committed, since the other writes have no reason to wait for that.
func runTogether(ctx context.Context, c sqlstore.Conn, writes []*write) (saved []string, err error) {
	var rows [][]any
	for _, w := range slices.SortedFunc(slices.Values(writes), func(a, b *write) int { return strings.Compare(a.id, b.id) }) {
		rows = append(rows, w.arguments())
	}
	batch, arguments := sqlstore.SelectRows(rows, "TEXT", "BIGINT", "INTEGER", "TEXT", "TEXT")
	return sqlstore.Column[string](ctx, c, insertRow+`
		SELECT * FROM (`+batch+`) AS w (task, revision, is_open, body, id)
		WHERE (SELECT set_config('lock_timeout', '100ms', true)) IS NOT NULL
			AND w.revision = 1 + COALESCE((SELECT revision FROM abstain_effect WHERE id = w.id), 0)
		ON CONFLICT (id) DO UPDATE
			SET task = excluded.task, revision = excluded.revision, is_open = excluded.is_open, body = excluded.body
			WHERE abstain_effect.revision + 1 = excluded.revision
		RETURNING id`, arguments...)
}

// A table is where writes go: abstain_effect, and with it the lineage if that is wanted.
type table struct {
	conn        sqlstore.Conn
	withLineage bool
}

// save commits one write. After ErrConflict it has written nothing.
func (t table) save(ctx context.Context, w *write) error {
	saveRow := func(c sqlstore.Conn) error {
		saved, err := w.run(ctx, c)
		if err == nil && !saved {
			return ErrConflict
		}
		return err
	}
	if !t.withLineage {
		return saveRow(t.conn)
	}
	// Every writer locks the lineage before the row, so that no two wait for each other.
	return chain.Locked(ctx, t.conn, func(tx sqlstore.Conn) error {
		if err := saveRow(tx); err != nil {
			return err
		}
		_, err := chain.AppendLocked(ctx, tx, w.entry)
		return err
	})
}

// errRolledBack means that nothing of a batch was saved. After any other error all of it may have been.
var errRolledBack = errors.New("the batch was rolled back")

// saveAll commits the writes of several IDs at once, and returns the IDs that met no conflict.
// Without a lineage it is one statement, so it needs PostgreSQL and takes no exclusive write.
func (t table) saveAll(ctx context.Context, writes []*write) (saved []string, err error) {
	if !t.withLineage {
		if saved, err = runTogether(ctx, t.conn, writes); sqlstore.Undone(err) {
			return nil, errRolledBack
		}
		return saved, err
	}
	reachedCommit := false
	err = chain.Locked(ctx, t.conn, func(tx sqlstore.Conn) error {
		if saved, err = runAll(ctx, tx, writes); err != nil {
			return err
		}
		var entries []chain.Entry
		for _, w := range writes {
			if slices.Contains(saved, w.id) {
				entries = append(entries, w.entry)
			}
		}
		err = chain.AppendAllLocked(ctx, tx, entries)
		reachedCommit = err == nil
		return err
	})
	if err != nil && !reachedCommit {
		return nil, errRolledBack
	}
	return saved, err
}

// runAll writes the rows in as few statements as the database allows, and returns the IDs that it saved.
func runAll(ctx context.Context, tx sqlstore.Conn, writes []*write) (saved []string, err error) {
	var together []*write
	for _, w := range writes {
		if tx.Postgres && !w.exclusive {
			together = append(together, w)
		} else if wrote, err := w.run(ctx, tx); err != nil {
			return nil, err
		} else if wrote {
			saved = append(saved, w.id)
		}
	}
	if len(together) == 0 {
		return saved, nil
	}
	more, err := runTogether(ctx, tx, together)
	return append(saved, more...), err
}
