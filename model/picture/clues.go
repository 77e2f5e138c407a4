package picture

import (
	"math"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// Clue identifies the record of one row or column in one of the lists of model.Shapes.Clues.
type Clue struct {
	ListIndex int
	// Line counts from 1.
	Line int
}

// The text size of a clue and the padding around it, in ruler sizes.
const clueSize, cluePadding = 1.25, 0.9

func formatClue(clues model.Clues, line int) string {
	const maxLength = 12
	return i18n.Shortened(string(clues.Records.AppendRecord(nil, line-1)), maxLength)
}

// getClueDepth returns how far one list of clues reaches out from the board.
func (v *View) getClueDepth(clues model.Clues) float64 {
	if clues.IsPerColumn {
		return math.Ceil((clueSize + cluePadding) * v.RulerSize)
	}
	const maxMeasuredCount = 50
	length := 2
	for line := 1; line <= min(clues.Records.Len(), maxMeasuredCount); line++ {
		length = max(length, utf8.RuneCountInString(formatClue(clues, line)))
	}
	return math.Ceil((float64(length)*digitWidth*clueSize + cluePadding) * v.RulerSize)
}

// listClues returns the lists of clues, unless the layer in view has a size of its own.
func (v *View) listClues() []model.Clues {
	if v.Shapes == nil || v.LayerIndex > 0 && v.Shapes.Layers[v.LayerIndex].HasOwnSize {
		return nil
	}
	return v.Shapes.Clues
}

// getClueMargin returns the room that the clues take between the rulers and the board.
func (v *View) getClueMargin() Point { return v.measureClues(v.listClues()) }

func (v *View) measureClues(lists []model.Clues) (margin Point) {
	for _, clues := range lists {
		if clues.IsPerColumn {
			margin.Y += v.getClueDepth(clues)
		} else {
			margin.X += v.getClueDepth(clues)
		}
	}
	return margin
}

// getClueBand returns the strip of the margin that holds the list at listIndex, beside what is seen of the board.
func (v *View) getClueBand(listIndex int) Box {
	lists, band := v.listClues(), v.BoxOf(v.Shown()).Within(v.Room())
	inner, depth := band.Min.Minus(v.measureClues(lists[listIndex+1:])), v.getClueDepth(lists[listIndex])
	if lists[listIndex].IsPerColumn {
		return Between(band.Min.X, inner.Y-depth, band.Max.X, inner.Y)
	}
	return Between(inner.X-depth, band.Min.Y, inner.X, band.Max.Y)
}

// FindClueAt returns the clue that is drawn at a point.
func (v *View) FindClueAt(at Point) (clue Clue, found bool) {
	for listIndex, clues := range v.listClues() {
		if cell := v.Shown().Clamp(v.CellAt(at)); v.getClueBand(listIndex).Has(at) && clues.IsPerColumn {
			return Clue{listIndex, cell.Col}, true
		} else if v.getClueBand(listIndex).Has(at) {
			return Clue{listIndex, cell.Row}, true
		}
	}
	return Clue{}, false
}

// drawClues writes the clues in the margins, unless the cells are too small for them to be read.
func (p *painter) drawClues() {
	for listIndex, clues := range p.listClues() {
		band, axis, first, last := p.getClueBand(listIndex), &p.Rows, p.visible.Min.Row, p.visible.Max.Row
		if clues.IsPerColumn {
			axis, first, last = &p.Cols, p.visible.Min.Col, p.visible.Max.Col
		}
		for slot := axis.slot(first); p.Cell >= detailCell && slot <= axis.slot(last) && axis.first(slot) <= clues.Records.Len(); slot++ {
			line := axis.first(slot)
			box, cellBox := band, p.BoxOf(geom.Span(geom.Cell{Row: line, Col: 1}, geom.Cell{Row: line, Col: 1}))
			box.Min.Y, box.Max.Y = cellBox.Min.Y, cellBox.Max.Y
			if clues.IsPerColumn {
				box, cellBox = band, p.BoxOf(geom.Span(geom.Cell{Row: 1, Col: line}, geom.Cell{Row: 1, Col: line}))
				box.Min.X, box.Max.X = cellBox.Min.X, cellBox.Max.X
			}
			if axis.isGap(slot) || !band.Has(box.Centre()) {
				continue
			}
			text, shape := formatClue(clues, line), box.Inset(0.12*p.RulerSize).Rounded(0.3*p.RulerSize)
			p.canvas.Shape(shape, Mix(p.Theme.Board, p.Theme.Grid, 0.6))
			if p.ChosenClue == (Clue{listIndex, line}) {
				p.canvas.Shape(shape.Outlined(0.17*p.RulerSize), p.Theme.Focus)
			}
			size := min(clueSize*p.RulerSize, 0.75*box.Size().Y, 0.85*box.Size().X/(digitWidth*float64(max(utf8.RuneCountInString(text), 1))))
			p.canvas.Text(text, box.Centre(), centred(size, p.Theme.Ink))
		}
	}
}
