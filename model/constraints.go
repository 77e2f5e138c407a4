package model

import (
	"errors"
	"iter"
	"slices"
	"sync"

	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Constraint declares something about a board that a judge bounds.
type Constraint struct {
	Key   string
	Label i18n.Phrase
	// Default is the original judge's range, and MaxRange the most that a file can allow.
	Default, MaxRange Range
	// Measure gives the one number that is bounded. Where a board has any number of them, Span gives their range.
	Measure func(*Board) int
	Span    func(*Board) (Range, bool)
	// Point, if set, marks what is past the largest measure allowed.
	Point func(b *Board, maximum int) []scene.Mark
	// Open says that the judge's range is not known. Like, if set, then gives one that is safe to generate within,
	// from that of the user's own boards.
	Open bool
	Like func(seen Range) Range
	// Piece is the one whose cells it counts, if Counts is set.
	Counts bool
	Piece  int
	// CountedLists has the keys of the lists whose length it gives.
	CountedLists []string
	// ListCells, if set, yields the only cells that it depends on.
	ListCells func(geom.Size) iter.Seq[geom.Cell]
}

// AsSeen is a Like that goes no further than the user's boards do.
func AsSeen(seen Range) Range { return seen }

// MeasureRange returns the range of a limit's measures on some boards, if they have any.
func (l *Constraint) MeasureRange(boards ...*Board) (all Range, some bool) {
	for _, b := range boards {
		r, has := Range{}, true
		if l.Span != nil {
			r, has = l.Span(b)
		} else {
			r.Min = l.Measure(b)
			r.Max = r.Min
		}
		if has && some {
			all = all.With(r.Min).With(r.Max)
		} else if has {
			all, some = r, true
		}
	}
	return all, some
}

// Limits replaces the usual ranges, by key.
type Limits map[string]Range

// The keys of the limits that every kind has.
const (
	RowsKey = "rows"
	ColsKey = "cols"
)

// AreaKey is the key of a custom problem's limit on rows × columns.
const AreaKey = "area"

// CellsKey is the key of a custom problem's limit on each number of its grid.
const CellsKey = "cells"

// Sides returns the limits on a board's rows and columns.
func Sides(usual, widest int) []*Constraint {
	side := func(key string, label i18n.Phrase, along geom.Cell) *Constraint {
		return &Constraint{Key: key, Label: label, Default: Range{1, usual}, MaxRange: Range{1, widest},
			Measure: func(b *Board) int { return along.Row*b.Dimensions().Rows + along.Col*b.Dimensions().Cols },
			Point: func(b *Board, maximum int) []scene.Mark {
				return []scene.Mark{{Shape: scene.Frame, Role: scene.Bad, From: geom.Cell{Row: 1, Col: 1}.Plus(along.Times(maximum)), To: b.Area().Max}}
			}}
	}
	return []*Constraint{side(RowsKey, i18n.N("Rows"), geom.Cell{Row: 1}), side(ColsKey, i18n.N("Columns"), geom.Cell{Col: 1})}
}

// AllLimits returns the kind's Limits, and one for each of its Values that is a number.
func (k *Kind) AllLimits() []*Constraint {
	limits := slices.Clip(k.Limits)
	for _, param := range FilterIntegerParams(k.Values) {
		limit := &Constraint{Key: param.Key, Label: param.Label, Default: param.Range, MaxRange: param.Range, Measure: func(b *Board) int { return b.Values.Of(param) }}
		if param.Open {
			limit.Open, limit.Like = true, AsSeen
		}
		limits = append(limits, limit)
	}
	return limits
}

// InSubtask returns the problem with a subtask's limits added to its own.
func (p *Problem) InSubtask(name string) *Problem {
	at, allowed := p.FindSubtask(name), p.GetAllowedRanges()
	if at < 0 {
		return p
	}
	return p.Reconfigure(func(t *ProblemConfig) {
		for key, r := range p.Subtasks[at].Limits {
			t.Limits[key] = Range{allowed[key].Clamp(r.Min), allowed[key].Clamp(r.Max)}
		}
		t.joinSubtaskConstraints(name)
	})
}

// IsSingle reports whether a board may have only one of a piece.
func (p *Problem) IsSingle(piece int) bool {
	return slices.ContainsFunc(p.Kind.Limits, func(l *Constraint) bool {
		return l.Counts && l.Piece == piece && min(p.Limits.Or(l.Key, l.Default).Max, p.getExpressionBounds().Or(l.Key, l.Default).Max) == 1
	})
}

// Check refuses a range that the limit cannot have.
func (l *Constraint) Check(r Range) error {
	if r.Min > r.Max || !l.MaxRange.Has(r.Min) || !l.MaxRange.Has(r.Max) {
		return i18n.Errorf("the constraint on %s must lie from %d to %d, the minimum first", l.Key, l.MaxRange.Min, l.MaxRange.Max)
	}
	return nil
}

// GetAllowedRanges returns the range of each limit in the problem as a whole.
func (p *Problem) GetAllowedRanges() Limits {
	allowed := Limits{}
	for _, limit := range p.Kind.AllLimits() {
		allowed[limit.Key] = p.Limits.Or(limit.Key, limit.Default)
	}
	return allowed
}

// Or returns the range of a key if there is one, and otherwise another.
func (l Limits) Or(key string, otherwise Range) Range {
	if r, given := l[key]; given {
		return r
	}
	return otherwise
}

// Violation is one way in which a board breaks the judge's constraints.
type Violation struct {
	Message string
	Marks   []scene.Mark
	// Err is set if the validator itself failed. The validity of the board is then unknown, and Message is the error text.
	Err error
	// IsExpression says that it is of a constraint expression.
	IsExpression bool
}

// MaxViolationMarks is the most offending cells that a violation points out.
const MaxViolationMarks = 1000

// Point adds an offending cell.
func (v *Violation) Point(cell geom.Cell) {
	if len(v.Marks) < MaxViolationMarks {
		v.Marks = append(v.Marks, scene.MarkAt(scene.Frame, scene.Bad, cell))
	}
}

// Check lists what breaks the judge's constraints: the limits of the file and of the board's subtask, and the kind's own.
func (p *Problem) Check(b *Board) (violations []Violation) {
	if b.IsRaw() { // only a validator can tell
		return p.runValidator(b)
	}
	subtaskNames := p.ListSubtasksOf(b)
	for _, limit := range p.Kind.AllLimits() {
		if violation, found := p.checkConstraint(b, limit, subtaskNames); found {
			violations = append(violations, violation)
		}
	}
	if p.RuleSet.Forbidden != nil {
		violations = append(violations, p.RuleSet.Forbidden(b)...)
	}
	violations = append(violations, p.checkExpressions(b, func(set ConstraintSet) []Violation { return set.CheckBoard(b) })...)
	if violations != nil {
		return violations
	}
	return p.runValidator(b)
}

// checkConstraint holds b to the problem's range for limit, and then to that of each named subtask.
func (p *Problem) checkConstraint(b *Board, limit *Constraint, subtaskNames []string) (violation Violation, found bool) {
	getSpan := sync.OnceValues(func() (Range, bool) { return limit.MeasureRange(b) })
	if allowed := p.Limits.Or(limit.Key, limit.Default); allowed != limit.MaxRange || !limit.Open {
		span, hasValues := getSpan()
		if measure, isOutside := allowed.outside(span); hasValues && isOutside {
			return limit.violation(b, i18n.T("%v: %d, but the judge allows %s", limit.Label, measure, limit.DescribeRange(allowed)), measure, allowed), true
		}
	}
	for _, name := range subtaskNames {
		index := p.FindSubtask(name)
		if index < 0 {
			continue
		}
		allowed, isSet := p.Subtasks[index].Limits[limit.Key]
		if !isSet {
			continue
		}
		span, hasValues := getSpan()
		if measure, isOutside := allowed.outside(span); hasValues && isOutside {
			return limit.violation(b, i18n.T("%v: %d, but the subtask %s allows %s", limit.Label, measure, name, limit.DescribeRange(allowed)), measure, allowed), true
		}
	}
	return Violation{}, false
}

// defersValidation reports whether b is validated only together with the other boards of its test.
func (p *Problem) defersValidation(b *Board) bool {
	return p.RuleSet.ValidatesWholeTests && p.Kind.MultiTest && !b.IsRaw()
}

func (p *Problem) runValidator(b *Board) []Violation {
	if p.RuleSet.Validator == nil || p.defersValidation(b) {
		return nil
	}
	rejection, err := p.RuleSet.Validator([]*Board{b})
	if err != nil {
		return []Violation{{Message: err.Error(), Err: err}}
	}
	if rejection != "" {
		return []Violation{{Message: rejection}}
	}
	return nil
}

// outside returns an end of another range that is not in this one.
func (r Range) outside(other Range) (end int, found bool) {
	if !r.Has(other.Max) {
		return other.Max, true
	}
	return other.Min, !r.Has(other.Min)
}

func (l *Constraint) violation(b *Board, message string, measure int, allowed Range) Violation {
	if l.Point == nil || measure < allowed.Min {
		return Violation{Message: message}
	}
	marks := l.Point(b, allowed.Max)
	if len(marks) > 0 && marks[0].From == marks[0].To {
		message = i18n.T("%s; see %v", message, marks[0].From)
	}
	return Violation{Message: message, Marks: marks}
}

// DescribeRange says what a range of the limit allows.
func (l *Constraint) DescribeRange(r Range) i18n.Phrase {
	switch {
	case r == Range{}:
		return i18n.N("none")
	case r.Min == r.Max:
		return i18n.N("exactly %d", r.Min)
	case l.Open && r.Max == l.MaxRange.Max:
		return i18n.N("%d or more", r.Min)
	case l.Open && r.Min == l.MaxRange.Min && r.Min < 0:
		return i18n.N("up to %d", r.Max)
	}
	return i18n.N("%d to %d", r.Min, r.Max)
}

// HasKnownConstraints reports whether passing Check says anything about the judge. That is so for a built-in kind, and
// for a custom problem that has a validator in use or, if it names no validator, a limit on the size of its grid.
func (p *Problem) HasKnownConstraints() bool {
	if p.Kind.HasBuiltInConstraints() || p.RuleSet.Validator != nil {
		return true
	}
	return p.Programs.Validator == "" && slices.ContainsFunc(p.Kind.Limits, func(limit *Constraint) bool {
		isSize := limit.Key == RowsKey || limit.Key == ColsKey || limit.Key == AreaKey
		return isSize && (p.Limits.Or(limit.Key, limit.MaxRange) != limit.MaxRange ||
			p.getExpressionBounds().Or(limit.Key, limit.MaxRange).Max < limit.MaxRange.Max-1)
	})
}

// ListViolations returns one line for each violation of the judge's constraints. It stops with an error at the first
// test on which the validator itself fails.
func (p *Document) ListViolations() (lines []string, err error) {
	for i, board := range p.Boards {
		for _, violation := range p.Problem.Check(board) {
			if violation.Err != nil {
				return nil, p.WrapWithBoard(i, violation.Err)
			}
			lines = append(lines, p.WrapWithBoard(i, errors.New(violation.Message)).Error())
		}
	}
	if lines = append(lines, p.listTestRuleViolations()...); lines != nil {
		return lines, nil
	}
	return p.validateMultiBoardTests()
}

// Violations is ListViolations with a validator failure as the only line. It suits callers that have no validator.
func (p *Document) Violations() []string {
	lines, err := p.ListViolations()
	if err != nil {
		return []string{err.Error()}
	}
	return lines
}

// validateMultiBoardTests runs the validator on each test of more than one board, and returns its rejections.
func (p *Document) validateMultiBoardTests() (lines []string, err error) {
	if p.Problem.RuleSet.Validator == nil {
		return nil, nil
	}
	for _, test := range p.Tests() {
		if len(test.Boards) == 1 && !p.Problem.defersValidation(test.Boards[0]) {
			continue
		}
		rejection, err := p.Problem.RuleSet.Validator(test.Boards)
		if err != nil {
			return nil, i18n.Errorf("%s: %w", test.GetName(), err)
		}
		if rejection != "" {
			lines = append(lines, i18n.T("%s: %s", test.GetName(), rejection))
		}
	}
	return lines, nil
}

// CheckConstraints reports whether the test satisfies the constraints. err means that the validator itself failed.
func (t *TestCase) CheckConstraints() (valid bool, err error) {
	for _, board := range t.Boards {
		if violations := t.Problem.Check(board); len(violations) > 0 {
			return false, violations[0].Err
		}
	}
	if t.CheckTestRules() != nil {
		return false, nil
	}
	rejections, err := t.AsDocument().validateMultiBoardTests()
	return err == nil && rejections == nil, err
}

// WithinConstraints is CheckConstraints for callers that treat a validator failure as "not known to be valid".
func (t *TestCase) WithinConstraints() bool {
	valid, _ := t.CheckConstraints()
	return valid
}
