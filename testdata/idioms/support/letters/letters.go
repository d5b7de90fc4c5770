// Package letters writes to applicants.
package letters

// Reject turns an applicant down.
func Reject(id string) {}

// Close ends an application by rejecting it.
func Close(id string) { Reject(id) }
