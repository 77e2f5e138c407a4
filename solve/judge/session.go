// Package judge runs programs on a problem's tests, and decides their verdicts and scores.
package judge

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/solve/counterexample"
	"boardlab/solve/sandbox"
	"boardlab/solve/toolchain"
)

// Session is a whole grading: the tests, then generated ones, then shrinking and naming each program's failure.
type Session struct {
	Problem   *model.Problem
	Tests     []*model.TestCase
	Programs  []toolchain.Program
	Compilers toolchain.Compilers
	// Limits that are left at zero are the problem's.
	Limits sandbox.Limits
	Stress int
	Seed   uint64
	Shrink bool
	// NoSandbox runs submissions even if the sandbox fails its probe.
	NoSandbox bool
	// ExpectedOutputs, if set, has one for each test, and saves working them out.
	ExpectedOutputs [][]byte
	// OnStage, if set, is called as each later stage begins. An error from it ends the session.
	OnStage func(Scoreboard) error
}

// Check refuses what could not be run.
func (s Session) Check() error {
	switch {
	case s.Limits.Time < 0 || s.Limits.Time > model.MaxSeconds*time.Second:
		return i18n.Errorf("the time limit must be above 0, and at most %d s", model.MaxSeconds)
	case s.Limits.Megabytes < 0 || s.Limits.Megabytes > model.MaxMegabytes:
		return i18n.Errorf("the memory limit must be from 1 to %d MB", model.MaxMegabytes)
	case s.Stress < 0 || s.Stress > model.MaxBoards:
		return i18n.Errorf("the number of generated tests must be from 0 to %d", model.MaxBoards)
	}
	return nil
}

// probeSandbox is replaced by tests.
var probeSandbox = sandbox.Probe

// checkSandbox refuses to run a submission outside a working sandbox, unless the user has agreed to that.
func (s Session) checkSandbox() error {
	isSubmission := func(p toolchain.Program) bool { return p.Command == nil && !p.Trusted }
	if s.NoSandbox || !slices.ContainsFunc(s.Programs, isSubmission) {
		return nil
	}
	if err := probeSandbox(); err != nil {
		return model.WithHints(i18n.Errorf("no submission was run: %w", err), model.SkipSandbox)
	}
	return nil
}

// GradingRun is a session under way.
type GradingRun struct {
	Session
	builder      *toolchain.Builder
	maxMegabytes int
	// GuidedProblem is the problem that generated and shrunk tests keep to.
	GuidedProblem *model.Problem
	smallest      map[*model.WrongSolution]func() *model.Board
	// cores is held by each compiler and program, so that no more run than there are cores.
	cores      chan struct{}
	scoreboard *liveScoreboard
	doneCount  atomic.Int64
	// getShrinkDeadline counts from its first call.
	getShrinkDeadline func() time.Time
}

func (m *GradingRun) acquireCore() (release func()) {
	m.cores <- struct{}{}
	return func() { <-m.cores }
}

// Run grades the programs. interim is given the scoreboard as it fills, and must not wait. Even with an error, the scoreboard
// holds all that was found until then.
func (s Session) Run(ctx context.Context, interim func(Scoreboard)) (Scoreboard, error) {
	m := s.Begin()
	defer m.Close()
	preparedTests, err := m.Prepare(ctx)
	if err != nil {
		return Scoreboard{}, err
	}
	blank, err := s.newScoreboard()
	if err != nil {
		return Scoreboard{}, err
	}
	m.scoreboard = newLiveScoreboard(blank, interim)
	err = m.runStages(ctx, preparedTests)
	return m.scoreboard.publish(), err
}

func (m *GradingRun) runStages(ctx context.Context, preparedTests []PreparedTest) error {
	runners, err := task.ParallelMap(task.WithoutProgress(ctx), len(m.Programs), func(_ context.Context, i int) (*Runner, error) { return m.test(ctx, i, preparedTests) })
	if err != nil {
		return err
	}
	weak := m.scoreboard.publish().findWeakSubtasks()
	m.scoreboard.update(func(scoreboard *Scoreboard) { scoreboard.Weak = weak })
	if m.Stress > 0 {
		err := m.runStage(ctx, Stressing, runners, func(ctx context.Context, g *Runner, r *Report) error {
			if r.Failure() != nil {
				return nil
			}
			return g.stress(ctx, r)
		})
		if err != nil {
			return err
		}
	}
	share := getShrinkShare(m.scoreboard.publish().Reports)
	return m.runStage(ctx, Shrinking, runners, func(ctx context.Context, g *Runner, r *Report) error {
		if r.findProgramFault() != nil && m.Shrink && m.Problem.HasReference() {
			if err := g.reduce(ctx, r, share); err != nil {
				return err
			}
		}
		found, err := g.diagnose(ctx)
		r.Mistake, r.Mirrored = found.WrongSolution, found.way != geom.Orientation{}
		return err
	})
}

// runStage calls work with a copy of each compiled program's report, and records the copy.
func (m *GradingRun) runStage(ctx context.Context, stage Stage, runners []*Runner, work func(context.Context, *Runner, *Report) error) error {
	m.scoreboard.update(func(scoreboard *Scoreboard) { scoreboard.Stage = stage })
	scoreboard := m.scoreboard.publish()
	if m.OnStage != nil {
		if err := m.OnStage(scoreboard); err != nil {
			return err
		}
	}
	if err := task.ReportProgress(ctx, 0, 1); err != nil {
		return err
	}
	_, err := task.ParallelMap(ctx, len(runners), func(ctx context.Context, i int) (bool, error) {
		if runners[i] == nil {
			return false, nil
		}
		report := scoreboard.Reports[i]
		if err := work(ctx, runners[i], &report); err != nil {
			return false, err
		}
		m.scoreboard.updateReport(i, func(r *Report) { *r = report })
		return true, nil
	})
	return err
}

func (s Session) Begin() *GradingRun {
	return &GradingRun{Session: s, maxMegabytes: s.getMaxMegabytes(), builder: &toolchain.Builder{Compilers: s.Compilers}, cores: make(chan struct{}, runtime.GOMAXPROCS(0)),
		getShrinkDeadline: sync.OnceValue(func() time.Time { return time.Now().Add(shrinkTimeout) })}
}

func (m *GradingRun) Compile(ctx context.Context, program int) (*Runner, error) {
	defer m.acquireCore()()
	built, err := m.builder.Build(ctx, m.Programs[program], m.maxMegabytes)
	if err != nil {
		return nil, err
	}
	return &Runner{GradingRun: m, program: built, source: m.Programs[program]}, nil
}

func (s Session) newScoreboard() (Scoreboard, error) {
	scoreboard := s.newBlankScoreboard()
	for _, test := range s.Tests {
		isValid, err := test.CheckConstraints()
		if err != nil {
			return scoreboard, test.WrapWithBoard(0, err)
		}
		if !isValid {
			scoreboard.Invalid++
		}
	}
	return scoreboard, nil
}

// newBlankScoreboard returns a scoreboard whose tests have been neither validated nor run.
func (s Session) newBlankScoreboard() Scoreboard {
	scoreboard, blank := Scoreboard{Tests: s.Tests, Stress: s.Stress, Compilers: s.Compilers}, make([]Result, len(s.Tests))
	for i, test := range s.Tests {
		blank[i].Test = test
	}
	scoreboard.Subtasks, scoreboard.wholeProblem = s.planScoring()
	for _, program := range s.Programs {
		scoreboard.Reports = append(scoreboard.Reports, Report{Name: program.Name, Program: program, NoSource: program.Fault != "", Results: blank})
	}
	return scoreboard
}

func (m *GradingRun) Prepare(ctx context.Context) (preparedTests []PreparedTest, err error) {
	for _, check := range []func() error{m.Check, m.Problem.CheckJudgeable, m.checkSandbox} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	if err := m.builder.Prepare(ctx, m.Programs); err != nil {
		return nil, err
	}
	m.smallest = map[*model.WrongSolution]func() *model.Board{}
	// The search judges thousands of outputs, for which a checker program is too slow.
	plain := m.Problem.WithRuleSet(func(v *model.RuleSet) { v.CheckerProgram = (*model.TestCase).JudgeWithoutProgram })
	for _, mistake := range m.Problem.RuleSet.WrongSolutions {
		m.smallest[mistake] = sync.OnceValue(func() *model.Board { return counterexample.FindSmallest(ctx, plain, mistake) })
	}
	var boards []*model.Board
	for _, test := range m.Tests {
		if err := test.Problem.CheckJudgeable(); err != nil {
			return nil, err
		}
		boards = append(boards, test.Boards...)
	}
	m.GuidedProblem = m.Problem.WithGuidance(boards)
	if m.Stress > 0 && !m.Problem.HasReference() {
		return nil, model.WithHints(i18n.Errorf("generated tests need answers, and %w", model.ErrNoProgram), model.GiveProgram)
	}
	expected := m.ExpectedOutputs
	if expected == nil {
		expected, err = model.GetExpectedOutputs(task.WithoutProgress(ctx), m.Tests)
		if err != nil {
			return nil, err
		}
	}
	return task.ParallelMap(task.WithoutProgress(ctx), len(m.Tests), func(_ context.Context, i int) (PreparedTest, error) {
		input, err := m.Tests[i].FormatInput()
		return PreparedTest{Test: m.Tests[i], Input: input, Expected: expected[i]}, err
	})
}

// test fills a program's row. The runner is nil for one that does not compile.
func (m *GradingRun) test(ctx context.Context, program int, preparedTests []PreparedTest) (*Runner, error) {
	g, err := m.Compile(ctx, program)
	if refused, is := errors.AsType[*toolchain.CompileError](err); is {
		m.doneCount.Add(int64(len(preparedTests)))
		m.scoreboard.updateReport(program, func(r *Report) {
			r.BuildError = cmp.Or(refused.Message, CompileError.String())
			for i := range r.Results {
				r.Results[i].Status = r.Verdict()
			}
		})
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	answers, err := task.ParallelMap(task.WithoutProgress(ctx), len(preparedTests), func(_ context.Context, i int) (answer, error) {
		result, given, err := g.runTest(ctx, preparedTests[i])
		if err != nil {
			return answer{}, err
		}
		m.scoreboard.updateReport(program, func(r *Report) { r.Results[i] = result })
		if !given.isWorthKeeping(i) || len(m.Problem.RuleSet.WrongSolutions) == 0 {
			given = answer{}
		}
		return given, task.ReportProgress(ctx, int(m.doneCount.Add(1)), len(preparedTests)*len(m.Programs))
	})
	g.answers = slices.DeleteFunc(answers, func(a answer) bool { return a.test == nil })
	return g, err
}

// Close trims the cache of compiled programs.
func (m *GradingRun) Close() { m.builder.Close() }
