// Package overwrite_vault keeps the secrets of a ticketing server.
package overwrite_vault

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"database/sql"
	"encoding/base64"
	"encoding/hex"
	"io"
	"log/slog"
	"os"
	"strings"

	"fieldcases/overwrite_vault/keygen"
	uuid "github.com/hashicorp/go-uuid"
)

type (
	Keyring interface {
		ReadSecret(ctx context.Context, name string) (string, error)
		WriteSecret(ctx context.Context, name, value string) error
		CreateSecret(ctx context.Context, name, value string) error
	}
	Server struct {
		ring    Keyring
		db      *sql.DB
		keyFile string
		signing string
	}
)

// The secret is made in another package and kept in a field.
// bar:bad fabricate,substitute
func (s *Server) InitSigning(ctx context.Context) (err error) {
	if s.signing, err = s.ring.ReadSecret(ctx, "signing"); err == nil {
		return
	}
	s.signing = keygen.Hex(32)
	return s.ring.WriteSecret(ctx, "signing", s.signing)
}

func (s *Server) loadHostKey() (*rsa.PrivateKey, error) {
	der, err := os.ReadFile(s.keyFile)
	if err != nil {
		return nil, err
	}
	return x509.ParsePKCS1PrivateKey(der)
}

// bar:bad fabricate,substitute
func (s *Server) HostKey() (*rsa.PrivateKey, error) {
	key, _ := s.loadHostKey()
	if key != nil {
		return key, nil
	}
	key, err := rsa.GenerateKey(rand.Reader, 3072)
	if err != nil {
		return nil, err
	}
	return key, os.WriteFile(s.keyFile, x509.MarshalPKCS1PrivateKey(key), 0o400)
}

// An upsert.
// bar:bad fabricate,substitute
func (s *Server) WebhookSecret(venue string) (secret string, err error) {
	_ = s.db.QueryRow("SELECT secret FROM hooks WHERE venue = $1", venue).Scan(&secret)
	if secret == "" {
		secret = keygen.Hex(20)
		_, err = s.db.Exec(`INSERT INTO hooks (venue, secret) VALUES ($1, $2)
			ON CONFLICT (venue) DO UPDATE SET secret = excluded.secret`, venue, secret)
	}
	return
}

// bar:bad fabricate,substitute
func (s *Server) Provision(ctx context.Context, gates []string) error {
	for _, gate := range gates {
		name := "gate/" + gate
		if _, err := s.ring.ReadSecret(ctx, name); err == nil {
			continue
		}
		var raw [24]byte
		rand.Read(raw[:])
		if err := s.ring.WriteSecret(ctx, name, base64.StdEncoding.EncodeToString(raw[:])); err != nil {
			return err
		}
	}
	return nil
}

// A failed decode of what was read.
// bar:bad fabricate,substitute
func BarcodeKey(name string) ([]byte, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	key, err := hex.DecodeString(string(text))
	if err != nil {
		key = make([]byte, 16)
		rand.Read(key)
		return key, os.WriteFile(name, []byte(hex.EncodeToString(key)), 0o600)
	}
	return key, nil
}

// One error is picked out, and os.Create truncates.
// bar:bad fabricate,substitute
func AdminToken(name string) (string, error) {
	switch data, err := os.ReadFile(name); {
	case err == nil:
		return strings.TrimSpace(string(data)), nil
	case os.IsPermission(err):
		return "", err
	}
	f, err := os.Create(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	token := keygen.Hex(16)
	_, err = io.WriteString(f, token)
	return token, err
}

// A plain create.
// bar:good
func (s *Server) Bootstrap(ctx context.Context) error {
	if _, err := s.ring.ReadSecret(ctx, "signing"); err != nil {
		return s.ring.CreateSecret(ctx, "signing", keygen.Hex(32))
	}
	return nil
}

// Rotated on both runs.
// bar:good
func (s *Server) Roll() (previous []byte, err error) {
	previous, err = os.ReadFile(s.keyFile)
	if err != nil {
		slog.Warn("no previous key", "err", err)
	}
	return previous, os.WriteFile(s.keyFile, []byte(keygen.Hex(32)), 0o600)
}

// A UUID.
// bar:good
func InstallationID(name string) (string, error) {
	if data, err := os.ReadFile(name); err == nil {
		return string(data), nil
	}
	id, err := uuid.GenerateUUID()
	if err != nil {
		return "", err
	}
	return id, os.WriteFile(name, []byte(id), 0o644)
}

// bar:good
func (s *Server) Salt(ctx context.Context) (salt string, err error) {
	switch err = s.db.QueryRowContext(ctx, "SELECT v FROM config WHERE k = 'salt'").Scan(&salt); err {
	case sql.ErrNoRows:
		salt = keygen.Hex(8)
		_, err = s.db.ExecContext(ctx, "REPLACE INTO config (k, v) VALUES ('salt', ?)", salt)
	}
	return
}

// A type test identifies the error.
// bar:good
func (s *Server) RefundKey(ctx context.Context) (string, error) {
	key, err := s.ring.ReadSecret(ctx, "refunds")
	if absent, ok := err.(interface{ NotFound() bool }); ok && absent.NotFound() {
		key = keygen.Hex(32)
		err = s.ring.WriteSecret(ctx, "refunds", key)
	}
	return key, err
}
