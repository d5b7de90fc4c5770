package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

// These are the messages of "go help cacheprog" that a plain store needs.
type (
	cacheRequest struct {
		ID                 int64
		Command            string
		ActionID, OutputID []byte
		BodySize           int64
	}
	cacheResponse struct {
		ID            int64
		KnownCommands []string `json:",omitempty"`
		Miss          bool
		OutputID      []byte
		Size          int64
		DiskPath      string
	}
)

// serveCache is a GOCACHEPROG whose store, the directory in its argument, stands for a team's server.
func serveCache() {
	if err := answerCacheRequests(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func answerCacheRequests(store string) error {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	response := cacheResponse{KnownCommands: []string{"get", "put"}}
	for {
		if err := out.Encode(response); err != nil || !in.More() {
			return err
		}
		var request cacheRequest
		var body []byte
		err := in.Decode(&request)
		if err == nil && request.BodySize > 0 {
			err = in.Decode(&body)
		}
		if err != nil {
			return err
		}
		index := filepath.Join(store, fmt.Sprintf("%x", request.ActionID))
		if request.Command == "put" {
			response = cacheResponse{OutputID: request.OutputID, Size: request.BodySize, DiskPath: index + ".body"}
			entry, _ := json.Marshal(response)
			err = errors.Join(os.WriteFile(response.DiskPath, body, 0o666), os.WriteFile(index, entry, 0o666))
		} else if entry, missing := os.ReadFile(index); missing == nil {
			err = json.Unmarshal(entry, &response)
		} else {
			response = cacheResponse{Miss: true}
		}
		if err != nil {
			return err
		}
		response.ID = request.ID
	}
}
