package search

import (
	"slices"
	"strconv"
	"time"

	"boardlab/model/i18n"
	"boardlab/solve/mutation"
)

// Report is what was measured on a document's tests.
type Report struct {
	// Seed and Iterations repeat the search. Iterations is 0 if there was none.
	Seed       uint64
	Iterations int
	// RunCount is the number of program runs in the search.
	RunCount int
	// Source has the lines of the reference solution, or is nil if it has no source.
	Source []string
	// Subtasks has an entry for each scoring subtask, or one without a name for the whole problem.
	Subtasks []SubtaskReport
	// Tests is in the order of Document.Tests.
	Tests []TestReport
	// Notes say what could not be measured.
	Notes []string
}

// MergeMutants returns the mutants, each as killed if some subtask kills it.
func (r *Report) MergeMutants() []mutation.Mutant {
	merged := slices.Clone(r.Subtasks[0].Mutants)
	for _, subtask := range r.Subtasks {
		for i, m := range subtask.Mutants {
			merged[i].Killed = merged[i].Killed || m.Killed
		}
	}
	return merged
}

// SubtaskReport is what the tests of one subtask achieve together.
type SubtaskReport struct {
	Name      string
	TestCount int
	// Rejected and Accepted name the known wrong or slow solutions that fail some test, and those that pass all.
	Rejected, Accepted []string
	Mutants            []mutation.Mutant
	// BranchCount is 0 if the reference solution could not be instrumented.
	BranchCount, ReachedBranchCount int
	// UnreachedLines has the lines, from 1 and ascending, with a branch that no test reaches.
	UnreachedLines []int
	Answers        AnswerSpread
	// ReferenceTime is the processor time of the slowest test, or 0 if the reference is built in.
	ReferenceTime, TimeLimit time.Duration
}

// AnswerSpread describes the expected outputs of some tests.
type AnswerSpread struct {
	DistinctCount int
	// MostCommon is an excerpt of the output that MostCommonCount tests have.
	MostCommon      string
	MostCommonCount int
	// Min and Max are set if the outputs start with numbers.
	Min, Max string
}

// TestReport is what one test achieves.
type TestReport struct {
	// Answer is an excerpt of the expected output.
	Answer        string
	ReferenceTime time.Duration
	// Rejects names the known solutions for which this is the smallest failing test of a subtask.
	Rejects []string
	// KillCount is the number of mutants for which it is.
	KillCount int
	// Reason says why the search kept the test. It is "" for a test that the search did not add.
	Reason string
}

// HasGap reports whether a known solution passes, or a mutant survives for which no test was searched.
func (s SubtaskReport) HasGap() bool {
	return len(s.Accepted) > 0 || slices.ContainsFunc(s.Mutants, func(m mutation.Mutant) bool { return !m.Killed && !m.WasSearched })
}

// WarnOfConstantOutput returns a warning if one constant output passes most of the tests, and otherwise "".
func (s SubtaskReport) WarnOfConstantOutput() string {
	if !passesMostTests(s.Answers.MostCommonCount, s.TestCount, s.Answers.DistinctCount) {
		return ""
	}
	return describeTrivialSolution(strconv.Quote(s.Answers.MostCommon), s.Answers.MostCommonCount, s.TestCount)
}

// Summarize returns a sentence for each measurement that was made.
func (s SubtaskReport) Summarize() (lines []string) {
	if total := len(s.Rejected) + len(s.Accepted); total > 0 {
		lines = append(lines, i18n.T("They reject %d of %d known wrong or slow solutions.", len(s.Rejected), total))
	}
	if len(s.Mutants) > 0 {
		lines = append(lines, mutation.Summarize(s.Mutants))
	}
	if s.BranchCount > 0 {
		lines = append(lines, i18n.T("They reach %d of %d branches of the reference solution.", s.ReachedBranchCount, s.BranchCount))
	}
	if a := s.Answers; a.Min != a.Max {
		lines = append(lines, i18n.T("Distinct answers: %d, from %s to %s. The most common, %q, is that of %d of %d tests.",
			a.DistinctCount, a.Min, a.Max, a.MostCommon, a.MostCommonCount, s.TestCount))
	} else if s.TestCount > 0 {
		lines = append(lines, i18n.T("Distinct answers: %d. The most common, %q, is that of %d of %d tests.", a.DistinctCount, a.MostCommon,
			a.MostCommonCount, s.TestCount))
	}
	if s.ReferenceTime > 0 {
		lines = append(lines, i18n.T("The reference solution takes up to %d ms of the %d ms allowed.", s.ReferenceTime.Milliseconds(),
			s.TimeLimit.Milliseconds()))
	}
	return lines
}
