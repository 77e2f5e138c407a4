package picture

import (
	"boardlab/model"
	"boardlab/model/geom"
)

func (p *painter) isChosen(list model.FigureList, recordIndex int) bool {
	return p.Shapes.HasRecord(p.ChosenRecord) && p.ChosenRecord.Number == recordIndex+1 && p.Shapes.Lists[p.ChosenRecord.ListIndex].Param == list.Param
}

// drawChosenRecord draws the figures of ChosenRecord in bold.
func (p *painter) drawChosenRecord() {
	if !p.hasShapes() || !p.Shapes.HasRecord(p.ChosenRecord) {
		return
	}
	cell, colour := p.markCell(), p.Theme.Focus
	width := max(min(0.07*cell, 5), 2.5)
	for figure := range p.Shapes.Lists[p.ChosenRecord.ListIndex].IterateFigures(p.ChosenRecord.Number - 1) {
		if !p.scene.Content.Has(figure.From) || !p.scene.Content.Has(figure.To) {
			continue
		}
		box := p.BoxOf(geom.Span(figure.From, figure.To)).Inset(min(p.Cell-cell, 0)/2 + width/2).Within(p.Box.Inset(-cell))
		var handles []Point
		if figure.Kind == model.ArrowFigure && figure.From != figure.To {
			handles = []Point{p.CentreOf(figure.From), p.CentreOf(figure.To)}
			p.drawPointedLine(handles[0], handles[1], 1.8*cell, width, colour)
		} else {
			p.canvas.Shape(box.Rounded(0.12*cell), translucent(colour, 0x24))
			p.canvas.Shape(box.Rounded(0.12*cell).Outlined(width), colour)
		}
		if inner := box.Inset(width); figure.Kind == model.RectangleFigure {
			handles = []Point{inner.Min, {inner.Max.X, inner.Min.Y}, {inner.Min.X, inner.Max.Y}, inner.Max}
		}
		for i := 0; p.ShowsHandles && i < len(handles); i++ {
			square := Box{handles[i], handles[i]}.Inset(-1.4 * width).Rounded(width / 3)
			p.canvas.Shape(square, p.Theme.Board)
			p.canvas.Shape(square.Outlined(0.6*width), colour)
		}
	}
}
