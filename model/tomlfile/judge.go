package tomlfile

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/i18n"
	"boardlab/solve/problempkg/manifest"
)

// The keys of [judge] for the two float tolerances. The first sets both.
const (
	toleranceKey         = "float_tolerance"
	absoluteToleranceKey = "float_absolute_tolerance"
	relativeToleranceKey = "float_relative_tolerance"
)

var ignoreCaseParam = model.NewSwitch("ignore_case", i18n.Phrase{}, i18n.Phrase{})

func decodeJudgeTable(t *table, kind *model.Kind) (judge model.JudgeConfig) {
	keys := []string{"seconds", "megabytes", "compare", ignoreCaseParam.Key, toleranceKey, absoluteToleranceKey, relativeToleranceKey, "file_io", "draw"}
	if kind.Outputs != nil {
		keys = append(keys, "output")
	}
	t.allowOnly(keys...)
	limits := decodeRunLimits(t)
	judge.Seconds, judge.Megabytes = limits.Seconds, limits.Megabytes
	if t.has("output") {
		judge.Output = strings.ToLower(t.text("output"))
		t.fail("output", kind.CheckOutput(judge.Output))
	}
	if t.has("draw") {
		judge.Draw = model.Overlays[t.option("draw", model.Overlays)].Name
	}
	judge.Comparison, judge.FileIO = decodeComparison(t), strings.TrimSpace(t.text("file_io"))
	t.fail("file_io", model.CheckFileIO(judge.FileIO))
	return judge
}

func decodeComparison(t *table) (comparison model.Comparison) {
	if t.has("compare") {
		comparison.Mode = model.ComparisonMode(t.option("compare", model.ComparisonModes))
	}
	comparison.IgnoreCase = t.value(ignoreCaseParam) != 0
	if t.has(toleranceKey) {
		comparison.AbsoluteTolerance = decodeFloat(t, toleranceKey, model.CheckTolerance)
		comparison.RelativeTolerance = comparison.AbsoluteTolerance
	}
	if t.has(absoluteToleranceKey) {
		comparison.AbsoluteTolerance = decodeFloat(t, absoluteToleranceKey, model.CheckTolerance)
	}
	if t.has(relativeToleranceKey) {
		comparison.RelativeTolerance = decodeFloat(t, relativeToleranceKey, model.CheckTolerance)
	}
	return comparison
}

// decodeFloat gives check NaN for a value that is not a number.
func decodeFloat(t *table, key string, check func(float64) error) (value float64) {
	if t.meta.PrimitiveDecode(t.find(key).value, &value) != nil {
		value = math.NaN()
	}
	t.fail(key, check(value))
	return value
}

// encodeJudgeTable returns the lines of [judge].
func encodeJudgeTable(judge model.JudgeConfig) (lines []string) {
	addFloat := func(key string, value float64, format byte) {
		if value > 0 {
			lines = append(lines, key+" = "+strconv.FormatFloat(value, format, -1, 64))
		}
	}
	addText := func(key, value string) {
		if value != "" {
			lines = append(lines, strings.TrimSuffix(string(appendText(nil, key, value)), "\n"))
		}
	}
	addFloat("seconds", judge.Seconds, 'f')
	addFloat("megabytes", float64(judge.Megabytes), 'f')
	addText("output", judge.Output)
	addText("draw", judge.Draw)
	comparison := judge.Comparison
	if comparison.Mode != model.CompareLines {
		addText("compare", model.ComparisonModes[comparison.Mode].Name)
	}
	if comparison.IgnoreCase {
		lines = append(lines, ignoreCaseParam.Key+" = true")
	}
	if comparison.AbsoluteTolerance == comparison.RelativeTolerance {
		addFloat(toleranceKey, comparison.AbsoluteTolerance, 'g')
	} else {
		addFloat(absoluteToleranceKey, comparison.AbsoluteTolerance, 'g')
		addFloat(relativeToleranceKey, comparison.RelativeTolerance, 'g')
	}
	addText("file_io", judge.FileIO)
	return lines
}

// firstComparisonFormat is the first file format whose [judge] has the comparison and the file I/O name.
const firstComparisonFormat = 3

// getConfigFormat returns the oldest format, from 2, that can hold a problem's configuration.
func getConfigFormat(p *model.Problem) int {
	if p.HasExpressions() {
		return constraintsFormat
	}
	if p.Origin != nil && p.Origin.UnsupportedRule+p.Origin.TestCopies != "" {
		return scoringFormat
	}
	if len(p.Solutions) > 0 || slices.ContainsFunc(p.Subtasks, needsScoringFormat) || p.Origin != nil && p.Origin.AbsentTests != "" {
		return scoringFormat
	}
	if len(p.Statement.Images) > 0 {
		return firstImageFormat
	}
	if _, wouldBeMigrated := manifest.RestoreHydroScoring(p.Origin, p.Subtasks); wouldBeMigrated {
		return scoringFormat
	}
	var rules model.PackageRules
	if p.Origin != nil {
		rules = p.Origin.Rules
	}
	// In format 2, the package's rules would take the place of settings that the user has cleared.
	if p.Judge.Comparison != (model.Comparison{}) || rules.Comparison != (model.Comparison{}) || p.Judge.FileIO+rules.FileIO != "" {
		return firstComparisonFormat
	}
	return 2
}

// migrateJudge gives a file of an older format the comparison, file I/O name and scoring of the package that it came from.
func migrateJudge(top *table, config *model.ProblemConfig) {
	if config.Origin == nil || top.has("format") && top.Number("format", model.MaxNumber) >= firstComparisonFormat {
		return
	}
	config.Judge.Comparison = cmp.Or(config.Judge.Comparison, config.Origin.Rules.Comparison)
	config.Judge.FileIO = cmp.Or(config.Judge.FileIO, config.Origin.Rules.FileIO)
	config.Subtasks, _ = manifest.RestoreHydroScoring(config.Origin, config.Subtasks)
}
