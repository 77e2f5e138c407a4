package search

import (
	"time"

	"boardlab/solve/toolchain"
)

// DefaultBudget is the wall time of a search unless Options sets another.
const DefaultBudget = time.Minute

// Options configures Measure and Strengthen. The user must have agreed to run every program in it.
type Options struct {
	// Reference is the path of the reference solution, or "" to use only the problem's answers.
	Reference string
	// Solutions are known to be wrong or too slow.
	Solutions []toolchain.Program
	Compilers toolchain.Compilers
	// NoSandbox runs Solutions even if the sandbox fails its probe.
	NoSandbox bool
	// MutantCount, MaxTestCount and Budget have defaults for 0.
	MutantCount, MaxTestCount int
	Budget                    time.Duration
	Seed                      uint64
	// Iterations, if positive, replaces Budget.
	Iterations int
}
