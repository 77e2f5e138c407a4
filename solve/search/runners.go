package search

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/model/textfile"
	"boardlab/solve/forkserver"
	"boardlab/solve/judge"
	"boardlab/solve/mutation"
	"boardlab/solve/programs"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
)

// runners has the compiled programs of one search or measurement.
type runners struct {
	options Options
	problem *model.Problem
	config  forkserver.Config
	source  string
	// profiler and plainReference are nil if the reference is built in. The first is instrumented where that is possible.
	profiler, plainReference *forkserver.Program
	mutants                  []mutantProgram
	// solutions is set by buildSolutions. It has nil for one that does not compile.
	solutions []*forkserver.Program
	runCount  atomic.Int64
}

type mutantProgram struct {
	mutation.Change
	program *forkserver.Program
}

// buildRunners compiles the reference and its mutants. The caller must close config.Builder.
func buildRunners(ctx context.Context, problem *model.Problem, options Options) (r *runners, err error) {
	if !options.NoSandbox && slices.ContainsFunc(options.Solutions, func(p toolchain.Program) bool { return !p.Trusted }) {
		if err := sandbox.Probe(); err != nil {
			return nil, model.WithHints(i18n.Errorf("no submission was run: %w", err), model.SkipSandbox)
		}
	}
	r = &runners{options: options, problem: problem}
	r.config = forkserver.Config{
		Builder: &toolchain.Builder{Compilers: options.Compilers}, FileIO: problem.Judge.FileIO, Megabytes: programs.GetReferenceLimits().Megabytes,
	}
	if options.Reference == "" {
		return r, nil
	}
	reference := toolchain.Program{Path: options.Reference, Trusted: true}
	plain, profiling := r.config, r.config
	plain.IsPlain, profiling.Profiles = true, true
	if r.plainReference, err = plain.Build(ctx, reference); err != nil {
		return nil, textfile.WrapWithPath(options.Reference, err)
	}
	if r.profiler, err = profiling.Build(ctx, reference); err != nil || !toolchain.IsSource(options.Reference) {
		return r, err
	}
	if r.source, err = toolchain.ReadSource(options.Reference); err != nil {
		return nil, err
	}
	return r, r.buildMutants(ctx)
}

func (r *runners) buildMutants(ctx context.Context) error {
	changes := mutation.Changes(r.source, r.options.Reference, cmp.Or(r.options.MutantCount, mutation.DefaultMutantCount))
	config := r.config
	build := config.BuildInstrumented
	if config.IsPlain = true; !r.profiler.IsInstrumented() {
		build = config.Build
	}
	all, err := task.ParallelMap(ctx, len(changes), func(ctx context.Context, i int) (mutantProgram, error) {
		program, err := omitCompileError(build(ctx, toolchain.Program{Path: r.options.Reference, Source: changes[i].Apply(r.source), Trusted: true}))
		return mutantProgram{changes[i], program}, err
	})
	r.mutants = slices.DeleteFunc(all, func(m mutantProgram) bool { return m.program == nil })
	return err
}

func (r *runners) buildSolutions(ctx context.Context) (err error) {
	config := r.config
	config.Megabytes = judge.GetLimits(r.problem).Megabytes
	r.solutions, err = task.ParallelMap(ctx, len(r.options.Solutions), func(ctx context.Context, i int) (*forkserver.Program, error) {
		return omitCompileError(config.Build(ctx, r.options.Solutions[i]))
	})
	return err
}

func omitCompileError(program *forkserver.Program, err error) (*forkserver.Program, error) {
	if _, isCompileError := errors.AsType[*toolchain.CompileError](err); isCompileError {
		return nil, nil
	}
	return program, err
}

func (r *runners) listSourceLines() []string {
	if r.source == "" {
		return nil
	}
	return strings.Split(strings.TrimRight(strings.ReplaceAll(r.source, "\r\n", "\n"), "\n"), "\n")
}

// isBatched reports whether small runs are cheap.
func (r *runners) isBatched() bool { return r.profiler == nil || r.profiler.IsInstrumented() }

// getWorkLimit returns the work that corresponds to the time limit of subtask.
func (r *runners) getWorkLimit(subtask string) int {
	return int(getTimeLimit(r.problem, subtask).Seconds() * forkserver.WorkPerSecond)
}

// runReference sets the profile of each of candidates, on every core.
func (r *runners) runReference(ctx context.Context, candidates []*candidate, workLimit int) error {
	chunkCount := min(len(candidates), runtime.GOMAXPROCS(0))
	_, err := task.ParallelMap(ctx, chunkCount, func(ctx context.Context, chunkIndex int) (struct{}, error) {
		chunk := candidates[chunkIndex*len(candidates)/chunkCount : (chunkIndex+1)*len(candidates)/chunkCount]
		if r.profiler == nil {
			for _, c := range chunk {
				if answer, err := c.test.Answer(ctx); err == nil {
					c.profile.Output = answer
				} else {
					c.profile.Status = forkserver.Crashed
				}
			}
			return struct{}{}, ctx.Err()
		}
		results, err := r.run(ctx, r.profiler, chunk, func(*candidate) int { return workLimit })
		for i, result := range results {
			chunk[i].profile = result
		}
		return struct{}{}, err
	})
	return err
}

func (r *runners) run(ctx context.Context, program *forkserver.Program, candidates []*candidate, getLimit func(*candidate) int) ([]forkserver.Result, error) {
	requests := make([]forkserver.Request, len(candidates))
	for i, c := range candidates {
		requests[i] = forkserver.Request{Input: c.input, WorkLimit: getLimit(c)}
	}
	r.runCount.Add(int64(len(requests)))
	return program.Run(ctx, requests)
}

// isFailure reports whether result is anything other than a right answer to c.
func isFailure(c *candidate, result forkserver.Result) (bool, error) {
	if result.Status != forkserver.Finished || bytes.Equal(result.Output, c.profile.Output) {
		return result.Status != forkserver.Finished, nil
	}
	verdict := c.test.JudgeOutput(result.Output, c.profile.Output)
	if _, isCheckerError := errors.AsType[*model.CheckerError](verdict.Err); isCheckerError {
		return false, nil
	}
	return !verdict.IsAccepted, verdict.Err
}

// findFailures returns the indexes of the candidates that a mutant fails. One that does many times the work of the reference,
// plus extraWork, counts as failing. If stopsEarly is set, the candidates after a batch with a failure are not run.
func (r *runners) findFailures(ctx context.Context, m mutantProgram, candidates []*candidate, extraWork int, stopsEarly bool) (indexes []int, err error) {
	const workFactor = 10
	batchLength := max(len(candidates), 1)
	if stopsEarly {
		batchLength = 1
	}
	for start := 0; start < len(candidates) && (!stopsEarly || indexes == nil); {
		batch := candidates[start:min(start+batchLength, len(candidates))]
		if stopsEarly && (!m.program.IsInstrumented() || !batch[len(batch)-1].isCheap()) {
			batch = batch[:1]
		}
		results, err := r.run(ctx, m.program, batch, func(c *candidate) int { return workFactor*max(c.profile.Work, int(c.profile.CPU)) + extraWork })
		if err != nil {
			return nil, err
		}
		for i, result := range results {
			if isFailed, err := isFailure(batch[i], result); err != nil {
				return nil, err
			} else if isFailed {
				indexes = append(indexes, start+i)
			}
		}
		start, batchLength = start+len(batch), min(4*batchLength, len(candidates))
	}
	return indexes, nil
}
