package picture

import (
	"math"
	"strconv"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/scene"
)

// View says how a board is put on a canvas.
type View struct {
	cells.CellFormat
	Theme *Theme
	Layout
	Box    Box     // the room for the board and its rulers
	Origin Point   // where the board's top left corner is
	Cell   float64 // a cell's side
	// RulerSize is the type size of the row and column numbers; 0 leaves them out.
	RulerSize float64
	// RulerOffset is added to those numbers, unless a scene has an array or an offset of its own.
	RulerOffset geom.Cell
	// Area, unless none, is the only part of the board that is drawn.
	Area geom.Area
	// Pending is how much of the scene's animation is still to come, from 1 down to 0.
	Pending float64
	// ShowsOtherLayers draws the layers that the scene does not show, faintly.
	ShowsOtherLayers bool
	// ChosenClue is the clue that is being typed, if its Line is not 0.
	ChosenClue Clue
	// ChosenRecord is emphasised, and with ShowsHandles has a handle on each end or corner of its figures.
	ChosenRecord model.RecordID
	ShowsHandles bool
	// Stubs draws a crowd's arrows only as far as the edge of their first cell. On paper, long ones cannot be told apart.
	Stubs bool
}

// Below this cell size, pieces are plain blocks of colour.
const detailCell = 14

// Rulers returns the room that the numbers take to the left of the board and above it.
func (v *View) Rulers() Point {
	if v.RulerSize == 0 {
		return Point{}
	}
	room := Point{(float64(len(strconv.Itoa(v.Rows.lines)))*digitWidth + 1) * v.RulerSize, 1.8 * v.RulerSize}
	if v.staggered() {
		room.Y += 1.2 * v.RulerSize
	}
	return Point{math.Ceil(room.X), math.Ceil(room.Y)}.Plus(v.getClueMargin())
}

// staggered column numbers take two lines: in the compact view none can be left out, and they are long.
func (v *View) staggered() bool { return v.Cols.folded() && v.Cols.lines > 999 }

// Room returns the part of Box that is left for the board.
func (v *View) Room() Box { return Box{v.Box.Min.Plus(v.Rulers()), v.Box.Max} }

// Shown returns the area that the view is of.
func (v *View) Shown() geom.Area {
	if v.Area.None() {
		return geom.Area{Min: geom.Cell{Row: 1, Col: 1}, Max: v.last()}
	}
	return v.Area
}

// Fit centres the board in Box, with cells as large as fit, up to largest.
func (v *View) Fit(margin, largest float64) {
	room, extent := v.Room().Inset(margin), v.Extent(v.Shown())
	v.Cell = WholeCell(max(min(room.Size().X/extent.Size().X, room.Size().Y/extent.Size().Y, largest), 1e-6))
	v.Origin = room.Centre().Minus(extent.Centre().Times(v.Cell))
	v.Origin = Point{math.Round(v.Origin.X), math.Round(v.Origin.Y)}
}

// WholeCell rounds a cell size down to whole pixels, unless it is tiny, so that the grid is even and crisp.
func WholeCell(cell float64) float64 {
	if cell < 4 {
		return cell
	}
	return math.Floor(cell)
}

// CellAt returns the cell under a point, which may be off the board.
func (v *View) CellAt(p Point) geom.Cell {
	return v.Layout.CellAt(p.Minus(v.Origin).Times(1 / v.Cell))
}

// PointAt returns the place on the board that is nearest to a point.
func (v *View) PointAt(p Point) geom.Point {
	cell := v.Shown().Clamp(v.CellAt(p))
	offset := p.Minus(v.CentreOf(cell)).Times(1 / v.Cell)
	return cell.Shifted(geom.Point{Row: offset.Y, Col: offset.X})
}

// BoxOf returns where an area is on the canvas.
func (v *View) BoxOf(area geom.Area) Box {
	extent := v.Extent(area)
	return Box{v.Origin.Plus(extent.Min.Times(v.Cell)), v.Origin.Plus(extent.Max.Times(v.Cell))}
}

// CentreOf returns the middle of a cell on the canvas.
func (v *View) CentreOf(cell geom.Cell) Point {
	return Point{v.Origin.X + v.Cols.middle(cell.Col)*v.Cell, v.Origin.Y + v.Rows.middle(cell.Row)*v.Cell}
}

// Visible returns the cells that can be seen.
func (v *View) Visible() geom.Area {
	room, shown := v.Room(), v.Shown()
	return geom.Area{Min: shown.Clamp(v.CellAt(room.Min)), Max: shown.Clamp(v.CellAt(room.Max))}
}

// markCell is the cell size that marks are drawn for: a mark stays visible however far out the board is zoomed.
func (v *View) markCell() float64 {
	if v.Cell >= detailCell {
		return v.Cell
	}
	return max(v.Cell, min(2*v.RulerSize, 24))
}

// pieceCell is the same for pieces. A handful on a vast board are drawn far larger than their cells.
func (v *View) pieceCell(content cells.Content) float64 {
	if v.Cell < 1 && layerOf(content).isHandful() {
		return v.markCell()
	}
	return v.Cell
}

// EnlargedPieceAt finds the piece that covers a point by being drawn larger than its cell.
func (v *View) EnlargedPieceAt(b cells.Content, at Point) (piece geom.Cell, found bool) {
	if size := v.pieceCell(b); size > v.Cell {
		nearest := 0.45 * size
		for cell := range b.Pieces() {
			if distance := v.CentreOf(cell).Minus(at).Length(); distance < nearest {
				piece, nearest, found = cell, distance, true
			}
		}
	}
	return piece, found
}

// painter is one drawing of one scene.
type painter struct {
	*View
	canvas  Canvas
	scene   scene.Scene
	layer   layer
	visible geom.Area
	// corners counts the badges already in each cell; taken says which cells with a spot hold a piece.
	corners map[geom.Cell]int
	taken   map[geom.Cell]bool
	// washed holds the washes of the cells that have a piece, and wash that of the piece being drawn.
	washed  map[geom.Cell]int
	wash    int
	overlay overlay
	// obstacles are what the name of a cursor should not hide.
	obstacles []Box
}

// Draw draws a scene on the background that the canvas already has.
func (v *View) Draw(canvas Canvas, shown scene.Scene) {
	p := &painter{View: v, canvas: canvas, scene: shown, layer: layerOf(shown.Content), visible: v.Visible(), corners: map[geom.Cell]int{}, taken: map[geom.Cell]bool{}, washed: map[geom.Cell]int{}}
	p.overlay = overlay{indexes: map[geom.Cell]int{}, isShown: shown.Title != ""}
	board := v.BoxOf(v.Shown())
	// Marks on the edge may reach a little past the board, but not over the numbers of a board that is scrolled.
	clip := board.Inset(-max(v.Cell*0.25, v.RulerSize, 2)).Within(v.Box)
	if room := v.Room(); board.Min.X < room.Min.X || board.Min.Y < room.Min.Y {
		clip = clip.Within(room)
	}
	canvas.Clipped(clip, func() {
		p.drawGrid(board)
		if !p.isDetailed() {
			p.layer.drawBlocks(p, canvas.(*Pixels))
		}
		marks := p.chooseMarks()
		under := p.drawMarks(marks, scene.Blocked)
		if p.isDetailed() {
			p.drawOtherLayers()
			p.drawPieces()
		}
		p.drawListedCells()
		p.drawElementTiles()
		under += p.drawMarks(marks[under:], scene.Trail)
		p.drawChosenRecord()
		p.drawShapes()
		p.drawPins()
		under += p.drawMarks(marks[under:], scene.Source)
		p.drawElementValues()
		p.drawMarks(marks[under:], scene.Cursor)
		p.drawNamedCursors(marks[under:])
	})
	if v.RulerSize > 0 {
		p.drawRulers(board.Within(v.Room()).Min.Minus(v.getClueMargin()))
		p.drawClues()
	}
	if len(shown.Drawings) > 0 {
		canvas.Clipped(v.Box, p.drawDrawings)
	}
}
