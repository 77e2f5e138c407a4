package model

import (
	"slices"

	"boardlab/model/i18n"
)

// HasScoringSubtasks reports whether a new test has a subtask to go to.
func (t ProblemConfig) HasScoringSubtasks() bool {
	return slices.ContainsFunc(t.Subtasks, func(subtask Subtask) bool { return subtask.Score > 0 })
}

// AssignSubtasks returns boards with each test that is in no subtask put in the first one whose constraints it meets.
// It runs the problem's validator.
func (p *Problem) AssignSubtasks(boards []*Board) []*Board {
	if !p.HasScoringSubtasks() {
		return boards
	}
	assigned := slices.Clone(boards)
	for _, test := range p.NewDocument(boards...).Tests() {
		if test.GetSubtask() != "" {
			continue
		}
		for i, board := range test.WithFirstFittingSubtask().Boards {
			assigned[test.Number(i)-1] = board
		}
	}
	return assigned
}

// DescribeSubtasks returns a sentence for each subtask that the new tests in boards are in, or nil if no subtask scores.
func (p *Problem) DescribeSubtasks(boards []*Board) (lines []string) {
	if !p.HasScoringSubtasks() {
		return nil
	}
	counts := map[string]int{}
	for _, test := range p.NewDocument(boards...).Tests() {
		counts[test.GetSubtask()]++
	}
	for _, name := range p.ListSubtaskNames() {
		if counts[name] == 0 {
			continue
		}
		lines = append(lines, i18n.T("%d new {test is|tests are} in the subtask %s.", counts[name], name))
		if index := p.FindSubtask(name); index >= 0 && p.Origin != nil && p.RuleSet.Validator == nil && !p.Subtasks[index].HasOwnConstraints() {
			lines = append(lines, i18n.T("Its constraints are unknown, since no validator has run."))
		}
	}
	if count := counts[""]; count > 0 {
		lines = append(lines, i18n.T("%d new {test is|tests are} in no subtask.", count))
	}
	return lines
}
