package picture

import (
	"math"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/scene"
)

// pane is one grid on a stage beside the board: a method's second grid, or a program's array.
type pane struct {
	cells.CellFormat
	scene.Scene
}

// listPanes returns the grids beside the board of shown: its Arrays in order, and then its second grid.
func listPanes(shown scene.Scene) (panes []pane) {
	for _, a := range shown.Arrays {
		content := grid.New(geom.Size{Rows: max(a.Size.Rows, 1), Cols: max(a.Size.Cols, 1)})
		array := scene.Scene{Content: content, Title: a.Title, RulerOffset: a.RulerOffset, LazyMarks: a.LazyMarks, Marks: a.Marks}
		panes = append(panes, pane{BlankCells, array})
	}
	if g := shown.Grid; g != nil {
		panes = append(panes, pane{g.CellFormat, scene.Scene{Content: g.Content, Title: g.Name, Marks: g.Marks}})
	}
	return panes
}

// getExtent returns the width and height, in cells, of what is shown of p beside the board of view.
func (p pane) getExtent(view *View) Point {
	if size := p.Content.Dimensions(); size.Area().Max != view.last() {
		return Point{float64(size.Cols), float64(size.Rows)}
	}
	return view.Extent(view.Shown()).Size()
}

// tracks are the columns, or the rows, of an arrangement of grids.
type tracks struct {
	// extents is in cells, and overhead is the room that each track needs besides, for rulers and a title.
	extents          []float64
	length, overhead float64
}

func (t tracks) sumExtents() (sum float64) {
	for _, extent := range t.extents {
		sum += extent
	}
	return sum
}

// getCellSize returns the largest cell that fits every track.
func (t tracks) getCellSize() float64 {
	return (t.length - t.overhead*float64(len(t.extents))) / t.sumExtents()
}

// listEdges divides the length in whole pixels, so that equal extents get equal tracks. Room to spare is shared equally.
// The first track has at least minFirst, which the others give up in proportion.
func (t tracks) listEdges(cell, minFirst float64) []float64 {
	spare := (t.length - cell*t.sumExtents()) / float64(len(t.extents))
	first := t.extents[0]*cell + spare
	edges, scale := []float64{0, math.Floor(first + 1e-6)}, 1.0
	if len(t.extents) > 1 && minFirst > first {
		edges[1], scale = math.Floor(minFirst), (t.length-math.Floor(minFirst))/(t.length-first)
	}
	for i, extent := range t.extents[1:] {
		edges = append(edges, edges[i+1]+math.Floor((extent*cell+spare)*scale+1e-6))
	}
	return edges
}

// arrange divides whole among grids of some extents, the board's first, in as many columns as give the largest cells.
func (s Stage) arrange(whole Box, extents []Point, overhead Point) (boxes []Box) {
	var columns, rows tracks
	cell := math.Inf(-1)
	for columnCount := len(extents); columnCount > 0; columnCount-- {
		across := tracks{make([]float64, columnCount), whole.Size().X, overhead.X}
		down := tracks{make([]float64, (len(extents)+columnCount-1)/columnCount), whole.Size().Y, overhead.Y}
		for i, extent := range extents {
			across.extents[i%columnCount] = max(across.extents[i%columnCount], extent.X)
			down.extents[i/columnCount] = max(down.extents[i/columnCount], extent.Y)
		}
		if size := min(across.getCellSize(), down.getCellSize()); size > cell {
			columns, rows, cell = across, down, size
		}
	}
	var minBoard Point
	if cell < s.Unit { // equal cells would be too small to read
		room := whole.Size().Minus(overhead)
		minBoard = extents[0].Times(min(room.X/extents[0].X, room.Y/extents[0].Y, s.Unit)).Plus(overhead).Plus(Point{s.Unit, s.Unit})
	}
	xs := columns.listEdges(max(cell, 0), min(minBoard.X, boardShare*columns.length))
	ys := rows.listEdges(max(cell, 0), min(minBoard.Y, boardShare*rows.length))
	for i, extent := range extents {
		column, row := i%len(columns.extents), i/len(columns.extents)
		box := Box{whole.Min.Plus(Point{xs[column], ys[row]}), whole.Min.Plus(Point{xs[column+1], ys[row+1]})}
		if cell >= s.Unit { // a smaller grid lines up with the last row and column of its tracks, as a board does with a padded array
			box.Min = box.Min.Plus(Point{math.Floor((columns.extents[column] - extent.X) * cell), math.Floor((rows.extents[row] - extent.Y) * cell)})
		}
		boxes = append(boxes, box)
	}
	return boxes
}

// getView returns the view of p in box, given the view of the board. A grid of the board's size scrolls with the board
// if it has as much room, and any other is shown whole.
func (p pane) getView(board View, box Box, unit float64) View {
	view := board.movedTo(box)
	view.CellFormat, view.Pending = p.CellFormat, 0
	if size := p.Content.Dimensions(); size.Area().Max != view.last() {
		view.Layout, view.Area = NewPlainLayout(size), geom.Area{}
		view.Fit(1, board.Cell)
	} else if board.Box.Size().Minus(box.Size()).Length() >= 1 {
		if box.Size().X*box.Size().Y < board.Box.Size().X*board.Box.Size().Y {
			view.RulerSize = 0 // a small map of the whole
		}
		view.Fit(unit/4, board.Cell)
	}
	return view
}

// drawGridTitle draws title above the column numbers of view.
func (s Stage) drawGridTitle(canvas Canvas, view View, title string) {
	if title == "" {
		return
	}
	seen, title := view.BoxOf(view.Shown()).Within(view.Room()), OneLine(title)
	style := Style{Size: 1.05 * s.Unit, Colour: view.Theme.Ink, Mono: true, Bold: true, Align: AlignCentre}
	style.Size *= min(1, view.Box.Size().X/Measure(title, style))
	half := Measure(title, style) / 2
	x := max(min(seen.Centre().X, view.Box.Max.X-half), view.Box.Min.X+half)
	canvas.Text(title, Point{x, seen.Min.Y - max(view.Rulers().Y, 0.3*s.Unit) - 0.6*s.Unit}, style)
}

// FindArrayCell returns the index in shown.Arrays and the cell, counted from (1,1), under a point. view is that of the
// board, as for Draw. Of two sides, only the first one's arrays are found.
func (s Stage) FindArrayCell(view View, shown scene.Scene, at Point) (arrayIndex int, cell geom.Cell, found bool) {
	if shown.Sides != nil {
		sides, _ := s.sides(shown)
		return s.within(sides[0]).FindArrayCell(view, shown.Sides[0].Scene, at)
	}
	panes := listPanes(shown)
	boxes, _ := s.places(&view, shown, panes)
	for i := range shown.Arrays {
		own := panes[i].getView(view.movedTo(boxes[0]), boxes[i+1], s.Unit)
		if cell := own.CellAt(at); own.Room().Has(at) && own.Shown().Has(cell) {
			return i, cell, true
		}
	}
	return 0, geom.Cell{}, false
}
