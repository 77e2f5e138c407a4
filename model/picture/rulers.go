package picture

import (
	"iter"
	"math"
	"slices"
	"sort"
	"strconv"
)

// drawRulers numbers the rows and columns beside corner, the top left of what is seen of the board.
func (p *painter) drawRulers(corner Point) {
	room, size, offset := p.Room(), p.RulerSize, p.RulerOffset
	if p.Shapes != nil && offset.None() {
		offset = p.Shapes.RulerOffset
	}
	if p.scene.Title != "" || !p.scene.RulerOffset.None() {
		offset = p.scene.RulerOffset
	}
	if spill := 0.4 * (p.pieceCell(p.scene.Content) - p.Cell); spill > 0 {
		corner = Point{max(corner.X-spill, room.Min.X), max(corner.Y-spill, room.Min.Y)}
	}
	style := Style{Size: size, Colour: Mix(p.Theme.Muted, p.Theme.Ink, 0.3), Align: AlignRight}
	for row := range p.Rows.numbered(p.visible.Min.Row, p.visible.Max.Row, offset.Row, 1.25*size/p.Cell) {
		if y := p.Origin.Y + p.Rows.middle(row)*p.Cell; y >= room.Min.Y && y+size/2 <= room.Max.Y {
			p.canvas.Text(strconv.Itoa(row+offset.Row), Point{corner.X - 0.6*size, y}, style)
		}
	}
	style.Align = AlignCentre
	width := float64(len(strconv.Itoa(p.visible.Max.Col+offset.Col))) * digitWidth * size
	spacing := (width + 0.5*size) / p.Cell
	// lineEnds has where each line of labels is free again. In the compact view a label takes the first line with room for it.
	lineEnds := []float64{math.Inf(-1)}
	if p.staggered() {
		spacing, lineEnds = min(spacing/2, 2*size/p.Cell), append(lineEnds, math.Inf(-1))
	}
	for col := range p.Cols.numbered(p.visible.Min.Col, p.visible.Max.Col, offset.Col, spacing) {
		label, x := strconv.Itoa(col+offset.Col), p.Origin.X+p.Cols.middle(col)*p.Cell
		halfWidth := float64(len(label)) * digitWidth * size / 2
		line := slices.IndexFunc(lineEnds, func(end float64) bool { return end <= x-halfWidth })
		if line >= 0 && x >= room.Min.X && x-halfWidth >= p.Box.Min.X && x+width/2 <= room.Max.X {
			p.canvas.Text(label, Point{x, corner.Y - (0.95+1.2*float64(line))*size}, style)
			lineEnds[line] = x + halfWidth + 0.45*size
		}
	}
}

// numbered yields the lines to label, at least spacing cells apart: those that offset makes round numbers, or in the
// compact view as many of the lines in use as fit.
func (a *Axis) numbered(from, to, offset int, spacing float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		if a.folded() {
			for slot, lastSlot := a.slot(from), a.slot(to); slot <= lastSlot; slot++ {
				if a.isGap(slot) {
					continue
				}
				if !yield(a.first(slot)) {
					return
				}
				slot = max(slot, sort.SearchFloat64s(a.edges, a.edge(slot)+spacing)-1)
			}
			return
		}
		step := 1
		for i := 0; float64(step) < spacing; i++ {
			step = step * [3]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20, ...
		}
		if step > 1 {
			step = max(step, 5)
		}
		first := from + ((-from-offset)%step+step)%step
		if from == 1 && float64(first-1) >= max(spacing, 1) && !yield(1) {
			return
		}
		for line := first; line <= to && yield(line); {
			line += step
		}
	}
}
