// Package python records a run of an unmodified Python program, for Python 3.8 and later.
//
// Build rewrites the program's syntax tree so that it logs its lines, stores and subscripts. The log describes a virtual
// heap, in which an address is an object's handle and a slot. Lambdas and comprehensions are part of the step that runs
// them. A Set or a Map is in the order of insertion, except that its last entry takes the position of a removed one. A
// function with an lru_cache is a Map from its arguments to the results computed since the cache was last cleared.
package python

import (
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"time"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace/recording"
)

// A run is truncated at the first of these limits. MaxLogBytes is about 1.5 million steps of a typical solution.
const (
	MaxLogBytes = 48 << 20
	// MaxTime lowers a job's limit on processor time.
	MaxTime = 5 * time.Second
)

const (
	logName    = "boardlab-trace.log"
	bundleName = "boardlab-trace.bundle"
	// bootstrap runs load.py, the first object in the bundle, and defines no name in the main module.
	bootstrap = "(lambda bundle:exec(__import__('marshal').load(bundle),{'bundle':bundle}))(open('" + bundleName + "','rb'))"
)

//go:embed scripts/*.py
var scripts embed.FS

// instrumentedProgram is the output of instrument.py.
type instrumentedProgram struct {
	// Functions starts with the module. A variable's index in its function is its slot, and the parameters come first.
	Functions []struct {
		Name           string
		Variables      []string
		ParameterCount int
	}
	Sites []struct{ Line, Function int32 }
	// Bundle is the compiled hooks and program.
	Bundle []byte
}

type recorder struct {
	runnable sandbox.Runnable
	program  instrumentedProgram
}

// Build instruments a Python program. A fault in its source is a toolchain.CompileError.
func Build(ctx context.Context, builder *toolchain.Builder, program toolchain.Program) (recording.Recorder, error) {
	ordinary, err := builder.Build(ctx, program, 0)
	if err != nil {
		return nil, err
	}
	// withArguments returns the ordinary command with arguments between the interpreter and the source.
	withArguments := func(arguments ...string) sandbox.Runnable {
		runnable := *ordinary
		runnable.Command = slices.Insert(slices.Clone(ordinary.Command), len(ordinary.Command)-1, arguments...)
		return runnable
	}
	job := sandbox.Job{Limits: sandbox.Limits{Time: time.Minute, Megabytes: 1024}, MaxOutputBytes: 64 << 20, Files: map[string][]byte{}}
	entries, err := fs.ReadDir(scripts, "scripts")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if job.Files[entry.Name()], err = scripts.ReadFile("scripts/" + entry.Name()); err != nil {
			return nil, err
		}
	}
	instrumenter := withArguments("-B", "instrument.py")
	outcome, err := instrumenter.Run(ctx, job)
	if err != nil {
		return nil, err
	}
	r := &recorder{runnable: withArguments("-c", bootstrap, logName, strconv.Itoa(MaxLogBytes))}
	if outcome.Status != sandbox.Finished || json.Unmarshal(outcome.Output, &r.program) != nil {
		return nil, i18n.Errorf("cannot instrument the program, which needs Python 3.8 or later:\n%s", outcome.Stderr)
	}
	return r, nil
}

func (r *recorder) Record(ctx context.Context, job sandbox.Job) (*recording.Recording, error) {
	outcome, err := r.run(ctx, job)
	if err != nil {
		return nil, err
	}
	return decodeLog(&r.program, outcome)
}

func (r *recorder) run(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
	files := map[string][]byte{bundleName: r.program.Bundle}
	maps.Copy(files, job.Files)
	job.Files, job.LogFile, job.MaxLogBytes = files, logName, MaxLogBytes
	job.Time = min(job.Time, MaxTime)
	return r.runnable.Run(ctx, job)
}
