package writer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/problempkg/manifest"
)

// scoringKeys are those of a group's settings that say how it is scored, in any version.
var scoringKeys = []string{"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range", "max_score", "score_aggregation", "require_pass", "scoring"}

// findGroupFile returns the path of the origin's settings for directory or, if it has none, of new ones.
func (k *kattisBuilder) findGroupFile(directory string) string {
	legacyName := path.Join(directory, manifest.GroupFile)
	if k.isLegacy || k.hasOriginFile(legacyName) {
		return legacyName
	}
	return path.Join(directory, manifest.NewGroupFile)
}

// editGroup returns the settings of directory, which start as the origin's.
func (k *kattisBuilder) editGroup(directory string) manifest.Mapping {
	if _, isOpen := k.groupSettings[directory]; !isOpen {
		text, _ := k.sameLayoutOrigin.File(k.findGroupFile(directory))
		k.groupSettings[directory] = manifest.ParseMapping(text)
	}
	return k.groupSettings[directory]
}

// deleteGroupKeys removes keys from all of the origin's settings of directories.
func (k *kattisBuilder) deleteGroupKeys(keys ...string) {
	for _, name := range k.originFiles.Names {
		if manifest.IsGroupFile(name) {
			k.editGroup(path.Dir(name)).Delete(keys...)
		}
	}
}

// addGroupFiles adds the settings that were edited, except for those of a group that has no tests any more.
func (k *kattisBuilder) addGroupFiles() {
	for _, directory := range slices.Sorted(maps.Keys(k.groupSettings)) {
		name, text := k.findGroupFile(directory), k.groupSettings[directory].String()
		isSubgroup := strings.HasPrefix(directory, manifest.KattisSecret+"/")
		hasTests := slices.ContainsFunc(k.groups, func(g *group) bool {
			return slices.ContainsFunc(g.members, func(m *member) bool { return strings.HasPrefix(m.inputName, directory+"/") })
		})
		k.handledFiles[name] = true
		switch {
		case isSubgroup && !hasTests, text == "" && (k.isLegacy || !isSubgroup):
		case strings.Contains(text, "output_validator_") || k.sameLayoutOrigin.Layout != "" && !k.hasOwnValidator:
			k.addCopy(name, text) // the flags are nowhere else
		default:
			k.add(name, text)
		}
	}
}

// writeScoring places the tests, and replaces the origin's scoring with the problem's.
func (k *kattisBuilder) writeScoring() {
	if k.sameLayoutOrigin.UnsupportedRule != "" {
		k.addViolation(i18n.T("the subtasks were changed, which would lose this rule of the package: %s", k.sameLayoutOrigin.UnsupportedRule))
	}
	if k.getTotalScore() == 0 && k.hasTestScores() {
		k.groups = k.listScoringGroups()
	}
	secretGroups := k.listSecretGroups()
	k.keepsPaths = k.sameLayoutOrigin.Layout != "" && !slices.ContainsFunc(secretGroups, func(g *group) bool {
		return strings.Contains(g.Name, "/") || g.Name == path.Base(manifest.KattisSecret) && len(secretGroups) > 1
	})
	k.deleteGroupKeys(scoringKeys...)
	if k.getTotalScore() == 0 {
		k.placeTests(false)
		if k.origin.Type.Has("scoring") {
			k.addNote(i18n.T("no subtask has a score, so the problem becomes pass or fail"))
			k.problem.Delete("type", "grading")
		}
		return
	}
	if !k.origin.Type.Has("scoring") {
		k.problem.SetText("type", "scoring")
	}
	if k.isLegacy {
		k.writeLegacyScoring()
	} else {
		k.writeGroupScoring()
	}
}

func formatRange(highest float64) string {
	const precision = 1e6 // the default grader prints six decimals
	return "0 " + manifest.FormatNumber(math.Round(highest*precision)/precision)
}

func (k *kattisBuilder) writeLegacyScoring() {
	k.copyRequiredTests()
	k.placeTests(true)
	write := func(directory, onReject, graderFlags string, testScore, maxScore float64) {
		settings := k.editGroup(directory)
		settings.SetText("on_reject", onReject)
		settings.SetNumber("accept_score", testScore)
		settings.SetText("range", formatRange(maxScore))
		settings.SetText("grader_flags", graderFlags)
	}
	k.problem.Enter("grading").SetTrue("show_test_data_groups")
	write("data", "continue", "ignore_sample", 0, k.getTotalScore())
	write(manifest.KattisSecret, "continue", "sum first_error accept_if_any_accepted", 0, k.getTotalScore())
	for _, g := range k.groups {
		directory := k.getDirectory(g)
		if directory == manifest.KattisSecret && g.getMaxScore() == 0 {
			continue
		}
		onReject, flags := "break", "min"
		if g.Aggregation != model.AggregateMin {
			onReject, flags = "continue", model.Aggregations[g.Aggregation].Name+" accept_if_any_accepted"
		}
		write(directory, onReject, flags, g.members[0].score, g.getMaxScore())
		if g.hasEqualScores() {
			continue
		}
		scores := map[string][]float64{}
		for _, m := range g.members {
			scores[path.Dir(m.inputName)] = append(scores[path.Dir(m.inputName)], m.score)
		}
		for subdirectory, equalScores := range scores {
			write(subdirectory, onReject, flags, equalScores[0], g.Aggregation.Apply(equalScores))
		}
	}
}

// copyRequiredTests expresses the dependencies of all-or-nothing groups by copies of the tests that they require, and
// refuses the others.
func (k *kattisBuilder) copyRequiredTests() {
	required := map[*group][]*member{}
	for _, g := range k.groups {
		if g.getMaxScore() == 0 || g.Aggregation != model.AggregateMin || k.puzzle.Problem.GetCheckerName() != "" {
			continue
		}
		for _, other := range g.requirements {
			for _, m := range other.members {
				if !slices.ContainsFunc(slices.Concat(g.members, required[g]), func(own *member) bool { return own.test == m.test }) {
					required[g] = append(required[g], &member{test: m.test, score: g.getMaxScore(), runLimits: m.runLimits})
				}
			}
		}
	}
	for _, g := range k.groups {
		if required[g] != nil {
			g.members = append(g.members, required[g]...)
			k.addNote(i18n.T("%s gets copies of the tests that it depends on, since this format has no dependencies", g.describe()))
		}
	}
	k.refuseDependencies()
}

// writeGroupScoring follows version 2025-09.
func (k *kattisBuilder) writeGroupScoring() {
	k.placeTests(false)
	k.editGroup(manifest.KattisSecret).SetNumber("max_score", k.getTotalScore())
	getAggregation := func(g *group) string {
		switch {
		case !g.isAllOrNothing():
			return "sum"
		case g.getMaxScore() > 0 && k.hadTestScores(g):
			return "min"
		}
		return "pass-fail"
	}
	for _, g := range k.listSecretGroups() {
		if !isInteger(g.getMaxScore()) || !g.isAllOrNothing() && (g.Aggregation == model.AggregateMax || !g.hasEqualScores()) {
			k.addViolation(i18n.T("%s: this version of the format has only whole scores, for all tests together or in equal shares", g.describe()))
		}
		directory := k.getDirectory(g)
		settings := k.editGroup(directory)
		settings.SetNumber("max_score", math.Round(g.getMaxScore()))
		settings.SetText("score_aggregation", getAggregation(g))
		var names []string
		for _, required := range g.requirements {
			if k.getDirectory(required) >= directory || getAggregation(required) != "pass-fail" {
				k.addViolation(i18n.T("%s depends on %s, which this judge cannot express", g.describe(), required.describe()))
				continue
			}
			names = append(names, strings.TrimPrefix(k.getDirectory(required), "data/"))
		}
		if names != nil {
			settings.SetList("require_pass", names)
		}
	}
}

// hadTestScores reports whether the origin let the checker score the tests of g.
func (k *kattisBuilder) hadTestScores(g *group) bool {
	old := readOriginManifest[manifest.Group](k.packageBuilder, k.findGroupFile(k.getDirectory(g)))
	aggregation := cmp.Or(old.Aggregation, old.DraftScoring.Aggregation)
	return k.keepsChecker() && (aggregation == "min" || aggregation == "sum")
}

// setArgs sets the input or output validators' arguments for directory. keyPrefix is input_validator or output_validator.
func (k *kattisBuilder) setArgs(directory, keyPrefix, args string) {
	if k.isLegacy {
		k.editGroup(directory).SetText(keyPrefix+"_flags", args)
	} else {
		k.editGroup(directory).SetList(keyPrefix+"_args", strings.Fields(args))
	}
}

// writeValidatorArgs tells Boardlab's validator the number of each group that has constraints.
func (k *kattisBuilder) writeValidatorArgs() {
	k.deleteGroupKeys("input_validator_flags", "input_validator_args")
	for _, g := range k.groups {
		if g.HasOwnConstraints() {
			k.setArgs(k.getDirectory(g), "input_validator", fmt.Sprint("--group ", g.number))
		}
	}
}
