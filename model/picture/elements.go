package picture

import (
	"image"
	"image/color"
	"math"
	"strings"
	"unicode/utf8"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/scene"
)

// BlankCells is the cell format of a blank grid that only carries a program's array.
var BlankCells cells.CellFormat = grid.NewAlphabet(cells.Symbol{Token: ".", Glyph: cells.Floor})

// element is all that the Element and Frontier marks say about one cell.
type element struct {
	cell                       geom.Cell
	label                      string
	shade                      int
	role                       scene.ColorRole
	hasValue, isQueued, isNext bool
}

// overlay is a program's array as it is drawn on the visible cells.
type overlay struct {
	elements []element
	indexes  map[geom.Cell]int
	// isShown reports whether the scene has an array, even if no element has a value yet.
	isShown bool
}

// add merges mark into the overlay, and reports whether it is an Element or a Frontier.
func (o *overlay) add(mark scene.Mark) bool {
	if mark.Shape != scene.Element && mark.Shape != scene.Frontier {
		return false
	}
	index, found := o.indexes[mark.From]
	if !found {
		index = len(o.elements)
		o.indexes[mark.From], o.elements = index, append(o.elements, element{cell: mark.From, shade: -1})
	}
	e := &o.elements[index]
	if mark.Shape == scene.Frontier {
		e.isQueued, e.isNext = true, e.isNext || mark.Role == scene.Focus
		return true
	}
	e.label, e.shade, e.role, e.hasValue, o.isShown = label(mark), mark.Piece, mark.Role, true, true
	return true
}

func (o *overlay) getElement(cell geom.Cell) element {
	if index, found := o.indexes[cell]; found {
		return o.elements[index]
	}
	return element{}
}

func (e element) isQuestion() bool { return e.role == scene.Focus && e.label == "?" }

// getFill returns the background of e. It is transparent if the cell keeps its own.
func (t *Theme) getFill(e element) color.NRGBA {
	switch {
	case e.isQuestion():
		return t.Board
	case e.role == scene.Focus:
		return t.Focus
	case e.role == scene.Bad || e.role == scene.Good:
		return Mix(t.Board, t.tone(e.role), 0.14)
	case e.isQueued:
		return t.queuedFill
	case e.shade >= 0:
		return Mix(t.shades[0], t.shades[1], float64(min(e.shade, scene.MaxShade))/scene.MaxShade)
	}
	return color.NRGBA{}
}

// getBlockColour returns the colour of e where it is too small for an outline.
func (t *Theme) getBlockColour(e element) color.NRGBA {
	if e.isQueued {
		return t.queued
	}
	return t.getFill(element{shade: max(e.shade, 0)})
}

// getElementShape returns the tile of the element at cell. On a wall it is smaller, so that the wall frames it.
func (p *painter) getElementShape(cell geom.Cell) Shape {
	size := p.markCell()
	half := size/2 - math.Floor(0.03*size+0.6)
	if p.GetSymbol(p.scene.Content.At(cell)).Glyph == cells.Wall {
		half = size/2 - math.Ceil(0.11*size)
	}
	return Shape{Centre: p.CentreOf(cell), Half: Point{half, half}, Radius: 0.1 * size}
}

// drawElementTiles draws the backgrounds and the outlines of the elements, and over them the symbols of their cells.
func (p *painter) drawElementTiles() {
	width := max(0.05*p.markCell(), 1.5)
	for _, e := range p.overlay.elements {
		if !p.isDetailed() && e.role == scene.Plain { // a frontier of enlarged tiles would hide the board
			centre := p.CentreOf(e.cell)
			p.canvas.Shape(Box{centre, centre}.Inset(-max(p.Cell/2, 1)).Rounded(0), p.Theme.getBlockColour(e))
			continue
		}
		tile, fill, symbol := p.getElementShape(e.cell), p.Theme.getFill(e), p.GetSymbol(p.scene.Content.At(e.cell))
		if fill.A == 0 && symbol.Glyph == cells.Wall {
			fill = p.Theme.Board
		}
		if fill.A > 0 {
			p.canvas.Shape(tile, fill)
		}
		switch {
		case e.isQuestion():
			p.drawDashedOutline(tile, 1.2*width, p.Theme.Focus)
		case e.role == scene.Bad || e.role == scene.Good:
			p.canvas.Shape(tile.outlineInside(1.4*width), p.Theme.tone(e.role))
		case e.isNext:
			p.canvas.Shape(tile.outlineInside(2*width), p.Theme.queued)
		case e.isQueued:
			p.canvas.Shape(tile.outlineInside(0.8*width), p.Theme.queued)
		}
		if p.isDetailed() && symbol.Drawn() && symbol.Glyph != cells.Wall {
			p.drawSymbolOfElement(e, symbol)
		}
	}
}

// outlineInside returns an outline of s that does not reach past it.
func (s Shape) outlineInside(width float64) Shape {
	s.Half, s.Radius = s.Half.Minus(Point{width / 2, width / 2}), max(s.Radius-width/2, 0)
	return s.Outlined(width)
}

func (p *painter) drawDashedOutline(tile Shape, width float64, colour color.NRGBA) {
	reach := tile.Half.X - width/2
	for _, corner := range corners {
		tip, along := tile.Centre.Plus(corner.Times(reach)), Point{-corner.X - corner.Y, corner.X - corner.Y}.Times(reach)
		for _, dash := range [3][2]float64{{0, 0.17}, {0.4, 0.6}, {0.83, 1}} {
			p.canvas.Shape(Line(tip.Plus(along.Times(dash[0])), tip.Plus(along.Times(dash[1])), width), colour)
		}
	}
}

// drawSymbolOfElement draws a cell's own symbol in its top left corner, or whole if e has no value to make room for.
func (p *painter) drawSymbolOfElement(e element, symbol cells.Symbol) {
	centre := p.CentreOf(e.cell)
	switch {
	case symbol.Glyph == cells.Heat && p.overlay.isShown:
		colour := Mix(p.Theme.Muted, p.Theme.Ink, 0.6)
		if p.Theme.getFill(e) == p.Theme.Focus {
			colour = p.Theme.Board
		}
		p.drawInputNumber(centre, symbol.Token, colour)
	case !e.hasValue || e.label == "":
		p.drawPiece(centre, math.Round(0.8*p.Cell), symbol, false)
	case symbol.Glyph != cells.Floor:
		size := max(0.42*p.Cell, min(0.55*p.Cell, detailCell))
		at := centre.Minus(Point{1, 1}.Times(p.Cell/2 - 0.42*size))
		p.canvas.Shape(Disc(at, 0.45*size), p.Theme.Board)
		p.drawCornerSymbol(at, size, symbol)
		p.obstacles = append(p.obstacles, Box{at, at}.Inset(-0.4*size))
	}
}

// drawCornerSymbol draws symbol with a larger token than drawPiece would at that size.
func (p *painter) drawCornerSymbol(centre Point, size float64, symbol cells.Symbol) {
	token := symbol.Token
	symbol.Token = ""
	p.drawPiece(centre, size, symbol, false)
	if !isStroke(symbol.Glyph) {
		p.write(token, centre, 0.62*size, 0.7*size, legibleOn(p.Theme.Piece(symbol)))
	}
}

func (t *Theme) muteHeat(symbol cells.Symbol) color.NRGBA { return Mix(t.Board, t.Piece(symbol), 0.28) }

// drawMutedHeat draws a cell of a numeric board that has an array on it.
func (p *painter) drawMutedHeat(cell geom.Cell, symbol cells.Symbol) {
	p.canvas.Shape(p.getElementShape(cell), p.Theme.muteHeat(symbol))
	if _, isCovered := p.overlay.indexes[cell]; !isCovered {
		p.drawInputNumber(p.CentreOf(cell), symbol.Token, Mix(p.Theme.Muted, p.Theme.Ink, 0.6))
	}
}

// drawInputNumber uses the top right corner, which the arrows of a table that is filled row by row do not cross.
func (p *painter) drawInputNumber(centre Point, number string, colour color.NRGBA) {
	size := min(max(0.25*p.Cell, min(0.33*p.Cell, 10)), 0.78*p.Cell/(digitWidth*float64(len(number))))
	if p.isLegible(size) {
		p.canvas.Text(number, centre.Plus(Point{0.4 * p.Cell, -0.4*p.Cell + 0.36*size}), Style{Size: size, Colour: colour, Align: AlignRight})
	}
}

func (p *painter) isLegible(typeSize float64) bool {
	_, onScreen := p.canvas.(*Pixels)
	return typeSize >= smallestType || !onScreen
}

// layOutValue returns the box of e's value and its type size. A value that would be too small on one line takes two.
func (p *painter) layOutValue(e element) (box Box, size float64, isSplit bool) {
	centre, width, largest := p.CentreOf(e.cell), 0.8*p.Cell, max(0.48*p.Cell, min(0.62*p.Cell, 13))
	switch symbol := p.GetSymbol(p.scene.Content.At(e.cell)); {
	case symbol.Glyph == cells.Wall:
		width = 0.68 * p.Cell
	case symbol.Glyph == cells.Heat || p.isNumeric():
		centre.Y, largest = centre.Y+0.1*p.Cell, 0.44*p.Cell
	case symbol.Drawn() && symbol.Glyph != cells.Floor:
		centre, width, largest = centre.Plus(Point{0.04, 0.07}.Times(p.Cell)), 0.74*p.Cell, 0.46*p.Cell
	}
	advance := Measure(e.label, centred(1, p.Theme.Ink))
	size = min(largest, width/max(advance, digitWidth))
	half := Point{advance * size / 2, 0.36 * size}
	if isSplit = size < max(0.7*p.RulerSize, smallestType) && utf8.RuneCountInString(e.label) > 5; isSplit {
		size = min(0.27*p.Cell, width/(advance/2+digitWidth/2))
		half = Point{width / 2, 0.86 * size}
	}
	return Box{centre.Minus(half), centre.Plus(half)}, size, isSplit
}

func (p *painter) isNumeric() bool {
	_, isNumeric := p.CellFormat.(cells.Numeric)
	return isNumeric
}

func (p *painter) drawElementValues() {
	for _, e := range p.overlay.elements {
		if e.role == scene.Bad {
			p.drawMark(placed{Mark: scene.MarkAt(scene.Cross, scene.Bad, e.cell)})
		}
		box, size, isSplit := p.layOutValue(e)
		if e.label == "" || !p.isLegible(size) {
			continue
		}
		style := centred(size, p.Theme.tone(e.role))
		if p.Theme.getFill(e) == p.Theme.Focus {
			style.Colour = p.Theme.Board
		}
		if !isSplit {
			p.canvas.Text(strings.TrimSpace(e.label), box.Centre(), style)
			continue
		}
		letters := []rune(e.label)
		p.canvas.Text(string(letters[:(len(letters)+1)/2]), box.Centre().Minus(Point{Y: size / 2}), style)
		p.canvas.Text(string(letters[(len(letters)+1)/2:]), box.Centre().Plus(Point{Y: size / 2}), style)
	}
}

// shadeBlocks draws the lazy elements of a board that is zoomed far out straight into the pixels, and passes every other
// lazy mark to yield. Where an array has more visible cells than a frame has time for, one cell stands for a square of them.
func (p *painter) shadeBlocks(pixels *Pixels, yield func(scene.Mark) bool) {
	const maxExactCount, sampleCount, maxSamplePixels = 45_000, 16_000, 6
	var inks [scene.MaxShade + 1]uint32
	for shade := range inks {
		inks[shade] = pack(p.Theme.getFill(element{shade: shade}))
	}
	step, gap, area := 1, 0, p.visible
	if p.Cell >= 5 {
		gap = 1
	} else if count := area.Rows() * area.Cols(); p.scene.Title != "" && count > maxExactCount {
		step = int(min(math.Ceil(math.Sqrt(float64(count)/sampleCount)), maxSamplePixels/p.Cell))
	}
	fillCell := func(cell geom.Cell, ink uint32) {
		corner := image.Pt(int(p.Origin.X+float64(cell.Col-1)*p.Cell), int(p.Origin.Y+float64(cell.Row-1)*p.Cell))
		right := p.Origin.X + float64(min(cell.Col-1+step, p.visible.Max.Col))*p.Cell
		bottom := p.Origin.Y + float64(min(cell.Row-1+step, p.visible.Max.Row))*p.Cell
		pixels.block(image.Rectangle{corner, image.Pt(max(int(right)-gap, corner.X+1), max(int(bottom)-gap, corner.Y+1))}, ink)
	}
	var queued []geom.Cell
	visit := func(mark scene.Mark) bool {
		switch {
		case step > 1 && mark.From != area.Min:
		case mark.Shape == scene.Element && mark.Role == scene.Plain:
			fillCell(mark.From, inks[min(max(mark.Piece, 0), scene.MaxShade)])
		case mark.Shape == scene.Element:
			fillCell(mark.From, pack(p.Theme.tone(mark.Role)))
		case mark.Shape == scene.Frontier:
			queued = append(queued, mark.From)
		default:
			return yield(mark)
		}
		return true
	}
	if step == 1 {
		p.scene.LazyMarks(area, visit)
	}
	for row := p.visible.Min.Row; step > 1 && row <= p.visible.Max.Row; row += step {
		for col := p.visible.Min.Col; col <= p.visible.Max.Col; col += step {
			area = geom.Area{Min: geom.Cell{Row: row, Col: col}, Max: geom.Cell{Row: row, Col: col}}
			p.scene.LazyMarks(area, visit)
		}
	}
	for _, cell := range queued {
		fillCell(cell, pack(p.Theme.queued))
	}
}
