package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"boardlab/model/i18n"
)

// Subtask is a set of tests that is scored as one. Its slices are shared, and are never written to.
type Subtask struct {
	Name        string
	Score       float64
	Aggregation Aggregation
	// Limits and Constraints hold in addition to the problem's. Constraints is nil if there is no expression.
	Limits      Limits
	Constraints ConstraintSet
	// RunLimits replace the problem's.
	RunLimits RunLimits
	// Includes names the subtasks whose tests are tests of this one too.
	Includes []string
	// Dependencies names the subtasks that must be passed in full for this one to score.
	Dependencies []string
	Comments     string
}

// SampleSubtask is the subtask of the samples. It need not be declared, and scores nothing.
const SampleSubtask = "sample"

// Aggregation is how the scores of a subtask's tests give the subtask's score.
type Aggregation int

// The aggregations, in the order of Aggregations.
const (
	AggregateMin Aggregation = iota
	AggregateSum
	AggregateMax
)

// Aggregations has the name and label of each Aggregation.
var Aggregations = []i18n.Option{
	{Name: "min", Label: i18n.N("Lowest test score")}, {Name: "sum", Label: i18n.N("Sum of test scores")}, {Name: "max", Label: i18n.N("Highest test score")},
}

// Apply combines testScores. It returns 0 if there are none.
func (a Aggregation) Apply(testScores []float64) (score float64) {
	switch {
	case len(testScores) == 0:
		return 0
	case a == AggregateMin:
		return slices.Min(testScores)
	case a == AggregateMax:
		return slices.Max(testScores)
	}
	for _, testScore := range testScores {
		score += testScore
	}
	return score
}

// RunLimits bounds one run of a program. A zero field is not set.
type RunLimits struct {
	Seconds   float64
	Megabytes int
}

// Or returns the limits with each unset field taken from fallback.
func (l RunLimits) Or(fallback RunLimits) RunLimits {
	return RunLimits{cmp.Or(l.Seconds, fallback.Seconds), cmp.Or(l.Megabytes, fallback.Megabytes)}
}

// TestConfig is what one test sets for itself. It is held by the test's first board, and is never written to.
type TestConfig struct {
	// Score, if not nil, replaces the score that the test would get from its subtask.
	Score *float64
	// RunLimits replace those of the test's subtasks.
	RunLimits RunLimits
	// OtherSubtasks names the subtasks that share the test with its own.
	OtherSubtasks []string
}

// GetTestConfig returns the board's TestConfig, which is zero if it has none.
func (b *Board) GetTestConfig() TestConfig {
	if b.TestConfig == nil {
		return TestConfig{}
	}
	return *b.TestConfig
}

// SetTestConfig stores config in a board that is still being built, or in the copy that Board.With makes.
func (b *Board) SetTestConfig(config TestConfig) {
	b.TestConfig = &config
	if config.Score == nil && config.RunLimits == (RunLimits{}) && len(config.OtherSubtasks) == 0 {
		b.TestConfig = nil
	}
}

// Equal reports whether two subtasks are the same.
func (s Subtask) Equal(other Subtask) bool {
	return s.Name == other.Name && s.Score == other.Score && s.Aggregation == other.Aggregation && s.RunLimits == other.RunLimits &&
		s.Comments == other.Comments && maps.Equal(s.Limits, other.Limits) && GetConstraintSource(s.Constraints) == GetConstraintSource(other.Constraints) &&
		slices.Equal(s.Includes, other.Includes) && slices.Equal(s.Dependencies, other.Dependencies)
}

// FindSubtask returns the index of the named subtask, or -1. Letter case does not matter.
func (t ProblemConfig) FindSubtask(name string) int {
	return slices.IndexFunc(t.Subtasks, func(g Subtask) bool { return strings.EqualFold(g.Name, name) })
}

// ListSubtaskNames lists the subtasks that a board can be in.
func (t ProblemConfig) ListSubtaskNames() []string {
	var names []string
	if t.FindSubtask(SampleSubtask) < 0 {
		names = append(names, SampleSubtask)
	}
	for _, subtask := range t.Subtasks {
		names = append(names, subtask.Name)
	}
	return names
}

// AddSubtask returns the name of a subtask as the configuration spells it, first adding the subtask if it is new. It returns no name
// for a subtask that cannot be added.
func (t *ProblemConfig) AddSubtask(name string) string {
	if i := t.FindSubtask(name); i >= 0 {
		return t.Subtasks[i].Name
	} else if strings.EqualFold(name, SampleSubtask) {
		return SampleSubtask
	} else if t.CheckSubtask(Subtask{Name: name}, len(t.Subtasks)) != nil {
		return ""
	}
	t.Subtasks = append(t.Subtasks, Subtask{Name: name})
	return name
}

// CheckScore refuses a score that a subtask or a test cannot have.
func CheckScore(score float64) error {
	if score >= 0 && score <= MaxScore {
		return nil
	}
	return i18n.Errorf("a score must be from 0 to %d", MaxScore)
}

// CheckSubtask refuses a subtask that cannot stand at index in Subtasks. index may be len(Subtasks).
func (t ProblemConfig) CheckSubtask(subtask Subtask, index int) error {
	switch other := t.FindSubtask(subtask.Name); {
	case strings.TrimSpace(subtask.Name) == "":
		return i18n.Errorf("a subtask needs a name")
	case other >= 0 && other != index:
		return i18n.Errorf("there are two subtasks named %q", subtask.Name)
	case strings.EqualFold(subtask.Name, SampleSubtask) && subtask.Score != 0:
		return i18n.Errorf("the samples score nothing")
	case index >= MaxSubtasks:
		return i18n.Errorf("more subtasks than the limit of %d", MaxSubtasks)
	}
	return CheckScore(subtask.Score)
}

// ListSubtasksOf returns the names of all the subtasks that contain the test whose first board is given: its own
// first, then those that share it, then those that include any of these.
func (t ProblemConfig) ListSubtasksOf(first *Board) (names []string) {
	for _, name := range append([]string{first.Subtask}, first.GetTestConfig().OtherSubtasks...) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for i := 0; i < len(names); i++ {
		for _, subtask := range t.Subtasks {
			if slices.Contains(subtask.Includes, names[i]) && !slices.Contains(names, subtask.Name) {
				names = append(names, subtask.Name)
			}
		}
	}
	return names
}

// IndexTestsBySubtask returns, by subtask name, the indexes in tests of the subtask's own, shared and included tests.
func (t ProblemConfig) IndexTestsBySubtask(tests []*TestCase) map[string][]int {
	indexes := map[string][]int{}
	for i, test := range tests {
		for _, name := range t.ListSubtasksOf(test.Boards[0]) {
			indexes[name] = append(indexes[name], i)
		}
	}
	return indexes
}

// ListDependencies returns the names of the subtasks that subtask depends on, directly or through others.
func (t ProblemConfig) ListDependencies(subtask Subtask) []string {
	names := slices.Clone(subtask.Dependencies)
	for i := 0; i < len(names); i++ {
		index := t.FindSubtask(names[i])
		if index < 0 {
			continue
		}
		for _, name := range t.Subtasks[index].Dependencies {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// ListTestScores returns the score of each of the subtask's tests, given their indexes in tests. A test that sets no
// score has the subtask's or, under AggregateSum, an equal share of what the others leave of it.
func (s Subtask) ListTestScores(tests []*TestCase, indexes []int) []float64 {
	defaultScore := s.Score
	if s.Aggregation == AggregateSum {
		defaultCount := 0
		for _, index := range indexes {
			if score := tests[index].GetConfig().Score; score != nil {
				defaultScore -= *score
			} else {
				defaultCount++
			}
		}
		defaultScore = max(defaultScore, 0) / float64(max(defaultCount, 1))
	}
	scores := make([]float64, len(indexes))
	for i, index := range indexes {
		scores[i] = *cmp.Or(tests[index].GetConfig().Score, &defaultScore)
	}
	return scores
}

// GetConfig returns what the test sets for itself.
func (t *TestCase) GetConfig() TestConfig { return t.Boards[0].GetTestConfig() }

// GetRunLimits returns the limits that the test or the named subtask sets. The problem's apply to the unset fields.
func (t *TestCase) GetRunLimits(subtask string) RunLimits {
	limits := t.GetConfig().RunLimits
	if index := t.Problem.FindSubtask(subtask); index >= 0 {
		return limits.Or(t.Problem.Subtasks[index].RunLimits)
	}
	return limits
}
