package search

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
)

// trivialResult is the number of tests that a trivial solution passes.
type trivialResult struct {
	// outputLabel describes what the solution prints.
	outputLabel string
	passCount   int
}

// runTrivialSolutions returns a result for each of the kind's trivial solutions, and for each short answer as a constant output.
func runTrivialSolutions(ctx context.Context, solutions []model.TrivialSolution, tests []*model.TestCase) ([]trivialResult, error) {
	const maxConstantBytes = 100
	type outcome struct {
		constant    string
		hasConstant bool
		// passing holds indexes into solutions.
		passing []int
	}
	outcomes, err := task.ParallelMap(ctx, len(tests), func(ctx context.Context, i int) (o outcome, _ error) {
		expected, err := tests[i].Answer(ctx)
		if err != nil {
			return o, nil // no solution passes a test without an answer
		}
		if len(expected) > 0 && len(expected) < maxConstantBytes {
			o.constant, o.hasConstant = string(bytes.TrimSpace(expected)), true
		}
		for index, solution := range solutions {
			if tests[i].GetComparison().Matches(solution.Output(tests[i].Boards), expected) {
				o.passing = append(o.passing, index)
			}
		}
		return o, nil
	})
	if err != nil {
		return nil, err
	}
	results, constantCounts := make([]trivialResult, len(solutions)), map[string]int{}
	for index, solution := range solutions {
		results[index].outputLabel = solution.Prints.String()
	}
	for _, o := range outcomes {
		if o.hasConstant {
			constantCounts[o.constant]++
		}
		for _, index := range o.passing {
			results[index].passCount++
		}
	}
	for constant, count := range constantCounts {
		results = append(results, trivialResult{strconv.Quote(model.Excerpt([]byte(constant))), count})
	}
	return results, nil
}

// warnOfTrivialSolutions returns a warning for each trivial solution that passes more than half of the tests.
func warnOfTrivialSolutions(ctx context.Context, p *model.Document) (warnings []string, err error) {
	tests := p.WithOutput("").Tests()
	if len(tests) < minTestCount {
		return nil, ctx.Err()
	}
	results, err := runTrivialSolutions(ctx, p.Problem.RuleSet.TrivialSolutions, tests)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(results, func(a, b trivialResult) int { return cmp.Compare(a.outputLabel, b.outputLabel) })
	for _, r := range results {
		if passesMostTests(r.passCount, len(tests), len(results)) {
			warnings = append(warnings, describeTrivialSolution(r.outputLabel, r.passCount, len(tests)))
		}
	}
	return warnings, nil
}

// minTestCount is the fewest tests of which a trivial solution is warned.
const minTestCount = 3

// passesMostTests allows for the answer being yes or no, in which case one of the two solutions must pass half.
func passesMostTests(passCount, testCount, solutionCount int) bool {
	return testCount >= minTestCount && (3*passCount > 2*testCount || 2*passCount > testCount && solutionCount != 2)
}

func describeTrivialSolution(outputLabel string, passCount, testCount int) string {
	return i18n.T("A trivial solution that only prints %s passes %d of %d tests.", outputLabel, passCount, testCount)
}
