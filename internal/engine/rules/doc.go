// Package rules holds the linter's rules, a file for each. A rule's file has its page in the manual,
// decides which events break it, and words its findings. Importing the package registers them all.
//
// The files use.go and predicate.go hold checks that several rules share.
package rules
