package constraint

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// evaluation has the value of each term on one board, and on the current record or cell.
type evaluation struct {
	*Set
	board  *model.Board
	values []int
	// offenders has, for each predicate that is false, the cells that make it so and what else there is to say.
	offenders map[*term]*model.Violation
	// undefined has the terms that overflow.
	undefined []*term
	// unavailable has those of listed cells on a board past MaxListedArea.
	unavailable []*term
}

// newEvaluation computes the terms of board that are in no scope, and that include accepts.
func (s *Set) newEvaluation(board *model.Board, include func(*term) bool) *evaluation {
	e := &evaluation{Set: s, board: board, values: make([]int, len(s.terms)), offenders: map[*term]*model.Violation{}}
	for _, t := range s.usedTerms {
		if t.scope == nil && !t.dependsOnTest() && include(t) {
			e.values[t.index] = e.computeTerm(t)
		}
	}
	return e
}

func includeAll(*term) bool { return true }

func (e *evaluation) computeTerm(t *term) int {
	switch t.kind {
	case measureTerm:
		return t.limit.Measure(e.board)
	case lengthTerm:
		return e.board.Values.GetRecords(t.param).Len()
	case coordinateTerm:
		named := cells.ListNamedPoints(e.board.Content)[t.fieldIndex]
		if t.field.Type == model.RowField {
			return t.field.FromBoardCoordinate(named.Row)
		}
		return t.field.FromBoardCoordinate(named.Col)
	case wordTerm:
		return 0
	case wordLengthTerm, wordEqualsTerm, decimalTerm:
		return t.computeFromWord(e.board.Values.Text(t.members[0].param))
	case countTerm:
		return e.countCells(e.board, t.symbols)
	}
	content, isAvailable := e.getContent(t.layer)
	if !isAvailable { // the rule on the area reports it
		e.unavailable = append(e.unavailable, t)
		return 0
	}
	if t.kind == layerCountTerm {
		return countSymbols(content, t.symbols)
	}
	var found model.Violation
	if e.withContent(content).checkPredicate(t, &found) {
		return 1
	}
	if t.layer != nil && t.layer.param != nil { // the marks would be drawn on the first grid
		found.Marks = nil
	}
	e.offenders[t] = &found
	return 0
}

func (t *term) computeFromWord(word string) int {
	if t.kind == wordLengthTerm {
		return utf8.RuneCountInString(word)
	}
	if t.kind == decimalTerm {
		return model.SwitchValue(t.isWithinBounds(word))
	}
	return model.SwitchValue(word == t.literal)
}

// loadItems sets the terms of sc to each of its records or numeric cells in turn, and yields the index of that.
// It skips the records that lack item, which is one of those terms.
func (e *evaluation) loadItems(item *term) iter.Seq[int] {
	sc, tag := item.scope, item.getTag()
	return func(yield func(int) bool) {
		if sc.list == nil {
			for index, piece := range listPieces(e.board.Content) {
				number, isNumber := e.getNumber(piece)
				if e.values[sc.fields[0].index] = number; isNumber && !yield(index) {
					return
				}
			}
			return
		}
		records, terms := e.board.Values.GetRecords(sc.list), e.listScopeTerms(sc)
		for index := range records.Len() {
			if tag != "" && records.GetString(index, 0) != tag {
				continue
			}
			for _, t := range terms {
				if t.kind == fieldTerm {
					e.values[t.index] = records.GetInteger(index, t.fieldIndex)
				} else if t.kind != wordTerm {
					e.values[t.index] = t.computeFromWord(records.GetString(index, t.members[0].fieldIndex))
				}
			}
			if !yield(index) {
				return
			}
		}
	}
}

// listScopeTerms returns the fields of sc, and then the used terms that are computed from its words.
func (s *Set) listScopeTerms(sc *scope) []*term {
	return slices.Concat(sc.fields, slices.DeleteFunc(slices.Clone(s.usedTerms), func(t *term) bool { return t.scope != sc || t.members == nil }))
}

// markPoints marks the cell of each point that has a coordinate among terms.
func (e *evaluation) markPoints(violation *model.Violation, terms []*term) {
	for _, p := range e.points {
		if p.row != nil && p.col != nil && (slices.Contains(terms, p.row) || slices.Contains(terms, p.col)) && e.board.Has(p.getCell(e.values)) {
			violation.Point(p.getCell(e.values))
		}
	}
}

// appendKey appends the value of one field to the key by which distinct compares records.
func appendKey(key []byte, value model.FieldValue) []byte {
	return append(append(binary.AppendVarint(key, int64(value.Integer)), value.Text...), '\n')
}

func getFieldValue(records *model.Records, recordIndex, fieldIndex int) model.FieldValue {
	if records.Fields()[fieldIndex].IsString() {
		return model.FieldValue{Text: records.GetString(recordIndex, fieldIndex)}
	}
	return model.FieldValue{Integer: records.GetInteger(recordIndex, fieldIndex)}
}

func (e *evaluation) checkDistinctRecords(t *term, found *model.Violation) bool {
	list := t.members[0].scope
	records := e.board.Values.GetRecords(list.list)
	firstIndexes := make(map[string]int, records.Len())
	var key []byte
	for index := range e.loadItems(t.members[0]) {
		key = key[:0]
		for _, member := range t.members {
			key = appendKey(key, getFieldValue(records, index, member.fieldIndex))
		}
		first, isDuplicate := firstIndexes[string(key)]
		if !isDuplicate {
			firstIndexes[string(key)] = index
			continue
		}
		if found.Message == "" {
			found.Message = i18n.T("records %d and %d are equal", first+1, index+1)
		}
		e.markPoints(found, t.members)
	}
	return found.Message == ""
}

// describeValues returns the values that make r false, and marks their cells.
func (e *evaluation) describeValues(r *rule, violation *model.Violation) (details []string) {
	if _, isDefined := r.root.evaluate(e.values); !isDefined || e.hasUndefinedTerm(r) {
		details = append(details, i18n.T("it overflows 64 bits, divides by zero or has a negative exponent"))
	}
	for _, t := range r.terms {
		if found := e.offenders[t]; found != nil {
			details, violation.Marks = append(details, found.Message), append(violation.Marks, found.Marks...)
		} else if !t.isBoolean() && !slices.Contains(e.undefined, t) {
			details = append(details, fmt.Sprintf("%s = %d", strings.TrimSuffix(t.text, "()"), e.values[t.index]))
		}
		if t.kind == countTerm && e.isTooLarge(r, t) {
			markSymbols(violation, e.board.Content, t.symbols)
		}
	}
	return details
}

// isTooLarge reports whether r could hold if only t were smaller.
func (e *evaluation) isTooLarge(r *rule, t *term) bool {
	if e.values[t.index] == 0 || r.dependsOnTest {
		return false
	}
	s := &solver{Set: e.Set}
	for _, value := range e.values {
		s.domains = append(s.domains, model.Exactly(value))
	}
	s.domains[t.index] = model.Range{Max: e.values[t.index] - 1}
	return s.isPossible(r)
}

func (e *evaluation) hasUndefinedTerm(r *rule) bool {
	return slices.ContainsFunc(e.undefined, func(t *term) bool { return slices.Contains(r.terms, t) })
}

func (e *evaluation) checkRule(r *rule) (violation model.Violation, isViolated bool) {
	violation.IsExpression = true
	describe := func(location ...string) {
		violation.Message, isViolated = i18n.T("%s does not hold", r.root.String()), true
		if details := append(location, e.describeValues(r, &violation)...); details != nil {
			violation.Message = i18n.T("%s: %s", violation.Message, i18n.List(details))
		}
	}
	if r.scope == nil || e.hasUndefinedTerm(r) {
		if !r.root.holds(e.values) || e.hasUndefinedTerm(r) {
			describe()
			e.markPoints(&violation, r.terms)
		}
		return violation, isViolated
	}
	failureCount := 0
	for index := range e.loadItems(r.item) {
		if r.root.holds(e.values) {
			continue
		}
		if r.scope.list == nil {
			cell := e.board.Dimensions().CellAt(index)
			if violation.Point(cell); !isViolated {
				describe(i18n.T("at %v", cell))
			}
		} else if e.markPoints(&violation, r.scope.fields); !isViolated {
			describe(i18n.T("in record %d", index+1))
		}
		if failureCount++; failureCount == model.MaxViolationMarks {
			break
		}
	}
	return violation, isViolated
}

// listViolations checks the rules whose dependsOnTest is as given.
func (e *evaluation) listViolations(dependsOnTest bool) (violations []model.Violation) {
	for _, r := range e.rules {
		if r.dependsOnTest != dependsOnTest || slices.ContainsFunc(r.terms, func(t *term) bool { return slices.Contains(e.unavailable, t) }) {
			continue
		}
		if violation, isViolated := e.checkRule(r); isViolated {
			violations = append(violations, violation)
		}
	}
	return violations
}

// CheckBoard implements model.ConstraintSet.
func (s *Set) CheckBoard(board *model.Board) []model.Violation {
	return s.newEvaluation(board, includeAll).listViolations(false)
}

// CheckTest implements model.ConstraintSet.
func (s *Set) CheckTest(boards []*model.Board) (violations []model.Violation) {
	if !s.HasTestRules() {
		return nil
	}
	needed := map[*term]bool{}
	for _, r := range s.rules {
		for _, t := range r.terms {
			needed[t] = needed[t] || r.dependsOnTest
		}
	}
	for _, t := range slices.Backward(s.usedTerms) {
		for _, input := range t.listInputs() {
			needed[input] = needed[input] || needed[t]
		}
	}
	evaluations := make([]*evaluation, len(boards))
	for i, board := range boards {
		evaluations[i] = s.newEvaluation(board, func(t *term) bool { return needed[t] })
	}
	for _, t := range s.usedTerms {
		if t.dependsOnTest() {
			setTestTerm(t, evaluations)
		}
	}
	for _, e := range evaluations {
		if violations = e.listViolations(true); violations != nil {
			break
		}
	}
	for i := range violations {
		violations[i].Marks = nil // they may be on any board of the test
	}
	return violations
}

// setTestTerm computes the number of cases or a total, and stores it in each of evaluations.
func setTestTerm(t *term, evaluations []*evaluation) {
	sum, isDefined := 0, true
	for i := 0; i < len(evaluations) && isDefined; i++ {
		value := 1
		if t.kind == totalTerm {
			value, isDefined = t.operand.evaluate(evaluations[i].values)
		}
		if isDefined {
			sum, isDefined = applyOperator(opAdd, sum, value)
		}
	}
	for _, e := range evaluations {
		if e.values[t.index] = sum; !isDefined {
			e.undefined = append(e.undefined, t)
		}
	}
}

// listEndpointCells returns the cells of end, which may be off the board.
func (e *evaluation) listEndpointCells(end endpoint) (found []geom.Cell) {
	switch {
	case end.row != nil:
		row, isRowDefined := end.row.evaluate(e.values)
		col, isColDefined := end.col.evaluate(e.values)
		if !isRowDefined || !isColDefined {
			return []geom.Cell{{}}
		}
		return []geom.Cell{{Row: row, Col: col}}
	case end.point == nil:
		return slices.Collect(listSymbolCells(e.board.Content, end.symbols))
	case end.point.row.scope == nil:
		return []geom.Cell{end.point.getCell(e.values)}
	}
	for range e.loadItems(end.point.row) {
		found = append(found, end.point.getCell(e.values))
	}
	return found
}
