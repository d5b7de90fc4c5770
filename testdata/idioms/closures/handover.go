package closures

import (
	"errors"
	"fmt"
	"iter"
	"log"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// The log is the closure's. Its caller has an error of its own to carry.
// bar:bad discard
func LoggedInsideAndReplacedOutside(b desk.Bureau) int {
	score, err := func() (int, error) {
		score, abs := b.Score("id").Get()
		if abs != nil {
			log.Print(abs)
			return 0, abs.Err()
		}
		return score, nil
	}()
	if err != nil {
		panic(desk.ErrNotFound)
	}
	return score
}

// bar:bad discard
func LoggedAndFlattenedOnTheWayOut(b desk.Bureau, failure *error) {
	*failure = func() (err error) {
		defer func() {
			if err != nil {
				err = fmt.Errorf("scoring: %v", err)
			}
		}()
		if _, abs := b.Score("id").Get(); abs != nil {
			log.Print(abs)
			return abs.Err()
		}
		return nil
	}()
}

func fileIfHigh(g desk.Registry, score int, err error) {
	if score < 600 {
		return
	}
	if err != nil {
		log.Print(err)
		return
	}
	g.Note("id", score)
}

// The helper compares the default before it looks at the error.
// bar:bad substitute
func DefaultHandedOnWithItsAbstention(b desk.Bureau, g desk.Registry) {
	doubled := 0
	score, abs := b.Score("id").Get()
	if abs == nil {
		doubled = 2 * score
	}
	fileIfHigh(g, doubled, abs.Err())
}

var review = make(chan *abstaintype.Abstention, 10)

func sendForReview(err error) {
	if err != nil {
		review <- abstaintype.Wrap(err, abstaintype.NotDeterminable, "review", "score")
	}
}

func warn(err error) {
	if err != nil {
		log.Print(err)
	}
}

// bar:bad discard
func TextWhereTheRecordIsKept(b desk.Bureau) {
	if _, abs := b.Score("id").Get(); abs != nil {
		sendForReview(fmt.Errorf("scoring: %v", abs))
	}
}

// bar:good
func TextWhereItIsOnlyLogged(b desk.Bureau) {
	if _, abs := b.Score("id").Get(); abs != nil {
		warn(fmt.Errorf("scoring: %v", abs))
	}
}

// The second reading is made whether or not the first abstained, so it is no retry.
// bar:bad substitute
func ReadTwice(b desk.Bureau, id string) abstaintype.Outcome[int] {
	var gaps []error
	total := 0
	if score, err := desk.LoadScore(b, id); err != nil {
		gaps = append(gaps, err)
	} else {
		total = score
	}
	later, err := desk.LoadScore(b, id)
	if len(gaps) > 0 {
		log.Print(errors.Join(gaps...), err)
		return abstaintype.Known(-1)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "read", "score"))
	}
	return abstaintype.Known(total + later)
}

// Whether the defer statement has run is no total over the scores.
// bar:good
func DefersInALoop(scores []abstaintype.Outcome[int], high *bool) error {
	for _, o := range scores {
		score, abs := o.Get()
		if abs != nil {
			return abs.Err()
		}
		if score < 600 {
			continue
		}
		defer func() { *high = true }()
	}
	return nil
}

// bar:good
func DefersTwiceInAnIterator(b desk.Bureau, ids iter.Seq[string], scores map[string]int, high *bool) {
	for id := range ids {
		score, abs := b.Score(id).Get()
		defer func() {
			if abs != nil {
				review <- abs
			}
		}()
		if abs != nil {
			return
		}
		scores[id] = score
		if score < 600 {
			continue
		}
		defer func() { *high = true }()
	}
}

func isPending(abs *abstaintype.Abstention) bool { return abs.Has(abstaintype.Pending) }

// An abstention of any other class gets through.
// bar:bad discard
func OneClassByAHelper(b desk.Bureau) {
	_, abs := b.Score("id").Get()
	if isPending(abs) {
		log.Print(abs)
		return
	}
	log.Print("scored")
}

// The list is no longer needed by the time that its length is tested.
// bar:bad discard
func TestedAfterItsLastUse(screen func() (int, []*abstaintype.Abstention)) bool {
	score, gaps := screen()
	whole := false
	if func(gaps []*abstaintype.Abstention) bool { return len(gaps) == 0 }(gaps) {
		whole = true
	}
	if whole {
		return score > 600
	}
	panic("no score")
}

// The default has been added by the time that the source is asked again.
// bar:bad substitute
func DefaultThenASecondReading(b desk.Bureau, id string) abstaintype.Outcome[int] {
	total := 0
	if score, abs := b.Score(id).Get(); abs == nil {
		total += score
	} else {
		total += 3
	}
	return abstaintype.Map(b.Score(id), func(score int) int { return total + score })
}

// Only a pending abstention is carried. The function's fault changes what its own recursive call is known to do.
// bar:bad substitute,coerce
func RecursesWithAFault(depth int, err error) (bool, error) {
	if depth > 5 {
		return RecursesWithAFault(depth-1, err)
	}
	if err == nil {
		return true, nil
	}
	if abstaintype.Wrap(err, abstaintype.NotDeterminable, "check", "score").Has(abstaintype.Pending) {
		if abstaintype.FromError(err) == nil {
			return false, nil
		}
		return true, err
	}
	log.Print(abstaintype.Wrap(err, abstaintype.NotDeterminable, "check", "score"))
	return false, nil
}

// The false stands for the abstention, and is tested when that is gone.
// bar:bad discard
func FlagOutlivesTheError(b desk.Bureau, g desk.Registry) error {
	high, _ := func() (bool, error) {
		score, err := desk.LoadScore(b, "id")
		if err != nil {
			return false, err
		}
		return score > 600, nil
	}()
	if !high {
		g.Note("id", 1)
	}
	return nil
}

// The call of Wrap is only a long way to test err.
// bar:good
func WrappedAsATest(g desk.Registry) error {
	err := g.Save("id", 1)
	if abstaintype.Wrap(err, abstaintype.NotDeterminable, "save", "row") != nil {
		return err
	}
	return nil
}

// bar:bad discard
func WrappedAndForgotten(g desk.Registry) error {
	err := g.Save("id", 1)
	abs := abstaintype.Wrap(err, abstaintype.NotDeterminable, "save", "row")
	if abs != nil {
		return err
	}
	return nil
}

// A known score may come to the second reading too, and nothing says that its answer takes the place of the first.
// bar:bad discard,substitute
func SecondReadingOnBothPaths(b desk.Bureau, id string, closed bool) int {
	if score, abs := b.Score(id).Get(); abs == nil && score < 600 {
		panic("declined")
	} else if abs == nil && score > 800 {
		return 1
	}
	later, abs := b.Score(id).Get()
	if closed {
		return 1
	}
	if abs != nil {
		panic(abs)
	}
	return later
}

// bar:good
func AskedAgainUnlessSatisfied(b desk.Bureau, id string) abstaintype.Outcome[int] {
	if score, abs := b.Score(id).Get(); abs == nil && score > 0 {
		return abstaintype.Known(score)
	}
	return b.Score(id)
}

// The index moves whether or not the score abstains, so it counts nothing and the inner loop may end.
// bar:bad discard
func DroppedInNestedLoops(b desk.Bureau, days, ids []string, hurried bool) {
	for range days {
		for i := 0; i < len(ids); i++ {
			if _, err := desk.LoadScore(b, "id"); err == nil && hurried {
				return
			}
		}
	}
}

func doubleOrRefuse(score int, err error) (int, error) {
	if err != nil {
		log.Print(err)
		return 0, desk.ErrNotFound
	}
	return 2 * score, nil
}

// bar:bad discard
func PanicsWithAHelpersReplacement(b desk.Bureau) int {
	doubled, err := doubleOrRefuse(desk.LoadScore(b, "id"))
	if err != nil {
		panic(err)
	}
	return doubled
}

func isHighOrDefault(score int, err error) (bool, error) {
	if err != nil {
		log.Print(err)
		score = 700
	}
	if score < 0 {
		return false, desk.ErrNotFound
	}
	return score > 600, nil
}

// Both of the helper's results hang on its default, and each decides a branch.
// bar:bad substitute,accumulate
func BranchesTwiceOnADefault(b desk.Bureau, fee int) int {
	high, err := isHighOrDefault(desk.LoadScore(b, "id"))
	if err != nil {
		panic(err)
	}
	if !high {
		fee++
	}
	return fee
}

// To hand the abstention to itself is not to ask about its class.
// bar:bad substitute,coerce
func RecursesWithADefault(depth, score int, abs *abstaintype.Abstention) bool {
	if depth > 5 {
		return RecursesWithADefault(depth-1, score, abs)
	}
	if abs != nil {
		log.Print(abs)
		score = 700
	}
	return score > 600
}
