package model

import (
	"maps"
	"slices"

	"boardlab/model/i18n"
)

// Guidance is what the user's boards show about a custom problem that neither its input format nor a constraint can say.
type Guidance struct {
	// Dependent names a part of the input whose length may follow the size of the grid or a value, if there is one.
	// A generated or shrunk board must then keep the size and the values of one of the user's boards.
	Dependent string
	// UnseenPieces lists the digits that lie between those on the user's boards and are on none. No cell may hold one.
	UnseenPieces []int
	// StatedLimits has the ranges without any guess, if the problem has expressions. Those may need more than was guessed.
	StatedLimits Limits
}

// ConstraintGuesser derives from the user's boards what a judge is likely to allow, where its constraints are unknown.
type ConstraintGuesser interface {
	// SuggestConstraints returns the constraints that boards suggest.
	SuggestConstraints(boards []*Board) Limits
	// SuggestSides is the part of SuggestConstraints that bounds rows and cols. It reads no cell.
	SuggestSides(boards []*Board) Limits
	// FindDependentPart returns Guidance.Dependent. It reads no cell.
	FindDependentPart(boards []*Board) string
	// Guide returns p with the Guidance of boards and of the user's own constraints, and forbids what departs from it.
	Guide(p *Problem, boards []*Board, constraints Limits) *Problem
}

// noGuesses is the ConstraintGuesser of a kind whose constraints are built in.
type noGuesses struct{}

func (noGuesses) SuggestConstraints([]*Board) Limits              { return nil }
func (noGuesses) SuggestSides([]*Board) Limits                    { return nil }
func (noGuesses) FindDependentPart([]*Board) string               { return "" }
func (noGuesses) Guide(p *Problem, _ []*Board, _ Limits) *Problem { return p }

// HasBuiltInConstraints reports whether the kind knows the judge's constraints, including those on the boards in one test.
func (k *Kind) HasBuiltInConstraints() bool { return k.ConstraintGuesser == nil }

// GetConstraintGuesser returns the kind's ConstraintGuesser, or one that guesses nothing.
func (k *Kind) GetConstraintGuesser() ConstraintGuesser {
	if k.HasBuiltInConstraints() {
		return noGuesses{}
	}
	return k.ConstraintGuesser
}

// IsRigid reports whether a generated or shrunk board must keep the size and the values of one of the user's boards.
func (p *Problem) IsRigid() bool { return p.Kind.FixedSize || p.RuleSet.Guidance.Dependent != "" }

// WithGuidance returns the problem for generating and shrinking boards like some others. Where the judge's limits are not
// known, it keeps to what those boards show to be allowed.
func (p *Problem) WithGuidance(like []*Board) *Problem {
	if len(like) > 0 && len(WithoutRaw(like)) == 0 { // no test shows that the input format is the problem's
		return p.WithRuleSet(func(v *RuleSet) {
			v.Generators = slices.DeleteFunc(slices.Clone(v.Generators), func(g *Generator) bool { return !g.Whole })
		})
	}
	like = WithoutRaw(like)
	guided := p.Reconfigure(func(t *ProblemConfig) {
		maps.Copy(t.Limits, p.SuggestLimits(like))
		for _, limit := range p.Kind.AllLimits() {
			if _, set := t.Limits[limit.Key]; set || limit.Like == nil {
				continue
			}
			seen, some := limit.MeasureRange(like...)
			if !some {
				seen = Range{1, 9}
			}
			t.Limits[limit.Key] = limit.Like(seen)
		}
		p.guideArea(t.Limits, like)
		if p.Constraints != nil {
			p.narrowLimits(t.Limits)
		}
	})
	guided = p.Kind.GetConstraintGuesser().Guide(guided, like, p.Limits)
	if p.Constraints != nil {
		guided = guided.WithRuleSet(func(v *RuleSet) { v.Guidance.StatedLimits = p.GetAllowedRanges() })
	}
	guided.Like = like
	return guided
}

// SuggestLimits returns the limits that all of boards satisfy, that are unlikely to hold by chance, and that the problem
// does not set. They are guesses: nothing enforces them, but Guided keeps to them.
func (p *Problem) SuggestLimits(boards []*Board) Limits {
	if boards = WithoutRaw(boards); len(boards) == 0 {
		return nil
	}
	suggested := p.Kind.GetConstraintGuesser().SuggestConstraints(boards)
	maps.DeleteFunc(suggested, func(key string, r Range) bool {
		_, set := p.Limits[key]
		return set || p.getExpressionBounds().Or(key, Range{1, 0}) == r
	})
	return suggested
}

// DescribeLimits returns a line in words for each of limits, in the order of AllLimits.
func (k *Kind) DescribeLimits(limits Limits) (lines []string) {
	for _, limit := range k.AllLimits() {
		if allowed, set := limits[limit.Key]; set {
			lines = append(lines, i18n.T("%s: %s", limit.Label.String(), limit.DescribeRange(allowed)))
		}
	}
	return lines
}
