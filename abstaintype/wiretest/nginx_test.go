package wiretest

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
)

// nginxConfig has one backend twice, so that there is a next server to try. A single fault takes a server out.
const nginxConfig = `
daemon off; master_process off; pid pid; error_log stderr crit;
events {}
http {
	access_log off;
	client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
	upstream backend { server %[1]s max_fails=1; server %[1]s max_fails=1; }
	server { listen %[2]s; location / { %[3]s } }
}`

// everyFault is all that nginx can be told to send again.
const everyFault = "error timeout invalid_header http_500 http_502 http_503 http_504 http_403 http_404 http_429 non_idempotent"

// startNginx returns the address on which it listens.
func startNginx(t *testing.T, backend, listenOptions, location string) string {
	onPath, _ := exec.LookPath("nginx")
	program, err := exec.LookPath(cmp.Or(onPath, "/usr/sbin/nginx"))
	if err != nil && os.Getenv("ABSTAINVET_REQUIRE_TOOLS") != "1" {
		t.Skip(err)
	}
	ok(t, err)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	address := free.Addr().String()
	ok(t, free.Close())

	dir := t.TempDir()
	config := fmt.Sprintf(nginxConfig, backend, address+" "+listenOptions, location)
	ok(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	cmd := exec.CommandContext(t.Context(), program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	cmd.Stderr = t.Output()
	ok(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			ok(t, conn.Close())
			return address
		}
	}
	t.Fatal("nginx did not start")
	return ""
}

func TestNginxNeitherResendsNorCountsAFault(t *testing.T) {
	b := newBackend()
	proxy := startNginx(t, serveHTTP(t, b.ServeHTTP), "", "proxy_pass http://backend; proxy_next_upstream "+everyFault+";")
	call := post(http.DefaultClient, proxy)
	b.requireSentOnce(t, call)
	b.requireFaultResent(t, call)
}

// nginx takes a status that overflows its buffer for a fault of the server's.
func TestNginxPassesAGRPCChainOfAnyLength(t *testing.T) {
	for links, whole := range map[int]bool{1: true, 12: true, 14: false, 30: false, 1000: false} {
		b := newBackend()
		for range links - 1 {
			b.abstention = b.abstention.Through("some-longer-stage")
		}
		proxy := startNginx(t, serveGRPC(t, b.handleGRPC), "http2", "grpc_pass backend; grpc_next_upstream "+everyFault+";")
		call := dialGRPC(t, proxy)
		b.requireSentOnce(t, call)
		got := abstaintest.Carries(t, call(), at.Unknown)
		if arrivedWhole := encode(t, got) == encode(t, b.abstention); arrivedWhole != whole {
			t.Errorf("a chain of %d arrived whole: %t", links, arrivedWhole)
		}
		if !whole && (got.Causes()[0].Stage() != "omitted-causes" || got.Origins()[0].ID() != b.abstention.Origins()[0].ID()) {
			t.Errorf("a chain of %d does not show its gap and its origin: %v", links, got.Causes())
		}
	}
}
