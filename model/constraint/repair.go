package constraint

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// repairer changes a generated board until it satisfies a Set. Each round solves for the values that the terms should
// have, nearest to those that they have, and then edits the board to match.
type repairer struct {
	*Set
	random *rand.Rand
	args   model.GeneratorArgs
	board  *model.Board
	// goal has the solution of the current round, and values the same as the input of node.evaluate.
	goal   *solver
	values []int
	// draft is nil until a cell is edited.
	draft *gridDraft
	// layer is that of the draft, or nil for the first grid.
	layer *layer
	// maxCounts has what a count in a layer reached, where locked cells kept it from its goal.
	maxCounts map[*term]int
}

// Repair implements model.ConstraintSet.
func (s *Set) Repair(random *rand.Rand, board *model.Board, args model.GeneratorArgs) (*model.Board, error) {
	const maxRounds = 6
	r := &repairer{Set: s, random: random, args: args, board: board, maxCounts: map[*term]int{}}
	for round := 0; ; round++ {
		r.repairDecimals()
		current := s.newEvaluation(r.board, includeAll)
		violations := current.listViolations(false)
		if violations == nil && round == 0 && !s.HasTestRules() {
			return r.board, nil
		}
		isUnchanged, err := r.solveGoal(current)
		switch {
		case err != nil:
			return nil, err
		case violations == nil && isUnchanged:
			return r.board, nil
		case round == maxRounds && violations != nil:
			return nil, errors.New(violations[0].Message)
		case round == maxRounds:
			return nil, i18n.Errorf("the symbols do not fit on the board in the required numbers")
		}
		r.applyGoal(current)
	}
}

// isAdjustable reports whether a repair may change t, which is in no scope.
func (r *repairer) isAdjustable(t *term) bool {
	switch t.kind {
	case measureTerm:
		isValue := t.param != nil || t.limit.CountedLists != nil
		return isValue && !r.args.IsRigid && !r.args.Asked.Has(&model.Param{Key: t.text})
	case coordinateTerm:
		return !r.args.IsRigid
	}
	return t.kind == countTerm && !r.isStacked() || t.kind == layerCountTerm || t.kind >= borderTerm
}

// solveGoal sets r.goal and r.values, and reports whether the board already has those values. It gives up first the
// limits that were only guessed from the user's boards, and then the equal share of each total.
func (r *repairer) solveGoal(current *evaluation) (isUnchanged bool, err error) {
	for _, set := range []*Set{r.Set, r.WithCaseCount(0)} {
		for _, limits := range []model.Limits{r.args.Limits, r.args.Guidance.StatedLimits} {
			if limits == nil {
				continue
			}
			if isUnchanged, err = r.solveWithin(set.newSolver(limits), current); err == nil {
				return isUnchanged, nil
			}
		}
	}
	return false, err
}

func (r *repairer) solveWithin(v *solver, current *evaluation) (isUnchanged bool, err error) {
	values := append(slices.Clone(current.values), make([]int, len(v.buckets))...)
	size, buckets := r.board.Dimensions(), slices.Clone(v.buckets)
	remainingCount := size.Rows * size.Cols
	for _, bucket := range buckets { // the one without symbols is the last
		values[bucket.index] = remainingCount
		if bucket.symbols != nil {
			values[bucket.index] = countSymbols(r.board.Content, bucket.symbols)
		}
		remainingCount -= values[bucket.index]
	}
	// The board's cells come before its values, and the most common symbol makes up for the others.
	slices.SortStableFunc(buckets, func(a, b *term) int { return cmp.Compare(values[a.index], values[b.index]) })
	var adjustable []*term
	for _, t := range r.usedTerms {
		if t.scope != nil || t.dependsOnTest() {
			continue
		}
		if maxCount, isBounded := r.maxCounts[t]; isBounded {
			v.domains[t.index].Max = maxCount
		}
		if r.isAdjustable(t) {
			adjustable = append(adjustable, t)
		} else {
			v.domains[t.index] = model.Exactly(values[t.index])
		}
	}
	r.random.Shuffle(len(adjustable), func(i, j int) { adjustable[i], adjustable[j] = adjustable[j], adjustable[i] })
	terms := slices.Concat(buckets, adjustable)
	if !v.solve(terms, func(t *term, domain model.Range) int {
		if t.kind == countTerm || t.kind == layerCountTerm || domain.Has(values[t.index]) {
			return values[t.index]
		}
		return r.drawValue(t, domain)
	}) {
		return false, v.newConflictError(model.Exactly(size.Rows), model.Exactly(size.Cols))
	}
	isUnchanged = true
	for _, t := range terms {
		isUnchanged = isUnchanged && values[t.index] == v.domains[t.index].Min
		values[t.index] = v.domains[t.index].Min
	}
	r.goal, r.values = v, values
	return isUnchanged, nil
}

// getPreferredRange returns the part of domain to draw t from: at least minWidth values, if it has so many, and otherwise
// no more than the limits that guide the generator allow.
func (r *repairer) getPreferredRange(t *term, domain model.Range, minWidth int) model.Range {
	guide := r.getWidestDomain(t, r.args.Limits)
	if guide.Min == anyValue.Min {
		guide.Min = min(1, guide.Max, domain.Max)
	}
	if guide.Max == anyValue.Max && !t.field.IsCoordinate() {
		guide.Max = max(guide.Min, domain.Min) + 8
	}
	if t.limit != nil && t.limit.CountedLists != nil {
		guide.Max = min(guide.Max, model.MaxMoves)
	}
	preferred := model.Range{Min: domain.Clamp(guide.Min), Max: domain.Clamp(guide.Max)}
	preferred.Max = domain.Clamp(max(preferred.Max, preferred.Min+minWidth-1))
	preferred.Min = domain.Clamp(min(preferred.Min, preferred.Max-minWidth+1))
	return preferred
}

func (r *repairer) drawUniform(values model.Range) int {
	return values.Min + r.random.IntN(values.Max-values.Min+1)
}

func (r *repairer) drawValue(t *term, domain model.Range) int {
	return r.drawUniform(r.getPreferredRange(t, domain, 1))
}

// listGoals returns the used predicates of a kind that should have the value expected.
func (r *repairer) listGoals(kind termKind, expected bool) []*term {
	return slices.DeleteFunc(slices.Clone(r.usedTerms), func(t *term) bool {
		return t.kind != kind || t.layer != r.layer || r.values[t.index] != model.SwitchValue(expected)
	})
}

// listScopeRules returns the rules that must hold for each record or cell of sc.
func (r *repairer) listScopeRules(sc *scope) []*rule {
	return slices.DeleteFunc(slices.Clone(r.rules), func(candidate *rule) bool { return candidate.scope != sc || candidate.dependsOnTest })
}

func (r *repairer) allHold(rules []*rule) bool {
	return !slices.ContainsFunc(rules, func(candidate *rule) bool { return !candidate.root.holds(r.values) })
}

// applyGoal edits the board towards r.values. One edit may undo another, which the next round then sees.
func (r *repairer) applyGoal(current *evaluation) {
	if r.prepareDraft() && r.paintBorders() {
		r.commitDraft() // the counts have changed, so the goal is out of date
		return
	}
	for _, t := range r.usedTerms {
		if t.kind == measureTerm && t.param != nil {
			r.board = r.board.WithValue(t.param, r.values[t.index])
		}
	}
	for _, p := range r.points {
		if slices.Contains(r.usedTerms, p.row) && p.row.kind == coordinateTerm {
			r.movePoint(p.row.fieldIndex, p.getCell(r.values))
		}
	}
	for _, list := range r.lists {
		if slices.Contains(r.usedTerms, list.length) && !r.args.IsRigid {
			r.repairList(list)
		}
	}
	if r.draft != nil {
		r.repairCells(current)
		r.commitDraft()
	}
	for _, l := range r.layers {
		if slices.ContainsFunc(r.usedTerms, func(t *term) bool { return t.layer == l }) {
			r.repairLayer(l, current)
		}
	}
}

// movePoint moves a named point, and takes the symbol under it along.
func (r *repairer) movePoint(index int, to geom.Cell) {
	if from := cells.ListNamedPoints(r.board.Content)[index].Cell; from != to {
		r.board = r.board.WithContent(r.board.Content.(cells.NamedPointHolder).MoveNamedPoint(index, to))
		if r.draft != nil {
			r.draft.swap(r.draft.Index(from), r.draft.Index(to))
		}
	}
}
