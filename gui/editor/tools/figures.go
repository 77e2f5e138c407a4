package tools

import (
	"iter"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// maxStrokeRecords is the number of cells that one line or rectangle can add to a list.
const maxStrokeRecords = 100_000

// isListedCell reports whether the records of a type are one cell each.
func isListedCell(shapes *model.Shapes, recordType model.RecordType) bool {
	figures := shapes.Lists[recordType.ListIndex].ListFiguresOf(recordType.Tag)
	return len(figures) == 1 && figures[0].Kind == model.PointFigure
}

// pressFigure begins a stroke that draws, moves or resizes a record.
func (t *Tools) pressFigure(tool *Tool, at geom.Cell) {
	recordType, found := t.GetRecordType()
	if !found {
		return
	}
	shapes := t.doc.GetShapes()
	list, covering := &shapes.Lists[recordType.ListIndex], shapes.ListRecordsAt(at)
	if tool != Line && tool != Rectangle {
		if t.hasHandleAt(at) {
			t.dragRecord(t.records.chosen, at, covering)
			return
		}
		if i := slices.IndexFunc(covering, func(id model.RecordID) bool {
			return list.HasFixedLength || isListedCell(shapes, recordType) && recordType == getRecordType(shapes, id)
		}); i >= 0 {
			t.chooseRecord(covering[i], true)
			t.dragRecord(covering[i], at, nil)
			return
		}
	}
	if err := checkLengthIsFree(list); err != nil {
		t.doc.Refuse(err)
	} else if isListedCell(shapes, recordType) {
		t.paintListedCells(tool, recordType, at)
	} else {
		t.drawRecord(recordType, at, covering)
	}
}

// hasHandleAt reports whether a drag from a cell changes the chosen record.
func (t *Tools) hasHandleAt(at geom.Cell) bool {
	chosen, hasHandles := t.GetChosenRecord()
	return hasHandles && slices.ContainsFunc(slices.Collect(t.doc.GetShapes().Lists[chosen.ListIndex].IterateFigures(chosen.Number-1)),
		func(figure model.PlacedFigure) bool { return figure.Covers(at) })
}

func getRecordType(shapes *model.Shapes, id model.RecordID) model.RecordType {
	return model.RecordType{ListIndex: id.ListIndex, Tag: shapes.Lists[id.ListIndex].GetTag(id.Number - 1)}
}

// newRecord returns a record of the given type. Its values are those of the chosen record of that type, or else of the last.
func (t *Tools) newRecord(recordType model.RecordType) []model.FieldValue {
	shapes := t.doc.GetShapes()
	list := &shapes.Lists[recordType.ListIndex]
	if chosen, _ := t.GetChosenRecord(); chosen.Number > 0 && getRecordType(shapes, chosen) == recordType {
		return list.Records.GetRecord(chosen.Number - 1)
	}
	for recordIndex := list.Records.Len() - 1; recordIndex >= 0; recordIndex-- {
		if list.GetTag(recordIndex) == recordType.Tag {
			return list.Records.GetRecord(recordIndex)
		}
	}
	record := slices.Clone(list.DefaultRecord)
	if recordType.Tag != "" {
		record[0].Text = recordType.Tag
	}
	return record
}

// appendRecords makes the board in view start, whose list at listIndex is list, with records after the last of that list.
func (t *Tools) appendRecords(start *model.Board, list *model.FigureList, listIndex int, records ...[]model.FieldValue) {
	length := list.Records.Len()
	t.doc.SetBoard(start.WithRecords(list.Param, list.Records.Splice(length, length, records...)))
	if len(records) > 0 {
		t.chooseRecord(model.RecordID{ListIndex: listIndex, Number: length + len(records)}, false)
	}
}

// drawRecord drags out a new record. A click on a cell that other records cover chooses the first of those instead.
func (t *Tools) drawRecord(recordType model.RecordType, at geom.Cell, covering []model.RecordID) {
	start, list, record := t.doc.Board(), &t.doc.GetShapes().Lists[recordType.ListIndex], t.newRecord(recordType)
	hasMoved := false
	t.begin(at, true, func(to geom.Cell) {
		if hasMoved = hasMoved || to != at; !hasMoved && covering != nil {
			t.chooseRecord(covering[0], true)
			return
		}
		from, to := at, start.Area().Clamp(to)
		for _, figure := range list.ListFiguresOf(recordType.Tag) {
			if figure.Kind == model.PointFigure {
				figure.SetEnds(list.Records.Fields(), record, from, from)
			} else {
				figure.SetEnds(list.Records.Fields(), record, from, to)
			}
			from = to
		}
		t.appendRecords(start, list, recordType.ListIndex, record)
	})
}

// dragRecord drags the figure of a record that covers the cell at: by an end or a corner, or else as a whole. A click
// chooses the record that follows it in covering.
func (t *Tools) dragRecord(id model.RecordID, at geom.Cell, covering []model.RecordID) {
	start, list := t.doc.Board(), &t.doc.GetShapes().Lists[id.ListIndex]
	var figure model.PlacedFigure
	for candidate := range list.IterateFigures(id.Number - 1) {
		if candidate.Covers(at) {
			figure = candidate
		}
	}
	record, hasMoved := list.Records.GetRecord(id.Number-1), false
	t.begin(at, true, func(to geom.Cell) {
		if hasMoved = hasMoved || to != at; hasMoved {
			from, to := dragEnds(figure, at, start.Area().Clamp(to), start.Area())
			figure.SetEnds(list.Records.Fields(), record, from, to)
			t.doc.SetBoard(start.WithRecords(list.Param, list.Records.Splice(id.Number-1, id.Number, record)))
		}
	})
	t.stroke.onRelease = func() {
		if !hasMoved && len(covering) > 1 {
			t.chooseRecord(covering[(slices.Index(covering, id)+1)%len(covering)], true)
		}
	}
}

// dragEnds returns the ends of figure after a drag from the cell at to the cell to, both of which are on board.
func dragEnds(figure model.PlacedFigure, at, to geom.Cell, board geom.Area) (newFrom, newTo geom.Cell) {
	area := geom.Span(figure.From, figure.To)
	switch isCorner := (at.Row == area.Min.Row || at.Row == area.Max.Row) && (at.Col == area.Min.Col || at.Col == area.Max.Col); {
	case figure.Kind == model.PointFigure:
		return to, to
	case figure.Kind == model.ArrowFigure && at == figure.To:
		return figure.From, to
	case figure.Kind == model.ArrowFigure:
		return to, figure.To
	case isCorner:
		return area.Min.Plus(area.Max).Minus(at), to
	}
	reach := area.Max.Minus(area.Min)
	corner := geom.Area{Min: board.Min, Max: board.Max.Minus(reach)}.Clamp(area.Min.Plus(to.Minus(at)))
	return corner, corner.Plus(reach)
}

// paintListedCells adds a record for each cell of a stroke that has none of that type.
func (t *Tools) paintListedCells(tool *Tool, recordType model.RecordType, at geom.Cell) {
	start, list, template := t.doc.Board(), &t.doc.GetShapes().Lists[recordType.ListIndex], t.newRecord(recordType)
	figure := list.ListFiguresOf(recordType.Tag)[0]
	var brushed []geom.Cell
	last, isShape := at, tool == Line || tool == Rectangle
	t.begin(at, isShape, func(to geom.Cell) {
		to = start.Area().Clamp(to)
		painted, area := geom.Path(at, to), geom.Span(at, to)
		cellCount := max(area.Rows(), area.Cols())
		if tool == Rectangle {
			painted, cellCount = area.Cells(), area.Rows()*area.Cols()
		}
		if !isShape {
			brushed = slices.AppendSeq(brushed, t.iterateDraggedCells(last, to))
			painted, last = slices.Values(brushed), to
		} else if cellCount > maxStrokeRecords {
			t.doc.Refuse(i18n.Errorf("%d cells is past the limit of %d for one stroke", cellCount, maxStrokeRecords))
			return
		}
		var records [][]model.FieldValue
		for _, cell := range listUnlistedCells(list, &figure, t.reflectCells(painted)) {
			record := slices.Clone(template)
			figure.SetEnds(list.Records.Fields(), record, cell, cell)
			records = append(records, record)
		}
		t.appendRecords(start, list, recordType.ListIndex, records...)
	})
}

// listUnlistedCells returns those of candidates on which no record of list has figure, in order and without duplicates.
func listUnlistedCells(list *model.FigureList, figure *model.Figure, candidates iter.Seq[geom.Cell]) (unlisted []geom.Cell) {
	isNew, bounds := map[geom.Cell]bool{}, geom.Area{}
	for cell := range candidates {
		if !isNew[cell] {
			isNew[cell], bounds, unlisted = true, bounds.With(cell), append(unlisted, cell)
		}
	}
	for recordIndex := range list.Records.Len() {
		if cell, _, found := list.Records.GetEnds(recordIndex, figure); found && bounds.Has(cell) {
			delete(isNew, cell)
		}
	}
	return slices.DeleteFunc(unlisted, func(cell geom.Cell) bool { return !isNew[cell] })
}

// iterateDraggedCells yields the cells that a drag passes over. It passes over none that is folded away or too small to see.
func (t *Tools) iterateDraggedCells(from, to geom.Cell) iter.Seq[geom.Cell] {
	const maxVisibleLength = 4000
	layout, area := t.camera.Layout(), geom.Span(from, to)
	if from == to || !layout.HasFoldIn(area) && max(area.Rows(), area.Cols()) <= maxVisibleLength {
		return geom.Path(from, to)
	}
	if layout.HasFoldIn(geom.Span(to, to)) {
		return slices.Values([]geom.Cell{})
	}
	return geom.Path(to, to)
}

// eraseRecords deletes the last record that covers the cell at, and then the listed cells that the stroke passes over.
func (t *Tools) eraseRecords(at geom.Cell) {
	covering, last := t.doc.GetShapes().ListRecordsAt(at), at
	if covering != nil {
		if err := checkLengthIsFree(&t.doc.GetShapes().Lists[covering[0].ListIndex]); err != nil {
			t.doc.Refuse(err)
			return
		}
	}
	t.records.chosen = model.RecordID{}
	t.begin(at, false, func(to geom.Cell) {
		erased := slices.Collect(t.reflectCells(t.iterateDraggedCells(last, to)))
		t.doc.SetBoard(deleteRecords(t.doc.Board(), t.doc.GetShapes(), func(list *model.FigureList, id model.RecordID) bool {
			bounds := list.GetBounds(id.Number - 1)
			return len(covering) > 0 && id == covering[0] || !bounds.None() && bounds.Min == bounds.Max && slices.Contains(erased, bounds.Min)
		}))
		covering, last = nil, to
	})
}
