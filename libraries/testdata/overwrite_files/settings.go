// Package overwrite_files keeps the settings and keys of a command in files.
package overwrite_files

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"
)

type Settings struct {
	Hosts map[string]string
	Theme string
}

func path() string { return filepath.Join(os.Getenv("HOME"), ".tool", "settings.yaml") }

func load() (*Settings, error) {
	raw, err := os.ReadFile(path())
	if err != nil {
		return nil, err
	}
	var s Settings
	if err := yaml.Unmarshal(raw, &s); err != nil {
		return nil, err
	}
	return &s, nil
}

func (s *Settings) Save() error {
	raw, err := yaml.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(path(), raw, 0o600)
}

func defaults() *Settings { return &Settings{Theme: "dark"} }

// bar:bad substitute
func emptyInstead(theme string) error {
	s, err := load()
	if err != nil {
		s = &Settings{}
	}
	s.Theme = theme
	return s.Save()
}

// bar:bad substitute
func defaultsInstead(theme string) error {
	s, err := load()
	if err != nil {
		s = defaults()
	}
	s.Theme = theme
	return s.Save()
}

// bar:bad substitute
func throughHandles(file, name string) error {
	var names []string
	if f, err := os.Open(file); err == nil {
		defer f.Close()
		if err := json.NewDecoder(f).Decode(&names); err != nil {
			return err
		}
	}
	f, err := os.Create(file)
	if err != nil {
		return err
	}
	defer f.Close()
	return json.NewEncoder(f).Encode(append(names, name))
}

// bar:bad substitute
func asText(file, line string) error {
	var text string
	if raw, err := os.ReadFile(file); err == nil {
		text = string(raw)
	}
	if strings.Contains(text, line) {
		return nil
	}
	return os.WriteFile(file, []byte(text+line), 0o644)
}

type Book struct {
	file    string
	entries map[string]string
}

func (b *Book) read() error {
	raw, err := os.ReadFile(b.file)
	if err != nil {
		return err
	}
	return json.Unmarshal(raw, &b.entries)
}

func (b *Book) write() error {
	raw, err := json.Marshal(b.entries)
	if err != nil {
		return err
	}
	return os.WriteFile(b.file, raw, 0o600)
}

// bar:bad substitute
func (b *Book) Note(key, value string) error {
	if err := b.read(); err != nil {
		log.Print(err)
	}
	b.entries[key] = value
	return b.write()
}

// bar:good
func (b *Book) NoteChecked(key, value string) error {
	if err := b.read(); err != nil && !os.IsNotExist(err) {
		return err
	}
	b.entries[key] = value
	return b.write()
}

func readJSON(file string, into any) error {
	raw, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(raw, into)
}

func writeJSON(file string, from any) error {
	raw, err := json.Marshal(from)
	if err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(file), "new")
	if err != nil {
		return err
	}
	_, err = f.Write(raw)
	return errors.Join(err, f.Close(), os.Rename(f.Name(), file))
}

// bar:bad substitute
func generalHelpers(dir, theme string) error {
	var s Settings
	_ = readJSON(filepath.Join(dir, "settings.json"), &s)
	s.Theme = theme
	return writeJSON(filepath.Join(dir, "settings.json"), s)
}

func replace(file string, data []byte) error {
	f, err := os.OpenFile(file+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close(), os.Rename(f.Name(), file))
}

// bar:bad substitute
func exclusiveThenRenamed(file, line string) error {
	text := "# Notes\n" + line
	if old, _ := os.ReadFile(file); len(old) > 0 {
		text = string(old) + line
	}
	return replace(file, []byte(text))
}

// bar:good
func anotherName(dir, theme string) error {
	var s Settings
	_ = readJSON(filepath.Join(dir, "defaults.json"), &s)
	s.Theme = theme
	return writeJSON(filepath.Join(dir, "settings.json"), s)
}

// bar:good
func inACache(cacheDir, host string) error {
	var hosts []string
	_ = readJSON(filepath.Join(cacheDir, "hosts.json"), &hosts)
	return writeJSON(filepath.Join(cacheDir, "hosts.json"), append(hosts, host))
}

func loadOrDefaults() (*Settings, error) {
	s, err := load()
	if errors.Is(err, fs.ErrNotExist) {
		return defaults(), nil
	}
	return s, err
}

// bar:good
func helperSorts(theme string) error {
	s, err := loadOrDefaults()
	if err != nil {
		return err
	}
	s.Theme = theme
	return s.Save()
}

// bar:good
func resetOnRequest(theme string, reset bool) error {
	s, err := load()
	if err != nil {
		if !reset {
			return err
		}
		s = defaults()
	}
	s.Theme = theme
	return s.Save()
}

func newToken() (string, error) {
	var b [16]byte
	if _, err := io.ReadFull(rand.Reader, b[:]); err != nil {
		return "", err
	}
	return hex.EncodeToString(b[:]), nil
}

// bar:bad substitute
func token(file string) (string, error) {
	if raw, err := os.ReadFile(file); err == nil {
		return strings.TrimSpace(string(raw)), nil
	}
	fresh, err := newToken()
	if err != nil {
		return "", err
	}
	return fresh, os.WriteFile(file, []byte(fresh+"\n"), 0o600)
}

func readKey(file string) (*ecdsa.PrivateKey, error) {
	raw, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return x509.ParseECPrivateKey(raw)
}

// bar:bad substitute
func signingKey(file string) (*ecdsa.PrivateKey, error) {
	if key, err := readKey(file); err == nil {
		return key, nil
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	der, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return nil, err
	}
	return key, os.WriteFile(file, der, 0o600)
}

// bar:good
func installationID(file string) (string, error) {
	if raw, err := os.ReadFile(file); err == nil {
		return string(raw), nil
	}
	id := uuid.NewString()
	return id, os.WriteFile(file, []byte(id), 0o600)
}

type Profile struct {
	dir    string
	stored struct{ Aliases map[string]string }
}

func (p *Profile) file() string { return p.dir + "/profile.json" }

func (p *Profile) load() error {
	raw, err := os.ReadFile(p.file())
	if err != nil {
		return err
	}
	return json.Unmarshal(raw, &p.stored)
}

func (p *Profile) save() error {
	raw, err := json.Marshal(p.stored)
	if err != nil {
		return err
	}
	return os.WriteFile(p.file(), raw, 0o600)
}

// The profile names the same file after one of its fields has changed.
// bar:bad substitute
func (p *Profile) Alias(name, command string) error {
	if err := p.load(); err != nil {
		log.Print(err)
	}
	p.stored.Aliases[name] = command
	return p.save()
}
