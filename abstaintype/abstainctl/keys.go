package main

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
)

func (a *app) keyNew() *cobra.Command {
	return command("new FILE", "Write a new private key to FILE, and its public key to FILE.pub", func(_ context.Context, args []string) error {
		public, private, err := ed25519.GenerateKey(nil)
		if err != nil {
			return err
		}
		privateDER, privateErr := x509.MarshalPKCS8PrivateKey(private)
		publicDER, publicErr := x509.MarshalPKIXPublicKey(public)
		if err := errors.Join(privateErr, publicErr); err != nil {
			return err
		}
		files := struct {
			Private string `json:"private"`
			Public  string `json:"public"`
		}{args[0], args[0] + ".pub"}
		if err := createPEM(files.Private, "PRIVATE KEY", privateDER, 0o600); err != nil {
			return err
		}
		if err := createPEM(files.Public, "PUBLIC KEY", publicDER, 0o644); err != nil {
			return errors.Join(err, os.Remove(files.Private))
		}
		return a.report(files, "wrote %s and %s", files.Private, files.Public)
	})
}

// createPEM never replaces a file, which may be the only copy of a key.
func createPEM(path, label string, der []byte, mode fs.FileMode) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err := errors.Join(pem.Encode(f, &pem.Block{Type: label, Bytes: der}), f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// readSmall reads a key or an envelope, and refuses a file that is too large to be one.
func readSmall(path string) ([]byte, error) {
	const limit = 128 << 10
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if len(data) > limit {
		err = fmt.Errorf("%s is larger than %d KiB", path, limit>>10)
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), errors.Join(err, f.Close())
}

func readKey[Key any](path, label string, parse func(der []byte) (any, error)) (key Key, _ error) {
	data, err := readSmall(path)
	if err != nil {
		return key, err
	}
	block, _ := pem.Decode(data)
	if block == nil {
		return key, fmt.Errorf("%s is not a PEM file with a %s", path, label)
	}
	if block.Type != label {
		return key, fmt.Errorf("%s holds a %s, and a %s is needed", path, block.Type, label)
	}
	parsed, err := parse(block.Bytes)
	key, isEd25519 := parsed.(Key)
	if err != nil || !isEd25519 {
		return key, fmt.Errorf("%s is not an Ed25519 key", path)
	}
	return key, nil
}

func readPrivateKey(path string) (ed25519.PrivateKey, error) {
	return readKey[ed25519.PrivateKey](path, "PRIVATE KEY", x509.ParsePKCS8PrivateKey)
}

func readPublicKeys(paths ...string) (keys []ed25519.PublicKey, _ error) {
	for _, path := range paths {
		key, err := readKey[ed25519.PublicKey](path, "PUBLIC KEY", x509.ParsePKIXPublicKey)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, nil
}
