// Package storagetest tests lineage, policy, attest and effect against SQLite
// and a real PostgreSQL. It is a module of its own, so that the drivers are no
// dependency of the runtime.
package storagetest
