package geom

import (
	"iter"

	"boardlab/model/i18n"
)

// Size is a board's rows and columns.
type Size struct{ Rows, Cols int }

// Dimensions returns the size, for the content that embeds it.
func (s Size) Dimensions() Size { return s }

// Area returns all the cells.
func (s Size) Area() Area { return Area{Cell{1, 1}, Cell{s.Rows, s.Cols}} }

// Has reports whether c is on the board.
func (s Size) Has(c Cell) bool { return 1 <= c.Row && c.Row <= s.Rows && 1 <= c.Col && c.Col <= s.Cols }

// Index returns c's place among the cells, row by row.
func (s Size) Index(c Cell) int { return (c.Row-1)*s.Cols + c.Col - 1 }

// CellAt is the inverse of Index.
func (s Size) CellAt(index int) Cell { return Cell{index/s.Cols + 1, index%s.Cols + 1} }

// CheckSides refuses a size with no cells, or with a side past a limit.
func (s Size) CheckSides(limit int) error {
	if s.Rows < 1 || s.Cols < 1 {
		return i18n.Errorf("a board needs at least one row and one column")
	}
	if s.Rows > limit || s.Cols > limit {
		return i18n.Errorf("%d × %d is past the limit of %d × %d", s.Rows, s.Cols, limit, limit)
	}
	return nil
}

// OffBoard is the error for a cell that the board does not have.
func (s Size) OffBoard(c Cell) error {
	return i18n.Errorf("%v is off the %d × %d board", c, s.Rows, s.Cols)
}

// ListBorderCells yields each cell on a board's edge once.
func (s Size) ListBorderCells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := 1; row <= s.Rows; row++ {
			stride := max(s.Cols-1, 1)
			if row == 1 || row == s.Rows {
				stride = 1
			}
			for col := 1; col <= s.Cols; col += stride {
				if !yield(Cell{Row: row, Col: col}) {
					return
				}
			}
		}
	}
}
