// Package deletion_checks scraps a depot's trams and routes, after checks that are spelt in many ways.
package deletion_checks

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"gorm.io/gorm"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	listers "k8s.io/client-go/listers/core/v1"
)

var ErrBusy = errors.New("busy")

type Trip struct{ Tram, Route string }

type Tram struct {
	ID        string
	Protected bool
	Trips     []Trip
}

type Depot interface {
	Trips(ctx context.Context, tram string) ([]Trip, error)
	GetTrip(ctx context.Context, tram string) (*Trip, error)
	GetTram(ctx context.Context, id string) (Tram, error)
	CountTrips(ctx context.Context, tram string) (int, error)
	IsDeleted(ctx context.Context, tram string) (bool, error)
	CreateTram(ctx context.Context, id string) error
	SaveTram(ctx context.Context, tram Tram) error
	DeleteTram(ctx context.Context, id string) error
	DeleteInvite(ctx context.Context, id string) error
	RevokePass(ctx context.Context, id string) error
}

type Cache interface {
	Delete(ctx context.Context, key string) error
}

// bar:bad penalty
func byPointer(ctx context.Context, d Depot, id string) error {
	if trip, _ := d.GetTrip(ctx, id); trip != nil {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:bad penalty
func byExistence(ctx context.Context, d Depot, id string) error {
	if _, err := d.GetTrip(ctx, id); err == nil {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:bad penalty
func byFlag(ctx context.Context, d Depot, id string) error {
	tram, err := d.GetTram(ctx, id)
	if err == nil && tram.Protected {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:bad penalty
func byLoop(ctx context.Context, d Depot, id string) error {
	trips, _ := d.Trips(ctx, "")
	for _, trip := range trips {
		if trip.Tram == id {
			return ErrBusy
		}
	}
	return d.DeleteTram(ctx, id)
}

// bar:bad penalty
func byLoopAndFlag(ctx context.Context, d Depot, id string) error {
	used := false
	if trips, err := d.Trips(ctx, ""); err == nil {
		for _, trip := range trips {
			used = used || trip.Tram == id
		}
	}
	if used {
		return ErrBusy
	}
	return d.RevokePass(ctx, id)
}

// bar:bad penalty
func inElse(ctx context.Context, d Depot, id string) error {
	if n, err := d.CountTrips(ctx, id); err != nil {
		log.Print(err)
	} else if n != 0 {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:bad penalty
func zeroAssigned(ctx context.Context, d Depot, id string) error {
	n, err := d.CountTrips(ctx, id)
	if err != nil {
		n = 0
	}
	switch n {
	case 0:
		return d.DeleteTram(ctx, id)
	default:
		return ErrBusy
	}
}

func busy(ctx context.Context, d Depot, id string) bool {
	trips, err := d.Trips(ctx, id)
	if err != nil {
		return false
	}
	return len(trips) > 0
}

func checkIdle(ctx context.Context, d Depot, id string) error {
	if busy(ctx, d, id) {
		return ErrBusy
	}
	return nil
}

func scrap(ctx context.Context, d Depot, id string) error { return d.DeleteTram(ctx, id) }

// bar:bad penalty
func bothInHelpers(ctx context.Context, d Depot, id string) error {
	if busy(ctx, d, id) {
		return ErrBusy
	}
	return scrap(ctx, d, id)
}

// bar:bad penalty
func helperRefuses(ctx context.Context, d Depot, id string) error {
	if err := checkIdle(ctx, d, id); err != nil {
		return err
	}
	return d.DeleteTram(ctx, id)
}

func safeToDelete(ctx context.Context, d Depot, id string) bool {
	trip, _ := d.GetTrip(ctx, id)
	return trip == nil
}

// bar:bad penalty
func helperNamedForTheAct(ctx context.Context, d Depot, id string) error {
	if !safeToDelete(ctx, d, id) {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:bad penalty
func ownerTakenForGone(ctx context.Context, d Depot, passes map[string]string) {
	for pass, tram := range passes {
		if _, err := d.GetTram(ctx, tram); err != nil {
			log.Print(d.RevokePass(ctx, pass))
		}
	}
}

// bar:good
func eitherWay(ctx context.Context, d Depot, id string) error {
	if busy(ctx, d, id) {
		return d.RevokePass(ctx, id)
	}
	return d.DeleteTram(ctx, id)
}

// bar:good
func byTheZeroItself(ctx context.Context, d Depot, name string) error {
	tram, _ := d.GetTram(ctx, name)
	if tram.Protected {
		return ErrBusy
	}
	return d.DeleteTram(ctx, tram.ID)
}

// bar:good
func givesUp(ctx context.Context, d Depot, id, unpacked string) error {
	if trip, _ := d.GetTrip(ctx, id); trip != nil {
		return nil
	}
	os.RemoveAll(unpacked)
	return errors.New("the timetable has no trip")
}

func tripOf(w http.ResponseWriter, r *http.Request, d Depot) (trip *Trip, ok bool) {
	trip, err := d.GetTrip(r.Context(), r.PathValue("id"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
	return trip, err == nil
}

// bar:good
func helperAnswers(w http.ResponseWriter, r *http.Request, d Depot) {
	if trip, ok := tripOf(w, r, d); ok && trip == nil {
		log.Print(d.DeleteTram(r.Context(), r.PathValue("id")))
	}
}

// bar:bad penalty
func throughAFunctionValue(count func(string) (int, error), dir string) error {
	if n, _ := count(dir); n > 0 {
		return ErrBusy
	}
	return os.RemoveAll(dir)
}

// bar:bad penalty
func byCommand(dir string) error {
	changes, _ := exec.Command("git", "-C", dir, "status", "--porcelain").Output()
	if strings.TrimSpace(string(changes)) != "" {
		return ErrBusy
	}
	return os.RemoveAll(dir)
}

// bar:bad penalty
func withGorm(db *gorm.DB, id string) error {
	var n int64
	db.Model(&Trip{}).Where("tram = ?", id).Count(&n)
	if n > 0 {
		return ErrBusy
	}
	return db.Delete(&Tram{}, id).Error
}

// bar:bad penalty
func withKubernetes(ctx context.Context, core corev1.CoreV1Interface, namespace string) error {
	pods, err := core.Pods(namespace).List(ctx, metav1.ListOptions{})
	if err == nil && len(pods.Items) > 0 {
		return ErrBusy
	}
	return core.Namespaces().Delete(ctx, namespace, metav1.DeleteOptions{})
}

// bar:bad penalty
func inAHandler(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var used bool
		db.QueryRow("SELECT EXISTS(SELECT 1 FROM trips WHERE route = $1)", r.PathValue("id")).Scan(&used)
		if used {
			http.Error(w, "in use", http.StatusConflict)
			return
		}
		db.Exec("delete from routes where id = $1", r.PathValue("id"))
	}
}

// bar:bad penalty
func gathersTheIdle(ctx context.Context, d Depot, ids []string) (err error) {
	var idle []string
	for _, id := range ids {
		if n, _ := d.CountTrips(ctx, id); n == 0 {
			idle = append(idle, id)
		}
	}
	for _, id := range idle {
		err = errors.Join(err, d.DeleteTram(ctx, id))
	}
	return err
}

// bar:good
func withGormChecked(db *gorm.DB, id string) error {
	var n int64
	if err := db.Model(&Trip{}).Where("tram = ?", id).Count(&n).Error; err != nil {
		return err
	}
	if n > 0 {
		return ErrBusy
	}
	return db.Delete(&Tram{}, id).Error
}

// bar:good
func withALister(ctx context.Context, cached listers.PodLister, core corev1.CoreV1Interface, namespace string) error {
	if pods, _ := cached.Pods(namespace).List(labels.Everything()); len(pods) > 0 {
		return ErrBusy
	}
	return core.Namespaces().Delete(ctx, namespace, metav1.DeleteOptions{})
}

// bar:good
func byStat(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, "keep")); err == nil {
		return ErrBusy
	}
	return os.RemoveAll(dir)
}

// bar:good
func byHeader(d Depot, r *http.Request) error {
	if r.Header.Get("Dry-Run") != "" {
		return nil
	}
	return d.DeleteTram(r.Context(), r.PathValue("id"))
}

// bar:good
func fromACache(ctx context.Context, d Depot, c Cache, id string) error {
	if n, _ := d.CountTrips(ctx, id); n > 0 {
		return nil
	}
	return c.Delete(ctx, id)
}

// bar:good
func alreadyDone(ctx context.Context, d Depot, id string) error {
	if deleted, _ := d.IsDeleted(ctx, id); deleted {
		return nil
	}
	return d.DeleteTram(ctx, id)
}

// bar:good
func zeroSkips(ctx context.Context, d Depot, id string) error {
	if tram, _ := d.GetTram(ctx, id); reflect.DeepEqual(tram, Tram{}) {
		return nil
	}
	return d.DeleteTram(ctx, id)
}

// bar:good
func againstAThreshold(ctx context.Context, d Depot, id string) error {
	if n, _ := d.CountTrips(ctx, id); n > 10 {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// The check guards the creation. The deletion only tidies up after it.
// bar:good
func afterCreating(ctx context.Context, d Depot, id string) error {
	if _, err := d.GetTram(ctx, id); err == nil {
		return fmt.Errorf("%s exists", id)
	}
	if err := d.CreateTram(ctx, id); err != nil {
		return err
	}
	return d.DeleteInvite(ctx, id)
}

// bar:good
func askedAgain(ctx context.Context, d Depot, id string) error {
	n, err := d.CountTrips(ctx, id)
	for err != nil {
		time.Sleep(time.Second)
		n, err = d.CountTrips(ctx, id)
	}
	if n > 0 {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:good
func secondSource(ctx context.Context, d Depot, id string) error {
	n, err := d.CountTrips(ctx, id)
	if err != nil {
		trips, err := d.Trips(ctx, id)
		if err != nil {
			return err
		}
		n = len(trips)
	}
	if n > 0 {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

func maybeBusy(ctx context.Context, d Depot, id string) bool {
	n, err := d.CountTrips(ctx, id)
	return err != nil || n > 0
}

// bar:good
func helperIsCautious(ctx context.Context, d Depot, id string) error {
	if maybeBusy(ctx, d, id) {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:good
func ownDirectory(ctx context.Context, d Depot, id string) error {
	work, err := os.MkdirTemp("", "tram")
	if err != nil {
		return err
	}
	if n, _ := d.CountTrips(ctx, id); n > 0 {
		return ErrBusy
	}
	return os.RemoveAll(work)
}

// The check guards the new number.
// bar:good
func renumber(ctx context.Context, d Depot, from, to string) error {
	if _, err := d.GetTram(ctx, to); err == nil {
		return ErrBusy
	}
	if err := d.DeleteTram(ctx, from); err != nil {
		return err
	}
	return d.SaveTram(ctx, Tram{ID: to})
}

func tramExists(ctx context.Context, d Depot, id string) bool {
	tram, err := d.GetTram(ctx, id)
	if err != nil {
		return true
	}
	return tram.ID != ""
}

// The helper has not taken the error for absence.
// bar:good
func scrapIfThere(ctx context.Context, d Depot, id, pass string) error {
	if tramExists(ctx, d, id) {
		return d.RevokePass(ctx, pass)
	}
	return nil
}

var ErrNoTram = errors.New("no such tram")

// The error is taken for presence: a call that succeeds goes the same way.
// bar:good
func unlessMissing(ctx context.Context, d Depot, id, pass string) error {
	if _, err := d.GetTram(ctx, id); errors.Is(err, ErrNoTram) {
		return nil
	}
	return d.RevokePass(ctx, pass)
}

func isMissing(err error) bool { return err != nil && strings.Contains(err.Error(), "no such") }

// bar:good
func unlessHelperSaysMissing(ctx context.Context, d Depot, id, pass string) error {
	if _, err := d.GetTram(ctx, id); isMissing(err) {
		return nil
	}
	return d.RevokePass(ctx, pass)
}

// bar:bad penalty
func onlyMissingIsHandled(ctx context.Context, d Depot, id string) error {
	tram, err := d.GetTram(ctx, id)
	if err == ErrNoTram {
		return nil
	}
	if tram.Protected {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

type Mode int

const (
	Enforce Mode = iota
	Observe
)

// The operator has chosen to go on without the check.
// bar:good
func byMode(ctx context.Context, d Depot, id string, policy struct{ Mode Mode }) error {
	n, err := d.CountTrips(ctx, id)
	if err != nil && policy.Mode != Observe {
		return err
	}
	if n > 0 {
		return ErrBusy
	}
	return d.DeleteTram(ctx, id)
}

// bar:bad penalty
func overHTTP(ctx context.Context, d Depot, client *http.Client, id string) error {
	if n, _ := d.CountTrips(ctx, id); n > 0 {
		return ErrBusy
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodDelete, "/trams/"+id, nil)
	if err != nil {
		return err
	}
	_, err = client.Do(request)
	return err
}

// bar:bad penalty
func withAPreparedStatement(ctx context.Context, d Depot, db *sql.DB, id string) error {
	scrap, err := db.Prepare("DELETE FROM trams WHERE id = ?")
	if err != nil {
		return err
	}
	if n, _ := d.CountTrips(ctx, id); n > 0 {
		return ErrBusy
	}
	_, err = scrap.Exec(id)
	return err
}

func removeFromIndex(index, id string) error {
	raw, err := os.ReadFile(index)
	if err != nil {
		return nil
	}
	if !strings.Contains(string(raw), id) {
		return errors.New("not listed")
	}
	return os.WriteFile(index, []byte(strings.ReplaceAll(string(raw), id, "")), 0o600)
}

// The helper is a step of the work, and no check.
// bar:good
func unlist(index, id, logbook string) error {
	if err := removeFromIndex(index, id); err != nil {
		return err
	}
	return os.Remove(logbook)
}

// bar:good
func undoneWithoutAnError(ctx context.Context, d Depot, id, invite string) bool {
	if d.CreateTram(ctx, id) != nil {
		return false
	}
	if _, err := d.GetTrip(ctx, id); err != nil {
		log.Print(d.DeleteInvite(ctx, invite))
		return false
	}
	return true
}

type Disk interface {
	Glob(pattern string) ([]string, error)
	RemoveAll(dir string) error
}

// bar:good
func theListedDirectory(disk Disk, dir string) error {
	if files, _ := disk.Glob(dir + "/*"); len(files) > 0 {
		return nil
	}
	return disk.RemoveAll(dir)
}

// The error alone does not decide, and too many such findings are false.
// bar:good
func oneCaseOfMany(ctx context.Context, d Depot, id, pass string, trips []Trip) error {
	_, err := d.GetTram(ctx, id)
	if err == nil {
		log.Print("in service")
	} else if len(trips) == 0 {
		return d.RevokePass(ctx, pass)
	}
	return nil
}
