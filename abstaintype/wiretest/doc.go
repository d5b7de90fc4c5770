// Package wiretest tests the boundary packages together, and against real databases, retriers and
// proxies. It is a module of its own so that those packages do not depend on any of them.
package wiretest
