package tomlfile

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"

	"boardlab/model"
)

// decodeConfig reads [rules], [limits], [judge] and each [[group]].
func decodeConfig(top *table, kind *model.Kind) (config model.ProblemConfig) {
	top.within("rules", func(t *table) {
		t.allowOnly(keysOf(kind.Rules)...)
		for _, rule := range kind.Rules {
			config.SetRule(rule, t.value(rule))
		}
	})
	config.Limits = decodeLimits(top, kind)
	top.within("problem", func(t *table) { config.Constraints = decodeConstraints(t, kind) })
	top.within("judge", func(t *table) { config.Judge = decodeJudgeTable(t, kind) })
	top.within("programs", func(t *table) { config.Programs = decodePrograms(t) })
	top.within("statement", func(t *table) { config.Statement = decodeStatement(t) })
	config.Origin = decodeOrigin(top)
	migrateStatement(&config)
	decodeSubtasks(top, kind, &config)
	migrateJudge(top, &config)
	config.Solutions = decodeSolutions(top)
	return config
}

func decodeLimits(outer *table, kind *model.Kind) model.Limits {
	limits := model.Limits{}
	outer.within("limits", func(t *table) {
		var keys []string
		for _, limit := range kind.AllLimits() {
			keys = append(keys, limit.Key)
		}
		t.tellCases(keys)
		for _, limit := range kind.AllLimits() {
			if t.has(limit.Key) {
				limits[limit.Key] = t.span(limit.Key)
				t.fail(limit.Key, limit.Check(limits[limit.Key]))
			}
		}
		t.allowOnly(keys...)
	})
	return limits
}

// appendConfig writes nothing for the original configuration.
func appendConfig(out []byte, p *model.Problem) []byte {
	var rules []string
	for _, rule := range p.Kind.Rules {
		if p.Rules.Has(rule) {
			rules = append(rules, rule.Key+" = "+rule.Format(p.Rules.Of(rule)))
		}
	}
	if p.Constraints != nil && !p.Kind.HasEditableFormat() {
		out = append(out, "\n[problem]\n"...)
	}
	out = appendTable(appendConstraints(appendDescription(out, p.Kind), p.Constraints), "rules", rules)
	out = appendPrograms(appendTable(appendTable(out, "limits", limitKeys(p.Kind, p.Limits)), "judge", encodeJudgeTable(p.Judge)), p.Programs)
	out = appendStatement(out, p.Statement)
	for _, subtask := range p.Subtasks {
		out = appendSubtask(out, p.Kind, subtask)
	}
	for _, solution := range p.Solutions {
		out = appendSolution(out, solution)
	}
	return appendOrigin(out, p.Origin)
}

func limitKeys(kind *model.Kind, limits model.Limits) (keys []string) {
	for _, limit := range kind.AllLimits() {
		if r, given := limits[limit.Key]; given {
			keys = append(keys, fmt.Sprintf("%s = [%d, %d]", toml.Key{limit.Key}, r.Min, r.Max))
		}
	}
	return keys
}

func appendTable(out []byte, name string, keys []string) []byte {
	if keys == nil {
		return out
	}
	return fmt.Appendf(out, "\n[%s]\n%s\n", name, strings.Join(keys, "\n"))
}

// ArchiveComment returns the comment by which an archive keeps its problem's rules, limits and judge, which input text
// cannot say. On the original configuration it is empty.
func ArchiveComment(p *model.Problem) string {
	config := appendConfig(nil, p.Reconfigure(func(t *model.ProblemConfig) {
		t.Subtasks, t.Solutions, t.Programs, t.Statement, t.Origin = nil, nil, model.Programs{}, model.Statement{}, nil
	}))
	const room = 60_000 // a zip's comment has 16 bits for its length
	if config == nil || len(config) > room {
		return ""
	}
	return string(appendHead(nil, getConfigFormat(p), p.Kind)) + string(config)
}

// PackageHead returns the head of a puzzle file, for a package to keep. It names no file.
func PackageHead(p *model.Problem) string {
	p = p.Reconfigure(func(t *model.ProblemConfig) { t.Statement.Images = nil }) // the package holds them as files
	return string(appendConfig(appendHead(nil, getConfigFormat(p), p.Kind), p.Reconfigure(func(t *model.ProblemConfig) { t.Programs, t.Solutions, t.Origin = model.Programs{}, nil, nil })))
}

// DecodeProblem reads what ArchiveComment or PackageHead wrote. Any other text gives nil.
func DecodeProblem(comment string, kinds model.Kinds) *model.Problem {
	top, err := readTOML([]byte(comment))
	if err != nil {
		return nil
	}
	if problem := decodeProblem(top, kinds); top.err == nil {
		return problem.Reconfigure(func(t *model.ProblemConfig) { t.Programs, t.Solutions, t.Origin = model.Programs{}, nil, nil })
	}
	return nil
}
