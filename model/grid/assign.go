package grid

import (
	"iter"

	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Assign returns the grid with each of pieces on its cell, which must be on the board.
func (g *Dense[T]) Assign(pieces iter.Seq2[geom.Cell, int]) cells.Content {
	next := g.Clone()
	for cell, piece := range pieces {
		next.Cells[g.Index(cell)] = T(piece)
	}
	return next
}
