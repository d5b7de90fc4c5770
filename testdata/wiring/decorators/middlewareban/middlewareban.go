// The middleware bans the client when the handler that it wraps returns a carrying error.
// bar:bad penalty
package middlewareban

import (
	"context"
	"log"
	"log/slog"
	"net/http"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Handler func(w http.ResponseWriter, r *http.Request) error

func entitled(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, "/entitled/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "entitled", "entitled").Err()
	}
	return nil
}

func passwordMatches(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/passwordmatches/"+id)
}

//abstain:adverse
func ban(id string) {
	log.Printf("ban: ban %s", id)
}

func download(w http.ResponseWriter, r *http.Request) error {
	return entitled(r.Context(), r.PathValue("user"))
}

func login(w http.ResponseWriter, r *http.Request) error {
	return passwordMatches(r.Context(), r.PathValue("user"))
}

func BanOnError(next Handler) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := next(w, r)
		if err != nil {
			ban(r.RemoteAddr)
		}
		return err
	}
}

func serve(h Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := h(w, r); err != nil {
			slog.Error("request failed", "error", err)
			http.Error(w, err.Error(), http.StatusBadGateway)
		}
	}
}

func Routes(mux *http.ServeMux) {
	mux.Handle("/login/{user}", serve(BanOnError(login)))
	mux.Handle("/download/{user}", serve(BanOnError(download)))
}
