package writer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/model/testdir"
	"boardlab/solve/problempkg/manifest"
)

// defaultTotalScore is shared by the tests of a problem in which no subtask scores.
const defaultTotalScore = 100

// group is a subtask with its tests. The tests that are in no subtask have one without a name.
type group struct {
	model.Subtask
	// number counts from 1, and folder is its name where that must be plain.
	number int
	folder string
	// tests are its own, and may be none. members has these and its shared and included tests, in the problem's order.
	tests   []*test
	members []*member
	// dependencies are the groups that its Dependencies name, and requirements adds those that they depend on.
	dependencies, requirements []*group
}

// member is a test as one group counts it.
type member struct {
	*test
	score float64
	// runLimits are those that the test or the group sets. The problem's apply to the unset fields.
	runLimits model.RunLimits
	// inputName and answerName are the test's own files or, if the layout copiesSharedTests, the group's copies.
	inputName, answerName string
}

func (m *member) isCopy() bool { return m.inputName != m.input.name }

func (g *group) isSample() bool { return strings.EqualFold(g.Name, model.SampleSubtask) }

func (g *group) listScores() (scores []float64) {
	for _, m := range g.members {
		scores = append(scores, m.score)
	}
	return scores
}

// getMaxScore returns the score of a solution that passes every test. Tests that set scores make it differ from Score.
func (g *group) getMaxScore() float64 { return roundScore(g.Aggregation.Apply(g.listScores())) }

// hasEqualScores reports whether every member has the same score.
func (g *group) hasEqualScores() bool {
	scores := g.listScores()
	return roundScore(slices.Min(scores)) == roundScore(slices.Max(scores))
}

// isAllOrNothing reports whether the group scores getMaxScore if every member passes, and otherwise nothing.
func (g *group) isAllOrNothing() bool {
	return g.Aggregation == model.AggregateMin || len(g.members) == 1 || g.getMaxScore() == 0
}

// describe identifies the group in a message.
func (g *group) describe() string {
	if g.Name == "" {
		return i18n.T("the tests in no subtask")
	}
	return i18n.T("subtask %q", g.Name)
}

// roundScore removes the error of floating-point sums.
func roundScore(score float64) float64 { return math.Round(score*1e9) / 1e9 }

func isInteger(score float64) bool { return roundScore(score) == math.Round(score) }

// groupTests puts the tests in their groups, in the order in which the problem declares those.
func (w *packageBuilder) groupTests() {
	byName, ranks := map[string]*group{}, map[*group]int{}
	getGroup := func(problem *model.Problem, name string) *group {
		if g := byName[strings.ToLower(name)]; g != nil {
			return g
		}
		g := &group{Name: name}
		byName[strings.ToLower(name)], w.groups, ranks[g] = g, append(w.groups, g), model.MaxSubtasks
		if index := problem.FindSubtask(name); index >= 0 {
			g.Subtask, ranks[g] = problem.Subtasks[index], index
		}
		if g.isSample() {
			ranks[g] = -1
		}
		return g
	}
	for _, testCase := range w.Tests {
		t := &test{TestCase: testCase, group: getGroup(testCase.Problem, testCase.GetSubtask())}
		w.tests, t.group.tests = append(w.tests, t), append(t.group.tests, t)
		names := testCase.Problem.ListSubtasksOf(testCase.Boards[0])
		if names == nil {
			names = []string{""}
		}
		for _, name := range names {
			g := getGroup(testCase.Problem, name)
			g.members = append(g.members, &member{test: t, runLimits: t.GetRunLimits(name)})
		}
	}
	w.groups = slices.DeleteFunc(w.groups, func(g *group) bool { return g.members == nil })
	slices.SortStableFunc(w.groups, func(a, b *group) int { return ranks[a] - ranks[b] })
	folders := testdir.UniqueNames{}
	for i, g := range w.groups {
		g.number = i + 1
		if g.isSample() {
			g.folder = model.SampleSubtask
		} else if g.Name != "" {
			g.folder = folders.Take(cmp.Or(plainName(g.Name), manifest.SubtaskName(g.number)))
		}
		g.assignScores()
		g.dependencies = w.findGroups(g.Dependencies)
		g.requirements = slices.DeleteFunc(w.findGroups(g.members[0].Problem.ListDependencies(g.Subtask)), func(other *group) bool { return other == g })
	}
}

// findGroups returns the groups with these names. A subtask without tests has none.
func (w *packageBuilder) findGroups(names []string) (groups []*group) {
	for _, g := range w.groups {
		if g.Name != "" && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, g.Name) }) {
			groups = append(groups, g)
		}
	}
	return groups
}

func (g *group) assignScores() {
	if g.isSample() || g.Name == "" && g.Score == 0 { // a score that a test sets counts only in its other subtasks
		return
	}
	tests, indexes := make([]*model.TestCase, len(g.members)), make([]int, len(g.members))
	for i, m := range g.members {
		tests[i], indexes[i] = m.TestCase, i
	}
	for i, score := range g.ListTestScores(tests, indexes) {
		g.members[i].score = score
	}
}

// listPackedSubtasks returns the subtasks that have tests, without their references to those that have none.
func (w *packageBuilder) listPackedSubtasks() (subtasks []model.Subtask) {
	keepPacked := func(names []string) (packed []string) {
		for _, name := range names {
			if w.findGroups([]string{name}) != nil {
				packed = append(packed, name)
			}
		}
		return packed
	}
	for _, g := range w.groups {
		subtask := g.Subtask
		subtask.Includes, subtask.Dependencies = keepPacked(g.Includes), keepPacked(g.Dependencies)
		if g.Name != "" && (!g.isSample() || g.HasOwnConstraints() || g.RunLimits != model.RunLimits{}) {
			subtasks = append(subtasks, subtask)
		}
	}
	return subtasks
}

// getTotalScore returns what the subtasks score together. It is 0 if the tests share defaultTotalScore.
func (w *packageBuilder) getTotalScore() (score float64) {
	for _, g := range w.groups {
		score += g.getMaxScore()
	}
	return roundScore(score)
}

// hasTestScores reports whether any test sets its own score.
func (w *packageBuilder) hasTestScores() bool {
	return slices.ContainsFunc(w.tests, func(t *test) bool { return t.GetConfig().Score != nil })
}

// listScoringGroups returns the groups as they are scored. If no subtask scores, these are the samples and one group
// without a name, in which all other tests share defaultTotalScore.
func (w *packageBuilder) listScoringGroups() []*group {
	if w.getTotalScore() > 0 {
		return w.groups
	}
	samples, secret := &group{Name: model.SampleSubtask}, &group{Score: defaultTotalScore, Aggregation: model.AggregateSum}
	for _, t := range w.tests {
		g := secret
		if t.group.isSample() {
			g = samples
		}
		g.tests = append(g.tests, t)
		g.members = append(g.members, &member{test: t, runLimits: t.GetRunLimits(t.GetSubtask()), inputName: t.input.name, answerName: t.answer.name})
	}
	if secret.members == nil {
		secret.tests, secret.members, secret.Aggregation = samples.tests, samples.members, model.AggregateMin
		samples.members = nil
	}
	secret.assignScores()
	if samples.members == nil {
		return []*group{secret}
	}
	return []*group{samples, secret}
}

// getLimits returns the limits that a member is run under.
func (w *packageBuilder) getLimits(m *member) model.RunLimits {
	return m.runLimits.Or(model.RunLimits{Seconds: w.limits.Time.Seconds(), Megabytes: w.limits.Megabytes})
}

// getCommonLimits returns the highest limits of any test, for a judge that has one pair for the whole problem. It
// records a violation for each group in which a test has other limits.
func (w *packageBuilder) getCommonLimits() (common model.RunLimits) {
	for _, g := range w.groups {
		for _, m := range g.members {
			limits := w.getLimits(m)
			common = model.RunLimits{Seconds: max(common.Seconds, limits.Seconds), Megabytes: max(common.Megabytes, limits.Megabytes)}
		}
	}
	for _, g := range w.groups {
		if index := slices.IndexFunc(g.members, func(m *member) bool { return w.getLimits(m) != common }); index >= 0 {
			limits := w.getLimits(g.members[index])
			w.addViolation(i18n.T("%s: a test has the limits %g s and %d MB, but this judge would give every test %g s and %d MB",
				g.describe(), limits.Seconds, limits.Megabytes, common.Seconds, common.Megabytes))
		}
	}
	return common
}

// refuseDependencies records a violation for each scoring group that depends on tests that it does not already need.
func (w *packageBuilder) refuseDependencies() {
	for _, g := range w.groups {
		for _, required := range g.requirements {
			if g.getMaxScore() > 0 && !w.impliesPassing(g, required) {
				w.addViolation(i18n.T("%s depends on %s, which this judge cannot express", g.describe(), required.describe()))
				break
			}
		}
	}
}

// impliesPassing reports whether g scores only if every test of required passes, whether or not it depends on that.
func (w *packageBuilder) impliesPassing(g, required *group) bool {
	if !g.isAllOrNothing() || w.mayGivePartialCredit() {
		return false
	}
	limitsByTest := map[*test]model.RunLimits{}
	for _, m := range g.members {
		limitsByTest[m.test] = w.getLimits(m)
	}
	return !slices.ContainsFunc(required.members, func(m *member) bool { return limitsByTest[m.test] != w.getLimits(m) })
}

// assignIDs numbers groups from firstID, for a judge that has no names for them, and records their names in the note.
// In a package of the same layout, a subtask keeps the number that it came with.
func (w *packageBuilder) assignIDs(groups []*group, firstID int) map[*group]int {
	ids, nextID := map[*group]int{}, firstID
	for _, g := range groups {
		var id int
		if _, err := fmt.Sscanf(g.Name, "subtask-%d", &id); err == nil && g.Name == manifest.SubtaskName(id) && w.sameLayoutOrigin.Layout != "" {
			ids[g], nextID = id, max(nextID, id+1)
		}
	}
	for _, g := range groups {
		if _, isKept := ids[g]; !isKept {
			ids[g], nextID = nextID, nextID+1
		}
		w.note.Groups[manifest.SubtaskName(ids[g])] = g.Name
	}
	return ids
}

// hasDefaultScores reports whether no subtask and no test sets a score, so that a judge may distribute them its own way.
func (w *packageBuilder) hasDefaultScores() bool { return w.getTotalScore() == 0 && !w.hasTestScores() }
