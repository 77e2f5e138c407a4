package custom

import (
	"math/rand/v2"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// patternArgs is the input of a pattern.
type patternArgs struct {
	geom.Size
	*rand.Rand
	motif     uint64
	isExtreme bool
}

// chooseBetween returns minimum for the extreme form, and otherwise a number up to maximum.
func (a patternArgs) chooseBetween(minimum, maximum int) int {
	if a.isExtreme {
		return minimum
	}
	return minimum + a.IntN(maximum-minimum+1)
}

// levelFunc gives the level of a cell, from 0 (floor, or the minimum) to 1 (wall, or the maximum). row and col count from 0.
type levelFunc func(row, col int) float32

type pattern struct {
	model.Pattern
	newLevels func(patternArgs) levelFunc
}

func newPattern(title i18n.Phrase, isWorstCase bool, weight int, newLevels func(patternArgs) levelFunc) pattern {
	return pattern{model.Pattern{Title: title, IsWorstCase: isWorstCase, Weight: weight}, newLevels}
}

var patterns = []pattern{
	newPattern(i18n.N("Empty"), true, 1, func(patternArgs) levelFunc { return func(int, int) float32 { return 0 } }),
	newPattern(i18n.N("Snake"), true, 1, newSnake),
	newPattern(i18n.N("Staircase"), true, 1, newStaircase),
	newPattern(i18n.N("Spiral"), true, 1, adaptShape(spiral)),
	newPattern(i18n.N("Barrier"), true, 1, newBarrier),
	newPattern(i18n.N("Random"), true, 10, newNoise),
	newPattern(i18n.N("Checkerboard"), true, 1, newCheckerboard),
	newPattern(i18n.N("Full"), true, 1, func(patternArgs) levelFunc { return func(int, int) float32 { return 1 } }),
	newPattern(i18n.N("Gradient"), true, 1, newGradient),
	newPattern(i18n.N("Maze"), true, 2, adaptShape(maze)),
	newPattern(i18n.N("Nested rings"), false, 2, newRings),
	newPattern(i18n.N("Comb"), false, 1, newComb),
	newPattern(i18n.N("Rooms"), false, 1, adaptShape(rooms)),
	newPattern(i18n.N("Small components"), false, 2, newComponents),
	newPattern(i18n.N("Rectangles"), false, 3, newRectangles),
	newPattern(i18n.N("Repeated motif"), false, 3, newMotif),
}

func toLevel(isBlocked bool) float32 { return float32(model.SwitchValue(isBlocked)) }

func adaptShape(draw func(*rand.Rand, geom.Size, int) plan) func(patternArgs) levelFunc {
	return func(a patternArgs) levelFunc {
		drawn := draw(a.Rand, a.Size, 0)
		return func(row, col int) float32 { return toLevel(drawn.blocked[row*a.Cols+col]) }
	}
}

// newSnake has a wall after each band of rows, with a gap at alternate ends.
func newSnake(a patternArgs) levelFunc {
	period := a.chooseBetween(2, 4)
	return func(row, col int) float32 {
		return toLevel(row%period == period-1 && col != (1-row/period%2)*(a.Cols-1))
	}
}

// newStaircase is a snake along the anti-diagonals, so that a path turns at every cell.
func newStaircase(a patternArgs) levelFunc {
	period := a.chooseBetween(3, 5)
	return func(row, col int) float32 {
		diagonal := row + col
		gapRow := max(0, diagonal-a.Cols+1)
		if diagonal/period%2 == 1 {
			gapRow = min(diagonal, a.Rows-1)
		}
		return toLevel(diagonal%period == period-1 && row != gapRow)
	}
}

// newBarrier cuts the board with one wall, next to an end or anywhere, which may have a gap.
func newBarrier(a patternArgs) levelFunc {
	wallRow, gapCol := 1, -1
	if !a.isExtreme {
		wallRow = []int{1, a.Rows - 2, a.IntN(a.Rows)}[a.IntN(3)]
		gapCol = []int{-1, 0, a.Cols - 1, a.IntN(a.Cols)}[a.IntN(4)]
	}
	return func(row, col int) float32 { return toLevel(row == wallRow && col != gapCol) }
}

// newNoise has uniform levels, or levels of which a given share is above one half.
func newNoise(a patternArgs) levelFunc {
	density := []float32{0.2, 0.02, 0.06, 0.1, 0.15, 0.25, 0.3, 0.35, 0.4, 0.5, 0.5, 0.65, 0.85}[a.chooseBetween(0, 12)]
	return func(int, int) float32 { return (toLevel(a.Float32() < density) + a.Float32()) / 2 }
}

func newCheckerboard(a patternArgs) levelFunc {
	height, width, hasStripes := a.chooseBetween(1, 3), a.chooseBetween(1, 3), a.chooseBetween(0, 2) == 2
	return func(row, col int) float32 {
		if hasStripes {
			col = 0
		}
		return toLevel((row/height+col/width)%2 == 1)
	}
}

// newGradient rises along the diagonals, in reading order, or away from a cell.
func newGradient(a patternArgs) levelFunc {
	variant, center := a.chooseBetween(0, 3), geom.Cell{Row: a.Rows / 2, Col: a.Cols / 2}
	if variant == 0 {
		center = geom.Cell{}
	} else if variant == 1 {
		center = geom.Cell{Row: a.IntN(a.Rows), Col: a.IntN(a.Cols)}
	}
	maxDistance := max(center.Row, a.Rows-1-center.Row) + max(center.Col, a.Cols-1-center.Col)
	return func(row, col int) float32 {
		if variant == 2 {
			return float32(row*a.Cols+col) / float32(max(a.Rows*a.Cols-1, 1))
		}
		return float32(max(row-center.Row, center.Row-row)+max(col-center.Col, center.Col-col)) / float32(max(maxDistance, 1))
	}
}

// newRings has concentric walls, which may have gaps on alternate sides.
func newRings(a patternArgs) levelFunc {
	period, hasGaps := a.chooseBetween(2, 4), a.chooseBetween(0, 1) == 1
	return func(row, col int) float32 {
		depth := min(row, col, a.Rows-1-row, a.Cols-1-col)
		isGap := hasGaps && row == a.Rows/2 && (col == depth) == (depth/period%2 == 0)
		return toLevel(depth%period == period-1 && !isGap)
	}
}

func newComb(a patternArgs) levelFunc {
	period, spineRow := a.chooseBetween(2, 4), a.chooseBetween(0, 2)*(a.Rows-1)/2
	return func(row, col int) float32 { return toLevel(row != spineRow && col%period == period-1) }
}

// newComponents has a lattice of walls, some of whose cells are open.
func newComponents(a patternArgs) levelFunc {
	height, width, gapPercent := a.chooseBetween(2, 5), a.chooseBetween(2, 5), a.chooseBetween(0, 4)*12
	return func(row, col int) float32 {
		return toLevel((row%height == height-1 || col%width == width-1) && a.IntN(100) >= gapPercent)
	}
}

// newRectangles overlays filled and hollow rectangles, whose coordinates are in proportion to the board.
func newRectangles(a patternArgs) levelFunc {
	levels := make([]float32, a.Rows*a.Cols)
	pickCell := func() geom.Cell {
		return geom.Cell{Row: 1 + int(a.Float64()*float64(a.Rows)), Col: 1 + int(a.Float64()*float64(a.Cols))}
	}
	for range a.chooseBetween(1, 12) {
		area, isHollow, level := geom.Span(pickCell(), pickCell()), a.IntN(2) == 0, min(1, 1.4*a.Float32())
		for cell := range area.Cells() {
			if !isHollow || cell.Row == area.Min.Row || cell.Row == area.Max.Row || cell.Col == area.Min.Col || cell.Col == area.Max.Col {
				levels[a.Index(cell)] = level
			}
		}
	}
	return func(row, col int) float32 { return levels[row*a.Cols+col] }
}

func newMotif(a patternArgs) levelFunc {
	const motifSide = 8
	height, width, shear := a.chooseBetween(2, 6), a.chooseBetween(2, 6), a.chooseBetween(0, 2)
	return func(row, col int) float32 {
		return toLevel(a.motif>>(row%height*motifSide+(col+row/height*shear)%width)&1 == 1)
	}
}

// measureDistances returns the distance of each cell from the index start through cells with a level under one half, or -1,
// and the index of a farthest cell.
func measureDistances(size geom.Size, levels []float32, start int) (distances []int32, farthest int) {
	distances = slices.Repeat([]int32{-1}, len(levels))
	distances[start] = 0
	queue := append(make([]int32, 0, len(levels)), int32(start))
	for head := 0; head < len(queue); head++ {
		farthest = int(queue[head])
		cell := size.CellAt(farthest)
		for _, direction := range geom.Directions {
			next := cell.Plus(direction.Step())
			if index := size.Index(next); size.Has(next) && distances[index] < 0 && levels[index] < wallLevel {
				distances[index], queue = distances[farthest]+1, append(queue, int32(index))
			}
		}
	}
	return distances, farthest
}
