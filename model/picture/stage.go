package picture

import (
	"math"

	"boardlab/model/geom"
	"boardlab/model/scene"
)

// Stage is the room for a scene: its board with its panels, or two methods side by side. Unit is the usual type size.
type Stage struct {
	Box  Box
	Unit float64
}

// Sizes on a stage, in units.
const (
	gridNameRow, sideNameRow, sideSaysRows = 1.5, 1.9, 4.1
	sideGap, leastSide, leastShelf         = 1.2, 24, 34
	// From this width on, two sides stand abreast whatever their panels.
	wideStage  = 44
	chartShare = 0.27
	// The most that a board takes from the grids beside it, when halves would be too small to read.
	boardShare = 0.76
)

// StageSize returns the least stage on which a scene's board gets a box of some size.
func StageSize(board Point, unit float64, scene scene.Scene) Point {
	if scene.Sides != nil {
		side := StageSize(board, unit, scene.Sides[0].Scene)
		size := Point{2*max(side.X, leastSide*unit) + sideGap*unit + 4, side.Y + (sideNameRow+sideSaysRows)*unit + 2}
		if scene.Chart != nil {
			size = Point{(size.X + sideGap*unit) / (1 - chartShare), max(size.Y, 16*unit)}
		}
		return size
	}
	if panes := listPanes(scene); panes != nil {
		whole, own := board, scene.Content.Dimensions()
		cell := min(board.X/float64(own.Cols), board.Y/float64(own.Rows))
		for _, p := range panes {
			size := p.Content.Dimensions()
			// A far larger array gets smaller cells.
			extra := Point{min(float64(size.Cols-own.Cols)*cell, 2*board.X), min(float64(size.Rows-own.Rows)*cell, 2*board.Y)}
			whole = Point{whole.X + max(board.X+extra.X, 6*unit) + 2, max(whole.Y, board.Y+extra.Y)}
		}
		board = whole
	}
	if hasGridTitles(scene) {
		board.Y += gridNameRow*unit + 1
	}
	if scene.Lists != nil || hasVariables(scene) && scene.Counters != nil {
		board.X = max(board.X, leastShelf*unit)
	} else if scene.Counters != nil {
		board.X = max(board.X, leastSide*unit)
	}
	return Point{board.X, board.Y + shelfHeight(scene)*unit}
}

func hasGridTitles(shown scene.Scene) bool { return shown.Grid != nil || hasVariables(shown) }

// split cuts a box in two of one size, in whole pixels.
func split(box Box, abreast bool, gap float64) (first, second Box) {
	shift := Point{Y: math.Floor((box.Size().Y + gap) / 2)}
	first = Box{box.Min, Point{box.Max.X, box.Min.Y + shift.Y - gap}}
	if abreast {
		shift = Point{X: math.Floor((box.Size().X + gap) / 2)}
		first = Box{box.Min, Point{box.Min.X + shift.X - gap, box.Max.Y}}
	}
	return first, Box{first.Min.Plus(shift), first.Max.Plus(shift)}
}

// StacksSides reports whether a narrow stage has the two sides of shown one above the other.
func StacksSides(shown scene.Scene) bool {
	first := shown.Sides[0]
	return first.Lists != nil || first.Grid != nil || first.Arrays != nil
}

// sides returns the room for each of two methods, and for the chart.
func (s Stage) sides(scene scene.Scene) (sides [2]Box, chart Box) {
	rest, abreast := s.Box, s.Box.Size().X >= wideStage*s.Unit
	if scene.Chart != nil && abreast {
		chart = Between(rest.Max.X-chartShare*rest.Size().X, rest.Min.Y, rest.Max.X, min(rest.Max.Y, rest.Min.Y+20*s.Unit))
		rest.Max.X = chart.Min.X - sideGap*s.Unit
	} else if scene.Chart != nil {
		chart = Between(rest.Min.X, rest.Max.Y-0.33*rest.Size().Y, rest.Max.X, rest.Max.Y)
		rest.Max.Y = chart.Min.Y
	}
	abreast = abreast || !StacksSides(scene)
	sides[0], sides[1] = split(rest, abreast, math.Round(sideGap*s.Unit))
	return sides, chart
}

func (s Stage) within(side Box) Stage {
	side.Min.Y, side.Max.Y = side.Min.Y+math.Round(sideNameRow*s.Unit), side.Max.Y-math.Round(sideSaysRows*s.Unit)
	return Stage{side, s.Unit}
}

// places returns the room for the board of a scene without sides and then for each of its panes, and for its other panels.
func (s Stage) places(view *View, shown scene.Scene, panes []pane) (grids []Box, shelf Box) {
	whole, shelf := s.Box, s.Box
	whole.Max.Y = max(math.Round(whole.Max.Y-shelfHeight(shown)*s.Unit), whole.Min.Y+1)
	shelf.Min.Y = whole.Max.Y
	grids, titleHeight := []Box{whole}, 0.0
	if hasGridTitles(shown) {
		titleHeight = math.Round(gridNameRow * s.Unit)
	}
	if panes != nil {
		extents := []Point{view.Extent(view.Shown()).Size()}
		for _, p := range panes {
			extents = append(extents, p.getExtent(view))
		}
		grids = s.arrange(whole, extents, view.Rulers().Plus(Point{Y: titleHeight}))
	}
	for i := range grids {
		grids[i].Min.Y = min(grids[i].Min.Y+titleHeight, grids[i].Max.Y-1)
	}
	return grids, shelf
}

// BoardBox returns the Box for a view of a scene's first board.
func (s Stage) BoardBox(view *View, scene scene.Scene) Box {
	if scene.Sides != nil {
		sides, _ := s.sides(scene)
		return s.within(sides[0]).BoardBox(view, scene.Sides[0].Scene)
	}
	grids, _ := s.places(view, scene, listPanes(scene))
	return grids[0]
}

// Draw draws a scene, given the view of its first board. Any other board is seen in the same way.
func (s Stage) Draw(canvas Canvas, view View, shown scene.Scene) {
	if shown.Sides != nil {
		s.drawSides(canvas, view, shown)
		return
	}
	panes := listPanes(shown)
	grids, rest := s.places(&view, shown, panes)
	view = view.movedTo(grids[0])
	view.Draw(canvas, shown)
	s.drawGridTitle(canvas, view, shown.Title)
	shelf{canvas, view.Theme, view.CellFormat, s.Unit}.draw(rest, shown)
	for i, p := range panes {
		own := p.getView(view, grids[i+1], s.Unit)
		s.drawGridTitle(canvas, own, p.Title)
		if i == len(shown.Arrays) {
			p.Title = "" // the second grid is no program's array, and has the board's rulers
		}
		own.Draw(canvas, p.Scene)
	}
}

func (v View) movedTo(box Box) View {
	v.Origin, v.Box = v.Origin.Plus(box.Min.Minus(v.Box.Min)), box
	return v
}

func (s Stage) drawSides(canvas Canvas, view View, scene scene.Scene) {
	boxes, chart := s.sides(scene)
	for i, side := range scene.Sides {
		box, stage, own := boxes[i], s.within(boxes[i]), view
		colour := view.Theme.tone(side.Role)
		Paragraph(canvas, side.Name, Box{box.Min, Point{box.Max.X, stage.Box.Min.Y - 0.3*s.Unit}}, Style{Size: 1.15 * s.Unit, Colour: colour, Bold: true})
		canvas.Shape(Between(box.Min.X, stage.Box.Min.Y-0.3*s.Unit, box.Max.X, stage.Box.Min.Y-0.18*s.Unit).Rounded(0), colour)
		if i == 0 {
			side.Marks, side.Drawings = scene.Marks, scene.Drawings
		} else if side.Content.Dimensions() != scene.Content.Dimensions() {
			own.Layout, own.Area = NewLayout(side.Content, false), geom.Area{}
			own.Box = stage.BoardBox(&own, side.Scene)
			own.Fit(s.Unit/2, view.Cell)
		} else if room := stage.BoardBox(&own, side.Scene); room.Size().Minus(view.Box.Size()).Length() >= 1 && hasVariables(side.Scene) {
			own.Box = room // the two programs have different variables
			own.Fit(s.Unit/2, view.Cell)
		}
		stage.Draw(canvas, own, side.Scene)
		Paragraph(canvas, side.Message, Box{Point{box.Min.X, stage.Box.Max.Y}, box.Max}, Style{Size: s.Unit, Colour: view.Theme.Ink})
	}
	if scene.Chart != nil {
		drawChart(canvas, chart, view.Theme, scene.Chart, s.Unit)
	}
}
