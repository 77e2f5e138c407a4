// Package camera is where the board is in the viewport: zoom, pan, the scroll bars and the minimap.
package camera

import (
	"math"

	"boardlab/gui/editor/document"
	"boardlab/gui/editor/settings"
	"boardlab/gui/editor/work"
	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/picture"
)

// Cell sizes, in the window's own units.
const (
	normalCell   = 40.0
	readableCell = 22.0
	largestFit   = 88.0
	fitMargin    = 10.0
)

// Camera measures in device pixels, and belongs to the UI thread.
type Camera struct {
	View  picture.View
	Scale float64 // device pixels to one of the window's units
	// Projecting lets a small board fill more of the view, with cells up to LargestCell.
	Projecting  bool
	LargestCell float64

	run      *work.Runner
	doc      *document.State
	settings *settings.Settings
	// zoomed is set once the user takes the camera over; until then it keeps the whole board in view, or the start of a thin one.
	zoomed  bool
	laidOut layoutKey
	minimap work.Lazy[minimapKey, *picture.Pixels]
	lastMap *picture.Pixels
	// visited is the last cell that Visit was given, round which the compact view of a board without a grid is open.
	visited geom.Cell
}

// New returns a camera on the board in view.
func New(run *work.Runner, doc *document.State, s *settings.Settings) *Camera {
	return &Camera{run: run, doc: doc, settings: s, Scale: 1, View: picture.View{Box: picture.Sized(600, 600), Cell: normalCell}}
}

type layoutKey struct {
	board      model.Identity
	layerIndex int
	compact    bool
	visited    geom.Cell
}

// Layout keeps its axes as they are during a drag, or the compact view would shift under the pointer.
func (c *Camera) Layout() *picture.Layout {
	board := c.doc.Board()
	key := layoutKey{board.Identity(), c.doc.GetLayerIndex(), c.settings.Compact, c.visited}
	if key != c.laidOut && (!c.doc.Dragging() || c.View.Shown() != c.doc.GetLayerBoard().Area()) {
		c.laidOut, c.View.Layout = key, picture.NewBoardLayout(c.doc.Kind(), board, key.layerIndex, key.compact, c.listOpenCells()...)
	} else if key != c.laidOut {
		c.View.Shapes = c.doc.GetShapes()
	}
	return &c.View.Layout
}

// Release goes back to keeping the whole board in view.
func (c *Camera) Release() { c.zoomed, c.visited = false, geom.Cell{} }

// fitted returns the view of the whole board.
func (c *Camera) fitted() picture.View {
	c.Layout()
	view, largest := c.View, max(largestFit*c.Scale, c.View.Box.Size().Y/8)
	if c.Projecting {
		largest = max(c.LargestCell, 1)
	}
	view.Fit(fitMargin*c.Scale, largest)
	return view
}

// Aim brings the camera up to date with the board and the viewport.
func (c *Camera) Aim() {
	fitted := c.fitted()
	if !c.zoomed && !c.isThin() {
		c.View = fitted
		return
	}
	if !c.zoomed {
		c.showStart()
	}
	// The board may be pushed until an edge is in the middle, and never out of sight.
	middle, size := c.View.Room().Centre(), c.View.Size().Times(c.View.Cell)
	c.View.Origin.X = math.Round(min(max(c.View.Origin.X, middle.X-size.X), middle.X))
	c.View.Origin.Y = math.Round(min(max(c.View.Origin.Y, middle.Y-size.Y), middle.Y))
	horizontal, vertical := c.getLockedAxes()
	if horizontal {
		c.View.Origin.X = math.Round(middle.X - size.X/2)
	}
	if vertical {
		c.View.Origin.Y = math.Round(middle.Y - size.Y/2)
	}
}

// CellAt returns the cell that is seen at a point, which may be off the board. It is none where a ruler or the caption
// is, and a piece's own where that is drawn larger than its cell.
func (c *Camera) CellAt(at picture.Point) geom.Cell {
	if !c.View.Room().Has(at) {
		return geom.Cell{}
	}
	if piece, found := c.View.EnlargedPieceAt(c.doc.Board().Content, at); found {
		return piece
	}
	return c.View.CellAt(at)
}

// Magnification is the size of a cell against its normal size.
func (c *Camera) Magnification() float64 { return c.View.Cell / (normalCell * c.Scale) }

// Fit shows the whole board, or the start of a thin one.
func (c *Camera) Fit() {
	c.zoomed = false
	c.Aim()
	c.run.Changed()
}

// ToggleCompact folds or unfolds the empty rows and columns.
func (c *Camera) ToggleCompact() {
	c.doc.Finish()
	c.settings.Compact = !c.settings.Compact
	c.Fit()
}

// Pan moves the board.
func (c *Camera) Pan(by picture.Point) {
	c.zoomed, c.View.Origin = true, c.View.Origin.Plus(by)
	c.Aim()
	c.run.Changed()
}

// Scroll pans, unless the whole board is in view already. The wheel moves a wide thin board sideways.
func (c *Camera) Scroll(by picture.Point) {
	if _, vertical := c.getLockedAxes(); vertical && by.X == 0 {
		by = picture.Point{X: by.Y}
	}
	if c.overflows() {
		c.Pan(by)
	}
}

func (c *Camera) overflows() bool {
	board := c.View.BoxOf(c.View.Shown())
	return board.Within(c.View.Room().Inset(-1)) != board
}

// ZoomAt magnifies by a factor, keeping a point where it is. It goes from the whole board to a single cell.
func (c *Camera) ZoomAt(at picture.Point, factor float64) {
	old, room := c.View.Cell, c.View.Room().Size()
	cell := picture.WholeCell(old * factor)
	if factor > 1 && cell <= old {
		cell = old + 1
	}
	if whole := c.fitted().Cell; cell <= whole && whole < readableCell*c.Scale && !c.isThin() {
		c.Fit()
		return
	}
	cell = max(min(cell, math.Floor(min(room.X, room.Y))), min(c.getMinCell(), math.Floor(readableCell*c.Scale/2)))
	c.View.Cell = cell
	c.Pan(c.View.Origin.Minus(at).Times(cell/old - 1))
}

// Zoom magnifies about a cell if that is in view, and otherwise about the middle.
func (c *Camera) Zoom(about geom.Cell, factor float64) {
	at := c.View.CentreOf(about)
	if room := c.View.Room(); !room.Has(at) || about.None() {
		at = room.Centre()
	}
	c.ZoomAt(at, factor)
}

func (c *Camera) centre(area geom.Area) {
	c.View.Origin = c.View.Origin.Plus(c.View.Room().Centre()).Minus(c.View.BoxOf(area).Centre())
}

// Reveal pans as little as it takes to bring an area into view, zooming out if it is too large.
func (c *Camera) Reveal(area geom.Area) {
	if area.None() || !c.zoomed && !c.isThin() {
		return
	}
	if !c.zoomed {
		c.Aim()
		c.zoomed = true
	}
	c.Layout()
	area = geom.Span(c.doc.GetLayerBoard().Area().Clamp(area.Min), c.doc.GetLayerBoard().Area().Clamp(area.Max))
	room := c.View.Room().Inset(2 * barWidth * c.Scale)
	if size := c.View.BoxOf(area).Size(); area.Min != area.Max && (size.X > room.Size().X || size.Y > room.Size().Y) {
		c.View.Cell = max(picture.WholeCell(0.9*c.View.Cell*min(room.Size().X/size.X, room.Size().Y/size.Y)), c.getMinCell())
		c.centre(area)
		if size := c.View.BoxOf(area).Size(); c.isThin() && (size.X > room.Size().X || size.Y > room.Size().Y) {
			area.Max = area.Min // its start says more than its middle
		}
	}
	box := c.View.BoxOf(area)
	c.View.Origin.X += max(room.Min.X-box.Min.X, 0) + min(room.Max.X-box.Max.X, 0)
	c.View.Origin.Y += max(room.Min.Y-box.Min.Y, 0) + min(room.Max.Y-box.Max.Y, 0)
	c.Aim()
}

// Inspect is Reveal, but first comes close enough to read the cells.
func (c *Camera) Inspect(area geom.Area) {
	c.Aim()
	if !area.None() && c.View.Cell < readableCell*c.Scale/2 {
		c.View.Cell, c.zoomed = math.Floor(normalCell*c.Scale), true
		c.centre(area)
	}
	c.Reveal(area)
}

// Visit puts a cell in the middle, close enough to read it, unless all the cells can be read as it is.
func (c *Camera) Visit(cell geom.Cell) {
	if c.doc.IsGridless() {
		c.visited = cell
	}
	c.Aim()
	if c.zoomed || c.isThin() || c.View.Cell < readableCell*c.Scale {
		c.View.Cell = max(c.View.Cell, math.Floor(normalCell*c.Scale))
		c.Pan(c.View.Room().Centre().Minus(c.View.CentreOf(cell)))
	}
}
