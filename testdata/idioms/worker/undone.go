package worker

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A Sheet is what the helpers below write to, unless the score abstains first.
type Sheet struct{ Score int }

var errClosing = errors.New("closing")

func fillSheet(b desk.Bureau, sheet *Sheet) error {
	score, abs := b.Score("id").Get()
	if abs != nil {
		return abs.Err()
	}
	sheet.Score = score
	return nil
}

type delivery struct {
	score int
	err   error
}

func fillAndReport(b desk.Bureau, sheet *Sheet, out chan<- delivery) {
	out <- delivery{0, fillSheet(b, sheet)}
}

func readAndReport(b desk.Bureau, out chan<- delivery) {
	score, abs := b.Score("id").Get()
	out <- delivery{score, abs.Err()}
}

// The sheet may be empty, and the early return says that all went well.
// bar:bad discard
func SucceedsAheadOfTheTest(b desk.Bureau, sheet *Sheet, quiet bool) error {
	err := fillSheet(b, sheet)
	if quiet {
		return nil
	}
	return err
}

// The caller takes this for an ordinary failure, and nothing says that the sheet is empty.
// bar:bad discard
func FailsAheadOfTheTest(b desk.Bureau, sheet *Sheet, closing bool) error {
	err := fillSheet(b, sheet)
	if closing {
		return errClosing
	}
	return err
}

// The last return comes after the handling, so it is not early.
// bar:bad discard
func (s *S) RefreshedQuietly(id string, verbose bool) error {
	err := s.refresh(id)
	if verbose {
		return err
	}
	return nil
}

// bar:bad discard
func WorkerLeftUndone(b desk.Bureau, sheet *Sheet, quiet bool) error {
	results := make(chan delivery)
	go fillAndReport(b, sheet, results)
	got := <-results
	if quiet {
		return nil
	}
	return got.err
}

// This worker only asks a question.
// bar:good
func WorkerNotNeeded(b desk.Bureau, quiet bool) error {
	results := make(chan delivery)
	go readAndReport(b, results)
	got := <-results
	if quiet {
		return nil
	}
	return got.err
}

func noteScore(sheet *Sheet, score int, err error) {
	if err == nil {
		sheet.Score = score
	}
}

// bar:bad discard
func WorkersErrorOnlyTested(b desk.Bureau, sheet *Sheet) {
	results := make(chan delivery)
	go readAndReport(b, results)
	got := <-results
	noteScore(sheet, got.score, got.err)
}

// bar:bad discard
func ClosuresErrorIgnored(scores []abstaintype.Outcome[int], sheet *Sheet) {
	_ = func() error {
		for _, o := range scores {
			score, abs := o.Get()
			if abs != nil {
				return abs.Err()
			}
			sheet.Score = score
		}
		return nil
	}()
}

// bar:bad discard
func CollectedThenOvertaken(b desk.Bureau, sheet *Sheet, closing bool) error {
	var errs []error
	if err := fillSheet(b, sheet); err != nil {
		errs = append(errs, err)
	}
	if closing {
		return errClosing
	}
	return errors.Join(errs...)
}

// A Tally has a Total only if it has no Gap.
type Tally struct {
	Total int
	Gap   *abstaintype.Abstention
}

// The members that abstained are logged, and so are not among the gaps.
// bar:bad accumulate
func TotalBesideOtherGaps(b desk.Bureau, ids []string, earlier []*abstaintype.Abstention, into *Tally) {
	total := 0
	for _, id := range ids {
		score, abs := b.Score(id).Get()
		if abs != nil {
			log.Print(abs)
			continue
		}
		total += score
	}
	into.Total, into.Gap = total, abstaintype.Join(earlier...)
}

// bar:bad discard
func ForgivenInAGoroutine(b desk.Bureau, sheet *Sheet, lenient bool) error {
	var failure error
	var group sync.WaitGroup
	group.Go(func() {
		err := fillSheet(b, sheet)
		if lenient {
			err = nil
		}
		failure = err
	})
	group.Wait()
	if failure != nil {
		return failure
	}
	return nil
}

func warnIfVerbose(verbose bool, abs *abstaintype.Abstention) {
	if !verbose {
		return
	}
	log.Print(abs)
}

// bar:bad discard
func HelperMayLeaveEarly(b desk.Bureau, sheet *Sheet, verbose bool) {
	warnIfVerbose(verbose, abstaintype.Wrap(fillSheet(b, sheet), abstaintype.NotDeterminable, "fill", "score"))
}

func fillAndNote(b desk.Bureau, sheet *Sheet, into *delivery) { into.err = fillSheet(b, sheet) }

// bar:bad discard
func FilledResultLeftUndone(b desk.Bureau, sheet *Sheet, quiet bool) error {
	got := new(delivery)
	fillAndNote(b, sheet, got)
	if quiet {
		return nil
	}
	return got.err
}

// A Meter is read over the network.
type Meter interface {
	Read(ctx context.Context, id string) (int, error)
}

// Both returns say that every meter was read.
// bar:bad fabricate
func StopsHalfway(ctx context.Context, m Meter, ids []string, readings map[string]int) abstaintype.Outcome[bool] {
	for _, id := range ids {
		units, err := m.Read(ctx, id)
		if err != nil {
			return abstaintype.Known(true)
		}
		readings[id] = units
	}
	return abstaintype.Known(true)
}

// bar:bad discard
func LoggedOnlyIfVerbose(b desk.Bureau, sheet *Sheet, verbose, closing bool) error {
	err := func() error {
		if closing {
			return errClosing
		}
		if err := fillSheet(b, sheet); verbose {
			log.Print(err)
		}
		return nil
	}()
	if err != nil {
		return err
	}
	return nil
}

// The result is the error's variable, but on this path it is nil.
// bar:bad discard
func ForgivenInPlace(b desk.Bureau, sheet *Sheet, lenient bool) error {
	err := fillSheet(b, sheet)
	if lenient {
		err = nil
	}
	return err
}

// Save may succeed, and then nothing says that the sheet is empty.
// bar:bad discard
func AnotherCallsResultAhead(b desk.Bureau, g desk.Registry, sheet *Sheet, draft bool) error {
	err := fillSheet(b, sheet)
	if draft {
		return g.Save("draft", 0)
	}
	return err
}

// bar:good
func AnotherFailureAhead(b desk.Bureau, g desk.Registry, sheet *Sheet, annotate func(error) error) error {
	err := fillSheet(b, sheet)
	if saveErr := g.Save("id", 1); saveErr != nil {
		return annotate(saveErr)
	}
	return err
}

// bar:good
func CancelledAhead(ctx context.Context, b desk.Bureau, sheet *Sheet) error {
	err := fillSheet(b, sheet)
	select {
	case <-ctx.Done():
		return ctx.Err()
	default:
	}
	return err
}

// bar:good
func CancelledAheadAndAnnotated(ctx context.Context, b desk.Bureau, sheet *Sheet) error {
	err := fillSheet(b, sheet)
	select {
	case <-ctx.Done():
		return fmt.Errorf("filling the sheet: %w", context.Cause(ctx))
	default:
	}
	return err
}

// Its class has been asked for, so it is not merely overlooked.
// bar:bad discard
func OneClassThenAnotherFailure(b desk.Bureau, sheet *Sheet, closing bool) error {
	err := fillSheet(b, sheet)
	if !abstaintype.FromError(err).Has(abstaintype.Pending) && closing {
		return errClosing
	}
	return err
}

// bar:bad discard
func WorkersErrorNeverRead(b desk.Bureau, sheet *Sheet) int {
	results := make(chan delivery)
	go fillAndReport(b, sheet, results)
	<-results
	return 1
}

func noteOrRefuse(sheet *Sheet, score int, abs *abstaintype.Abstention) error {
	if abs.Has(abstaintype.Pending) {
		return abs.Err()
	}
	if abs != nil {
		panic(abs)
	}
	sheet.Score = score
	return nil
}

// bar:bad discard
func HelpersErrorIgnored(b desk.Bureau, sheet *Sheet) {
	score, abs := b.Score("id").Get()
	_ = noteOrRefuse(sheet, score, abs)
}

// bar:bad discard
func FilledResultNeverRead(b desk.Bureau, sheet *Sheet) {
	got := new(delivery)
	fillAndNote(b, sheet, got)
}

// The callback stores something, unless the score abstains first.
// bar:bad discard
func CallbackLeftUndone(b desk.Bureau, sheet *Sheet, verbose bool) {
	_, abs := abstaintype.Then(b.Score("id"), func(score int) abstaintype.Outcome[int] {
		sheet.Score = score
		return b.Score("other")
	}).Get()
	if verbose {
		log.Print(abs)
		return
	}
	log.Print("done")
}

func scoreAndFill(b desk.Bureau, sheet *Sheet) abstaintype.Outcome[int] {
	return abstaintype.Of(1, abstaintype.FromError(fillSheet(b, sheet)))
}

// The sum is as much the result of that work as its member is.
// bar:bad discard
func SumLeftUndone(b desk.Bureau, sheet *Sheet, quiet bool) abstaintype.Outcome[int] {
	sum := abstaintype.Sum(b.Score("id"), scoreAndFill(b, sheet))
	if quiet {
		return abstaintype.Known(0)
	}
	return sum
}

// bar:bad substitute
func ScoreBesideAnotherGap(b desk.Bureau, scores <-chan abstaintype.Outcome[int], into *Tally) {
	score, _ := (<-scores).Get()
	_, abs := b.Flag("id").Get()
	into.Total, into.Gap = score, abs
}

func visit(b desk.Bureau, visits *atomic.Int64) error {
	_, err := desk.LoadScore(b, "id")
	if err == nil {
		visits.Add(1)
	}
	return err
}

// bar:bad discard
func CounterLeftUnmoved(b desk.Bureau, visits *atomic.Int64, quiet bool) error {
	err := visit(b, visits)
	if quiet {
		return nil
	}
	return err
}

func readThroughAGoroutine(b desk.Bureau, into *delivery) {
	scores := make(chan abstaintype.Outcome[int], 1)
	go func() { scores <- b.Score("id") }()
	score, abs := (<-scores).Get()
	into.score, into.err = score, abs.Err()
}

// Neither a send on the worker's own channel nor the delivery of its result is work.
// bar:good
func FilledResultNotNeeded(b desk.Bureau, quiet bool) error {
	got := new(delivery)
	readThroughAGoroutine(b, got)
	if quiet {
		return nil
	}
	return got.err
}

// bar:bad discard
func ReceivedAndOnlyTestedByAHelper(scores <-chan abstaintype.Outcome[int], sheet *Sheet) {
	score, abs := (<-scores).Get()
	noteScore(sheet, score, abs.Err())
}

func orZero(score int, err error) abstaintype.Outcome[int] {
	if err != nil {
		log.Print(err)
		return abstaintype.Known(0)
	}
	return abstaintype.Known(score)
}

// The gap that is stored beside the default is nil.
// bar:bad substitute
func DefaultBesideAnEmptyGap(b desk.Bureau, into *Tally) {
	score, abs := b.Score("id").Get()
	into.Total, into.Gap = orZero(score, abs.Err()).Get()
}

// bar:bad accumulate
func CountBesideAnEmptyGap(scores []abstaintype.Outcome[int], earlier []*abstaintype.Abstention, into *Tally) {
	scored := 0
	for _, o := range scores {
		if _, abs := o.Get(); abs != nil {
			log.Print(abs)
			continue
		}
		scored++
	}
	into.Total, into.Gap = scored, abstaintype.Join(earlier...)
}

func storeUnlessQuiet(sheet *Sheet, quiet bool, score int, err error) error {
	if quiet {
		return err
	}
	sheet.Score = score
	return nil
}

// bar:bad substitute
func DefaultStoredByAHelper(b desk.Bureau, sheet *Sheet, quiet bool) error {
	points := 10
	_, err := desk.LoadScore(b, "id")
	if err == nil {
		points = 20
	}
	return storeUnlessQuiet(sheet, quiet, points, err)
}

func payIfScored(ctx context.Context, bank desk.Bank, o abstaintype.Outcome[int]) error {
	cents, abs := o.Get()
	if abs != nil {
		return abs.Err()
	}
	if err := bank.Send(ctx, desk.Payment{Cents: cents}); err != nil {
		panic(err)
	}
	return nil
}

// bar:bad discard
func PaymentLeftUndone(ctx context.Context, b desk.Bureau, bank desk.Bank, quiet bool) error {
	err := payIfScored(ctx, bank, b.Score("id"))
	if quiet {
		return nil
	}
	return err
}

func half(sheet *Sheet) int { return sheet.Score / 2 }

// What the sheet holds came from another meter, on an earlier turn.
// bar:bad fabricate
func AnswersFromAnEarlierTurn(ctx context.Context, m Meter, ids []string, sheet *Sheet) abstaintype.Outcome[int] {
	for _, id := range ids {
		earlier := half(sheet)
		units, err := m.Read(ctx, id)
		if err != nil {
			return abstaintype.Known(earlier)
		}
		sheet.Score = units
	}
	return abstaintype.Known(len(ids))
}
