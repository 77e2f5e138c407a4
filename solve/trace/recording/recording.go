// Package recording describes one run of an unmodified program, in any language: its steps, its calls and its memory.
package recording

import (
	"context"

	"boardlab/solve/sandbox"
)

// The limits of a recording. A run that reaches one is stopped, and is Truncated.
const (
	MaxSteps    = 5_000_000
	MaxLogBytes = 200 << 20
)

// Recorder is an instrumented program. Record may be called concurrently.
type Recorder interface {
	// Record runs job, in which it sets the log fields and may lower the time limit.
	// A failure of the program is a Fault, and not an error.
	Record(ctx context.Context, job sandbox.Job) (*Recording, error)
}

// Recording is everything that one run did.
type Recording struct {
	Steps     []Step
	Sites     []Site
	Calls     []Call
	Variables []Variable
	// Globals indexes Variables. It has the user's own global and static variables.
	Globals []int32
	Memory  Memory
	// Fault is the fatal fault if there is one, and otherwise the first out-of-range index.
	Fault       *Fault
	IsTruncated bool
	// StderrLengths has an entry for each step that wrote to standard error. It may be empty if the source has no @.
	StderrLengths []StderrLength
	// Outcome has the program's own status and streams.
	Outcome sandbox.Outcome
}

// Step is one uninterrupted execution of a line of the user's source. Library code is part of the step that calls it.
// Each iteration of a loop that is written on one line is a step.
type Step struct{ Site, Call int32 }

// Site is a position in the source.
type Site struct {
	Line int32
	// IsResumed says that the step continues its line, after a call to one of the user's functions has returned.
	IsResumed bool
	// Locals indexes Variables, in the order of declaration. It has those that are in scope once the step has run.
	Locals []int32
}

// Call is one activation of a function of the user's. Calls are in the order in which they began.
type Call struct {
	Function string
	// Parent indexes Calls, and is NoCall for the outermost.
	Parent int32
}

// NoCall is the Parent of the outermost call, and the call in which to read a global variable.
const NoCall = -1

// Variable is a declaration.
type Variable struct {
	Name string
	// Function is empty for a global variable.
	Function    string
	IsParameter bool
	// IsScalar says that its value is never a Sequence, a Queue, a Stack, a Heap, a Set or a Map, and contains none.
	IsScalar bool
	// IsReference says that it is a C++ reference, and so another name for some other object.
	IsReference bool
}

// Fault is a crash, an uncaught exception or an out-of-range index.
type Fault struct {
	// Step indexes Steps. A fatal fault is in the last.
	Step, Line int
	// Message is a sentence fragment in the user's language, with the index and the length where they are known.
	Message string
	IsFatal bool
	// Earlier is the first out-of-range index, if it was in an earlier step than this fatal fault. It is often the cause.
	Earlier *Fault
}

// StderrLength is the length of standard error once a step has run.
type StderrLength struct{ Step, Length int }

// Memory replays the program's state. It is not safe for concurrent use.
type Memory interface {
	// Seek moves to the state after Steps[step] has run, or with -1 to the state before the first step.
	Seek(step int)
	// Read returns a variable of a call that is active in the current state.
	Read(variable, call int32) Value
	// AppendAccesses appends what a step read and wrote, in any state. Every change is covered by a write, and so is a
	// store of an unchanged value by the user's code. Reads cover at least the elements of containers.
	AppendAccesses(accesses []Access, step int) []Access
}

// Access is a read or a write.
type Access struct {
	Span
	IsWrite bool
}
