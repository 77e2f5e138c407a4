package programs

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
	"boardlab/solve/trace"
	"boardlab/solve/trace/recording"
)

// ReferenceError says that the solution itself gave no answer to an input.
type ReferenceError struct {
	Name, Message string
	Input         []byte
	// TimedOut says that it ran out of time.
	TimedOut     bool
	isSubmission bool
}

func (f *ReferenceError) Error() string {
	if f.isSubmission {
		return i18n.T("%s failed: %s", f.Name, f.Message)
	}
	return i18n.T("the reference solution %s failed: %s", f.Name, f.Message)
}

// newJob returns the job of a solution, with the problem's limits and file I/O.
func newJob(p *model.Problem, input []byte, maxStderrBytes int) sandbox.Job {
	job := sandbox.Job{Stdin: input, MaxStderrBytes: maxStderrBytes}
	job.Time, job.Megabytes = time.Duration(2*p.Judge.Seconds*float64(time.Second)), p.Judge.Megabytes
	if fileIO := p.Judge.FileIO; fileIO != "" {
		job.Files, job.OutputFile = map[string][]byte{fileIO + ".in": input}, fileIO+".out"
	}
	return job
}

// runSolution runs a job from newJob, and leaves it as it was run. fault says why the output is no answer.
func (k *Set) runSolution(ctx context.Context, key programKey, job *sandbox.Job) (outcome sandbox.Outcome, fault, err error) {
	hasFileIO := job.OutputFile != ""
	outcome, err = k.runProgram(ctx, key, *job)
	if err == nil && !slices.Contains(outcome.WrittenFiles, job.OutputFile) && len(bytes.TrimSpace(outcome.Stdout)) > 0 {
		job.OutputFile = "" // a reference that uses the standard streams gives the same answers
		outcome, err = k.runProgram(ctx, key, *job)
	}
	if err != nil {
		return outcome, nil, err
	}
	failure := &ReferenceError{
		Name: filepath.Base(key.path), Message: describeFailure(outcome), Input: job.Stdin, TimedOut: outcome.Status == sandbox.TimeLimitExceeded,
		isSubmission: key.submission != nil,
	}
	switch {
	case failure.Message != "" && !hasFileIO && outcome.WrittenFiles != nil:
		return outcome, model.WithHints(failure, model.SetFileIO), nil
	case failure.Message != "":
		return outcome, failure, nil
	case len(bytes.TrimSpace(outcome.Output)) > 0 || slices.Contains(outcome.WrittenFiles, job.OutputFile):
		return outcome, nil, nil
	case hasFileIO && outcome.WrittenFiles != nil:
		failure.Message = i18n.T("it wrote %s, and not %s", i18n.List(outcome.WrittenFiles), job.OutputFile)
	case hasFileIO:
		failure.Message = i18n.T("it did not write %s", job.OutputFile)
	case outcome.WrittenFiles != nil:
		failure.Message = i18n.T("it printed nothing, but wrote %s; this problem uses standard input and output", i18n.List(outcome.WrittenFiles))
	default:
		return outcome, nil, nil
	}
	return outcome, model.WithHints(failure, model.SetFileIO), nil
}

// Algorithm returns the one that is the user's own program at path.
func (k *Set) Algorithm(p *model.Problem, path string) *model.Algorithm {
	return k.newAlgorithm(p, programKey{path: path, isReference: true}, nil)
}

// SubmissionAlgorithm returns the one that is a graded program. Its steps are compared with those of reference, if that is a program too.
func (k *Set) SubmissionAlgorithm(p *model.Problem, submission *toolchain.Program, reference *model.Algorithm) *model.Algorithm {
	a := k.newAlgorithm(p, programKey{path: submission.Path, isReference: true, submission: submission}, reference)
	a.Name, a.Title = model.SubmissionName, i18n.N("Submission")
	a.About = i18n.N("Runs %s on the board.", submission.Name)
	return a
}

func (k *Set) newAlgorithm(p *model.Problem, key programKey, reference *model.Algorithm) *model.Algorithm {
	a := trace.NewStoredAnswerAlgorithm(p.Kind)
	a.UsesStoredAnswers, a.About = false, i18n.N("Runs %s on the board.", filepath.Base(key.path))
	a.Program = sync.OnceValue(key.loadListing)
	a.Test = func(ctx context.Context, test []*model.Board) ([]byte, error) {
		input, err := p.Kind.FormatInput(test)
		if err != nil {
			return nil, err
		}
		outcome, fault, err := k.runSolution(ctx, key, new(newJob(p, input, 0)))
		if err != nil {
			return nil, err
		}
		return outcome.Output, fault
	}
	a.Solve = func(ctx context.Context, b *model.Board) (model.Solution, error) {
		input, err := p.Kind.FormatInput([]*model.Board{b})
		if err != nil {
			return nil, err
		}
		job := newJob(p, input, trace.MostBytes)
		outcome, fault, err := k.runSolution(ctx, key, &job)
		if err != nil {
			return nil, err
		}
		r := trace.Run{Board: b, Output: outcome.Output, Stderr: outcome.RawStderr, Fault: fault, Recorder: &trace.Recorder{GetListing: a.Program}}
		r.Recorder.Shapes = p.Kind.GetShapes(b)
		r.Recorder.Record = func(ctx context.Context) (*recording.Recording, error) { return k.record(ctx, key, job) }
		if reference != nil {
			r.Recorder.SolveReference = func(ctx context.Context) (model.Solution, error) { return reference.Solve(ctx, b) }
		}
		if stored, has := p.Kind.GetStoredAnswer([]*model.Board{b}); has && fault == nil && !p.NewTest(b).GetComparison().Matches(outcome.Output, []byte(stored)) {
			r.Says = i18n.T("The answer that came with this test is %q.", model.Excerpt([]byte(stored)))
		} else if reference != nil && fault == nil {
			r.Says = describeExpectedOutput(ctx, p.NewTest(b), reference, outcome.Output)
		}
		return trace.Solution(r, p.Kind.CellFormat, p.Judge.Draw), nil
	}
	return a
}

// describeExpectedOutput gives the reference's output if it differs from output. That is no verdict, since a checker may accept both.
func describeExpectedOutput(ctx context.Context, test *model.TestCase, reference *model.Algorithm, output []byte) string {
	if expected, err := test.Output(ctx, reference); err == nil && !test.GetComparison().Matches(output, expected) {
		return i18n.T("The reference solution prints %q.", model.Excerpt(expected))
	}
	return ""
}
