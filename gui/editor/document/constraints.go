package document

import (
	"strconv"

	"boardlab/model"
	"boardlab/model/constraint"
)

// GetConstraints returns the source of the constraint expressions of a subtask, or of WholeProblem.
func (d *State) GetConstraints(subtaskIndex int) string {
	problem := d.Current().Problem
	if subtaskIndex == WholeProblem {
		return model.GetConstraintSource(problem.Constraints)
	}
	return model.GetConstraintSource(problem.Subtasks[subtaskIndex].Constraints)
}

// TypeConstraints sets the constraint expressions of a subtask, or of WholeProblem, unless source has an error. Consecutive
// calls are one undo step.
func (d *State) TypeConstraints(subtaskIndex int, source string) error {
	set, err := constraint.Parse(source, d.Kind())
	if err != nil || model.GetConstraintSource(set) == d.GetConstraints(subtaskIndex) {
		return err
	}
	d.typing("constraints " + strconv.Itoa(subtaskIndex))
	d.set(d.Current().WithConfig(func(config *model.ProblemConfig) {
		if subtaskIndex == WholeProblem {
			config.Constraints = set
		} else {
			config.Subtasks[subtaskIndex].Constraints = set
		}
	}), d.Index)
	return nil
}
