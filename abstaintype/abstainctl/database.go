package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/spf13/cobra"
	_ "modernc.org/sqlite"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

type access bool

const (
	readOnly  access = false // the database itself refuses any write
	readWrite access = true
)

// A database opens only tables that exist, where the runtime would create them.
type database struct {
	*sql.DB
	conn sqlstore.Conn
}

// using opens the database for the length of f.
func (a *app) using(ctx context.Context, mode access, f func(database) error) error {
	name := cmp.Or(a.database, os.Getenv(databaseEnv))
	if name == "" {
		return fmt.Errorf("name the database with --db or $%s", databaseEnv)
	}
	open := openSQLite
	if connectionString.MatchString(name) {
		open = openPostgres
	}
	db, err := open(name, mode)
	if err != nil {
		return err
	}
	conn, err := sqlstore.Connect(ctx, db)
	if err != nil {
		return errors.Join(fmt.Errorf("open the database: %w", err), db.Close())
	}
	return errors.Join(f(database{db, conn}), db.Close())
}

var (
	connectionString = regexp.MustCompile(`://|^\s*(host|port|user|password|dbname|service)\s*=`)
	// With a bare /, ? or # in the password, the rest of it would be taken for a name and be printed.
	unescapedPassword = regexp.MustCompile(`://[^/?#@]*:[^@]*[/?#].*@`)
)

func openPostgres(name string, mode access) (*sql.DB, error) {
	if scheme, _, isURL := strings.Cut(name, "://"); isURL && scheme != "postgres" && scheme != "postgresql" {
		return nil, errors.New("the database must be a SQLite path, or a URL that starts with postgres://")
	}
	config, err := pgx.ParseConfig(name)
	if err != nil || unescapedPassword.MatchString(name) { // err may quote the password
		return nil, errors.New("the PostgreSQL URL is malformed: check its options, and percent-encode any @, /, ?, # or % in its values")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 10*time.Second)
	if mode == readOnly {
		config.RuntimeParams["default_transaction_read_only"] = "on"
	}
	return stdlib.OpenDB(*config), nil
}

func openSQLite(path string, mode access) (*sql.DB, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", path)
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	query := url.Values{"mode": {"rw"}, "_pragma": {"busy_timeout(10000)"}}
	if mode == readOnly {
		// With mode=ro SQLite would create the write-ahead log's files and leave them behind.
		// With mode=rw it would fold a log that is already there into the database.
		query.Add("_pragma", "query_only(1)")
		if _, err := os.Stat(path + "-wal"); err == nil {
			query.Set("mode", "ro")
		}
	}
	return sql.Open("sqlite", (&url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: query.Encode()}).String())
}

var (
	errNoOperations = errors.New("the database has no table abstain_effect: check its name, and in PostgreSQL the search_path")
	errNoLineage    = errors.New("the database has no table abstain_lineage: check its name, and in PostgreSQL the search_path")
)

func (db database) need(ctx context.Context, table string, missing error) error {
	homes, err := db.conn.Homes(ctx, table)
	if err == nil && len(homes) == 0 {
		return missing
	}
	return err
}

func (db database) log(ctx context.Context) (*lineage.Log, error) {
	if err := db.need(ctx, "abstain_lineage", errNoLineage); err != nil {
		return nil, err
	}
	return lineage.Open(ctx, db.DB)
}

func (db database) store(ctx context.Context) (effect.Store, error) {
	if err := db.need(ctx, "abstain_effect", errNoOperations); err != nil {
		return nil, err
	}
	return effect.OpenSQL(ctx, db.DB)
}

func (a *app) usingLog(ctx context.Context, mode access, f func(*lineage.Log) error) error {
	return a.using(ctx, mode, func(db database) error {
		log, err := db.log(ctx)
		if err != nil {
			return err
		}
		return f(log)
	})
}

func (a *app) migrate() *cobra.Command {
	return command("migrate", "Create the tables and indexes that a database lacks, as its owner", func(ctx context.Context, _ []string) error {
		return a.using(ctx, readWrite, func(db database) error {
			if _, err := effect.OpenSQLWithLineage(ctx, db.DB); err != nil {
				return err
			}
			// Opening goes on without an index that it may not create.
			for _, index := range []string{"abstain_effect_owed", "abstain_effect_exclusive"} {
				if err := db.need(ctx, index, fmt.Errorf("could not create index %s: connect as the owner of abstain_effect", index)); err != nil {
					return err
				}
			}
			return a.report(struct{}{}, "the tables and indexes are in place")
		})
	})
}

var (
	userInfo      = regexp.MustCompile(`(?s):.*@`)
	passwordValue = regexp.MustCompile(`(?is)password\s*=.*`)
)

// withoutPasswords hides the passwords in any of the arguments that a message quotes.
// A URL may have been mistyped, or given in the wrong place, so it goes by their look alone.
func withoutPasswords(message string, arguments []string) string {
	for _, argument := range arguments {
		if name, value, isFlag := strings.Cut(argument, "="); isFlag && strings.HasPrefix(name, "-") {
			argument = value
		}
		hidden := passwordValue.ReplaceAllString(userInfo.ReplaceAllString(argument, ":***@"), "password=***")
		if hidden != argument {
			message = strings.NewReplacer(strconv.Quote(argument), strconv.Quote(hidden), argument, hidden).Replace(message)
		}
	}
	return message
}
