// Package search measures which wrong solutions and edge cases a set of tests covers, and searches for tests that add more.
package search

import (
	"context"
	"fmt"
	"math/bits"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/task"
	"boardlab/solve/counterexample"
	"boardlab/solve/judge"
)

// Catches is a set of a kind's mistakes and then of its slow solutions, a bit for each.
type Catches uint32

// Has reports whether a mistake, by its place in the kind's list, is in the set.
func (c Catches) Has(mistake int) bool { return c>>mistake&1 == 1 }

// stepsAllowed is how many simple operations fit in a problem's time.
func stepsAllowed(p *model.Problem) int { return int(judge.GetLimits(p).Time.Seconds() * 500_000_000) }

// testEvaluation is what has been found of a board or a test.
type testEvaluation struct {
	caught Catches
	answer string
	steps  []int // of each slow solution
}

// withoutExplanations returns the problem for a caller that reads only whether an output is right. Explaining a mismatch
// costs several times as much as finding it.
func withoutExplanations(p *model.Problem) *model.Problem {
	return p.WithRuleSet(func(rules *model.RuleSet) { rules.ExplainMismatch = nil })
}

// excerptAnswer returns the start of output on one line.
func excerptAnswer(output []byte) string {
	lines := strings.TrimSpace(string(output[:min(len(output), 200)]))
	return i18n.Shortened(strings.Join(strings.Fields(strings.ReplaceAll(lines, "\n", " / ")), " "), 60)
}

// evaluateTest tries some of the mistakes on a test.
func evaluateTest(ctx context.Context, test *model.TestCase, among Catches) (f testEvaluation, err error) {
	right, unanswered := test.Answer(task.WithoutProgress(ctx))
	if unanswered != nil {
		return f, ctx.Err()
	}
	f.answer = excerptAnswer(right)
	test = test.WithProblem(withoutExplanations(test.Problem))
	judge := func(_ context.Context, i int) (Catches, error) {
		if !among.Has(i) {
			return 0, nil
		}
		verdict := counterexample.JudgeAgainst(test.Problem.RuleSet.WrongSolutions[i], test, right)
		var catches Catches
		if !verdict.IsAccepted {
			catches = 1 << i
		}
		return catches, test.WrapWithBoard(0, verdict.Err)
	}
	each := make([]Catches, len(test.Problem.RuleSet.WrongSolutions))
	if test.Boards[0].Heavy() { // smaller boards are examined several at a time
		each, err = task.ParallelMap(task.WithoutProgress(ctx), len(each), judge)
	} else {
		for i := 0; i < len(each) && err == nil; i++ {
			each[i], err = judge(ctx, i)
		}
	}
	for _, caught := range each {
		f.caught |= caught
	}
	if err != nil {
		return f, err
	}
	return f, ctx.Err()
}

func stepsOn(p *model.Problem, b *model.Board) (steps []int) {
	for _, slow := range p.RuleSet.SlowSolutions {
		steps = append(steps, slow.Steps(b, stepsAllowed(p)))
	}
	return steps
}

// stopped returns the slow solutions that take too many steps on some boards together.
func stopped(p *model.Problem, boards ...testEvaluation) (caught Catches) {
	for i := range p.RuleSet.SlowSolutions {
		total := 0
		for _, f := range boards {
			total += f.steps[i]
		}
		if total > stepsAllowed(p) {
			caught |= 1 << (len(p.RuleSet.WrongSolutions) + i)
		}
	}
	return caught
}

// Coverage is the table of boards against mistakes.
type Coverage struct {
	// ByBoard is what each board would catch as a test by itself, and Answers the start of its answer then.
	ByBoard []Catches
	Answers []string
	// Caught is what the tests catch as they are: in a test of several games, two errors can cancel out.
	Caught Catches
	// Limits spells those that boards like the puzzle's are generated within.
	Limits string
	of     judged
	known  map[model.Identity]testEvaluation
}

// judged is all that the facts of a board depend on.
type judged struct {
	ruleSet *model.RuleSet
	judge   model.JudgeConfig
}

// MeasureCoverage tries a puzzle's boards. Those that an earlier coverage knows are not tried again.
func MeasureCoverage(ctx context.Context, p *model.Document, earlier Coverage) (c Coverage, err error) {
	c.of, c.known = judged{p.Problem.RuleSet, p.Problem.Judge}, map[model.Identity]testEvaluation{}
	all, err := task.ParallelMap(ctx, len(p.Boards), func(ctx context.Context, i int) (testEvaluation, error) {
		if f, known := earlier.known[p.Boards[i].Identity()]; known && earlier.of == c.of {
			return f, nil
		}
		f, err := evaluateTest(ctx, p.SelectBoards(i).AsTest(), ^Catches(0))
		f.steps = stepsOn(p.Problem, p.Boards[i])
		return f, err
	})
	if err != nil {
		return c, err
	}
	c.Limits = fmt.Sprint(p.Problem.WithGuidance(p.Boards).GetAllowedRanges(), p.Problem.Judge, model.GetConstraintSource(p.Problem.Constraints))
	for i, f := range all {
		c.known[p.Boards[i].Identity()] = f
		c.ByBoard, c.Answers = append(c.ByBoard, f.caught|stopped(p.Problem, f)), append(c.Answers, f.answer)
	}
	for _, test := range p.Tests() {
		var whole testEvaluation
		var parts []testEvaluation
		for _, board := range test.Boards {
			parts = append(parts, c.known[board.Identity()])
			whole.caught |= parts[len(parts)-1].caught
		}
		if len(test.Boards) > 1 && whole.caught&^c.Caught != 0 {
			whole, err = evaluateTest(ctx, test, whole.caught&^c.Caught)
		}
		if err != nil {
			return c, err
		}
		c.Caught |= whole.caught | stopped(p.Problem, parts...)
	}
	return c, nil
}

func (c Catches) mistakes(p *model.Problem) int {
	return bits.OnesCount32(uint32(c) & (1<<len(p.RuleSet.WrongSolutions) - 1))
}

// Summary says how many of a problem's mistakes are caught.
func (c Catches) Summary(p *model.Problem) string {
	return i18n.T("These boards catch %d of %d typical mistakes.", c.mistakes(p), len(p.RuleSet.WrongSolutions))
}

// All reports whether none of a problem's mistakes slips through.
func (c Catches) All(p *model.Problem) bool { return c.mistakes(p) == len(p.RuleSet.WrongSolutions) }
