// Package simulation runs the real dispatcher and loop against a store and a bank that misbehave,
// on a simulated clock. A seed decides every delay and fault, so a history that fails can be replayed.
package simulation
