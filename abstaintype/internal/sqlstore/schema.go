package sqlstore

import (
	"context"
	"fmt"
)

// A Schema is the table that one package owns.
type Schema struct {
	Component string
	Version   int
	Table     string
	Columns   string
	Index     string // a CREATE INDEX IF NOT EXISTS statement
}

const versions = "abstain_schema"

// Ensure creates the table if it is new. It runs no DDL otherwise, so a role that may
// only use the table can call it. It leaves another version untouched and refuses it.
func (s Schema) Ensure(ctx context.Context, c Conn) error {
	// The version is written last, so it is read first: then one without its table is no race.
	_, installed, err := s.version(ctx, c, "")
	if err != nil {
		return err
	}
	homes, err := c.Homes(ctx, s.Table)
	switch {
	case err != nil:
		return err
	case len(homes) == 0 && installed:
		return fmt.Errorf("table %s is listed in %s but is gone, and an empty one would forget what it held: restore it", s.Table, versions)
	case len(homes) == 0:
		return s.install(ctx, c, "")
	}
	if err := s.checkNotHidden(ctx, c, homes); err != nil {
		return err
	}
	version, installed, err := s.version(ctx, c, homes[0])
	switch {
	case err != nil:
		return err
	case !installed:
		return s.install(ctx, c, homes[0])
	case version != s.Version:
		return fmt.Errorf("the database has schema version %d and this release knows version %d: use a newer release", version, s.Version)
	}
	return nil
}

// Homes returns the schemas that have a table or a valid index of this name, in the order of the
// search path. Each is a prefix for the name, such as "billing.". SQLite has at most one, "main.".
func (c Conn) Homes(ctx context.Context, name string) ([]string, error) {
	if !c.Postgres {
		return Column[string](ctx, c, `SELECT 'main.' FROM sqlite_master WHERE name = $1`, name)
	}
	return Column[string](ctx, c, `
		SELECT quote_ident(n.nspname) || '.'
		FROM pg_catalog.pg_class c
		JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
		LEFT JOIN pg_catalog.pg_index i ON i.indexrelid = c.oid
		WHERE c.relname = $1 AND n.nspname = ANY (current_schemas(false)) AND i.indisvalid IS NOT FALSE
		ORDER BY array_position(current_schemas(false), n.nspname)`, name)
}

// version reads the list of versions in home, or the first on the search path for "".
func (s Schema) version(ctx context.Context, c Conn, home string) (version int, found bool, err error) {
	homes, err := c.Homes(ctx, versions)
	if err != nil {
		return 0, false, err
	}
	for _, h := range homes {
		if home == "" || h == home {
			rows, err := Column[int](ctx, c, `SELECT version FROM `+h+versions+` WHERE component = $1`, s.Component)
			if err != nil || len(rows) == 0 {
				return 0, false, err
			}
			return rows[0], true, nil
		}
	}
	return 0, false, nil
}

// checkNotHidden refuses an empty table that stands before one in use. With it,
// everything that was paid would be paid again.
func (s Schema) checkNotHidden(ctx context.Context, c Conn, homes []string) error {
	if len(homes) == 1 {
		return nil
	}
	for i, home := range homes {
		rows, err := Column[int](ctx, c, `SELECT 1 FROM `+home+s.Table+` LIMIT 1`)
		switch {
		case err != nil:
			return fmt.Errorf("the search_path has %d tables named %s: %w", len(homes), s.Table, err)
		case len(rows) > 0 && i == 0:
			return nil
		case len(rows) > 0:
			return fmt.Errorf("the empty table %s hides %s, which is in use: put only one of them on the search_path", homes[0]+s.Table, home+s.Table)
		}
	}
	return nil
}

// install writes the version last, so that a crash half way is made good by the next call.
// home is "" if the table does not exist yet.
func (s Schema) install(ctx context.Context, c Conn, home string) error {
	for _, statement := range []string{
		`CREATE TABLE IF NOT EXISTS ` + home + versions + ` (component TEXT PRIMARY KEY, version BIGINT NOT NULL)`,
		`CREATE TABLE IF NOT EXISTS ` + home + s.Table + ` (` + s.Columns + `)`,
		s.Index,
	} {
		if err := c.Create(ctx, statement); err != nil {
			return fmt.Errorf("create table %s: %w", s.Table, err)
		}
	}
	_, err := c.Exec(ctx, `INSERT INTO `+home+versions+` (component, version) VALUES ($1, $2) ON CONFLICT DO NOTHING`, s.Component, s.Version)
	return err
}

// Create runs a CREATE … IF NOT EXISTS statement. It tries twice, because in
// PostgreSQL the loser of two concurrent ones fails once the winner has committed.
func (c Conn) Create(ctx context.Context, statement string) error {
	_, err := c.db.ExecContext(ctx, statement)
	if err != nil {
		_, err = c.db.ExecContext(ctx, statement)
	}
	return err
}
