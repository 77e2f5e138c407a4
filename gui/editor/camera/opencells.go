package camera

import (
	"slices"

	"boardlab/model/cells"
	"boardlab/model/geom"
)

// listOpenCells returns the cells whose lines stay open in the compact view of a board without a grid, so that they can be
// painted: those round the visited cell and, while there are few figures, round each figure and corner.
func (c *Camera) listOpenCells() (openCells []geom.Cell) {
	const maxSurroundedCount, visitedMargin = 40, 3
	if !c.doc.IsGridless() {
		return nil
	}
	board := c.doc.Board()
	surround := func(cell geom.Cell, margin int) {
		for offset := -margin; offset <= margin; offset++ {
			openCells = append(openCells, board.Area().Clamp(cell.Plus(geom.Cell{Row: offset, Col: offset})))
		}
	}
	if !c.visited.None() {
		surround(c.visited, visitedMargin)
	}
	used := slices.Collect(board.Content.(cells.Foldable).InUse())
	for _, list := range c.doc.GetShapes().Lists {
		if list.Records.Len() > maxSurroundedCount {
			return openCells
		}
		for recordIndex := range list.Records.Len() {
			for figure := range list.IterateFigures(recordIndex) {
				used = append(used, figure.From, figure.To)
			}
		}
	}
	for _, cell := range used {
		surround(cell, 1)
	}
	return openCells
}
