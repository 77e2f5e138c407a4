package picture

import (
	"image/color"
	"math"
	"strconv"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/scene"
)

// drawMarks draws the marks up to a shape, and returns how many that was.
func (p *painter) drawMarks(marks []placed, last scene.Shape) int {
	for i, mark := range marks {
		if mark.Shape > last {
			return i
		}
		p.drawMark(mark)
	}
	return len(marks)
}

func (p *painter) drawMark(mark placed) {
	if p.isCursorName(mark.Mark) {
		return // drawNamedCursors places them together
	}
	colour, cell := p.colourOf(mark.Mark), p.markCell()
	width := max(0.06*cell, 2)
	if mark.inCrowd {
		width = max(0.045*cell, 1.5)
	}
	from, to := p.trimmed(mark.Mark)
	switch mark.Shape {
	case scene.Lane:
		lane := p.around(mark.Mark, from, to, max(p.Cell/2, cell/4), 0.1*cell)
		p.canvas.Shape(lane, translucent(colour, 0x48))
		p.canvas.Shape(lane.Outlined(width/2), colour)
	case scene.Band, scene.Tint:
		p.canvas.Shape(p.around(mark.Mark, from, to, p.Cell/2, 0), translucent(colour, 0x2C))
	case scene.CellFill, scene.Cover, scene.Link, scene.Trail, scene.Note:
		p.drawTrace(mark.Mark, colour)
	case scene.Sight, scene.Blocked:
		p.drawSight(mark, p.CentreOf(from), p.CentreOf(to), colour)
	case scene.Source:
		p.drawSource(mark.Mark)
	case scene.Frame:
		box := p.BoxOf(geom.Span(from, to)).Inset(min(p.Cell-cell, 0) / 2)
		p.canvas.Shape(box.Inset(width/2).Rounded(0.12*cell).Outlined(width), colour)
	case scene.Loop:
		loop := p.around(mark.Mark, from, to, 0.47*cell, cell)
		if glyph := p.GetSymbol(1).Glyph; glyph == cells.Tile && !isDiagonal(mark.Mark) {
			loop.Radius = 0.2 * cell
		} else if isStroke(glyph) {
			loop = p.around(mark.Mark, from, to, 0.42*cell, cell)
			if from == to {
				loop.Radius = 0.1 * cell // or it would be taken for a nought
			}
			p.canvas.Shape(loop, translucent(colour, 0x1C))
		}
		p.canvas.Shape(loop.Outlined(width), colour)
	case scene.Spot:
		p.drawSpot(mark.Mark, colour)
	case scene.Cross, scene.Tick:
		centre, radius := p.nextCorner(mark.From, 0)
		p.canvas.Shape(Disc(centre, radius*1.14), p.Theme.Board)
		p.canvas.Shape(Disc(centre, radius), colour)
		p.drawSign(mark.Shape, centre, radius, legibleOn(colour))
	case scene.Tag:
		p.drawBadge(mark.From, label(mark.Mark), colour)
	case scene.Flag:
		p.drawFlag(mark.Mark, colour)
	case scene.Cursor:
		for _, corner := range corners {
			tip := p.CentreOf(from).Plus(corner.Times(cell / 2))
			p.canvas.Shape(Line(tip, tip.Minus(Point{X: 0.22 * cell * corner.X}), 0.8*width), colour)
			p.canvas.Shape(Line(tip, tip.Minus(Point{Y: 0.22 * cell * corner.Y}), 0.8*width), colour)
		}
	}
}

func (p *painter) colourOf(mark scene.Mark) color.NRGBA {
	if mark.Role == scene.Own && !p.Theme.print {
		return p.Theme.Piece(p.GetSymbol(mark.Piece))
	}
	return p.Theme.tone(mark.Role)
}

func label(mark scene.Mark) string {
	if mark.Number > 0 {
		return strconv.Itoa(mark.Number)
	}
	return mark.Label
}

// trimmed cuts a mark down to just past what is visible, since a sight line can be a million cells long.
func (p *painter) trimmed(mark scene.Mark) (from, to geom.Cell) {
	if isDiagonal(mark) {
		return mark.From, mark.To
	}
	reach := int(2*p.markCell()/p.Cell) + 1
	margin := geom.Cell{Row: reach, Col: reach}
	near := geom.Area{Min: p.visible.Min.Minus(margin), Max: p.visible.Max.Plus(margin)}
	return near.Clamp(mark.From), near.Clamp(mark.To)
}

func isDiagonal(mark scene.Mark) bool {
	return (mark.Shape <= scene.Band || mark.Shape == scene.Loop) && mark.From.Row != mark.To.Row && mark.From.Col != mark.To.Col
}

// around returns the shape that holds a line of cells, reaching some way out from their centres.
func (p *painter) around(mark scene.Mark, from, to geom.Cell, reach, radius float64) Shape {
	if isDiagonal(mark) {
		return Line(p.CentreOf(from), p.CentreOf(to), 2*min(reach, 0.42*p.markCell()))
	}
	area := geom.Span(from, to)
	return Box{p.CentreOf(area.Min), p.CentreOf(area.Max)}.Inset(-reach).Rounded(radius)
}

func (p *painter) drawSight(mark placed, from, to Point, colour color.NRGBA) {
	cell, length := p.markCell(), to.Minus(from).Length()
	if length == 0 {
		return
	}
	way, width := to.Minus(from).Times(1/length), max(0.07*cell, 2)
	side := Point{-way.Y, way.X}
	if !p.scene.Content.Has(mark.To) {
		length -= 0.1 * p.Cell // stop at the edge
	}
	length -= 0.4*p.pieceCell(p.scene.Content) + width/2
	if mark.inCrowd && p.Stubs {
		length, width = min(length, 0.56*cell), max(0.05*cell, 1.2)
	} else if mark.inCrowd {
		lane := Point{math.Abs(side.X), math.Abs(side.Y)}.Times(lanes[mark.lane] * cell)
		from, width = from.Plus(lane), max(0.05*cell, 1.5)
	} else {
		length *= 1 - p.Pending
	}
	at := func(distance float64) Point { return from.Plus(way.Times(distance)) }
	if mark.Shape == scene.Blocked {
		for start, dash := 0.0, 0.25*cell; start < length; start += dash {
			p.canvas.Shape(Line(at(start), at(min(start+0.4*dash, length)), 0.8*width), colour)
		}
		return
	}
	p.canvas.Shape(Line(from, at(max(length, 0)), width), colour)
	for _, barb := range [2]float64{0.11 * cell, -0.11 * cell} {
		p.canvas.Shape(Line(at(length), at(length-0.13*cell).Plus(side.Times(barb)), width), colour)
	}
}

// drawSpot draws a diamond, or moves to a corner where a piece or another spot is in the middle.
func (p *painter) drawSpot(mark scene.Mark, colour color.NRGBA) {
	cell, text := p.markCell(), label(mark)
	if mark.Number > 0 {
		text = "#" + text // or a move's number would be taken for a colour
	}
	if p.taken[mark.From] {
		if text != "" {
			p.drawBadge(mark.From, text, colour)
		}
		return
	}
	p.taken[mark.From] = true
	half := 0.13 * cell
	if text != "" {
		half = 0.23 * cell
	}
	diamond := Shape{Centre: p.CentreOf(mark.From), Half: Point{half, half}, Radius: 0.05 * cell, Angle: math.Pi / 4}
	p.canvas.Shape(diamond, p.Theme.Board)
	p.canvas.Shape(diamond.Outlined(max(0.05*cell, 1.5)), colour)
	if size := min(0.27*cell, 0.48*cell/(digitWidth*float64(len(text)))); text != "" && size >= smallestType {
		p.canvas.Text(text, diamond.Centre, centred(size, p.Theme.Ink))
	}
}
