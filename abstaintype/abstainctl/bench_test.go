package main

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// fillLog writes n entries, each with an abstention, far faster than the API could.
func fillLog(b *testing.B, db *sql.DB, n int) {
	must(lineage.Open(ctx, db))
	abstention := must(json.Marshal(abstaintype.New(abstaintype.Pending, "fetch", "score")))
	tx, hash, batch := must(db.Begin()), "", []string(nil)
	for seq := 1; seq <= n; seq++ {
		body := fmt.Sprintf(`{"version":1,"seq":%d,"previous":%q,"kind":"note","subject":"c%07[1]d","abstention":%[3]s}`, seq, hash, abstention)
		hash = fmt.Sprintf("%x", sha256.Sum256([]byte(body)))
		if batch = append(batch, fmt.Sprintf(`(%d, 'note', 'c%07[1]d', '%s', '%s')`, seq, hash, body)); len(batch) == 500 || seq == n {
			must(tx.Exec(`INSERT INTO abstain_lineage VALUES ` + strings.Join(batch, ",")))
			batch = batch[:0]
		}
	}
	ok(b, tx.Commit())
}

// The peak is the resident size of the whole process, as Linux reports it.
func BenchmarkAMillionEntries(b *testing.B) {
	for name, newFixture := range fixtures {
		b.Run(name, func(b *testing.B) {
			f, program := newFixture(b), filepath.Join(installed(b), "abstainctl")
			f.with(b, func(db *sql.DB) { fillLog(b, db, 1_000_000) })
			for _, command := range []string{"verify", "export"} {
				b.Run(command, func(b *testing.B) {
					for b.Loop() {
						cmd := exec.Command(program, "lineage", command, "--db", f.name)
						ok(b, cmd.Run())
						b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
						b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "CPU-s")
					}
				})
			}
		})
	}
}
