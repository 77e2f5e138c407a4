package search

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/solve/forkserver"
)

// The progress, in thousandths, at the end of each stage. The search ends at searchEnd thousandths of the budget too.
const buildEnd, searchEnd, finishEnd, progressTotal = 150, 680, 800, 1000

// progress reports the stages of one job as a single sequence that never decreases.
type progress struct {
	mutex sync.Mutex
	done  int
}

func (p *progress) report(ctx context.Context, done int) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done = max(p.done, done)
	return task.ReportProgress(ctx, p.done, progressTotal)
}

// withStage returns a context whose progress is reported to ctx as the part from start to end.
func (p *progress) withStage(ctx context.Context, start, end int) context.Context {
	return task.WithProgress(ctx, func(done, total int) { _ = p.report(ctx, start+(end-start)*done/max(total, 1)) }) // the stage sees a cancellation itself
}

// Strengthen searches for tests to add to document. The report is that of the document with added at its end.
func Strengthen(ctx context.Context, document *model.Document, options Options) (added []*model.Board, report *Report, err error) {
	const reservedCount = 8
	startTime, stages := time.Now(), &progress{}
	f, hasPrograms := newFiller(document, options.MaxTestCount), options.Reference != "" || len(options.Solutions) > 0
	isBuiltIn, buildStart := document.Problem.Kind.HasBuiltInConstraints(), 0
	if isBuiltIn {
		buildStart = finishEnd
		if hasPrograms {
			buildStart = buildEnd / 2
		}
		if err := f.addForBuiltInRules(stages.withStage(ctx, 0, buildStart), reservedCount*model.SwitchValue(hasPrograms)); err != nil {
			return nil, nil, err
		}
	}
	r, err := buildRunners(stages.withStage(ctx, buildStart, buildEnd), document.Problem, options)
	if err != nil {
		return nil, nil, err
	}
	defer r.config.Builder.Close()
	tests, err := r.answerExisting(task.WithoutProgress(ctx), f.Document)
	if err != nil {
		return nil, nil, err
	}
	run := &searchRun{runners: r, filler: f, stages: stages, startTime: startTime, isMinimal: isBuiltIn || f.isCrowded, tests: tests}
	if hasPrograms || !isBuiltIn {
		if err := run.search(ctx); err != nil {
			return nil, nil, err
		}
	}
	runCount, existingCount := int(r.runCount.Load()), len(document.Tests())
	if report, err = r.measure(stages.withStage(ctx, finishEnd, progressTotal-1), run.tests); err != nil {
		return nil, nil, err
	}
	report.Seed, report.Iterations, report.RunCount = options.Seed, run.iterationCount, runCount
	report.Notes = append(report.Notes, run.notes...)
	for index, c := range run.tests[existingCount:] {
		report.Tests[existingCount+index].Reason = cmp.Or(run.reasons[c.test], c.test.Boards[0].Name)
	}
	for _, subtask := range report.Subtasks {
		for i := range subtask.Mutants {
			subtask.Mutants[i].WasSearched = run.iterationCount > 0
		}
	}
	return f.added, report, stages.report(ctx, progressTotal)
}

// searchRun is the search of all the subtasks of a document.
type searchRun struct {
	*runners
	filler    *filler
	stages    *progress
	startTime time.Time
	isMinimal bool
	// tests has the document's tests, and then those that were added.
	tests          []*candidate
	reasons        map[*model.TestCase]string
	iterationCount int
	notes          []string
}

func (r *searchRun) search(ctx context.Context) error {
	quiet := task.WithoutProgress(ctx)
	if err := r.buildSolutions(quiet); err != nil {
		return err
	}
	var searchers []*searcher
	for index, subtask := range groupBySubtask(r.problem, r.tests) {
		s := newSearcher(r.runners, r.filler.Document, subtask.name, index)
		if len(s.guided.RuleSet.Generators) == 0 {
			r.notes = append(r.notes, i18n.T("no test fits an input format, so none can be generated"))
			return nil
		}
		if err := s.addExisting(quiet, r.tests, subtask.indexes); err != nil {
			return err
		}
		searchers = append(searchers, s)
	}
	if err := r.iterate(ctx, searchers); err != nil {
		return err
	}
	r.reasons = map[*model.TestCase]string{}
	for index, s := range searchers {
		stage := r.stages.withStage(ctx, searchEnd+(finishEnd-searchEnd)*index/len(searchers), searchEnd+(finishEnd-searchEnd)*(index+1)/len(searchers))
		if err := r.addTests(stage, s, s.selectTests(r.filler.room/(len(searchers)-index), len(searchers), r.isMinimal)); err != nil {
			return err
		}
		if s.failureCount > 0 {
			r.notes = append(r.notes, i18n.T(
				"The reference solution crashed or timed out on %d generated {input|inputs} within the constraints; grade --stress finds one.",
				s.failureCount))
		}
	}
	return nil
}

// iterate runs the searchers in turn. Time decides only how many iterations there are.
func (r *searchRun) iterate(ctx context.Context, searchers []*searcher) error {
	const minIterationCount, maxIdleCount = 2, 12
	budget, idleCount := cmp.Or(r.options.Budget, DefaultBudget), 0
	for {
		iterationStart, improvementCount := time.Now(), 0
		for _, s := range searchers {
			improvementCount -= s.archive.improvementCount
			if err := s.iterate(task.WithoutProgress(ctx)); err != nil {
				return err
			}
			improvementCount += s.archive.improvementCount
		}
		if r.iterationCount, idleCount = r.iterationCount+1, idleCount+1; improvementCount > 0 {
			idleCount = 0
		}
		elapsed := time.Since(r.startTime)
		done := int(elapsed * progressTotal / budget)
		isOver := r.iterationCount >= minIterationCount && elapsed+time.Since(iterationStart)/2 >= budget*searchEnd/progressTotal || idleCount >= maxIdleCount
		if r.options.Iterations > 0 {
			done, isOver = buildEnd+(searchEnd-buildEnd)*r.iterationCount/r.options.Iterations, r.iterationCount >= r.options.Iterations
		}
		if err := r.stages.report(ctx, min(done, searchEnd)); err != nil || isOver {
			return err
		}
	}
}

// addTests adds the tests of selected that are valid, and that the reference answers when it is not instrumented.
func (r *searchRun) addTests(ctx context.Context, s *searcher, selected []elite) error {
	finished, err := task.ParallelMap(ctx, len(selected), func(ctx context.Context, i int) (*candidate, error) {
		test, err := s.finishTest(ctx, selected[i], i)
		if test == nil {
			return nil, err
		}
		var knownProfile *forkserver.Result
		if len(test.Boards) == 1 && selected[i].kind != rejectsSolution {
			knownProfile = &selected[i].profile
		}
		return r.answer(ctx, test.WithProblem(r.problem), knownProfile)
	})
	finished = slices.DeleteFunc(finished, func(c *candidate) bool { return c == nil || c.profile.Status != forkserver.Finished })
	slices.SortStableFunc(finished, func(a, b *candidate) int { return a.byteCount - b.byteCount })
	for _, c := range finished {
		if slices.ContainsFunc(r.tests, func(other *candidate) bool {
			return other.test.GetSubtask() == c.test.GetSubtask() && slices.Equal(other.input, c.input)
		}) {
			continue
		}
		first := c.test.Boards[0]
		r.reasons[c.test] = first.Notes
		first.Notes += "\n" + i18n.T("Found with --seed %d --iterations %d.", r.options.Seed, r.iterationCount)
		r.filler.addTest("search", c.test)
		r.tests = append(r.tests, c)
	}
	return err
}
