package model

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"boardlab/model/i18n"
)

// ConstraintSet is the parsed constraint expressions of a problem or a subtask. Package constraint implements it.
type ConstraintSet interface {
	// GetSource returns the expressions as they were written, each line with a line ending.
	GetSource() string
	// Rebind parses the source for another kind. A line that does not parse becomes a comment.
	Rebind(kind *Kind) ConstraintSet
	// Join returns the set with the expressions of both.
	Join(other ConstraintSet) ConstraintSet
	// CheckBoard checks the expressions that are about one board.
	CheckBoard(board *Board) []Violation
	// CheckTest checks those that use the number of cases or a total, and HasTestRules reports whether there are any.
	CheckTest(boards []*Board) []Violation
	HasTestRules() bool
	// NarrowLimits returns those of the ranges in allowed that the expressions narrow. GetBounds is NarrowLimits(nil), cached.
	NarrowLimits(allowed Limits) Limits
	GetBounds() Limits
	// Repair returns a board of the same size that satisfies the expressions, and differs little from board.
	Repair(random *rand.Rand, board *Board, args GeneratorArgs) (*Board, error)
}

// ErrUnsatisfied marks the error of a generator whose boards could not be made to satisfy the constraints.
var ErrUnsatisfied = errors.New("")

// GetConstraintSource returns the source of set, which may be nil.
func GetConstraintSource(set ConstraintSet) string {
	if set == nil {
		return ""
	}
	return set.GetSource()
}

// HasOwnConstraints reports whether the subtask adds any range or expression to the problem's.
func (s Subtask) HasOwnConstraints() bool { return len(s.Limits) > 0 || s.Constraints != nil }

// HasExpressions reports whether the problem or one of its subtasks has constraint expressions.
func (t ProblemConfig) HasExpressions() bool {
	return t.Constraints != nil || slices.ContainsFunc(t.Subtasks, func(s Subtask) bool { return s.Constraints != nil })
}

// HasTestRules reports whether an expression of the problem or of a subtask is about all the cases of a test.
func (t ProblemConfig) HasTestRules() bool {
	return t.Constraints != nil && t.Constraints.HasTestRules() ||
		slices.ContainsFunc(t.Subtasks, func(s Subtask) bool { return s.Constraints != nil && s.Constraints.HasTestRules() })
}

// rebindConstraints parses every expression again for kind.
func (t *ProblemConfig) rebindConstraints(kind *Kind) {
	if t.Constraints != nil {
		t.Constraints = t.Constraints.Rebind(kind)
	}
	for i, subtask := range t.Subtasks {
		if subtask.Constraints != nil {
			t.Subtasks[i].Constraints = subtask.Constraints.Rebind(kind)
		}
	}
}

// ListDisabledConstraints returns the lines of the expressions of old that another input format has made comments in t.
func (t ProblemConfig) ListDisabledConstraints(old ProblemConfig) (lines []string) {
	compare := func(before, after ConstraintSet) {
		kept := strings.Split(GetConstraintSource(after), "\n")
		for line := range strings.SplitSeq(GetConstraintSource(before), "\n") {
			if !slices.Contains(kept, line) {
				lines = append(lines, strings.TrimSpace(line))
			}
		}
	}
	compare(old.Constraints, t.Constraints)
	for i := range min(len(old.Subtasks), len(t.Subtasks)) {
		compare(old.Subtasks[i].Constraints, t.Subtasks[i].Constraints)
	}
	return lines
}

// joinSubtaskConstraints adds the expressions of the named subtask, and of those that include it, to the problem's.
func (t *ProblemConfig) joinSubtaskConstraints(name string) {
	for _, name := range t.ListSubtasksOf(&Board{Subtask: name}) {
		index := t.FindSubtask(name)
		if index < 0 || t.Subtasks[index].Constraints == nil {
			continue
		}
		if t.Constraints == nil {
			t.Constraints = t.Subtasks[index].Constraints
		} else {
			t.Constraints = t.Constraints.Join(t.Subtasks[index].Constraints)
		}
	}
}

// checkExpressions calls check for the problem's expressions, and for those of each subtask of first.
func (p *Problem) checkExpressions(first *Board, check func(ConstraintSet) []Violation) (violations []Violation) {
	if p.Constraints != nil {
		violations = check(p.Constraints)
	}
	for _, name := range p.ListSubtasksOf(first) {
		index := p.FindSubtask(name)
		if index < 0 || p.Subtasks[index].Constraints == nil {
			continue
		}
		for _, violation := range check(p.Subtasks[index].Constraints) {
			violation.Message = i18n.T("in the subtask %s, %s", name, violation.Message)
			violations = append(violations, violation)
		}
	}
	return violations
}

// CheckTestRules lists the violations of the expressions that are about all the cases of the test.
func (t *TestCase) CheckTestRules() []Violation {
	if t.IsRaw() {
		return nil
	}
	return t.Problem.checkExpressions(t.Boards[0], func(set ConstraintSet) []Violation { return set.CheckTest(t.Boards) })
}

// listTestRuleViolations returns a line for each violation that CheckTestRules finds in a test of the document.
func (p *Document) listTestRuleViolations() (lines []string) {
	if !p.Problem.HasTestRules() {
		return nil
	}
	for _, test := range p.Tests() {
		for _, violation := range test.CheckTestRules() {
			lines = append(lines, i18n.T("%s: %s", test.GetName(), violation.Message))
		}
	}
	return lines
}

// getExpressionBounds returns the ranges that the problem's expressions imply by themselves.
func (p *Problem) getExpressionBounds() Limits {
	if p.Constraints == nil {
		return nil
	}
	return p.Constraints.GetBounds()
}

// narrowLimits narrows guided to what the problem's expressions allow. An end that they leave open stays as it was
// guessed from the user's boards; one that they bound takes the place of the guess.
func (p *Problem) narrowLimits(guided Limits) {
	stated := p.GetAllowedRanges()
	for key, narrowed := range p.Constraints.NarrowLimits(stated) {
		guess := guided.Or(key, narrowed)
		if _, isSet := p.Limits[key]; !isSet && narrowed.Min == stated[key].Min {
			narrowed.Min = narrowed.Clamp(guess.Min)
		}
		if _, isSet := p.Limits[key]; !isSet && narrowed.Max == stated[key].Max {
			narrowed.Max = narrowed.Clamp(guess.Max)
		}
		guided[key] = narrowed
	}
}

// generateWithinExpressions is generateOnce followed by a repair. It tries other boards while that fails, and fewer of
// them the larger they are.
func (p *Problem) generateWithinExpressions(g *Generator, random *rand.Rand, args GeneratorArgs) ([]*Board, error) {
	const minTries, maxTries, maxItemCount = 2, 100, 500_000
	var repairErr error
	for try, itemCount := 0, 0; try < minTries || try < maxTries && itemCount < maxItemCount; try++ {
		boards, err := p.generateOnce(g, random, args)
		if err != nil || p.Constraints == nil {
			return boards, err
		}
		for i := range boards {
			itemCount += countItems(boards[i])
			if boards[i], repairErr = p.repairBoard(g, random, boards[i], args); repairErr != nil {
				break
			}
		}
		if repairErr == nil {
			return boards, nil
		}
	}
	return nil, i18n.Errorf("%wthe shape %s cannot satisfy the constraints: %w", ErrUnsatisfied, g.Name, repairErr)
}

// countItems returns the number of cells and records that board stores.
func countItems(board *Board) (count int) {
	for _, cut := range board.Cuts() {
		count += cut.Len
	}
	for _, value := range board.Values {
		if value.Records != nil {
			count += value.Records.Len()
		}
	}
	return count
}

// repairBoard refuses a repair that breaks another constraint. What the user's own generator printed is only checked.
func (p *Problem) repairBoard(g *Generator, random *rand.Rand, board *Board, args GeneratorArgs) (*Board, error) {
	if g.Whole {
		if violations := p.Constraints.CheckBoard(board); violations != nil {
			return nil, errors.New(violations[0].Message)
		}
		return board, nil
	}
	repaired, err := p.Constraints.Repair(random, board, args)
	if err != nil || repaired == board {
		return repaired, err
	}
	others := p.WithRuleSet(func(r *RuleSet) { r.Validator = nil })
	if others.Constraints = nil; args.Guidance.StatedLimits != nil {
		others.Limits = maps.Clone(args.Guidance.StatedLimits)
	}
	if violations := others.Check(repaired); len(violations) > 0 && len(violations) > len(others.Check(board)) {
		return nil, errors.New(violations[len(violations)-1].Message)
	}
	return repaired, nil
}
