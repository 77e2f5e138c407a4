package search

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/solve/forkserver"
	"boardlab/solve/judge"
	"boardlab/solve/mutation"
	"boardlab/solve/programs"
	"boardlab/solve/toolchain"
)

// Measure reports on the tests of document as they are.
func Measure(ctx context.Context, document *model.Document, options Options) (*Report, error) {
	const buildEnd = progressTotal / 2
	stages := &progress{}
	r, err := buildRunners(stages.withStage(ctx, 0, buildEnd), document.Problem, options)
	if err != nil {
		return nil, err
	}
	defer r.config.Builder.Close()
	tests, err := r.answerExisting(task.WithoutProgress(ctx), document)
	if err != nil {
		return nil, err
	}
	return r.measure(stages.withStage(ctx, buildEnd, progressTotal), tests)
}

// ListKnownFailures returns the solutions of problem that are expected to fail.
func ListKnownFailures(problem *model.Problem) (solutions []toolchain.Program) {
	for _, solution := range problem.Solutions {
		if solution.Expected != model.ExpectAccepted && solution.Expected != model.ExpectAny {
			program := toolchain.LoadSolution(solution, problem.Origin)
			program.Name = solution.Path[strings.LastIndexAny(solution.Path, `/\`)+1:]
			solutions = append(solutions, program)
		}
	}
	return solutions
}

// answer runs the reference on test, as it is compiled for a judge and, unless knownProfile is set, instrumented.
func (r *runners) answer(ctx context.Context, test *model.TestCase, knownProfile *forkserver.Result) (*candidate, error) {
	input, err := test.FormatInput()
	if err != nil {
		return nil, err
	}
	c := &candidate{test: test.WithProblem(withoutExplanations(test.Problem)), input: input, byteCount: len(input)}
	workLimit := max(2*r.getWorkLimit(test.GetSubtask()), int(programs.GetReferenceLimits().Time.Seconds())*forkserver.WorkPerSecond)
	if knownProfile != nil && r.profiler != nil {
		c.profile = *knownProfile
	} else if err := r.runReference(ctx, []*candidate{c}, workLimit); err != nil {
		return nil, err
	}
	if r.profiler == nil || !r.profiler.IsInstrumented() && knownProfile == nil {
		return c, nil
	}
	results, err := r.plainReference.Run(ctx, []forkserver.Request{{Input: input, WorkLimit: workLimit}})
	if err != nil {
		return nil, err
	}
	c.profile.Status, c.profile.Output, c.profile.CPU = results[0].Status, results[0].Output, results[0].CPU
	return c, nil
}

func (r *runners) answerExisting(ctx context.Context, document *model.Document) ([]*candidate, error) {
	tests := document.Tests()
	answered, err := task.ParallelMap(ctx, len(tests), func(ctx context.Context, i int) (*candidate, error) {
		c, err := r.answer(ctx, tests[i], nil)
		if err != nil {
			return nil, err
		}
		_, hasStoredAnswer := tests[i].GetStoredAnswer()
		if r.profiler != nil && (hasStoredAnswer || c.profile.Status != forkserver.Finished || len(bytes.TrimSpace(c.profile.Output)) == 0) {
			c.profile.Status = forkserver.Finished
			c.profile.Output, err = tests[i].GetExpectedOutput(ctx) // this explains a failure
		}
		return c, err
	})
	if err != nil {
		return nil, err
	}
	return answered, model.CheckNotAllEmpty(tests, func(i int) []byte { return answered[i].profile.Output })
}

// testGroup is a scoring subtask, or the whole problem, with the indexes of its tests from the smallest to the largest.
type testGroup struct {
	name    string
	indexes []int
}

func groupBySubtask(problem *model.Problem, tests []*candidate) (groups []testGroup) {
	for _, subtask := range problem.Subtasks {
		if subtask.Score > 0 {
			groups = append(groups, testGroup{name: subtask.Name})
		}
	}
	if groups == nil {
		groups = []testGroup{{}}
	}
	for i := range groups {
		group := &groups[i]
		for index, c := range tests {
			isMember := group.name == "" || slices.Contains(problem.ListSubtasksOf(c.test.Boards[0]), group.name)
			if isMember && c.profile.Status == forkserver.Finished {
				group.indexes = append(group.indexes, index)
			}
		}
		slices.SortStableFunc(group.indexes, func(a, b int) int { return tests[a].byteCount - tests[b].byteCount })
	}
	return groups
}

func getTimeLimit(problem *model.Problem, subtask string) time.Duration {
	if index := problem.FindSubtask(subtask); index >= 0 && problem.Subtasks[index].RunLimits.Seconds > 0 {
		return time.Duration(problem.Subtasks[index].RunLimits.Seconds * float64(time.Second))
	}
	return judge.GetLimits(problem).Time
}

// measurement fills in a Report.
type measurement struct {
	*runners
	tests  []*candidate
	report *Report
}

func (r *runners) measure(ctx context.Context, tests []*candidate) (*Report, error) {
	m := measurement{r, tests, &Report{Source: r.listSourceLines()}}
	for _, c := range tests {
		m.report.Tests = append(m.report.Tests, TestReport{Answer: excerptAnswer(c.profile.Output), ReferenceTime: c.profile.CPU})
	}
	if r.profiler != nil && !r.profiler.IsInstrumented() {
		m.addNote(i18n.T("Branches and work are counted only for C or C++ on x86-64 Linux, or Python on Linux; this reference solution was only run."))
	}
	groups, stages := groupBySubtask(r.problem, tests), &progress{}
	for index, group := range groups {
		subtask := SubtaskReport{Name: group.name, TestCount: len(group.indexes), TimeLimit: getTimeLimit(r.problem, group.name)}
		m.measureReference(group, &subtask)
		start, step := progressTotal*index/len(groups), progressTotal/len(groups)/2
		if err := m.measureMutants(stages.withStage(ctx, start, start+step), group, &subtask, len(groups)); err != nil {
			return nil, err
		}
		if err := m.measureSolutions(stages.withStage(ctx, start+step, start+2*step), group, &subtask); err != nil {
			return nil, err
		}
		m.report.Subtasks = append(m.report.Subtasks, subtask)
	}
	return m.report, nil
}

func (m measurement) addNote(note string) {
	if !slices.Contains(m.report.Notes, note) {
		m.report.Notes = append(m.report.Notes, note)
	}
}

func (m measurement) measureReference(group testGroup, subtask *SubtaskReport) {
	answerCounts, spread := map[uint64]int{}, &subtask.Answers
	var minimum, maximum float64
	for _, index := range group.indexes {
		profile := m.tests[index].profile
		subtask.ReferenceTime = max(subtask.ReferenceTime, profile.CPU)
		hash := summarizeAnswer(profile.Output).hash
		if answerCounts[hash]++; answerCounts[hash] > spread.MostCommonCount {
			spread.MostCommon, spread.MostCommonCount = m.report.Tests[index].Answer, answerCounts[hash]
		}
		firstToken, _, _ := strings.Cut(m.report.Tests[index].Answer, " ")
		number, isNumber := parseNumber([]byte(firstToken))
		if isNumber && (spread.Min == "" || number < minimum) {
			spread.Min, minimum = firstToken, number
		}
		if isNumber && (spread.Max == "" || number > maximum) {
			spread.Max, maximum = firstToken, number
		}
	}
	spread.DistinctCount = len(answerCounts)
	if m.profiler == nil {
		return
	}
	for block, line := range m.profiler.BlockLines {
		isReached := slices.ContainsFunc(group.indexes, func(index int) bool {
			counts := m.tests[index].profile.BlockCounts
			return block < len(counts) && counts[block] > 0
		})
		if isReached {
			subtask.BranchCount, subtask.ReachedBranchCount = subtask.BranchCount+1, subtask.ReachedBranchCount+1
		} else if line <= len(m.report.Source) && strings.Trim(m.report.Source[line-1], " \t{};") != "" { // a brace has only exception cleanup
			subtask.BranchCount, subtask.UnreachedLines = subtask.BranchCount+1, append(subtask.UnreachedLines, line)
		}
	}
	slices.Sort(subtask.UnreachedLines)
	subtask.UnreachedLines = slices.Compact(subtask.UnreachedLines)
}

// measureMutants runs each mutant on the cheap tests, and on as many of the others as a bound on the work allows.
func (m measurement) measureMutants(ctx context.Context, group testGroup, subtask *SubtaskReport, groupCount int) error {
	const maxWorkPerMutant, workPerByte, extraWork = 600_000_000, 10, 20_000_000
	var indexes, costly []int
	for _, index := range group.indexes {
		if m.tests[index].isCheap() {
			indexes = append(indexes, index)
		} else {
			costly = append(costly, index)
		}
	}
	magnitudes := map[int]float64{}
	for _, index := range costly {
		magnitudes[index] = summarizeAnswer(m.tests[index].profile.Output).magnitude
	}
	slices.SortStableFunc(costly, func(a, b int) int { return cmp.Compare(magnitudes[b], magnitudes[a]) })
	for work := 0; len(costly) > 0 && work < maxWorkPerMutant/groupCount; costly = costly[1:] {
		c := m.tests[costly[0]]
		indexes, work = append(indexes, costly[0]), work+c.profile.Work+workPerByte*c.byteCount
	}
	var tests []*candidate
	for _, index := range indexes {
		tests = append(tests, m.tests[index])
	}
	failures, err := task.ParallelMap(ctx, len(m.mutants), func(ctx context.Context, i int) ([]int, error) {
		return m.findFailures(ctx, m.mutants[i], tests, extraWork, true)
	})
	for i, failed := range failures {
		subtask.Mutants = append(subtask.Mutants, mutation.Mutant{Change: m.mutants[i].Change, Killed: failed != nil})
		if failed != nil {
			m.report.Tests[indexes[failed[0]]].KillCount++
		} else if len(costly) > 0 {
			m.addNote(i18n.T("To save time, the surviving mutants were run on only those large tests that have the largest answers."))
		}
	}
	return err
}

// measureSolutions judges the known solutions as grading does, at the real limits.
func (m measurement) measureSolutions(ctx context.Context, group testGroup, subtask *SubtaskReport) error {
	if len(m.options.Solutions) == 0 {
		return nil
	}
	session := judge.Session{Problem: m.problem, Programs: m.options.Solutions, Compilers: m.options.Compilers}
	var prepared []judge.PreparedTest
	for _, index := range group.indexes {
		c := m.tests[index]
		prepared = append(prepared, judge.PreparedTest{Test: c.test, Input: c.input, Expected: c.profile.Output})
		session.Tests = append(session.Tests, c.test)
	}
	grading := session.Begin()
	defer grading.Close()
	type outcome struct {
		isBuilt bool
		failure *judge.Result
	}
	outcomes, err := task.ParallelMap(ctx, len(session.Programs), func(ctx context.Context, i int) (outcome, error) {
		runner, err := grading.Compile(ctx, i)
		if _, isCompileError := errors.AsType[*toolchain.CompileError](err); isCompileError {
			return outcome{}, nil
		} else if err != nil {
			return outcome{}, err
		}
		failure, err := runner.FindFirstFailure(ctx, prepared)
		return outcome{true, failure}, err
	})
	for i, o := range outcomes {
		switch name := session.Programs[i].Name; {
		case !o.isBuilt:
			m.addNote(i18n.T("%s could not be compiled", name))
		case o.failure == nil:
			subtask.Accepted = append(subtask.Accepted, name)
		default:
			subtask.Rejected = append(subtask.Rejected, name)
			if test := &m.report.Tests[group.indexes[slices.Index(session.Tests, o.failure.Test)]]; !slices.Contains(test.Rejects, name) {
				test.Rejects = append(test.Rejects, name)
			}
		}
	}
	return err
}
