package constraint

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/schema"
)

type termKind uint8

const (
	// measureTerm is a number that a limit measures: a side, a value of the board, or the count of a list.
	measureTerm termKind = iota
	// lengthTerm is the length of a list that has no count. Only the solver uses it.
	lengthTerm
	// coordinateTerm is the row or the column of a named point.
	coordinateTerm
	// fieldTerm is an integer or a coordinate of a record.
	fieldTerm
	// cellTerm is the number in a cell.
	cellTerm
	// wordTerm is a string. It is only an argument of other terms.
	wordTerm
	wordLengthTerm
	countTerm
	// layerCountTerm is a count in a layer, which has no buckets in the solver.
	layerCountTerm
	casesTerm
	totalTerm

	// The rest are booleans.
	wordEqualsTerm
	// decimalTerm compares a decimal field with constants.
	decimalTerm
	borderTerm
	connectedTerm
	reachableTerm
	distinctTerm
)

// term is something that is read from the input: a leaf of an expression, and a variable of the solver.
type term struct {
	kind termKind
	// text is the canonical spelling, which identifies the term in its Set. index is its position there.
	text  string
	index int
	// scope is set if the term has a value for each record or cell. For a distinctTerm it is nil, and members have it.
	scope *scope
	// limit is the one that bounds the term, if there is one, and param the value of the board that holds it.
	limit *model.Constraint
	param *model.Param
	// field and fieldIndex describe a field of a record or, for a coordinateTerm, give the index of its point.
	field      model.Field
	fieldIndex int
	// point is what a coordinate is part of.
	point *point

	// layer is nil if symbols are those of the first grid.
	layer    *layer
	symbols  []int
	from, to endpoint
	// members are what a distinctTerm compares, or the word of a wordLengthTerm or a wordEqualsTerm.
	members []*term
	literal string
	bounds  []bound
	// operand is what a totalTerm sums.
	operand *node
}

func (t *term) isBoolean() bool { return t.kind >= wordEqualsTerm }

func (t *term) dependsOnTest() bool { return t.kind == casesTerm || t.kind == totalTerm }

// scope is a list or the grid: what a rule must hold for in every record or cell.
type scope struct {
	// list is nil for the grid.
	list   *model.Param
	fields []*term
	// The number of records is the value of length plus lengthOffset.
	length       *term
	lengthOffset int
}

// point is a named point, or a point in each record of a list.
type point struct {
	name     string
	row, col *term
}

// getCell returns the cell of p, given the value of each term.
func (p *point) getCell(values []int) geom.Cell {
	return geom.Cell{Row: p.row.field.ToBoardCoordinate(values[p.row.index]), Col: p.col.field.ToBoardCoordinate(values[p.col.index])}
}

// endpoint is the cells at one end of a path: those with some symbols, those of a point, or the one at (row, col).
type endpoint struct {
	text     string
	symbols  []int
	point    *point
	row, col *node
}

// intern returns the term of s that is spelled as t, first adding t if there is none.
func (s *Set) intern(t term) *term {
	if existing := s.termsByText[t.text]; existing != nil {
		return existing
	}
	t.index = len(s.terms)
	s.terms, s.termsByText[t.text] = append(s.terms, &t), &t
	return &t
}

func (s *Set) findLimit(matches func(*model.Constraint) bool) *model.Constraint {
	if index := slices.IndexFunc(s.limits, matches); index >= 0 {
		return s.limits[index]
	}
	return nil
}

func (s *Set) findLimitByKey(key string) *model.Constraint {
	return s.findLimit(func(limit *model.Constraint) bool { return limit.Key == key && !limit.Counts })
}

func (s *Set) declareName(t term) *term {
	s.names[t.text] = s.intern(t)
	return s.names[t.text]
}

// declareField declares a field of the input. The row and the column of a point declare the point too.
func (s *Set) declareField(t term) *term {
	t.text = t.field.Name
	if !t.field.IsGeometric() {
		t.limit = s.findLimitByKey(t.text)
		return s.declareName(t)
	}
	t.text = strings.TrimSuffix(t.field.String(), "0")
	if !t.field.IsCoordinate() {
		return s.declareName(t)
	}
	name := t.field.Name + [...]string{"", " top left", " bottom right"}[t.field.Edge] // a corner cannot be named
	if t.point = s.findPoint(name); t.point == nil {
		t.point = &point{name: name}
		s.points = append(s.points, t.point)
	}
	declared := s.declareName(t)
	if t.field.Type == model.RowField {
		t.point.row = declared
	} else {
		t.point.col = declared
	}
	return declared
}

// layout is what the Geometry of a custom problem says about its input format.
type layout interface {
	ListScalarFields() []model.Field
	GetSide(axis int) schema.Length
	// IsStacked reports whether the first grid is one of a stack, and ListFirstGrids returns that stack or the grid alone.
	IsStacked() bool
	ListFirstGrids(*model.Board) []cells.Content
}

func (s *Set) isStacked() bool { return s.layout != nil && s.layout.IsStacked() }

// countCells returns the number of cells with symbols in the first grid of board and the rest of its stack.
func (s *Set) countCells(board *model.Board, symbols []int) (count int) {
	if !s.isStacked() {
		return countSymbols(board.Content, symbols)
	}
	for _, content := range s.layout.ListFirstGrids(board) {
		count += countSymbols(content, symbols)
	}
	return count
}

// declareNames makes a term of everything that the input of s.kind names.
func (s *Set) declareNames() {
	blank := s.kind.NewBlankBoard()
	for _, limit := range s.limits {
		if limit.Measure != nil && !limit.Counts && limit.Key != model.AreaKey {
			s.declareName(term{kind: measureTerm, text: limit.Key, limit: limit})
		}
	}
	s.rows, s.cols = s.names[model.RowsKey], s.names[model.ColsKey]
	if s.kind.Square {
		s.cols, s.names[model.ColsKey], s.names[sizeName] = s.rows, s.rows, s.rows
	}
	var scalarFields []model.Field
	if s.layout, _ = s.kind.Geometry.(layout); s.layout != nil {
		scalarFields = s.layout.ListScalarFields()
	}
	for _, field := range scalarFields {
		if !field.IsCoordinate() || field.Edge != model.NoEdge {
			continue
		}
		index := slices.IndexFunc(cells.ListNamedPoints(blank.Content), func(p cells.NamedPoint) bool { return p.Name == field.Name })
		s.declareField(term{kind: coordinateTerm, field: field, fieldIndex: index})
	}
	for _, param := range s.kind.Values {
		switch {
		case param.Type == model.IntegerValue:
			s.names[param.Key].param = param
		case param.Type == model.ListValue:
			s.declareList(param, blank)
		case param.Type == model.StringValue:
			for _, field := range scalarFields {
				if field.Name == param.Key {
					s.declareName(term{kind: wordTerm, text: param.Key, param: param, field: field})
				}
			}
		}
	}
	if cells.Supports[cells.Paintable](blank.Content) {
		s.grid = &scope{}
		s.grid.fields = []*term{s.declareName(term{kind: cellTerm, text: gridName, scope: s.grid, limit: s.findLimitByKey(model.CellsKey)})}
	}
	s.declareLayers(blank)
	if s.kind.MultiTest {
		s.cases = s.intern(term{kind: casesTerm, text: casesName + "()"})
	}
	if s.cases != nil && s.names[casesName] == nil {
		s.names[casesName] = s.cases
	}
}

func (s *Set) declareList(param *model.Param, blank *model.Board) {
	list := &scope{list: param}
	if count := s.findLimit(func(limit *model.Constraint) bool { return slices.Contains(limit.CountedLists, param.Key) }); count != nil {
		list.length, list.lengthOffset = s.names[count.Key], blank.Values.GetRecords(param).Len()-count.Measure(blank)
	} else {
		list.length = s.intern(term{kind: lengthTerm, text: "length of " + param.Key, param: param})
	}
	for index, field := range param.DefaultRecords.Fields() {
		kind := fieldTerm
		if field.IsString() {
			kind = wordTerm
		}
		list.fields = append(list.fields, s.declareField(term{kind: kind, scope: list, field: field, fieldIndex: index}))
	}
	s.lists = append(s.lists, list)
}

// getTag returns the type of the records that have t, or "" if all have.
func (t *term) getTag() string {
	if t.members != nil {
		return t.members[0].field.Tag
	}
	return t.field.Tag
}

func (s *Set) findPoint(name string) *point {
	if index := slices.IndexFunc(s.points, func(p *point) bool { return p.name == name }); index >= 0 {
		return s.points[index]
	}
	return nil
}

func (s *Set) newAreaNode() *node {
	return newOperation(opMultiply, newTermNode(s.rows), newTermNode(s.cols))
}

// getNumber returns the integer that the symbol piece spells, if it is one.
func (s *Set) getNumber(piece int) (number int, isNumber bool) {
	if numeric, isNumeric := s.kind.CellFormat.(numberFormat); isNumeric {
		return numeric.GetNumber(piece)
	}
	number, err := strconv.Atoi(s.kind.GetSymbol(piece).Token)
	return number, err == nil
}

// numberFormat is a cells.CellFormat whose cells can hold any integer.
type numberFormat interface {
	GetNumber(piece int) (number int, isNumber bool)
}

func (s *Set) hasAnyNumbers() bool {
	_, isNumeric := s.kind.CellFormat.(numberFormat)
	return isNumeric
}

func (s *Set) hasRealCells() bool {
	_, err := s.kind.ParseSymbol("0.123")
	return err == nil
}

// listSymbols returns the pieces of the palette and the empty cell.
func (s *Set) listSymbols() []int { return slices.Compact(slices.Concat([]int{0}, s.kind.Brushes())) }

// parseName parses a name that is not called, with the comparison that must follow a point or a word.
func (p *parser) parseName(at token) *node {
	s := p.set
	t, named := s.names[at.text], s.findPoint(at.text)
	switch {
	case named != nil:
		return p.parseEquality(at, i18n.N("%s is a point; write %s.row or %s.col, or compare it with another point", at.text, at.text, at.text),
			func(operand token) *node {
				if other := s.findPoint(operand.text); operand.kind == nameToken && other != nil {
					return newPointEquality(named, other)
				}
				return nil
			})
	case t == nil && at.text == model.AreaKey:
		return s.newAreaNode()
	case t == nil && at.text == casesName:
		return p.fail(at, i18n.Errorf("%s is only for an input that holds several cases", at.text))
	case t == nil:
		return p.fail(at, i18n.Errorf("unknown name %q; the names are %s", at.text, i18n.List(slices.Sorted(maps.Keys(s.names)))))
	case t.kind == wordTerm:
		p.checkComparable(at, t)
		return p.parseEquality(at, i18n.N("%s is a word; write len(%s), or compare it with a string", at.text, at.text), func(operand token) *node {
			if operand.kind != stringToken {
				return nil
			}
			text := at.text + " == " + quoteString(operand.text)
			return newTermNode(s.intern(term{kind: wordEqualsTerm, text: text, scope: t.scope, members: []*term{t}, literal: operand.text}))
		})
	case t.kind == cellTerm && (s.isStacked() || s.hasRealCells()):
		return p.fail(at, i18n.Errorf("%s is only for a single grid of integers; bound other cells in [limits]", at.text))
	case t.kind == cellTerm && !s.hasAnyNumbers() && !slices.ContainsFunc(s.listSymbols(), func(piece int) bool { _, is := s.getNumber(piece); return is }):
		return p.fail(at, i18n.Errorf("the cells are not numbers; use count, border, connected or reachable"))
	}
	return &node{op: opTerm, term: t, text: at.text}
}

func (p *parser) checkComparable(at token, t *term) {
	if t.field.Type == model.TextField {
		p.fail(at, i18n.Errorf("%s is a line of text, which a constraint cannot use", t.text))
	} else if t.field.Type == model.RealField {
		p.fail(at, newDecimalError(t.text))
	}
}

// parseEquality parses == or != and an operand, for which newEquality returns the comparison or nil.
func (p *parser) parseEquality(at token, advice i18n.Phrase, newEquality func(operand token) *node) *node {
	c, _ := p.acceptComparison()
	equality := newEquality(p.next())
	if equality == nil || c != equal && c != less|greater {
		return p.fail(at, i18n.Errorf("%v", advice))
	}
	if c == equal {
		return equality
	}
	return newOperation(opNot, equality)
}

func newPointEquality(one, other *point) *node {
	compare := func(left, right *term) *node {
		shifted := newTermNode(right)
		if left.field.Base > right.field.Base {
			shifted = newOperation(opAdd, shifted, newConstant(1))
		} else if left.field.Base < right.field.Base {
			shifted = newOperation(opSubtract, shifted, newConstant(1))
		}
		return newComparison(newTermNode(left), equal, shifted)
	}
	return newOperation(opAnd, compare(one.row, other.row), compare(one.col, other.col))
}
