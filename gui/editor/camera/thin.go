package camera

import (
	"math"

	"boardlab/model/picture"
)

// minThinSide is the least that zooming out leaves of the short side of a thin board, in the window's own units.
const minThinSide = 4.0

// isThin reports whether a view of the whole board would be a line with no cells to see. The camera then starts at the
// board's first cell, and scrolls along it.
func (c *Camera) isThin() bool {
	const minVisibleCell = 4
	if !picture.IsThin(c.doc.GetLayerBoard().Content) {
		return false
	}
	whole := c.fitted()
	return whole.Cell < minVisibleCell*c.Scale && min(whole.Size().X, whole.Size().Y)*whole.Cell < readableCell*c.Scale
}

// showStart puts the first cell in the top left corner, at the normal size.
func (c *Camera) showStart() {
	margin := math.Round(fitMargin * c.Scale)
	c.View.Cell = math.Floor(normalCell * c.Scale)
	c.View.Origin = c.View.Room().Min.Plus(picture.Point{X: margin, Y: margin})
}

// getLockedAxes reports, for each axis, whether the short side of a thin board lies along it and fits in the view. Such an
// axis stays centred and has no scroll bar.
func (c *Camera) getLockedAxes() (horizontal, vertical bool) {
	if !c.isThin() {
		return false, false
	}
	size, room := c.View.Size().Times(c.View.Cell), c.View.Room().Inset(barWidth*c.Scale).Size()
	return size.X < size.Y && size.X <= room.X, size.Y < size.X && size.Y <= room.Y
}

// getMinCell returns the cell size at which zooming out stops.
func (c *Camera) getMinCell() float64 {
	whole := c.fitted()
	if !c.isThin() {
		return whole.Cell
	}
	return max(whole.Cell, minThinSide*c.Scale/min(whole.Size().X, whole.Size().Y))
}
