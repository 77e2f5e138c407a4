package workshop

import (
	"context"
	"fmt"
	"maps"
	"time"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/solve/judge"
	"boardlab/solve/toolchain"
)

// RunConfig says which of the problem's programs may be timed, and how.
type RunConfig struct {
	// Reference is nil unless the reference solution is a source that the user has agreed to run.
	Reference *model.KnownSolution
	// Solutions are those that the user has agreed to run.
	Solutions []model.KnownSolution
	Compilers toolchain.Compilers
	NoSandbox bool
}

// getKey returns a string that is equal for equal configurations.
func (c RunConfig) getKey() string {
	key := fmt.Sprint(c.Reference != nil, c.Compilers, c.NoSandbox)
	for _, solution := range c.Solutions {
		key += "\n" + solution.Path
	}
	return key
}

// runSolutions runs each of solutions on tests, at the problem's limits.
func (c RunConfig) runSolutions(ctx context.Context, solutions []model.KnownSolution, tests []*model.TestCase) ([]judge.Report, error) {
	session := judge.Session{Problem: tests[0].Problem, Tests: tests, Compilers: c.Compilers, NoSandbox: c.NoSandbox}
	for i, name := range judge.NameSolutions(solutions) {
		program := toolchain.LoadSolution(solutions[i], session.Problem.Origin)
		program.Name = name
		session.Programs = append(session.Programs, program)
	}
	scoreboard, err := session.Run(ctx, func(judge.Scoreboard) {})
	return scoreboard.Reports, err
}

// Timing is how one run went.
type Timing struct {
	// Status is judge.Pending if there was no run.
	Status   judge.Status
	Duration time.Duration
}

// String returns the time, after the verdict's code unless that is accepted.
func (t Timing) String() string {
	switch t.Status {
	case judge.Pending:
		return ""
	case judge.Accepted:
		return i18n.T("%d ms", t.Duration.Milliseconds())
	case judge.WrongAnswer, judge.Partial:
		return t.Status.Code() + " " + i18n.T("%d ms", t.Duration.Milliseconds())
	}
	return t.Status.Code()
}

// timeReference returns the CPU time of the reference program on test, or the elapsed time of a built-in one. A reference that
// cannot be run has no Timing.
func (c RunConfig) timeReference(ctx context.Context, test *model.TestCase) Timing {
	if test.Problem.HasReference() && !test.Problem.HasReferenceProgram() {
		start := time.Now()
		if _, err := test.Answer(ctx); err == nil {
			return Timing{judge.Accepted, time.Since(start)}
		}
	} else if c.Reference != nil {
		if reports, err := c.runSolutions(ctx, []model.KnownSolution{*c.Reference}, []*model.TestCase{test}); err == nil {
			return Timing{reports[0].Results[0].Status, reports[0].Results[0].CPU}
		}
	}
	return Timing{}
}

// ReferenceTimes has the reference's run on the test of each board, as far as that is measured. It is never written to once published.
type ReferenceTimes struct {
	byBoard map[model.Identity]Timing
	// byInput has the same by the checksum of the input, for ruleSet and config.
	byInput map[string]Timing
	ruleSet *model.RuleSet
	config  model.JudgeConfig
}

// Get returns the run on the test that board is in. t may be nil.
func (t *ReferenceTimes) Get(board *model.Board) Timing {
	if t == nil {
		return Timing{}
	}
	return t.byBoard[board.Identity()]
}

type referenceTimesKey struct {
	document *model.Document
	config   string
}

// GetReferenceTimes returns the times so far, and measures the rest once the answers are known. Each change gives a new pointer.
func (w *Workshop) GetReferenceTimes(config RunConfig) *ReferenceTimes {
	const publishInterval = 300 * time.Millisecond
	document := w.doc.GetSettledWithPrograms()
	if t := w.referenceTimes; t == nil || t.ruleSet != document.Problem.RuleSet || t.config != document.Problem.Judge {
		w.referenceTimes = &ReferenceTimes{map[model.Identity]Timing{}, map[string]Timing{}, document.Problem.RuleSet, document.Problem.Judge}
	}
	if w.Coverage() == nil {
		return w.referenceTimes
	}
	earlier := w.referenceTimes
	times, isReady := w.timing.Get(w.run, referenceTimesKey{document, config.getKey()}, func(ctx context.Context) (*ReferenceTimes, error) {
		times, publishedAt := &ReferenceTimes{map[model.Identity]Timing{}, maps.Clone(earlier.byInput), earlier.ruleSet, earlier.config}, time.Now()
		tests := document.Tests()
		for i, test := range tests {
			input, _ := test.FormatInput() // a test without an input has no Timing either
			checksum := model.NewStoredText(input, "").InputChecksum
			if times.byInput[checksum].Status == judge.Pending {
				times.byInput[checksum] = config.timeReference(task.WithoutProgress(ctx), test)
			}
			for _, board := range test.Boards {
				times.byBoard[board.Identity()] = times.byInput[checksum]
			}
			if err := task.ReportProgress(ctx, i+1, len(tests)); err != nil {
				return nil, err
			}
			if time.Since(publishedAt) > publishInterval {
				interim := &ReferenceTimes{maps.Clone(times.byBoard), maps.Clone(times.byInput), times.ruleSet, times.config}
				publishedAt = time.Now()
				w.run.Post(func() {
					if ctx.Err() == nil {
						w.referenceTimes = interim
						w.run.Changed()
					}
				})
			}
		}
		return times, nil
	})
	if isReady {
		w.referenceTimes = times
	}
	return w.referenceTimes
}
