//go:build unix

// Package pgtest runs a PostgreSQL server for the tests of one package, which must register the driver "pgx".
package pgtest

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"
)

var errNoPostgres = errors.New("PostgreSQL is not installed: initdb is neither on PATH nor under /usr/lib/postgresql")

// DSN starts the server if need be, and returns its address. Without PostgreSQL the
// test is skipped, or fails if ABSTAINVET_REQUIRE_TOOLS=1.
func DSN(t testing.TB) string {
	t.Helper()
	dsn, err := postgres()
	if errors.Is(err, errNoPostgres) && os.Getenv("ABSTAINVET_REQUIRE_TOOLS") != "1" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dsn
}

// Stop stops the server, if there is one, and removes its files. Call it from TestMain.
func Stop() { stopPostgres() }

// postgres starts one server for the whole run, on a Unix socket only, and returns its DSN.
var postgres = sync.OnceValues(startPostgres)

// stopPostgres does nothing until a server has been set up.
var stopPostgres = func() {}

func startPostgres() (string, error) {
	bin, err := postgresBin()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "abstain-pg")
	if err != nil {
		return "", err
	}
	stopPostgres = func() { _ = os.RemoveAll(dir) }
	attr, err := unprivileged(dir)
	if err != nil {
		return "", err
	}
	initdb := exec.Command(filepath.Join(bin, "initdb"), "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	initdb.Dir, initdb.SysProcAttr = dir, attr
	if out, err := initdb.CombinedOutput(); err != nil {
		return "", fmt.Errorf("initdb: %w\n%s", err, out)
	}

	// The shell stops the server when its input closes, so none outlives a test run that is killed.
	server := exec.Command("sh", "-c", `"$0" -D data -h "" -k "$1" >log 2>&1 & read _; kill -QUIT $!; wait`, filepath.Join(bin, "postgres"), dir)
	server.Dir, server.SysProcAttr = dir, attr
	lifeline, err := server.StdinPipe()
	if err != nil {
		return "", err
	}
	if err := server.Start(); err != nil {
		return "", err
	}
	stopPostgres = func() { _, _, _ = lifeline.Close(), server.Wait(), os.RemoveAll(dir) }

	dsn := "host=" + dir + " user=test dbname=postgres"
	if err := awaitPostgres(dsn); err != nil {
		log, _ := os.ReadFile(filepath.Join(dir, "log"))
		return "", fmt.Errorf("%w\n%s", err, log)
	}
	return dsn, nil
}

func postgresBin() (string, error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb), nil
	}
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(debian) == 0 {
		return "", errNoPostgres
	}
	return filepath.Dir(debian[len(debian)-1]), nil
}

// unprivileged hands dir to "nobody" if this is root, as whom PostgreSQL will not run.
func unprivileged(dir string) (*syscall.SysProcAttr, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return nil, err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return nil, err
	}
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, os.Chown(dir, uid, gid)
}

func awaitPostgres(dsn string) error {
	db, err := sql.Open("pgx", dsn)
	if err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err = db.Ping(); err == nil {
			break
		}
	}
	return errors.Join(err, db.Close())
}
