package tools

import (
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
)

// copiedRecords is the records of a selection on a board without a grid, which the clipboard holds only as text.
type copiedRecords struct {
	text string
	size geom.Size
	// lists has the records of each of model.Shapes.Lists, with the selection's top left as the board's.
	lists []*model.Records
}

func placeFigures(records *model.Records, placement geom.Placement) *model.Records {
	return records.MapFigures(func(_ model.FigureKind, from, to geom.Cell) (geom.Cell, geom.Cell, bool) {
		if placement.From.Has(from) && placement.From.Has(to) {
			return placement.Map(from), placement.Map(to), true
		}
		return from, to, true
	})
}

// carryRecords returns the function that gives a board the lists that it has once l has landed. The figures inside a
// selection of the first layer move with it.
func (t *Tools) carryRecords(l lifted) func(*model.Board) *model.Board {
	lists := t.doc.GetShapes().Lists
	if t.doc.GetLayerIndex() > 0 {
		lists = nil
	}
	return func(board *model.Board) *model.Board {
		for listIndex, list := range lists {
			records := l.values.GetRecords(list.Param)
			if l.block == nil {
				records = placeFigures(records, l.place)
			} else if l.pasted != nil && !list.HasFixedLength {
				records = records.Splice(records.Len(), records.Len(), listRecords(placeFigures(l.pasted[listIndex], l.place))...)
			}
			board = board.WithRecords(list.Param, records)
		}
		return board
	}
}

// copyRecords returns the lines of the records inside area, and keeps those records for pasting.
func (t *Tools) copyRecords(area geom.Area) string {
	var text []byte
	copied := copiedRecords{size: area.Size()}
	for _, list := range t.doc.GetShapes().Lists {
		records := list.Records.Select(list.FilterIndexes(func(recordIndex int) bool { return list.IsInside(recordIndex, area) }))
		text, copied.lists = records.AppendLines(text), append(copied.lists, placeFigures(records, geom.Placement{From: area, To: geom.TopLeft}))
	}
	copied.text = string(text)
	t.records.copied = copied
	return copied.text
}

// pasteCopiedRecords lays down the records that copyRecords returned as text, and reports whether text is that.
func (t *Tools) pasteCopiedRecords(text string) bool {
	copied := t.records.copied
	if text == "" || strings.ReplaceAll(text, "\r", "") != copied.text || !t.doc.IsGridless() {
		return false
	}
	t.pasteBlock(t.doc.Kind().New(copied.size), copied.lists)
	return true
}
