// Package outside says what calls do to the world outside the program: which ask it something, and which
// destroy what it stores. These are the tables of the presets that follow a failed call.
//
// A client's method has no body that can be read, so here, and nowhere else, a name may say what a call does.
package outside

import (
	"slices"
	"strings"
	"unicode"
)

// A Verb is what a function's name says that it does.
type Verb uint8

// The verbs.
const (
	Unnamed  Verb = iota
	Looks         // it reads what is stored
	Probes        // its failure is its answer: Ping
	Parses        // it works on its arguments alone
	Creates       // it adds something, and fails on what is there
	Replaces      // it writes over what is there
	Deletes
	Tidies // it may delete, which only its body can show
	Moves  // it puts something aside
	Drives // it does anything else to the world
)

var verbs = byWord(map[Verb]string{
	Looks: "get list find fetch load read query lookup count select search describe retrieve show exists exist has is can may should needs " +
		"first last take pluck inspect head scan all one contains",
	Probes:   "ping dial connect probe wait listen health healthcheck lock acquire authenticate login verify check test",
	Parses:   "parse unmarshal marshal decode encode bind validate convert compile render format new flatten expand",
	Creates:  "create add insert make mkdir append register clone provision",
	Replaces: "put set save store write update upsert replace persist",
	Deletes:  "delete remove destroy purge revoke deactivate",
	Tidies:   "clean cleanup prune drop erase wipe discard sweep evict del unlink",
	Moves:    "rename move backup quarantine",
	Drives: "send post patch publish notify start stop restart run exec execute apply close commit rollback begin upload download " +
		"copy install sync flush emit handle process serve attach detach enable disable cancel kill init unlock release refresh reconcile",
})

func byWord(lists map[Verb]string) map[string]Verb {
	all := map[string]Verb{}
	for verb, list := range lists {
		for word := range strings.FieldsSeq(list) {
			all[word] = verb
		}
	}
	return all
}

// adverbs may stand before a verb, and fillers say nothing of what it acts on.
var (
	adverbs = strings.Fields("must try batch bulk force hard soft safe safely atomic atomically do")
	fillers = strings.Fields("all context ctx with locked raw if needed atomic atomically tx")
)

// Words splits an identifier or a text into lower-case words: "getJWTSecret" gives get, jwt and secret.
func Words(name string) []string {
	var words []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		runes, start := []rune(part), 0
		for i := 1; i < len(runes); i++ {
			endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) || endsAcronym) {
				words, start = append(words, strings.ToLower(string(runes[start:i]))), i
			}
		}
		words = append(words, strings.ToLower(string(runes[start:])))
	}
	return words
}

// VerbOf reads a function's name. The verb comes first, as in DeleteVolume, or else last, as in VolumeRemove.
// The noun is what it acts on: "menu" for GetMenuByID.
func VerbOf(name string) (verb Verb, noun string) {
	words := Words(name)
	for len(words) > 1 && slices.Contains(adverbs, words[0]) {
		words = words[1:]
	}
	if len(words) == 0 {
		return Unnamed, ""
	}
	if verb = verbs[words[0]]; verb != Unnamed {
		words = words[1:]
	} else if verb = verbs[words[len(words)-1]]; verb != Unnamed {
		words = words[:len(words)-1]
	}
	if i := slices.IndexFunc(words, oneOf("by for from to or in")); i >= 0 {
		words = words[:i]
	}
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) })
	return verb, strings.Join(words, "")
}

// PurposeOf is the verb of a function of the user's own. A last word counts only if it can hardly be a noun:
// resourcePierCreate creates something, but RetireAll and ExpireSet neither look nor replace.
func PurposeOf(name string) Verb {
	words := Words(name)
	if len(words) > 1 && alsoNoun(words[len(words)-1]) {
		name = strings.Join(words[:len(words)-1], "_")
	}
	if verb, _ := VerbOf(name); len(words) > 0 && !quantifier(words[0]) {
		return verb
	}
	return Unnamed
}

var (
	quantifier = oneOf("all one first last count")
	alsoNoun   = oneOf("all one first last count head list set store query search lookup scan register clone")
)

// SameNoun says whether two nouns differ at most in number.
func SameNoun(a, b string) bool { return strings.TrimSuffix(a, "s") == strings.TrimSuffix(b, "s") }

func oneOf(list string) func(string) bool {
	words := strings.Fields(list)
	return func(word string) bool { return slices.Contains(words, word) }
}

// A Vocabulary is a list of words that give a name one meaning.
type Vocabulary func(word string) bool

// In says whether a name or a text has one of the words.
func (v Vocabulary) In(name string) bool { return slices.ContainsFunc(Words(name), v) }

// The vocabularies.
var (
	// Transient things can be made again, or are no data.
	Transient Vocabulary = func(word string) bool { return strings.Contains(word, "cache") || transient(word) }
	transient            = oneOf("redis lru tmp temp temporary scratch staging " +
		"lock lockfile pid pidfile sock socket finalizer finalizers listener watch watcher")

	// Done names a result which says that the deletion, or the job that it is part of, has been done already.
	Done Vocabulary = oneOf("already done deleted removed gone destroyed purged revoked deactivated dropped cleaned pruned " +
		"deleting migrated applied installed processed completed finished initialized initialised")

	// Empty names a predicate that is true of a zero value.
	Empty Vocabulary = oneOf("empty zero nil null blank")

	// Membership names a predicate that looks for an item in a collection.
	Membership Vocabulary = oneOf("contains has includes in exists member")

	// Gathers names a method that puts its argument into its receiver.
	Gathers Vocabulary = oneOf("add insert append collect record push store")

	// Subtracts names a function that gives its first argument without what the second has or accepts. Selects keeps only that.
	Subtracts Vocabulary = oneOf("difference diff subtract without except minus reject delete")
	Selects   Vocabulary = oneOf("filter")

	// Builds names the commands that bring something about, as against those that stop it or tell somebody.
	Builds Vocabulary = oneOf("upload download copy install sync start restart apply init")

	// ListsDirectory names a function that gives the entries of the directory in its argument.
	ListsDirectory Vocabulary = oneOf("glob readdir dir")

	// Compares names a predicate that is true of equal arguments.
	Compares Vocabulary = oneOf("equal equals")

	// Decodes names a function that fills a value from a text.
	Decodes Vocabulary = oneOf("unmarshal decode")

	// Reproducible names what is random and still no secret: an identifier, or a ciphertext with its nonce.
	Reproducible Vocabulary = oneOf("uuid ulid guid seal encrypt sign hash nonce")
)

// SaysAbsent says whether the name of an error or of a predicate means "not there".
func SaysAbsent(name string) bool {
	text := strings.Join(Words(name), " ")
	return slices.ContainsFunc([]string{"not found", "not exist", "no such", "no rows"}, func(phrase string) bool { return strings.Contains(text, phrase) })
}
