package picture

import (
	"image/color"
	"math"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/scene"
)

// drawTrace draws the marks that a user's program makes.
func (p *painter) drawTrace(mark scene.Mark, colour color.NRGBA) {
	cell, from, to := p.Cell, p.CentreOf(mark.From), p.CentreOf(mark.To)
	box := Box{from, from}.Inset(-cell / 2)
	switch mark.Shape {
	case scene.CellFill:
		p.canvas.Shape(box.Rounded(0), translucent(p.washColour(mark.Piece), 0x78))
		if p.isDetailed() && !p.isBare(mark.From) {
			p.washed[mark.From] = mark.Piece
		}
	case scene.Cover:
		p.canvas.Shape(box.Inset(math.Floor(0.04*cell)).Rounded(0.12*cell), Mix(p.Theme.Board, colour, 0.22))
		p.write(mark.Label, from, 0.46*cell, 0.8*cell, colour)
	case scene.Link:
		p.drawLink(from, to, p.markCell(), Mix(p.Theme.Board, p.Theme.Ink, 0.75))
	case scene.Trail:
		way, width := to.Minus(from), max(0.12*cell, 2)
		if p.overlay.isShown {
			p.drawTrailBetweenValues(mark, colour)
		} else if way.Length() == 0 && p.isBare(mark.From) { // its end
			p.canvas.Shape(Disc(from, 1.4*width), colour)
		} else if way.Length() > 0 {
			// It stops short of a piece, whose label must stay legible.
			way = way.Times(cell / way.Length())
			p.drawLine(from.Plus(way.Times(p.clearance(mark.From))), to.Minus(way.Times(p.clearance(mark.To))), width, colour)
		}
	case scene.Note:
		p.drawNote(mark, from)
	}
}

// isBare reports whether nothing is drawn on a cell.
func (p *painter) isBare(cell geom.Cell) bool {
	return p.scene.Content.At(cell) == 0 && !p.GetSymbol(0).Drawn()
}

func (p *painter) clearance(cell geom.Cell) float64 {
	if p.isBare(cell) || !p.isDetailed() {
		return 0
	}
	return 0.33
}

// washedColour is that of a piece which fills a washed cell, and so would hide the wash.
func (p *painter) washedColour(piece cells.Symbol, wash int) color.NRGBA {
	if piece.Glyph == cells.Heat {
		return Mix(p.Theme.Board, p.washColour(wash), 0.55)
	}
	return Mix(p.Theme.Piece(piece), p.washColour(wash), 0.85)
}

func (p *painter) washColour(number int) color.NRGBA {
	colour := p.Theme.Piece(cells.Symbol{Colour: number})
	if number&scene.TrueColour != 0 {
		colour = rgb(uint32(number))
	}
	if p.Theme.print {
		grey := color.GrayModel.Convert(colour).(color.Gray).Y / 2
		return color.NRGBA{grey, grey, grey, 0xFF}
	}
	return colour
}

// write fits a text into a width, and leaves it out if it would then be too small for a screen.
func (p *painter) write(text string, at Point, size, width float64, colour color.NRGBA) {
	size *= min(1, width/max(Measure(text, centred(size, colour)), 1))
	if p.isLegible(size) {
		p.canvas.Text(text, at, centred(size, colour))
	}
}

// drawNote writes in the middle of a bare cell, and in the corner of one that has a piece, clear of its label.
func (p *painter) drawNote(mark scene.Mark, centre Point) {
	cell := p.Cell
	if p.isBare(mark.From) && p.overlay.getElement(mark.From).label == "" {
		p.write(mark.Label, centre, max(0.36*cell, min(0.55*cell, 11)), 0.86*cell, p.Theme.Ink)
		return
	}
	if size := max(0.22*cell, min(0.31*cell, 9)); size >= smallestType {
		half := Point{min(Measure(mark.Label, centred(size, p.Theme.Ink))/2+0.25*size, 0.48*cell), 0.55 * size}
		at := centre.Plus(Point{0.48 * cell, 0.48 * cell}).Minus(half)
		p.canvas.Shape(Shape{Centre: at, Half: half, Radius: 0.4 * size}, p.Theme.Board)
		p.write(mark.Label, at, size, 0.88*cell, p.Theme.Focus)
	}
}

// drawLink leaves the middles of the two cells free for what is written there.
func (p *painter) drawLink(from, to Point, cell float64, colour color.NRGBA) {
	if from == to {
		return
	}
	way, width := to.Minus(from).Times(cell/to.Minus(from).Length()), max(0.035*cell, 1.2)
	from, to = from.Plus(way.Times(0.34)), to.Minus(way.Times(0.34))
	p.drawLine(from, to, width, colour)
	for _, side := range [2]float64{0.08, -0.08} {
		p.drawLine(to, to.Minus(way.Times(0.11)).Plus(Point{-way.Y, way.X}.Times(side)), width, colour)
	}
}

// drawPins draws each position as a ring with its name. Every other name is below, since two may share a cell.
func (p *painter) drawPins() {
	cell := p.markCell()
	for i, pin := range cells.ListNamedPoints(p.scene.Content) {
		if !p.visible.Has(pin.Cell) {
			continue
		}
		colour, centre := p.Theme.Good, p.CentreOf(pin.Cell)
		if i > 0 {
			colour = p.Theme.Piece(cells.Symbol{Glyph: cells.Nought, Colour: i})
		}
		p.canvas.Shape(Disc(centre, 0.38*cell).Outlined(max(0.07*cell, 2)), colour)
		if radius := max(0.125*cell, 6.5); p.RulerSize > 0 {
			at, reach, board := centre.Plus(Point{Y: (0.39*cell + max(6.5-0.125*cell, 0)) * float64(2*(i%2)-1)}), wider(pin.Name, radius)/2+radius, p.BoxOf(p.Shown())
			at.X = max(min(at.X, board.Max.X-reach), board.Min.X+reach)
			p.drawPill(at, radius, pin.Name, colour)
		}
	}
}
