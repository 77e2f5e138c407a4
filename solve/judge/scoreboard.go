package judge

import (
	"slices"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/programs"
	"boardlab/solve/toolchain"
)

// Scoreboard is the table of programs against tests, as far as it is filled.
type Scoreboard struct {
	Tests []*model.TestCase
	// Subtasks are those that score and have tests.
	Subtasks []ScoredSubtask
	// wholeProblem is scored in place of Subtasks if there are none.
	wholeProblem ScoredSubtask
	// Invalid counts the tests that break the judge's constraints, on which a right solution may fail.
	Invalid int
	// Stress is how many generated tests follow the others.
	Stress  int
	Reports []Report
	Stage   Stage
	// Weak names the subtasks that give their points to a program that is wrong within their limits.
	Weak []string
	// Verification is nil unless the programs are the problem's own solutions.
	Verification *Verification
	// Compilers are those that built the programs.
	Compilers toolchain.Compilers
}

// Stage is how far a session has come.
type Stage int

// The stages. The scores are final once Testing is over, and the verdicts once Shrinking begins.
const (
	Testing Stage = iota
	Stressing
	Shrinking
	// Measuring follows Testing in a verification, and runs solutions past the time limit.
	Measuring
)

// GetReferenceFailure returns the smallest generated test on which the reference solution gave no answer, or nil.
func (s Scoreboard) GetReferenceFailure() (failure *programs.ReferenceError) {
	for _, r := range s.Reports {
		failure = getSmallerFailure(failure, r.referenceFailure)
	}
	return failure
}

// Report is what has been found of one program.
type Report struct {
	Name string
	// BuildError is why it could not be compiled or, with NoSource, why no source was taken from its directory.
	BuildError string
	NoSource   bool
	// IsUnbuildable says that BuildError is why the language cannot be built on this system.
	IsUnbuildable bool
	// Solution is set if the program is one of the problem's own.
	Solution *model.KnownSolution
	// Program is what was built.
	Program toolchain.Program
	// Results has one for each test.
	Results []Result
	// StressPassCount is how many generated tests passed, and Stressed the one that then failed.
	StressPassCount int
	// ReferenceFailureCount counts the generated tests that were left out, since the reference failed on them.
	ReferenceFailureCount int
	StressFailure         *Result
	MinimalFailure        *Result
	// Unfinished says that shrinking ran out of time.
	Unfinished bool
	Mistake    *model.WrongSolution
	// Mirrored says that it makes the mistake on a turned or mirrored board.
	Mirrored bool

	referenceFailure *programs.ReferenceError
}

// Failure returns the first run that was not accepted, if any.
func (r Report) Failure() *Result {
	if i := slices.IndexFunc(r.Results, func(r Result) bool { return r.Status.Failed() }); i >= 0 {
		return &r.Results[i]
	}
	return r.StressFailure
}

// findProgramFault returns the first run that failed by the program's own fault, or nil.
func (r Report) findProgramFault() *Result {
	if i := slices.IndexFunc(r.Results, func(r Result) bool { return r.Status.isProgramFault() }); i >= 0 {
		return &r.Results[i]
	}
	if r.StressFailure != nil && r.StressFailure.Status.isProgramFault() {
		return r.StressFailure
	}
	return nil
}

// Verdict is that of its first failing test.
func (r Report) Verdict() Status {
	switch {
	case r.IsUnbuildable:
		return NotRun
	case r.NoSource:
		return NotFound
	case r.BuildError != "":
		return CompileError
	case r.Failure() != nil:
		return r.Failure().Status
	case r.pending():
		return Pending
	}
	return Accepted
}

func (r Report) countResults(status Status) (count int) {
	for _, result := range r.Results {
		if result.Status == status {
			count++
		}
	}
	return count
}

// findWeakSubtasks passes over a subtask whose constraints are not known: one without limits of its own, if the problem has
// none either or came from a package.
func (s Scoreboard) findWeakSubtasks() (lines []string) {
	for _, subtask := range s.Subtasks {
		if !subtask.HasOwnConstraints() && (!s.Tests[0].Problem.HasKnownConstraints() || s.Tests[0].Problem.Origin != nil) {
			continue
		}
		scorers := slices.DeleteFunc(slices.Clone(s.Reports), func(r Report) bool { return r.ScoreIn(subtask) < roundScore(subtask.Score) })
		for i, test := range s.Tests {
			at := slices.IndexFunc(scorers, func(r Report) bool { return r.Results[i].Status.isProgramFault() })
			if at >= 0 && test.WithSubtask(subtask.Name).WithinConstraints() {
				lines = append(lines, i18n.T("The subtask %s is weak: %s scores it, yet fails %s, which keeps its constraints. Share that test with it, or include the test's subtask.",
					subtask.Name, scorers[at].Name, test.GetName()))
				break
			}
		}
	}
	return lines
}

// Diagnosis names the mistake, if one was found.
func (r Report) Diagnosis() string {
	switch {
	case r.Mistake == nil:
		return ""
	case r.Mirrored:
		return i18n.T("Every answer fits a mirror image of the mistake %s. With the board turned or mirrored, this is true of it: %v", r.Mistake.Name, r.Mistake.Description)
	}
	return i18n.T("Every answer fits the mistake %s. %v", r.Mistake.Name, r.Mistake.Description)
}

// Summary says how a program did, a line to each finding.
func (s Scoreboard) Summary(r Report) (lines []string) {
	if r.NoSource {
		return []string{i18n.T("There was no program to run.")}
	} else if r.BuildError != "" {
		return []string{i18n.T("It could not be compiled.")}
	}
	if len(r.Results) > 0 {
		lines = append(lines, i18n.T("%d of %d {test|tests} accepted.", r.countResults(Accepted), len(r.Results)))
	}
	if s.Invalid > 0 {
		lines = append(lines, i18n.T("%d of them {breaks|break} the judge's constraints.", s.Invalid))
	}
	if count := r.countResults(JudgeError); count > 0 {
		lines = append(lines, i18n.T("The checker failed on %d {test|tests}, so the score may be too low.", count))
	}
	if r.StressFailure != nil {
		lines = append(lines, i18n.T("Generated test %d: %v", r.StressPassCount+r.ReferenceFailureCount+1, r.StressFailure))
	} else if r.StressPassCount > 0 {
		lines = append(lines, i18n.T("%d generated {test|tests} accepted.", r.StressPassCount))
	}
	if r.ReferenceFailureCount > 0 {
		lines = append(lines, i18n.T("The reference itself failed on %d generated {test|tests}, which {does|do} not count.", r.ReferenceFailureCount))
	}
	if r.MinimalFailure != nil {
		first := r.MinimalFailure.Test.Boards[0].Dimensions()
		lines = append(lines, i18n.T("Minimal failing test, %d × %d: %v", first.Rows, first.Cols, r.MinimalFailure))
	}
	if r.Unfinished {
		lines = append(lines, i18n.T("Shrinking ran out of time, so a smaller board may fail too."))
	}
	if r.Mistake != nil {
		lines = append(lines, r.Diagnosis())
	}
	return lines
}

// IsComplete reports whether every test has been run.
func (s Scoreboard) IsComplete() bool {
	return s.Reports != nil && !slices.ContainsFunc(s.Reports, Report.pending)
}

func (r Report) pending() bool {
	return r.Solution != nil && r.Results == nil || slices.ContainsFunc(r.Results, func(r Result) bool { return r.Status == Pending })
}

// ListNames returns the programs' names.
func (s Scoreboard) ListNames() (names []string) {
	for _, r := range s.Reports {
		names = append(names, r.Name)
	}
	return names
}
