package picture

import (
	"image/color"
	"iter"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// MaxDrawnFigures is the number of a list's rectangles and arrows in view that are drawn. More would only hide the board.
const MaxDrawnFigures = 200

// maxDrawnMoves is the number of moves of a path that are drawn.
const maxDrawnMoves = 20_000

// blankLayer is the layer of a board without a grid.
type blankLayer struct{}

func (blankLayer) drawPieces(*painter, func(geom.Cell, int, int)) {}
func (blankLayer) drawBlocks(*painter, *Pixels)                   {}
func (blankLayer) isHandful() bool                                { return false }
func (blankLayer) ruledFrom() float64                             { return detailCell / 2 }
func (blankLayer) mostIn(geom.Area) int                           { return 0 }

// iterateShapeCells yields the cells of a board of the given size that are the end of a figure or on a path.
func iterateShapeCells(shapes *model.Shapes, size geom.Size) iter.Seq[geom.Cell] {
	return func(yield func(geom.Cell) bool) {
		visit := func(cell geom.Cell) bool { return !size.Has(cell) || yield(cell) }
		for _, list := range shapes.Lists {
			for _, figure := range list.Figures {
				for recordIndex := range list.Records.Len() {
					if from, to, found := list.Records.GetEnds(recordIndex, &figure); found && (!visit(from) || to != from && !visit(to)) {
						return
					}
				}
			}
		}
		for _, path := range shapes.Paths {
			if slices.ContainsFunc(path.ListCells(size), func(cell geom.Cell) bool { return !yield(cell) }) {
				return
			}
		}
	}
}

// hasShapes reports whether there are shapes and the scene's content is the board that they lie on.
func (p *painter) hasShapes() bool {
	return p.Shapes != nil && (p.LayerIndex == 0 || !p.Shapes.Layers[p.LayerIndex].HasOwnSize)
}

// drawOtherLayers draws, small and faint, the nearest other layer that has a piece in each cell. Where the layer in view
// has one too, that hides it.
func (p *painter) drawOtherLayers() {
	if !p.ShowsOtherLayers || !p.hasShapes() {
		return
	}
	const maxDistance = 4
	var others []cells.Content
	for distance := 1; distance <= maxDistance; distance++ {
		for _, index := range []int{p.LayerIndex - distance, p.LayerIndex + distance} {
			if index >= 0 && index < len(p.Shapes.Layers) && !p.Shapes.Layers[index].HasOwnSize {
				others = append(others, p.Shapes.Layers[index].Content)
			}
		}
	}
	if others == nil || p.GetSymbol(0).Drawn() {
		return
	}
	for cell := range p.visible.Cells() {
		if i := slices.IndexFunc(others, func(other cells.Content) bool { return other.At(cell) != 0 }); i >= 0 && p.scene.Content.At(cell) == 0 {
			p.drawPiece(p.CentreOf(cell), 0.5*p.Cell, p.GetSymbol(others[i].At(cell)), true)
		}
	}
}

// figureColours are the palette's colours for successive figures: blue, orange, purple, cyan, pink and brown.
var figureColours = []int{2, 6, 5, 7, 8, 9}

// visitFigures calls draw for each figure of each list, with the index of its colour in the palette.
func (p *painter) visitFigures(draw func(list model.FigureList, figure *model.Figure, colour int)) {
	count := 0
	for i := 0; p.hasShapes() && i < len(p.Shapes.Lists); i++ {
		for _, figure := range p.Shapes.Lists[i].Figures {
			draw(p.Shapes.Lists[i], &figure, figureColours[count%len(figureColours)])
			count++
		}
	}
}

// formatRecordValues returns the fields of a record that are not part of a figure, without its tag.
func formatRecordValues(records *model.Records, recordIndex int) string {
	var words []string
	for i, field := range records.Fields() {
		if !field.IsGeometric() && field.Type != model.TagField && records.HasField(recordIndex, i) {
			words = append(words, records.GetString(recordIndex, i))
		}
	}
	text := strings.Join(words, " ")
	return OneLine(text[:min(len(text), 24)])
}

// drawShapes draws the paths, rectangles and arrows, and the points of lists on a grid.
func (p *painter) drawShapes() {
	_, isBlank := p.layer.(blankLayer)
	p.visitFigures(func(list model.FigureList, figure *model.Figure, colourIndex int) {
		if figure.Kind == model.PointFigure && isBlank {
			return
		}
		const maxLabelledCount = 30
		colour, drawnCount := p.Theme.Piece(cells.Symbol{Colour: colourIndex}), 0
		if p.Theme.print {
			colour = p.Theme.Ink
		}
		for recordIndex := 0; recordIndex < list.Records.Len() && (drawnCount < MaxDrawnFigures || figure.Kind == model.PointFigure); recordIndex++ {
			from, to, found := list.Records.GetEnds(recordIndex, figure)
			if !found || !geom.Span(from, to).Meets(p.visible) || !p.scene.Content.Has(from) || !p.scene.Content.Has(to) {
				continue
			}
			if figure.Kind == model.PointFigure || !p.isChosen(list, recordIndex) {
				p.drawFigure(figure.Kind, from, to, recordIndex, colour)
			}
			if drawnCount++; list.Records.Len() <= maxLabelledCount && p.RulerSize > 0 && p.isDetailed() {
				text := strconv.Itoa(recordIndex + 1)
				if values := formatRecordValues(list.Records, recordIndex); values != "" {
					text += ": " + values
				}
				if figure.Kind == model.RectangleFigure {
					from.Col = to.Col
				}
				p.drawBadge(from, text, colour)
			}
		}
	})
	for i := 0; p.hasShapes() && i < len(p.Shapes.Paths); i++ {
		p.drawPath(p.Shapes.Paths[i])
	}
}

func (p *painter) drawFigure(kind model.FigureKind, from, to geom.Cell, recordIndex int, colour color.NRGBA) {
	cell := p.markCell()
	width := max(min(0.045*cell, 3), 1.5)
	switch {
	case kind == model.RectangleFigure:
		const insetCount = 4 // successive rectangles differ in their inset, so that shared edges stay apart
		box := p.BoxOf(geom.Span(from, to)).Inset(p.Cell * (0.06 + 0.05*float64(recordIndex%insetCount))).Within(p.Box.Inset(-cell))
		p.canvas.Shape(box.Rounded(0.1*cell).Outlined(width), colour)
	case from != to:
		start, end := p.CentreOf(from), p.CentreOf(to)
		p.canvas.Shape(Disc(start, 2*width), colour)
		p.drawPointedLine(start, end, cell, width, colour)
	case p.isDetailed():
		p.canvas.Shape(Disc(p.CentreOf(from), 0.3*cell).Outlined(width), colour)
	default:
		p.drawDot(p.CentreOf(from), pack(colour))
	}
}

// drawPointedLine draws a line with an arrowhead at its end.
func (p *painter) drawPointedLine(start, end Point, cell, width float64, colour color.NRGBA) {
	if start == end {
		return
	}
	way := end.Minus(start).Times(cell / end.Minus(start).Length())
	p.drawLine(start, end, width, colour)
	for _, side := range [2]float64{0.1, -0.1} {
		p.drawLine(end, end.Minus(way.Times(0.16)).Plus(Point{-way.Y, way.X}.Times(side)), width, colour)
	}
}

// drawPath draws each move as an arrow, on its right of the line between two centres so that a move back does not hide it.
func (p *painter) drawPath(path model.Path) {
	path.Moves = path.Moves[:min(len(path.Moves), maxDrawnMoves)]
	visited, cell, colour := path.ListCells(p.scene.Content.Dimensions()), p.markCell(), p.Theme.Focus
	width := max(min(0.05*cell, 3.5), 1.5)
	for i, to := range visited[1:] {
		from := visited[i]
		if from == to || !geom.Span(from, to).Meets(p.visible) {
			continue
		}
		start, end := p.CentreOf(from), p.CentreOf(to)
		if !p.isDetailed() {
			p.drawLine(start, end, width, colour)
			continue
		}
		way := end.Minus(start)
		shift := Point{-way.Y, way.X}.Times(0.11)
		start, end = start.Plus(way.Times(0.24)).Plus(shift), end.Minus(way.Times(0.2)).Plus(shift)
		if content := p.scene.Content; content.At(from) != 0 || content.At(to) != 0 { // an outline keeps it legible over a symbol
			p.drawPointedLine(start, end, cell, 1.8*width, p.Theme.Board)
		}
		p.drawPointedLine(start, end, cell, width, colour)
	}
	if last := visited[len(visited)-1]; p.visible.Has(last) {
		p.canvas.Shape(Disc(p.CentreOf(last), max(0.08*cell, 2.5)), colour)
	}
}
