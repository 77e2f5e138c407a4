package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"boardlab/model"
	"boardlab/model/task"
	"boardlab/solve/forkserver"
)

// searcher searches within one subtask. Every decision depends on the seed and on counted work, and none on time.
type searcher struct {
	*runners
	testBuilder
	random  *rand.Rand
	archive archive
	// pool has the cheap candidates that were run on every mutant.
	pool []*candidate
	// ownCandidates has the document's cheap tests, and existing those of its tests that are in the subtask.
	ownCandidates, existing []*candidate
	iterationCount          int
	// largeCost is the mean cost of a large candidate, in units of work.
	largeCost int
	// failureCount is the number of candidates that the reference failed on.
	failureCount int
}

func newSearcher(r *runners, document *model.Document, subtask string, stream int) *searcher {
	return &searcher{
		runners: r, testBuilder: newTestBuilder(document, subtask), random: rand.New(rand.NewPCG(r.options.Seed, uint64(stream))),
		archive: archive{indexes: map[feature]int{}},
	}
}

// addExisting evaluates the document's tests. inSubtask has the indexes of those that count in the subtask.
func (s *searcher) addExisting(ctx context.Context, tests []*candidate, inSubtask []int) error {
	for index, original := range tests {
		c := new(*original)
		if c.isCheap() {
			s.ownCandidates = append(s.ownCandidates, c)
		}
		if size, maxSize := c.test.Boards[0].Dimensions(), s.getMaxSize(); !c.test.IsRaw() && 2*size.Rows > maxSize.Rows && 2*size.Cols > maxSize.Cols {
			c.class = largeClass
		}
		if slices.Contains(inSubtask, index) {
			s.existing = append(s.existing, c)
		}
	}
	return s.evaluate(ctx, s.existing)
}

// iterate proposes and evaluates one generation.
func (s *searcher) iterate(ctx context.Context) error {
	const cheapCount, largeWork, maxLargeCount = 80, 1_500_000_000, 40
	count := cheapCount
	if !s.isBatched() || s.guided.RuleSet.Generators[0].Whole {
		count /= 10
	}
	recipes := slices.Concat(s.propose(smallClass, count), s.propose(mediumClass, count), s.propose(probeClass, count))
	if s.iterationCount == 0 {
		recipes = append(recipes, s.proposeExtremes()...)
	} else {
		recipes = append(recipes, s.proposeLarge(min(max(largeWork/max(s.largeCost, 1), 2), maxLargeCount, count))...)
	}
	s.iterationCount++
	var cheap, large []recipe
	for _, r := range recipes {
		if r.class == largeClass {
			large = append(large, r)
		} else {
			cheap = append(cheap, r)
		}
	}
	// Few large boards are in memory at once. The batches do not depend on the number of cores.
	batchLength := 4
	if s.largeCost > 0 && s.largeCost < largeWork/maxLargeCount {
		batchLength = maxLargeCount
	}
	for _, batch := range append([][]recipe{cheap}, slices.Collect(slices.Chunk(large, batchLength))...) {
		if err := s.evaluateRecipes(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (s *searcher) evaluateRecipes(ctx context.Context, recipes []recipe) error {
	const workPerByte, referenceTimeFactor = 200, 4
	candidates, err := task.ParallelMap(ctx, len(recipes), func(ctx context.Context, i int) (*candidate, error) { return s.build(ctx, recipes[i]) })
	if err != nil {
		return err
	}
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c == nil })
	if err := s.runReference(ctx, candidates, referenceTimeFactor*s.getWorkLimit(s.subtask)); err != nil {
		return err
	}
	for _, c := range candidates {
		if cost := 2*c.profile.Work + workPerByte*c.byteCount; c.class == largeClass {
			s.largeCost = (3*cmp.Or(s.largeCost, cost) + cost) / 4
		}
		if c.profile.Status != forkserver.Finished && s.stated.RuleSet.Validator == nil {
			s.failureCount++
		}
	}
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.profile.Status != forkserver.Finished })
	err = s.evaluate(ctx, candidates)
	for _, c := range candidates {
		c.release()
	}
	return err
}

// evaluate runs the other programs on candidates, which have their profiles, and archives those that are best at something.
func (s *searcher) evaluate(ctx context.Context, candidates []*candidate) error {
	const sampleInterval = 3
	finder := edgeCaseFinder{Problem: s.guided, allowed: s.allowed}
	_, err := task.ParallelMap(ctx, len(candidates), func(_ context.Context, i int) (struct{}, error) {
		c := candidates[i]
		if c.answer = summarizeAnswer(c.profile.Output); s.designer != nil && !c.test.IsRaw() {
			c.edgeCases = finder.findConstraintEnds(c.test.Boards[0])
		}
		return struct{}{}, nil
	})
	if err != nil {
		return err
	}
	if err := s.runSolutions(ctx, candidates); err != nil {
		return err
	}
	var promising []*candidate
	for index, c := range candidates {
		if c.isCheap() && index%sampleInterval == 0 || c.method == fromDocument || slices.ContainsFunc(c.listFeatures(), s.archive.isImprovedBy) {
			promising = append(promising, c)
		}
	}
	if promising, err = s.omitInvalid(ctx, promising); err != nil {
		return err
	}
	for _, c := range promising {
		s.archive.add(c, c.listFeatures()...)
	}
	return s.runMutants(ctx, slices.DeleteFunc(promising, func(c *candidate) bool { return !c.isCheap() }))
}

func (s *searcher) omitInvalid(ctx context.Context, candidates []*candidate) ([]*candidate, error) {
	if s.stated.RuleSet.Validator == nil {
		return candidates, nil
	}
	valid, err := task.ParallelMap(ctx, len(candidates), func(_ context.Context, i int) (*candidate, error) {
		if isValid, err := candidates[i].test.CheckConstraints(); !isValid {
			return nil, err
		}
		return candidates[i], nil
	})
	return slices.DeleteFunc(valid, func(c *candidate) bool { return c == nil }), err
}

// isSlow reports whether the only known failure of the solution at index is a timeout.
func (s *searcher) isSlow(index int) bool {
	rejection := s.archive.find(feature{kind: rejectsSolution, index: index})
	return rejection != nil && rejection.score == timeoutScore
}

// isSettled reports whether the solution at index fails for a reason other than its speed.
func (s *searcher) isSettled(index int) bool {
	return s.archive.find(feature{kind: rejectsSolution, index: index}) != nil && !s.isSlow(index)
}

// runSolutions sets the solutionScores of candidates. Once a solution has a failing test it runs only on smaller ones, or, if
// it is slow, on probes, whose work is the measure of the large boards that they become.
func (s *searcher) runSolutions(ctx context.Context, candidates []*candidate) error {
	fullLimit := 3 * s.getWorkLimit(s.subtask) / 2
	getLimit := func(c *candidate) int {
		const workFactor, extraWork = 100, 3_000_000
		if c.class == largeClass {
			return fullLimit
		}
		return min(fullLimit, workFactor*min(c.profile.Work, extraWork/10)+extraWork)
	}
	type score struct {
		candidate *candidate
		scoredFeature
	}
	scores, err := task.ParallelMap(ctx, len(s.solutions), func(ctx context.Context, index int) (scores []score, _ error) {
		program, rejection := s.solutions[index], s.archive.find(feature{kind: rejectsSolution, index: index})
		if program == nil {
			return nil, nil
		}
		remaining := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool {
			return s.isSlow(index) && c.class != probeClass || s.isSettled(index) && c.byteCount >= rejection.byteCount
		})
		if !program.IsInstrumented() {
			remaining = thinOut(remaining, 8)
		}
		for len(remaining) > 0 {
			batch := remaining
			if batch[0].class == largeClass || !program.IsInstrumented() {
				batch = batch[:1]
			}
			remaining = remaining[len(batch):]
			results, err := s.run(ctx, program, batch, getLimit)
			if err != nil {
				return nil, err
			}
			for i, result := range results {
				c := batch[i]
				isFailed, err := isFailure(c, result)
				if err != nil {
					return nil, err
				}
				isTimeout := result.Status == forkserver.WorkLimitExceeded
				if c.class >= probeClass && program.IsInstrumented() {
					scores = append(scores, score{c, scoredFeature{feature{kind: mostSolutionWork, class: c.class, index: index}, float64(result.Work)}})
				}
				if isTimeout && getLimit(c) == fullLimit { // any other failure is preferred, since it does not depend on the judge's speed
					scores = append(scores, score{c, scoredFeature{feature{kind: rejectsSolution, index: index}, timeoutScore}})
					remaining = nil
				} else if isFailed && !isTimeout {
					scores = append(scores, score{c, scoredFeature{feature{kind: rejectsSolution, index: index}, -float64(c.byteCount)}})
					remaining = nil
				}
			}
		}
		return scores, nil
	})
	for _, f := range slices.Concat(scores...) {
		f.candidate.solutionScores = append(f.candidate.solutionScores, f.scoredFeature)
	}
	return err
}

// timeoutScore is that of rejectsSolution for a timeout. It is below that of any other failure.
const timeoutScore = -2 * model.MaxFileBytes

// thinOut returns at most maxCount of candidates, evenly spaced.
func thinOut(candidates []*candidate, maxCount int) []*candidate {
	selected := make([]*candidate, min(maxCount, len(candidates)))
	for i := range selected {
		selected[i] = candidates[i*len(candidates)/len(selected)]
	}
	return selected
}

// runMutants runs the surviving mutants on candidates. Then it runs all of them on the new killers and on some candidates with
// uncommon answers, which join the pool.
func (s *searcher) runMutants(ctx context.Context, candidates []*candidate) error {
	const extraWork, maxPoolLength = 300_000, 600
	maxTriedCount, maxPooledCount := 40, 10
	if !s.isBatched() {
		maxTriedCount, maxPooledCount = 4, 1
	}
	tried := thinOut(candidates, maxTriedCount)
	failures, err := task.ParallelMap(ctx, len(s.mutants), func(ctx context.Context, index int) ([]int, error) {
		if s.archive.find(feature{kind: killsMutant, index: index}) != nil {
			return nil, nil
		}
		return s.findFailures(ctx, s.mutants[index], tried, extraWork, s.iterationCount <= 1 || !s.isBatched())
	})
	if err != nil {
		return err
	}
	var pooled []*candidate
	if len(s.pool) < maxPoolLength {
		pooled = s.chooseUncommon(candidates, min(maxPooledCount, (len(candidates)+3)/4))
	}
	for index, c := range tried {
		isKiller := slices.ContainsFunc(failures, func(indexes []int) bool { return len(indexes) > 0 && indexes[0] == index })
		if (isKiller || c.method == fromDocument) && !slices.Contains(pooled, c) {
			pooled = append(pooled, c)
		}
	}
	failures, err = task.ParallelMap(ctx, len(s.mutants), func(ctx context.Context, index int) ([]int, error) {
		return s.findFailures(ctx, s.mutants[index], pooled, extraWork, false)
	})
	for mutantIndex, indexes := range failures {
		for _, index := range indexes {
			c := pooled[index]
			c.killedMutants = append(c.killedMutants, mutantIndex)
			s.archive.add(c, scoredFeature{feature{kind: killsMutant, index: mutantIndex}, -float64(c.byteCount)})
		}
	}
	s.pool = append(s.pool, pooled...)
	return err
}

// chooseUncommon returns count of candidates, preferring those that are not small and whose answers are rare in the pool.
func (s *searcher) chooseUncommon(candidates []*candidate, count int) (chosen []*candidate) {
	answerCounts := map[uint64]int{}
	for _, c := range s.pool {
		answerCounts[c.answer.hash]++
	}
	getPenalty := func(c *candidate) int {
		return answerCounts[c.answer.hash] + 8*model.SwitchValue(c.class == smallClass) + 4*model.SwitchValue(c.class == probeClass)
	}
	remaining := slices.Clone(candidates)
	s.random.Shuffle(len(remaining), func(i, j int) { remaining[i], remaining[j] = remaining[j], remaining[i] })
	for len(chosen) < count && len(remaining) > 0 {
		best := slices.MinFunc(remaining, func(a, b *candidate) int { return getPenalty(a) - getPenalty(b) })
		answerCounts[best.answer.hash]++
		chosen, remaining = append(chosen, best), slices.DeleteFunc(remaining, func(c *candidate) bool { return c == best })
	}
	return chosen
}
