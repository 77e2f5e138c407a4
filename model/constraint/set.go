// Package constraint is the language of a problem's constraints. One parsed Set checks boards, repairs generated ones,
// and is written as C++ for a validator and as Markdown for a statement.
//
// An expression is integer arithmetic over terms, which are what is read from the input. A check evaluates it on the
// terms' values. The solver evaluates it on their ranges, to find the values that a repair should aim for.
package constraint

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/i18n"
)

// The limits of the parser, for the constraints of a problem or of one subtask.
const (
	MaxLineCount = 100
	// MaxLineLength counts characters.
	MaxLineLength = 500
)

// The names that no input format declares as a value.
const (
	gridName  = "grid"
	sizeName  = "size"
	casesName = "cases"
)

// Set is the parsed constraints of a problem or a subtask. It implements model.ConstraintSet, and is immutable.
type Set struct {
	kind   *model.Kind
	limits []*model.Constraint
	// layout is nil for a built-in kind.
	layout layout
	source string
	rules  []*rule

	terms             []*term
	termsByText       map[string]*term
	names             map[string]*term
	rows, cols, cases *term
	points            []*point
	lists             []*scope
	layers            []*layer
	// grid is nil if the kind has no grid of symbols.
	grid *scope
	// usedTerms are those that the rules read, directly or through another term.
	usedTerms []*term

	// caseCount, if not 0, is the number of similar cases that a generated test will have.
	caseCount int
	getBounds func() model.Limits
}

// rule is one condition that must hold. A line has several if it joins them by commas or &&.
type rule struct {
	root  *node
	terms []*term
	// scope, if set, has the records or cells for each of which it must hold.
	scope *scope
	// item is the first of terms in the scope.
	item          *term
	dependsOnTest bool
	// isImplicit is set for a fact about all boards, which only the solver uses.
	isImplicit bool
	// isAreaLimit is set for MaxListedArea, which a statement leaves out.
	isAreaLimit bool
}

// Parse parses source, which has one expression per line, for the input of kind. It returns nil for a blank source. An
// error is a model.LineError that wraps a ColumnError.
func Parse(source string, kind *model.Kind) (model.ConstraintSet, error) {
	source = strings.ReplaceAll(strings.TrimPrefix(source, "\uFEFF"), "\r\n", "\n")
	if strings.TrimSpace(source) == "" {
		return nil, nil
	}
	if strings.Count(strings.TrimRight(source, "\n"), "\n") >= MaxLineCount {
		return nil, model.AtLine(MaxLineCount+1, &ColumnError{1, i18n.Errorf("more lines than the limit of %d", MaxLineCount)})
	}
	s := newSet(kind)
	for i, line := range strings.Split(strings.TrimRight(source, "\n"), "\n") {
		if err := s.addLine(line); err != nil {
			return nil, model.AtLine(i+1, err)
		}
	}
	return s, nil
}

// Of returns the Set that constraints is, or nil.
func Of(constraints model.ConstraintSet) *Set {
	s, _ := constraints.(*Set)
	return s
}

func newSet(kind *model.Kind) *Set {
	s := &Set{kind: kind, limits: kind.AllLimits(), termsByText: map[string]*term{}, names: map[string]*term{}}
	s.getBounds = sync.OnceValue(func() model.Limits { return s.NarrowLimits(nil) })
	s.declareNames()
	s.useTerm(s.rows)
	s.useTerm(s.cols)
	return s
}

// addLine appends line to the source and its conditions to the rules, unless it returns an error.
func (s *Set) addLine(line string) error {
	if utf8.RuneCountInString(line) > MaxLineLength {
		return &ColumnError{MaxLineLength + 1, i18n.Errorf("the line is longer than the limit of %d characters", MaxLineLength)}
	}
	tokens, err := splitTokens(line)
	if err != nil {
		return err
	}
	p := &parser{set: s, tokens: tokens}
	var rules []*rule
	if tokens[0].kind != endToken {
		for _, condition := range p.parseLine() {
			rules = appendRules(rules, condition)
		}
	}
	for _, r := range rules {
		isForeign := func(t *term) bool { return t.scope != nil && (t.scope != r.scope || t.getTag() != r.item.getTag()) }
		if other := slices.IndexFunc(r.terms, isForeign); other >= 0 {
			p.fail(tokens[0], i18n.Errorf("one condition cannot compare %s with a field of another list or type of record", r.terms[other].text))
		}
	}
	if p.err != nil {
		return p.err
	}
	for _, r := range rules {
		for _, t := range r.terms {
			s.useTerm(t)
		}
	}
	if slices.ContainsFunc(s.usedTerms, (*term).readsListedCells) && !slices.ContainsFunc(s.rules, func(r *rule) bool { return r.isAreaLimit }) {
		s.rules = append(s.rules, s.newAreaRule())
	}
	s.source, s.rules = s.source+line+"\n", append(s.rules, rules...)
	return nil
}

func newRule(root *node) *rule {
	r := &rule{root: root, terms: root.listTerms()}
	for _, t := range r.terms {
		if r.scope == nil {
			r.scope, r.item = t.scope, t
		}
		r.dependsOnTest = r.dependsOnTest || t.dependsOnTest()
	}
	return r
}

// appendRules appends a rule for each operand of the conjunction root.
func appendRules(rules []*rule, root *node) []*rule {
	if root.op == opAnd {
		return appendRules(appendRules(rules, root.operands[0]), root.operands[1])
	}
	return append(rules, newRule(root))
}

// listInputs returns the terms that t is computed from.
func (t *term) listInputs() []*term {
	inputs := slices.Clone(t.members)
	for _, n := range []*node{t.operand, t.from.row, t.from.col, t.to.row, t.to.col} {
		if n != nil {
			inputs = append(inputs, n.listTerms()...)
		}
	}
	if t.readsListedCells() {
		inputs = append(inputs, t.layer.point.row, t.layer.point.col)
	}
	for _, p := range []*point{t.from.point, t.to.point} {
		if p != nil {
			inputs = append(inputs, p.row, p.col)
		}
	}
	return inputs
}

// useTerm adds t to usedTerms, after its inputs. A coordinate brings the other one of its point, and a field its list's length.
func (s *Set) useTerm(t *term) {
	if t == nil || slices.Contains(s.usedTerms, t) {
		return
	}
	for _, input := range t.listInputs() {
		s.useTerm(input)
	}
	s.usedTerms = append(s.usedTerms, t)
	if t.point != nil {
		s.useTerm(t.point.row)
		s.useTerm(t.point.col)
	}
	if t.scope != nil {
		s.useTerm(t.scope.length)
	}
	if t.kind == totalTerm {
		s.useTerm(s.cases)
	}
}

// GetSource implements model.ConstraintSet.
func (s *Set) GetSource() string { return s.source }

// Rebind implements model.ConstraintSet.
func (s *Set) Rebind(kind *model.Kind) model.ConstraintSet { return parseValidLines(s.source, kind) }

// Join implements model.ConstraintSet.
func (s *Set) Join(other model.ConstraintSet) model.ConstraintSet {
	return parseValidLines(s.source+other.GetSource(), s.kind)
}

// parseValidLines turns each line that has an error into a comment.
func parseValidLines(source string, kind *model.Kind) *Set {
	s := newSet(kind)
	for line := range strings.Lines(source) {
		if line = strings.TrimSuffix(line, "\n"); s.addLine(line) != nil {
			comment := []rune("# " + line)
			s.source += string(comment[:min(len(comment), MaxLineLength)]) + "\n"
		}
	}
	return s
}

// GetBounds implements model.ConstraintSet.
func (s *Set) GetBounds() model.Limits { return s.getBounds() }

// HasTestRules implements model.ConstraintSet.
func (s *Set) HasTestRules() bool {
	return slices.ContainsFunc(s.rules, func(r *rule) bool { return r.dependsOnTest })
}

// WithCaseCount returns s for generating one of caseCount similar cases, which then share each total equally.
func (s *Set) WithCaseCount(caseCount int) *Set {
	shared := *s
	shared.caseCount = caseCount
	return &shared
}
