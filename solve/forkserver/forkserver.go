// Package forkserver runs an instrumented program on many inputs within one sandboxed job, forking it for each input, and
// counts what each run does. A program that cannot be instrumented is started for each input, and nothing is counted.
package forkserver

import (
	"context"
	"encoding/binary"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
)

// WorkPerSecond converts time to work, whose unit is one basic block of native code.
const WorkPerSecond = 1_000_000_000

// Status is how a run ended. The runtimes use the same numbers.
type Status int

// The statuses.
const (
	Finished Status = iota
	Crashed
	WorkLimitExceeded
)

// Request is one run.
type Request struct {
	Input     []byte
	WorkLimit int
}

// Result is what a run did. Work and StackDepth are 0 unless the program IsInstrumented.
type Result struct {
	Status           Status
	Output           []byte
	Work, StackDepth int
	// CPU is set only if the program is not instrumented.
	CPU time.Duration
	// BlockCounts has the executions of each basic block, and MaxValues the largest integer that each store wrote.
	// Both are nil unless Config.Profiles is set.
	BlockCounts, MaxValues []int
}

// Config says how to build a program.
type Config struct {
	Builder *toolchain.Builder
	// FileIO is the problem's, or "".
	FileIO    string
	Megabytes int
	Profiles  bool
	// IsPlain disables instrumentation.
	IsPlain bool
}

// Program is ready to run, on several goroutines at once.
type Program struct {
	config         Config
	runnable       *sandbox.Runnable
	isInstrumented bool
	// BlockLines has the source line of each basic block. It is set if the program is instrumented and profiles.
	BlockLines []int
	storeCount int
}

// IsInstrumented reports whether the program runs under a fork server, with its work counted.
func (p *Program) IsInstrumented() bool { return p.isInstrumented }

// Build compiles source, with instrumentation if its language and this system allow that.
func (c Config) Build(ctx context.Context, source toolchain.Program) (*Program, error) {
	program, err := c.BuildInstrumented(ctx, source)
	if _, isCompileError := errors.AsType[*toolchain.CompileError](err); !isCompileError && !errors.Is(err, errors.ErrUnsupported) {
		return program, err
	}
	runnable, err := c.Builder.Build(ctx, source, c.Megabytes)
	return &Program{config: c, runnable: runnable}, err
}

// BuildInstrumented returns errors.ErrUnsupported if source cannot be instrumented on this system.
func (c Config) BuildInstrumented(ctx context.Context, source toolchain.Program) (program *Program, err error) {
	program = &Program{config: c, isInstrumented: true}
	switch {
	case c.IsPlain || runtime.GOOS != "linux":
		err = errors.ErrUnsupported
	case source.HasPreprocessor() && runtime.GOARCH == "amd64":
		program.runnable, err = buildNative(ctx, c, source)
	case source.Files == nil && strings.EqualFold(filepath.Ext(source.Path), ".py"):
		program.runnable, err = buildPython(ctx, c, source)
	default:
		err = errors.ErrUnsupported
	}
	if err != nil || !c.Profiles {
		return program, err
	}
	response, err := program.serve(ctx, nil)
	if err != nil {
		return nil, err
	}
	header, isComplete := response.readHeader()
	if !isComplete {
		return nil, errors.ErrUnsupported
	}
	program.BlockLines, program.storeCount = header.blockLines, header.storeCount
	return program, nil
}

// Run returns a result for each of requests. The error is a failure of the environment, or a cancellation.
func (p *Program) Run(ctx context.Context, requests []Request) (results []Result, err error) {
	for len(results) < len(requests) {
		var next []Result
		if p.isInstrumented {
			next, err = p.runBatch(ctx, requests[len(results):])
		} else {
			next, err = p.runPlain(ctx, requests[len(results)])
		}
		if err != nil {
			return nil, err
		}
		results = append(results, next...)
	}
	return results, nil
}

// runBatch returns at least one result. If the server dies, the run that was in progress counts as a crash.
func (p *Program) runBatch(ctx context.Context, requests []Request) (results []Result, err error) {
	response, err := p.serve(ctx, requests)
	if err != nil {
		return nil, err
	}
	if _, isComplete := response.readHeader(); !isComplete {
		return nil, i18n.Errorf("the fork server did not start: %s", response.stderr)
	}
	for range requests {
		fields := response.readIntegers(4)
		counters := response.readIntegers(len(p.BlockLines) + p.storeCount)
		if response.isTruncated {
			return append(results, Result{Status: Crashed}), nil
		}
		result := Result{Status: Status(fields[0]), Work: fields[1], StackDepth: fields[2], Output: response.readBytes(fields[3])}
		if response.isTruncated {
			return append(results, Result{Status: Crashed}), nil
		}
		if p.config.Profiles {
			result.BlockCounts, result.MaxValues = counters[:len(p.BlockLines)], omitPointers(counters[len(p.BlockLines):])
		}
		results = append(results, result)
	}
	return results, nil
}

// serve starts the server. Its input is a line with the file I/O name, a line with 1 to profile or else 0, and then for
// each request its work limit, its length and its bytes. Integers have 64 bits and are little-endian.
func (p *Program) serve(ctx context.Context, requests []Request) (*responseReader, error) {
	const maxMegabytes, maxTime = 2048, 10 * time.Minute // the server limits each run itself
	input := append([]byte(p.config.FileIO), '\n', byte('0'+model.SwitchValue(p.config.Profiles)), '\n')
	for _, request := range requests {
		input = binary.LittleEndian.AppendUint64(input, uint64(request.WorkLimit))
		input = binary.LittleEndian.AppendUint64(input, uint64(len(request.Input)))
		input = append(input, request.Input...)
	}
	limits := sandbox.Limits{Time: maxTime, Megabytes: maxMegabytes}
	outcome, err := p.runnable.Run(ctx, sandbox.Job{Limits: limits, Stdin: input, MaxOutputBytes: model.MaxFileBytes})
	return &responseReader{data: outcome.Output, stderr: outcome.Stderr}, err
}

func (p *Program) runPlain(ctx context.Context, request Request) ([]Result, error) {
	const startupTime = time.Second
	job := sandbox.Job{Stdin: request.Input, MaxOutputBytes: model.MaxFileBytes}
	job.Time, job.Megabytes = max(startupTime, time.Duration(request.WorkLimit)*(time.Second/WorkPerSecond)), p.config.Megabytes
	if name := p.config.FileIO; name != "" {
		job.Files = map[string][]byte{name + ".in": request.Input}
		job.OutputFile = name + ".out"
	}
	outcome, err := p.runnable.Run(ctx, job)
	result := Result{Output: outcome.Output, CPU: outcome.CPU}
	if len(outcome.Output) == 0 {
		result.Output = outcome.Stdout
	}
	if outcome.Status == sandbox.TimeLimitExceeded {
		result.Status = WorkLimitExceeded
	} else if outcome.Status != sandbox.Finished {
		result.Status = Crashed
	}
	return []Result{result}, err
}
