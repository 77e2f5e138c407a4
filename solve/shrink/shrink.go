// Package shrink minimises a failing test.
package shrink

import (
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
)

// shrinker cuts a test down for as long as it still fails.
type shrinker struct {
	test  *model.TestCase
	fails func(*model.TestCase) bool
	// stop is asked between cuts.
	stop func() bool
	// constrained says that the test is within the judge's constraints, which every cut must then keep to.
	constrained bool
	// err is the validator failure that ended the search.
	err error
}

// Minimize returns a failing test on which no single cut still fails, unless stop ends the search first. The
// error is that of a validator that itself failed.
func Minimize(test *model.TestCase, fails func(*model.TestCase) bool, stop func() bool) (*model.TestCase, error) {
	s := &shrinker{test: test, fails: fails}
	s.stop = func() bool { return s.err != nil || stop() }
	s.constrained, s.err = test.CheckConstraints()
	for before := (*model.TestCase)(nil); s.test != before && !s.stop(); {
		before = s.test
		s.cutRuns(func() int { return len(s.test.Boards) }, func(from, to int) bool {
			return to-from < len(s.test.Boards) && s.try(s.test.Splice(from, to))
		})
		for i := range s.test.Boards {
			s.cutBoard(i)
		}
	}
	return s.test, s.err
}

// isAllowed reports whether candidate satisfies the constraints that the original test satisfied.
func (s *shrinker) isAllowed(candidate *model.TestCase) (allowed bool) {
	if !s.constrained {
		return true
	}
	allowed, s.err = candidate.CheckConstraints()
	return allowed
}

func (s *shrinker) try(smaller *model.TestCase) bool {
	if s.stop() || !s.isAllowed(smaller) || !s.fails(smaller) {
		return false
	}
	s.test = smaller
	return true
}

// cutRuns tries to cut runs of items: long ones first, so that a large test falls in few tries.
func (s *shrinker) cutRuns(count func() int, cut func(from, to int) bool) {
	for length := count(); length > 0 && !s.stop(); length /= 2 {
		for to := count(); to > 0 && !s.stop(); to -= length {
			cut(max(to-length, 0), to)
		}
	}
}

func (s *shrinker) cutBoard(index int) {
	board := func() *model.Board { return s.test.Boards[index] }
	try := func(b *model.Board) bool {
		b = b.WithContent(b.Finished())
		return !b.SameAs(board()) && s.try(s.test.Splice(index, index+1, b))
	}
	cutLines := func(line geom.Cell) {
		count := func() int { return max(line.Row*board().Area().Rows(), line.Col*board().Area().Cols()) }
		s.cutRuns(count, func(from, to int) bool {
			return slices.ContainsFunc(without(s.test.Problem.Kind, board(), line.Times(from+1), line.Times(to-from)), try)
		})
	}
	cutParts := func() {
		for i := range board().Cuts() {
			s.cutRuns(func() int { return board().Cuts()[i].Len }, func(from, to int) bool {
				return try(board().WithContent(board().Cuts()[i].Without(from, to)))
			})
		}
	}
	// Whichever is the shorter list goes first: the lines of a grid, or the pieces of a vast board.
	if size := board().Dimensions(); board().Cuts()[0].Len < size.Rows*size.Cols {
		cutParts()
	}
	switch kind := s.test.Problem.Kind; {
	case s.test.Problem.IsRigid():
	case kind.Square:
		cutLines(geom.TopLeft)
		for cut := true; cut && board().Area().Rows() <= 12; {
			cut = slices.ContainsFunc(slices.Collect(board().Area().Cells()), func(at geom.Cell) bool {
				return slices.ContainsFunc(without(kind, board(), at, geom.TopLeft), try)
			})
		}
	default:
		cutLines(geom.Cell{Row: 1})
		cutLines(geom.Cell{Col: 1})
	}
	cutParts()
	if !s.test.Problem.IsRigid() {
		s.cutShapes(board, try)
	}
	for _, param := range s.test.Problem.Kind.Values {
		switch {
		case s.test.Problem.IsRigid():
		case param.Type == model.ListValue:
			getRecords := func() *model.Records { return board().Values.GetRecords(param) }
			s.cutRuns(func() int { return getRecords().Len() }, func(from, to int) bool {
				return try(s.test.Problem.Kind.Conform(board().WithRecords(param, getRecords().Delete(from, to))))
			})
		case param.Type == model.IntegerValue:
			minimum := param.Clamp(0)
			if s.constrained {
				minimum = s.test.Problem.GetAllowedRanges()[param.Key].Clamp(0)
			}
			for smaller := true; smaller && board().Values.Of(param) != minimum; {
				smaller = slices.ContainsFunc(lowered(s.test.Problem.Kind, board(), param, minimum), try)
			}
		}
	}
}

// without deletes count.Row rows and count.Col columns, starting with those of the cell at. It returns no board if none
// would be left, or if a point in a list would lose its cell: on another cell it could coincide with a point or a wall.
func without(kind *model.Kind, b *model.Board, at, count geom.Cell) []*model.Board {
	reshape := b.Dimensions().Inserted(at, count.Times(-1))
	if b.Values.HasPointDeletedBy(reshape) {
		return nil
	}
	smaller, err := kind.ReshapeBoard(b, reshape)
	if err != nil {
		return nil
	}
	return []*model.Board{smaller}
}

// lowered returns boards with a value nearer to another. The board often has to lose a line along with it, for a
// failure to remain.
func lowered(kind *model.Kind, b *model.Board, param *model.Param, minimum int) (boards []*model.Board) {
	value, used, less := b.Values.Of(param), b.Used(), b
	for step := value - minimum; step != 0; step /= 2 {
		less = b.WithValue(param, value-step)
		boards = append(boards, less)
	}
	if used.None() {
		return boards
	}
	for _, at := range []geom.Cell{used.Min, used.Max, {Row: used.Min.Row, Col: used.Max.Col}, {Row: used.Max.Row, Col: used.Min.Col}} {
		for _, count := range []geom.Cell{{Row: 1, Col: 1}, {Row: 1}, {Col: 1}} {
			boards = append(boards, without(kind, less, at, count)...)
		}
	}
	return boards
}
