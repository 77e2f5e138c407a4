package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// withCaseCount returns problem for generating one of caseCount cases of a test, which share each total equally.
func withCaseCount(problem *model.Problem, caseCount int) *model.Problem {
	set := constraint.Of(problem.Constraints)
	if set == nil || !set.HasTestRules() {
		return problem
	}
	caseCount = set.GetCaseRange(problem.GetAllowedRanges()).Clamp(caseCount)
	return problem.Reconfigure(func(config *model.ProblemConfig) { config.Constraints = set.WithCaseCount(caseCount) })
}

// fitArgs returns the size and the values nearest to size and asked that are within allowed and that the expressions of
// problem do not rule out. It exceeds a case's share of a total only if it must.
func fitArgs(problem *model.Problem, random *rand.Rand, size geom.Size, asked model.Values, allowed model.Limits) (geom.Size, model.Values, error) {
	set := constraint.Of(problem.Constraints)
	if set == nil {
		return size, asked, nil
	}
	if fittedSize, fitted, err := set.FitArgs(random, size, asked, allowed); err == nil {
		return fittedSize, fitted, nil
	}
	return set.WithCaseCount(0).FitArgs(random, size, asked, allowed)
}

// getAskedLimits returns the stated ranges of problem, with those that the batch asks for in their place.
func (b Batch) getAskedLimits(problem *model.Problem) model.Limits {
	limits := problem.GetAllowedRanges()
	maps.Copy(limits, problem.RuleSet.Guidance.StatedLimits)
	maps.Copy(limits, b.Asked)
	return limits
}

// SplitIntoTests cuts boards into the fewest runs that each satisfy the expressions about a whole test, as far as those
// bound it from above. A run that still breaks one is returned as it is.
func SplitIntoTests(problem *model.Problem, boards []*model.Board) (tests [][]*model.Board) {
	isValid := func(count int) bool { return problem.NewTest(boards[:count]...).CheckTestRules() == nil }
	minCount := 1
	if set := constraint.Of(problem.Constraints); set != nil {
		minCount = set.WithCaseCount(0).GetCaseRange(problem.GetAllowedRanges()).Min
	}
	for len(boards) > 0 {
		validCount := min(minCount, len(boards))
		invalidCount := len(boards) + 1
		if isValid(len(boards)) {
			validCount = len(boards)
		}
		for step := 1; validCount+1 < invalidCount; step *= 2 { // galloping, then bisection
			if count := min(validCount+step, (validCount+invalidCount)/2); isValid(count) {
				validCount = count
			} else {
				invalidCount, step = count, len(boards)/2+1
			}
			step = min(step, len(boards))
		}
		if spareCount := len(boards) - minCount; validCount < len(boards) && spareCount >= minCount { // leave enough for the next test
			validCount = min(validCount, spareCount)
		}
		tests, boards = append(tests, boards[:validCount]), boards[validCount:]
	}
	return tests
}

// nameTests puts the boards of the batch in tests of their own, each of which satisfies the expressions about a whole test.
func (b Batch) nameTests(problem *model.Problem, boards []*model.Board) error {
	for i, cases := range SplitIntoTests(problem, boards) {
		if violations := problem.NewTest(cases...).CheckTestRules(); violations != nil {
			return i18n.Errorf("the boards cannot be made into tests: %s", violations[0].Message)
		}
		for _, board := range cases {
			board.Test = fmt.Sprintf("%s-%d-%d", b.Generator.Name, b.Seed, i+1)
			if b.Subtask != "" {
				board.Test = b.Subtask + "-" + board.Test
			}
		}
	}
	return nil
}

// padTest adds copies of the last of boards until there are as many as a test of the sampler's problem must have.
func (d Sampler) padTest(boards []*model.Board) []*model.Board {
	set := constraint.Of(d.Problem.Constraints)
	if set == nil || !set.HasTestRules() {
		return boards
	}
	boards = slices.Clip(boards)
	for minCount := set.WithCaseCount(0).GetCaseRange(d.allowed).Min; len(boards) < minCount; {
		boards = append(boards, new(*boards[len(boards)-1]))
	}
	return boards
}

// boundsCaseCount reports whether the expressions of problem give a maximum number of cases.
func boundsCaseCount(problem *model.Problem) bool {
	set := constraint.Of(problem.Constraints)
	return set != nil && set.HasTestRules() && set.GetCaseRange(problem.GetAllowedRanges()).Max < model.MaxBoards
}
