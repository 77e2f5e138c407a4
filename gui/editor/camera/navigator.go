package camera

import (
	"context"
	"image"
	"image/draw"
	"math"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/picture"
	"boardlab/model/scene"
)

// The scroll bars and the minimap, which appear when the board does not fit. Sizes are in the window's own units.
const (
	barWidth       = 12.0
	shortestGrip   = 28.0
	minimapSide    = 132.0
	minMinimapSide = 16.0
)

// scrollBar is one bar: its track, its grip, and how far the board moves for each pixel that the grip does.
type scrollBar struct {
	track, grip picture.Box
	gearing     picture.Point
}

func (c *Camera) scrollBars() (bars []scrollBar) {
	room, size, width := c.View.Room(), c.View.Size().Times(c.View.Cell), barWidth*c.Scale
	passed := room.Centre().Minus(c.View.Origin)
	grip := func(from, to, seen, passed, size float64) (start, end, gearing float64) {
		length := max((to-from)*seen/(seen+size), shortestGrip*c.Scale)
		travel := max(to-from-length, 1)
		start = from + travel*passed/size
		return start, start + length, -size / travel
	}
	across := scrollBar{track: picture.Box{Min: picture.Point{X: room.Min.X, Y: room.Max.Y - width}, Max: picture.Point{X: room.Max.X - width, Y: room.Max.Y}}}
	down := scrollBar{track: picture.Box{Min: picture.Point{X: room.Max.X - width, Y: room.Min.Y}, Max: picture.Point{X: room.Max.X, Y: room.Max.Y - width}}}
	across.grip, down.grip = across.track, down.track
	across.grip.Min.X, across.grip.Max.X, across.gearing.X = grip(across.track.Min.X, across.track.Max.X, room.Size().X, passed.X, size.X)
	down.grip.Min.Y, down.grip.Max.Y, down.gearing.Y = grip(down.track.Min.Y, down.track.Max.Y, room.Size().Y, passed.Y, size.Y)
	horizontal, vertical := c.getLockedAxes()
	if !horizontal {
		bars = append(bars, across)
	}
	if !vertical {
		bars = append(bars, down)
	}
	return bars
}

// resampler is content that can be scaled along each axis separately.
type resampler interface {
	Resample(geom.Size) cells.Content
}

// getMinimapSize returns the rows and columns of the minimap of a thin board, which is stretched across its short side.
func (c *Camera) getMinimapSize() geom.Size {
	if size := c.View.Size(); size.X < size.Y {
		return geom.Size{Rows: minimapSide, Cols: minMinimapSide}
	}
	return geom.Size{Rows: minMinimapSide, Cols: minimapSide}
}

// getMinimapScale returns the pixels of minimap to one cell of the board, along each axis.
func (c *Camera) getMinimapScale(minimap picture.View) picture.Point {
	size := minimap.Size().Times(minimap.Cell)
	return picture.Point{X: size.X / c.View.Size().X, Y: size.Y / c.View.Size().Y}
}

// minimapView returns a view of the whole board, and where its picture goes.
func (c *Camera) minimapView() (view picture.View, place picture.Box) {
	const margin = 4
	layout := c.View.Layout
	if c.isThin() {
		layout = picture.NewPlainLayout(c.getMinimapSize())
	}
	size := layout.Size()
	cell := minimapSide * c.Scale / max(size.X, size.Y)
	view = picture.View{CellFormat: c.View.CellFormat, Theme: c.View.Theme, Layout: layout, Cell: cell}
	view.Box = picture.Sized(math.Ceil(max(size.X*cell, minMinimapSide))+2*margin, math.Ceil(max(size.Y*cell, minMinimapSide))+2*margin)
	view.Origin = view.Box.Centre().Minus(size.Times(cell / 2))
	corner := c.View.Room().Inset(math.Round((barWidth + 6) * c.Scale)).Max
	return view, picture.Box{Min: corner.Minus(view.Box.Size()), Max: corner}
}

type minimapKey struct {
	layoutKey
	shown  cells.Content
	theme  *picture.Theme
	scale  float64
	isThin bool
}

// DrawNavigator draws the scroll bars and the minimap, if the board does not fit.
func (c *Camera) DrawNavigator(pixels *picture.Pixels) {
	if !c.overflows() {
		return
	}
	theme := c.View.Theme
	for _, bar := range c.scrollBars() {
		pixels.Shape(picture.Box{Min: bar.track.Min, Max: c.View.Box.Max}.Rounded(0), theme.Background)
	}
	for _, bar := range c.scrollBars() {
		pixels.Shape(bar.grip.Inset(3*c.Scale).Rounded(barWidth*c.Scale), theme.Muted)
	}
	view, place := c.minimapView()
	key := minimapKey{c.laidOut, c.doc.GetLayerBoard().Content, theme, c.Scale, c.isThin()}
	if drawn, ready := c.minimap.Get(c.run, key, func(context.Context) (*picture.Pixels, error) {
		content := key.shown
		if key.isThin {
			content = content.(resampler).Resample(view.Shown().Size())
		}
		drawn := picture.NewPixels(int(view.Box.Max.X), int(view.Box.Max.Y))
		drawn.Clear(theme.Background)
		view.Draw(drawn, scene.Scene{Content: content})
		return drawn, nil
	}); ready {
		c.lastMap = drawn
	}
	pixels.Shape(place.Inset(-c.Scale).Rounded(2), theme.Muted)
	if c.lastMap != nil {
		draw.Draw(pixels.Image, image.Rect(int(place.Min.X), int(place.Min.Y), int(place.Max.X), int(place.Max.Y)), c.lastMap.Image, image.Point{}, draw.Src)
	}
	scale, origin, visible := c.getMinimapScale(view), place.Min.Plus(view.Origin), c.View.Extent(c.View.Visible())
	seen := picture.Between(origin.X+visible.Min.X*scale.X, origin.Y+visible.Min.Y*scale.Y, origin.X+visible.Max.X*scale.X, origin.Y+visible.Max.Y*scale.Y)
	if size := seen.Size(); min(size.X, size.Y) < 6*c.Scale {
		seen = seen.Inset(-3 * c.Scale)
	}
	pixels.Shape(seen.Rounded(1).Outlined(4*c.Scale), theme.Board)
	pixels.Shape(seen.Rounded(1).Outlined(2*c.Scale), theme.Focus)
}

// NavigatorAt returns what a drag from a point does to the camera, if the point is on the minimap or a scroll bar.
func (c *Camera) NavigatorAt(from picture.Point) func(to picture.Point) {
	if !c.overflows() {
		return nil
	}
	if view, place := c.minimapView(); place.Has(from) {
		return func(to picture.Point) {
			offset, scale := to.Minus(place.Min).Minus(view.Origin), c.getMinimapScale(view)
			target := picture.Point{X: offset.X / scale.X, Y: offset.Y / scale.Y}.Times(c.View.Cell)
			c.Pan(c.View.Room().Centre().Minus(target).Minus(c.View.Origin))
		}
	}
	for _, bar := range c.scrollBars() {
		if bar.track.Has(from) {
			if !bar.grip.Has(from) {
				from = bar.grip.Centre()
			}
			return c.Panning(from, bar.gearing)
		}
	}
	return nil
}

// Panning returns what a drag from a point does, which moves the board by some multiple of the pointer's way.
func (c *Camera) Panning(from, gearing picture.Point) func(to picture.Point) {
	start := c.View.Origin
	return func(to picture.Point) {
		moved := picture.Point{X: (to.X - from.X) * gearing.X, Y: (to.Y - from.Y) * gearing.Y}
		c.Pan(start.Plus(moved).Minus(c.View.Origin))
	}
}
