package search

import (
	"context"
	"slices"

	"boardlab/model"
	"boardlab/solve/forkserver"
	"boardlab/solve/generate"
	"boardlab/solve/shrink"
)

// finishTest returns the test of a selected candidate, or nil if it cannot be built again. A test for a wrong answer is
// minimized, and any other is packed with further cases. ordinal is its index among the selected.
func (s *searcher) finishTest(ctx context.Context, e elite, ordinal int) (test *model.TestCase, err error) {
	c := e.candidate
	if c.test == nil {
		if c, err = s.build(ctx, c.recipe); c == nil {
			return nil, err
		}
		c.profile = e.profile
	}
	if e.kind == rejectsSolution && e.score != timeoutScore {
		test, err = s.minimize(ctx, c, s.solutions[e.index])
	} else {
		test, err = s.packCases(c, ordinal)
	}
	if err != nil {
		return nil, err
	}
	test = test.WithProblem(s.stated).WithSubtask(s.subtask)
	if isValid, err := test.CheckConstraints(); !isValid {
		return nil, err
	}
	for _, board := range test.Boards {
		board.Header = model.Header{Subtask: s.subtask}
	}
	test.Boards[0].Name, test.Boards[0].Notes = s.describe(c.recipe, test.Boards[0]), s.describeFeature(e.feature)
	return test, nil
}

// minimize shrinks a cheap test on which solution fails, in a bounded number of runs.
func (s *searcher) minimize(ctx context.Context, c *candidate, solution *forkserver.Program) (*model.TestCase, error) {
	const maxAttemptCount, workLimit = 120, 100_000_000
	if !c.isCheap() || !s.isBatched() || !solution.IsInstrumented() {
		return c.test, nil
	}
	attemptCount := 0
	fails := func(test *model.TestCase) bool {
		attemptCount++
		input, err := test.FormatInput()
		smaller := []*candidate{{test: test, input: input}}
		if err != nil || s.runReference(ctx, smaller, workLimit) != nil || smaller[0].profile.Status != forkserver.Finished {
			return false
		}
		results, err := s.run(ctx, solution, smaller, func(*candidate) int { return workLimit })
		if err != nil || results[0].Status == forkserver.WorkLimitExceeded {
			return false
		}
		isFailed, err := isFailure(smaller[0], results[0])
		return isFailed && err == nil
	}
	validated := s.guided.WithRuleSet(func(rules *model.RuleSet) { rules.Validator = s.stated.RuleSet.Validator })
	return shrink.Minimize(c.test.WithProblem(validated), fails, func() bool { return attemptCount >= maxAttemptCount || ctx.Err() != nil })
}

// packCases adds cases to the test of c, as far as the constraints are known to allow: copies of a large board, and boards
// from the pool to any other. One test in eight has as many of the smallest boards as it can.
func (s *searcher) packCases(c *candidate, ordinal int) (*model.TestCase, error) {
	const maxBytes, maxVariedCount, maxTinyCount = 4 << 20, 100, 10_000
	maxCount := min(generate.GetMaxCaseCount(s.guided), maxTinyCount)
	if s.designer == nil || maxCount <= len(c.test.Boards) || len(s.pool) == 0 {
		return c.test, nil
	}
	extras := s.pool
	switch {
	case !c.isCheap():
		extras = []*candidate{c}
	case ordinal%8 == 7:
		extras = slices.SortedStableFunc(slices.Values(s.pool), func(a, b *candidate) int { return a.byteCount - b.byteCount })
		extras = extras[:(len(extras)+7)/8]
	default:
		maxCount = min(maxCount, maxVariedCount)
	}
	boards, byteCount, work := slices.Clone(c.test.Boards), c.byteCount, c.profile.Work
	for index := ordinal * maxCount; len(boards) < maxCount; index++ {
		extra := extras[index%len(extras)]
		if byteCount, work = byteCount+extra.byteCount, work+extra.profile.Work; byteCount > maxBytes || 2*work > s.getWorkLimit(s.subtask) {
			break
		}
		if !extra.test.IsRaw() {
			boards = append(boards, extra.test.Boards[0])
		}
	}
	for boards = generate.SplitIntoTests(s.guided, boards)[0]; len(boards) > len(c.test.Boards); boards = boards[:len(boards)/2] {
		test := s.stated.NewTest(boards...).WithSubtask(s.subtask)
		if isValid, err := test.CheckConstraints(); isValid || err != nil {
			return test, err
		}
	}
	return c.test, nil
}
