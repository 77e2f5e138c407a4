package model

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"boardlab/model/i18n"
)

// Problem is a kind on the configuration that a file sets. It never changes.
type Problem struct {
	Kind    *Kind
	RuleSet *RuleSet
	ProblemConfig
	// Like holds the boards that a problem with guidance follows.
	Like []*Board
}

// ProblemConfig is what a file says about its problem. Whatever it leaves out is as the original judge has it.
type ProblemConfig struct {
	Rules  Values
	Limits Limits
	// Constraints is nil if there is no expression.
	Constraints ConstraintSet
	Judge       JudgeConfig
	Subtasks    []Subtask
	// Programs are only remembered: none is run until the user asks for it.
	Programs Programs
	// Solutions are the right and wrong programs that the tests are verified with.
	Solutions []KnownSolution
	Statement Statement
	// Origin never changes. It is nil unless the puzzle came from a package.
	Origin *Origin
}

// Programs holds the paths of the user's own programs.
type Programs struct {
	Solution, Checker, Validator, Generator string
}

// Role is one of the Programs.
type Role struct {
	Key   string
	Label i18n.Phrase
	Path  *string
}

// Roles lists them, to be read or changed.
func (p *Programs) Roles() []Role {
	return []Role{
		{"solution", i18n.N("Reference solution"), &p.Solution}, {"checker", i18n.N("Checker"), &p.Checker},
		{"validator", i18n.N("Validator"), &p.Validator}, {"generator", i18n.N("Generator"), &p.Generator},
	}
}

// JudgeConfig is how programs are run and judged. A zero leaves a setting open.
type JudgeConfig struct {
	Seconds   float64
	Megabytes int
	// Output names one of the kind's Outputs. Without it, any is accepted.
	Output string
	// Draw names one of the Overlays.
	Draw string
	// Comparison applies unless there is a checker.
	Comparison Comparison
	// FileIO, if set, is the NAME of the files NAME.in and NAME.out that programs use in place of standard input and output.
	FileIO string
}

// CheckFileIO refuses a name that cannot be a JudgeConfig's FileIO.
func CheckFileIO(name string) error {
	const maxLength = 100
	isForbidden := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\<>:"|?*`, r) }
	ending := strings.ToLower(path.Ext(name))
	if len(name) > maxLength || strings.ContainsFunc(name, isForbidden) || name != strings.Trim(name, ". ") || ending == ".in" || ending == ".out" {
		return i18n.Errorf("the file I/O name must be a plain name, without a directory or an extension, such as maze for maze.in and maze.out")
	}
	return nil
}

// Overlays are the ways in which a program's output can be drawn. The first is the usual one.
var Overlays = []i18n.Option{
	{Name: "", Label: i18n.N("automatically")}, {Name: "grid", Label: i18n.N("as changed cells")}, {Name: "path", Label: i18n.N("as a path")}, {Name: "none", Label: i18n.N("not at all")},
}

// The most that a JudgeConfig can allow, and a Subtask can score.
const (
	MaxSeconds   = 3600
	MaxMegabytes = 1 << 20
	MaxScore     = 1_000_000
)

// Problem returns the kind on some configuration.
func (k *Kind) Problem(config ProblemConfig) *Problem {
	return &Problem{Kind: k, RuleSet: k.NewRuleSet(config.Rules), ProblemConfig: config}
}

// WithRuleSet returns the problem with a changed copy of its RuleSet.
func (p *Problem) WithRuleSet(change func(*RuleSet)) *Problem {
	ruleSet := *p.RuleSet
	change(&ruleSet)
	return &Problem{p.Kind, &ruleSet, p.ProblemConfig, p.Like}
}

// Reconfigure returns the problem with its configuration changed by change, which is given a copy to write to.
func (p *Problem) Reconfigure(change func(*ProblemConfig)) *Problem {
	config := p.ProblemConfig
	config.Limits, config.Subtasks, config.Solutions = Limits{}, slices.Clone(p.Subtasks), slices.Clone(p.Solutions)
	maps.Copy(config.Limits, p.Limits)
	for i, subtask := range p.Subtasks {
		config.Subtasks[i].Limits = Limits{}
		maps.Copy(config.Subtasks[i].Limits, subtask.Limits)
	}
	change(&config)
	if config.Rules.Equal(p.Rules) {
		return &Problem{p.Kind, p.RuleSet, config, p.Like} // so that no board is solved again
	}
	return p.Kind.Problem(config)
}

// SetRule changes a rule. One that is as usual is not kept.
func (t *ProblemConfig) SetRule(rule *Param, value int) {
	if value == rule.Default {
		t.Rules = t.Rules.Without(rule)
	} else {
		t.Rules = t.Rules.With(rule, value)
	}
}

// Equal reports whether two sets of terms say the same.
func (t ProblemConfig) Equal(other ProblemConfig) bool {
	return t.Rules.Equal(other.Rules) && maps.Equal(t.Limits, other.Limits) && t.Judge == other.Judge && t.Programs == other.Programs &&
		GetConstraintSource(t.Constraints) == GetConstraintSource(other.Constraints) &&
		t.Statement.Equal(other.Statement) && t.Origin.equal(other.Origin) &&
		slices.EqualFunc(t.Subtasks, other.Subtasks, Subtask.Equal) && slices.EqualFunc(t.Solutions, other.Solutions, KnownSolution.Equal)
}

// CheckSeconds refuses a time limit that a JudgeConfig cannot have.
func CheckSeconds(seconds float64) error {
	if seconds >= 0.001 && seconds <= MaxSeconds {
		return nil
	}
	return i18n.Errorf("the time limit must be a number of seconds from 0.001 to %d", MaxSeconds)
}

// CheckOutput refuses a name that is not one of the kind's Outputs.
func (k *Kind) CheckOutput(name string) error {
	var names []string
	for _, output := range k.Outputs {
		names = append(names, output.Name)
	}
	if !slices.Contains(names, name) {
		return i18n.Errorf("%s has no output %q; choose from %s", k.Name, name, i18n.List(names))
	}
	return nil
}

// RulesText lists the rules that are not as usual, like "run = 4, diagonals = true".
func (p *Problem) RulesText() string {
	var changed []string
	for _, rule := range p.Kind.Rules {
		if p.Rules.Has(rule) {
			changed = append(changed, rule.Key+" = "+rule.Format(p.Rules.Of(rule)))
		}
	}
	return i18n.List(changed)
}

// NewDocument returns a puzzle of this problem.
func (p *Problem) NewDocument(boards ...*Board) *Document {
	return &Document{Problem: p, Boards: boards}
}

// WithOutput returns the problem judged on the named form of output, or on any form if form is empty.
func (p *Problem) WithOutput(form string) *Problem {
	if form == p.Judge.Output {
		return p
	}
	return p.Reconfigure(func(config *ProblemConfig) { config.Judge.Output = form })
}
