package tomlfile

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"boardlab/model"
	"boardlab/model/i18n"
)

// scoringFormat is the first format with fractional scores, aggregations, run limits below [judge], shared tests,
// dependencies and [[solution]].
const scoringFormat = 3

// testConfigKey is the key of a [[board]] whose table is the board's model.TestConfig. No value of an input format
// has this key, since no field can be named test.
const testConfigKey = "test-config"

// decodeSubtasks reads each [[group]] into config.
func decodeSubtasks(top *table, kind *model.Kind, config *model.ProblemConfig) {
	tables := top.list("group")
	for _, t := range tables {
		t.allowOnly("name", "score", "aggregation", "limits", constraintsKey, "seconds", "megabytes", "includes", "depends_on")
		t.Require("name")
		subtask := model.Subtask{Name: t.text("name"), Limits: decodeLimits(t, kind), RunLimits: decodeRunLimits(t), Comments: t.commentLines()}
		subtask.Constraints = decodeConstraints(t, kind)
		if t.has("score") {
			subtask.Score = decodeFloat(t, "score", model.CheckScore)
		}
		if t.has("aggregation") {
			subtask.Aggregation = model.Aggregation(t.option("aggregation", model.Aggregations))
		}
		t.fail("name", config.CheckSubtask(subtask, len(config.Subtasks)))
		config.Subtasks = append(config.Subtasks, subtask)
		if t.err != nil {
			top.err = cmp.Or(top.err, t.err)
			return
		}
	}
	for i, t := range tables {
		config.Subtasks[i].Includes, config.Subtasks[i].Dependencies = decodeSubtaskNames(t, "includes", config), decodeSubtaskNames(t, "depends_on", config)
		top.err = cmp.Or(top.err, t.err)
	}
}

func decodeRunLimits(t *table) (limits model.RunLimits) {
	if t.has("seconds") {
		limits.Seconds = decodeFloat(t, "seconds", model.CheckSeconds)
	}
	if t.has("megabytes") {
		limits.Megabytes = t.Number("megabytes", model.MaxMegabytes)
	}
	return limits
}

// resolveSubtaskName returns name, the value of key, as config spells it.
func resolveSubtaskName(t *table, key, name string, config *model.ProblemConfig) string {
	names := config.ListSubtaskNames()
	if index := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); index >= 0 {
		return names[index]
	}
	t.fail(key, i18n.Errorf("there is no [[group]] named %q; the subtasks are %s", name, i18n.List(names)))
	return ""
}

func decodeSubtaskNames(t *table, key string, config *model.ProblemConfig) (names []string) {
	if t.has(key) && t.meta.PrimitiveDecode(t.find(key).value, &names) != nil {
		t.fail(key, i18n.Errorf("%s must be a list of subtask names, like [\"small\"]", key))
		return nil
	}
	for i, name := range names {
		names[i] = resolveSubtaskName(t, key, name, config)
	}
	return names
}

// decodeTestConfig reads the subtask and the TestConfig of a [[board]].
func decodeTestConfig(boardTable *table, problem *model.Problem, board *model.Board) {
	if name := boardTable.text("group"); name != "" {
		board.Subtask = resolveSubtaskName(boardTable, "group", name, &problem.ProblemConfig)
	}
	boardTable.within(testConfigKey, func(t *table) {
		t.allowOnly("score", "seconds", "megabytes", "also_in")
		config := model.TestConfig{RunLimits: decodeRunLimits(t), OtherSubtasks: decodeSubtaskNames(t, "also_in", &problem.ProblemConfig)}
		if t.has("score") {
			config.Score = new(decodeFloat(t, "score", model.CheckScore))
		}
		board.SetTestConfig(config)
	})
}

func formatFloat(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func appendRunLimits(out []byte, limits model.RunLimits) []byte {
	if limits.Seconds > 0 {
		out = fmt.Appendf(out, "seconds = %s\n", formatFloat(limits.Seconds))
	}
	if limits.Megabytes > 0 {
		out = fmt.Appendf(out, "megabytes = %d\n", limits.Megabytes)
	}
	return out
}

func appendNames(out []byte, key string, names []string) []byte {
	if len(names) == 0 {
		return out
	}
	line, _ := toml.Marshal(map[string][]string{key: names}) // every string can be encoded
	return append(out, line...)
}

func appendSubtask(out []byte, kind *model.Kind, subtask model.Subtask) []byte {
	out = appendText(append(appendComments(append(out, '\n'), subtask.Comments), "[[group]]\n"...), "name", subtask.Name)
	out = fmt.Appendf(out, "score = %s\n", formatFloat(subtask.Score))
	if subtask.Aggregation != model.AggregateMin {
		out = appendText(out, "aggregation", model.Aggregations[subtask.Aggregation].Name)
	}
	if limits := limitKeys(kind, subtask.Limits); limits != nil {
		out = fmt.Appendf(out, "limits = { %s }\n", strings.Join(limits, ", "))
	}
	out = appendRunLimits(appendConstraints(out, subtask.Constraints), subtask.RunLimits)
	return appendNames(appendNames(out, "includes", subtask.Includes), "depends_on", subtask.Dependencies)
}

func appendTestConfig(out []byte, config *model.TestConfig) []byte {
	if config == nil {
		return out
	}
	var lines []byte
	if config.Score != nil {
		lines = fmt.Appendf(lines, "score = %s\n", formatFloat(*config.Score))
	}
	lines = appendNames(appendRunLimits(lines, config.RunLimits), "also_in", config.OtherSubtasks)
	return fmt.Appendf(out, "%s = { %s }\n", testConfigKey, bytes.ReplaceAll(bytes.TrimSpace(lines), []byte("\n"), []byte(", ")))
}

// needsScoringFormat reports whether an older format cannot hold subtask.
func needsScoringFormat(subtask model.Subtask) bool {
	return subtask.Score != math.Trunc(subtask.Score) || subtask.Aggregation != model.AggregateMin ||
		subtask.RunLimits != (model.RunLimits{}) || len(subtask.Includes)+len(subtask.Dependencies) > 0
}
