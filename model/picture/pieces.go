package picture

import (
	"image/color"
	"math"
	"unicode/utf8"

	"boardlab/model/cells"
	"boardlab/model/geom"
)

// Numbers smaller than this cannot be read on a screen.
const smallestType = 6.5

func (p *painter) drawPieces() {
	size, arriving := p.pieceCell(p.scene.Content), map[geom.Cell]bool{}
	if p.Pending > 0 {
		for _, motion := range p.scene.Motions {
			arriving[motion.To] = true
		}
	}
	p.layer.drawPieces(p, func(cell geom.Cell, piece, index int) {
		if len(p.taken) > 0 {
			if _, asked := p.taken[cell]; asked {
				p.taken[cell] = true
			}
		}
		symbol := p.GetSymbol(piece)
		_, hasElement := p.overlay.indexes[cell]
		switch {
		case symbol.Glyph == cells.Heat && p.overlay.isShown:
			p.drawMutedHeat(cell, symbol)
		case hasElement && symbol.Glyph != cells.Wall: // drawElementTiles draws it
		case len(arriving) == 0 || !arriving[cell]:
			if len(p.washed) > 0 {
				p.wash = p.washed[cell]
			}
			p.drawPiece(p.CentreOf(cell), size, symbol, p.isFaded(index))
		}
	})
	if p.Pending > 0 {
		p.drawMotions()
	}
}

func (p *painter) drawMotions() {
	for _, motion := range p.scene.Motions {
		if from := p.CentreOf(motion.From); motion.To.None() {
			p.drawPiece(from, math.Round(p.Cell*p.Pending), p.GetSymbol(motion.Piece), false)
		} else {
			at := between(p.CentreOf(motion.To), from, p.Pending).Minus(from)
			p.drawPiece(from.Plus(Point{math.Round(at.X), math.Round(at.Y)}), p.Cell, p.GetSymbol(motion.Piece), false)
		}
	}
}

// DrawPiece draws one piece by itself, as on a brush's button.
func DrawPiece(canvas Canvas, theme *Theme, centre Point, cell float64, piece cells.Symbol) {
	(&painter{View: &View{Theme: theme}, canvas: canvas}).drawPiece(centre, cell, piece, false)
}

func (p *painter) drawPiece(centre Point, cell float64, piece cells.Symbol, faded bool) {
	colour := p.Theme.Piece(piece)
	if p.wash != 0 && (piece.Glyph == cells.Heat || piece.Glyph == cells.Wall || piece.Glyph == cells.Tile) {
		colour = p.washedColour(piece, p.wash)
	}
	ink := legibleOn(colour)
	if faded {
		colour, ink = p.Theme.faded(piece), p.Theme.Ink
	}
	var body Shape
	switch stroke := max(0.1*cell, 1.5); piece.Glyph {
	case cells.Saltire:
		p.drawCross(centre, 0.21*cell, stroke, colour)
		return
	case cells.Nought:
		p.canvas.Shape(Disc(centre, 0.25*cell).Outlined(stroke), colour)
		return
	case cells.Floor:
		p.canvas.Shape(Disc(centre, max(0.06*cell, 1)), colour)
		return
	case cells.Wall:
		p.canvas.Shape(Shape{Centre: centre, Half: Point{1, 1}.Times(cell/2 - 0.25)}, colour) // a hairline shows its cells
		return
	case cells.Heat:
		half := cell/2 - math.Floor(0.03*cell+0.6)
		body = Shape{Centre: centre, Half: Point{half, half}, Radius: 0.06 * cell}
	case cells.Disc:
		body = Disc(centre, 0.39*cell)
	case cells.Tile:
		half := cell/2 - math.Ceil(0.07*cell)
		body = Shape{Centre: centre, Half: Point{half, half}, Radius: 0.16 * cell}
	}
	if p.Theme.print && faded {
		colour, ink = p.Theme.Board, p.Theme.Muted
	}
	p.canvas.Shape(body, colour)
	if p.Theme.print {
		outline := p.Theme.Ink
		if faded {
			outline = p.Theme.Grid
		}
		p.canvas.Shape(body.Outlined(cell/48), outline)
	}
	label, letters := piece.Token, utf8.RuneCountInString(piece.Token)
	size := min(0.46*cell, 0.68*cell/(digitWidth*float64(letters)))
	if piece.Glyph == cells.Heat {
		size = min(0.38*cell, 0.8*cell/(digitWidth*float64(letters)))
	}
	if size < smallestType && letters == 1 && cell >= detailCell {
		size = 0.6 * cell
	}
	if label != "" && p.isLegible(size) {
		p.canvas.Text(label, centre, centred(size, ink))
	}
}

func (p *painter) drawCross(centre Point, reach, width float64, colour color.NRGBA) {
	for _, angle := range [2]float64{math.Pi / 4, -math.Pi / 4} {
		p.canvas.Shape(Shape{Centre: centre, Half: Point{reach*math.Sqrt2 + width/2, width / 2}, Radius: width / 2, Angle: angle}, colour)
	}
}
