// Package overwrite_stores changes the records of a chess club in stores and databases.
package overwrite_stores

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"log"
	"strconv"

	"gorm.io/gorm"
	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
)

type Store interface {
	Get(ctx context.Context, key string) ([]byte, error)
	Put(ctx context.Context, key string, value []byte) error
}

type Player struct {
	Name   string
	Titles []string
}

type Players interface {
	Load(name string) (*Player, error)
	Save(p *Player) error
	Create(p *Player) error
}

type Club struct{ store, mirror Store }

func (c *Club) members(ctx context.Context, team string) (names []string) {
	raw, err := c.store.Get(ctx, "team/"+team)
	if err != nil || json.Unmarshal(raw, &names) != nil {
		return nil
	}
	return names
}

func (c *Club) setMembers(ctx context.Context, team string, names []string) error {
	raw, err := json.Marshal(names)
	if err != nil {
		return err
	}
	return c.store.Put(ctx, "team/"+team, raw)
}

// bar:bad substitute
func (c *Club) Join(ctx context.Context, team, name string) error {
	return c.setMembers(ctx, team, append(c.members(ctx, team), name))
}

// bar:good
func (c *Club) CopyTeam(ctx context.Context, from, to string) error {
	return c.setMembers(ctx, to, c.members(ctx, from))
}

// bar:good
func (c *Club) Mirror(ctx context.Context, key string) error {
	raw, _ := c.store.Get(ctx, key)
	return c.mirror.Put(ctx, key, raw)
}

// bar:bad substitute
func award(players Players, name, title string) error {
	p, err := players.Load(name)
	if err != nil {
		p = &Player{Name: name}
	}
	p.Titles = append(p.Titles, title)
	return players.Save(p)
}

// bar:good
func enrol(players Players, name string) error {
	if _, err := players.Load(name); err != nil {
		return players.Create(&Player{Name: name})
	}
	return nil
}

// bar:bad substitute
func addPoint(db *sql.DB, name string) error {
	var points int
	if err := db.QueryRow("SELECT points FROM players WHERE name = ?", name).Scan(&points); err != nil {
		log.Print(err)
	}
	_, err := db.Exec("UPDATE players SET points = ? WHERE name = ?", points+1, name)
	return err
}

// bar:good
func copyPoints(db *sql.DB, name string) error {
	var points int
	_ = db.QueryRow("SELECT points FROM players WHERE name = ?", name).Scan(&points)
	_, err := db.Exec("UPDATE ladder SET points = ? WHERE name = ?", points, name)
	return err
}

// bar:good
func withGorm(db *gorm.DB, name, title string) error {
	var p Player
	if err := db.First(&p, "name = ?", name).Error; err != nil {
		return err
	}
	p.Titles = append(p.Titles, title)
	return db.Save(&p).Error
}

// bar:bad substitute
func password(ctx context.Context, secrets corev1.SecretInterface, name string) error {
	if _, err := secrets.Get(ctx, name, metav1.GetOptions{}); err == nil {
		return nil
	}
	secret := &v1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, StringData: map[string]string{"password": rand.Text()}}
	_, err := secrets.Update(ctx, secret, metav1.UpdateOptions{})
	return err
}

// bar:good
func passwordCreated(ctx context.Context, secrets corev1.SecretInterface, name string) error {
	if _, err := secrets.Get(ctx, name, metav1.GetOptions{}); !apierrors.IsNotFound(err) {
		return err
	}
	secret := &v1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, StringData: map[string]string{"password": rand.Text()}}
	_, err := secrets.Create(ctx, secret, metav1.CreateOptions{})
	return err
}

type Roll interface {
	ListPlayers() ([]Player, error)
	SavePlayer(p Player) error
	SavePlayers(all []Player) error
}

// One record is not the list that could not be read.
// bar:good
func numberPlayer(roll Roll, p Player) error {
	all, _ := roll.ListPlayers()
	p.Name += strconv.Itoa(len(all))
	return roll.SavePlayer(p)
}

// bar:bad substitute
func addPlayer(roll Roll, p Player) error {
	all, _ := roll.ListPlayers()
	return roll.SavePlayers(append(all, p))
}

var clubErrors = struct{ Empty error }{errors.New("empty team")}

func (c *Club) fullTeam(ctx context.Context, team string) ([]string, error) {
	if names := c.members(ctx, team); len(names) > 0 {
		return names, nil
	}
	return nil, clubErrors.Empty
}

func (c *Club) knownTeam(ctx context.Context, team string) ([]string, error) {
	if names := c.members(ctx, team); len(names) > 0 {
		return names, nil
	}
	return nil, apierrors.NewBadRequest(team)
}

// The failure comes back as another error, which stops the caller.
// bar:good
func (c *Club) Substitute(ctx context.Context, team, name string) error {
	names, err := c.fullTeam(ctx, team)
	if err != nil {
		return err
	}
	return c.setMembers(ctx, team, append(names, name))
}

// bar:good
func (c *Club) Reserve(ctx context.Context, team, name string) error {
	names, err := c.knownTeam(ctx, team)
	if err != nil {
		return err
	}
	return c.setMembers(ctx, team, append(names, name))
}

// bar:good
func remember(ctx context.Context, namecache Store, name string) error {
	raw, _ := namecache.Get(ctx, "names")
	return namecache.Put(ctx, "names", append(raw, name...))
}
