package grid

import (
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Gather returns the grid whose row i+1 is row sourceRows[i] of g, and likewise for its columns. The named points do not move.
func (g *Dense[T]) Gather(sourceRows, sourceCols []int) cells.Content {
	next := Blank[T](geom.Size{Rows: len(sourceRows), Cols: len(sourceCols)})
	next.Pins = g.Pins
	firstCopies := make([][]T, g.Rows+1)
	for i, sourceRow := range sourceRows {
		row, source := next.Row(i+1), g.Row(sourceRow)
		if firstCopies[sourceRow] != nil {
			copy(row, firstCopies[sourceRow])
			continue
		}
		for j, sourceCol := range sourceCols {
			row[j] = source[sourceCol-1]
		}
		firstCopies[sourceRow] = row
	}
	return next
}

// Replace returns the grid with replacement on every cell that has piece.
func (g *Dense[T]) Replace(piece, replacement int) cells.Content {
	next := g.Clone()
	for i, cell := range next.Cells {
		if cell == T(piece) {
			next.Cells[i] = T(replacement)
		}
	}
	return next
}
