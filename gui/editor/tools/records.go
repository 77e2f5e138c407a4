package tools

import (
	"slices"

	"boardlab/gui/editor/document"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// recordState is the user's choices among the records of the board's lists.
type recordState struct {
	// typeIndex is that of the type that is drawn, in model.Shapes.ListRecordTypes.
	typeIndex int
	chosen    model.RecordID
	// hasHandles is false for a record that has just been drawn, so that the next drag draws another.
	hasHandles bool
	copied     copiedRecords
}

// GetRecordType returns the type of record that is drawn. found is false if the board in view has no list with figures.
func (t *Tools) GetRecordType() (recordType model.RecordType, found bool) {
	if types := t.doc.GetShapes().ListRecordTypes(); t.records.typeIndex < len(types) {
		return types[t.records.typeIndex], true
	}
	return model.RecordType{}, false
}

// UseRecordType chooses the type of record to draw by its index in model.Shapes.ListRecordTypes, and a tool that draws it.
func (t *Tools) UseRecordType(typeIndex int) {
	t.records.typeIndex, t.records.chosen = typeIndex, model.RecordID{}
	if !t.DrawsRecords() {
		t.useFigureTool()
	}
	t.run.Changed()
}

func (t *Tools) useFigureTool() {
	if t.doc.IsGridless() {
		t.Use(Brush)
	} else {
		t.Use(Figure)
	}
}

// DrawsRecords reports whether a drag with the tool in use draws records.
func (t *Tools) DrawsRecords() bool {
	return t.Tool == Figure || t.doc.IsGridless() && t.Tool.paints()
}

// GetChosenRecord returns the record that is highlighted, or the zero RecordID, and whether a drag can change its figures.
func (t *Tools) GetChosenRecord() (id model.RecordID, hasHandles bool) {
	if !t.doc.GetShapes().HasRecord(t.records.chosen) {
		return model.RecordID{}, false
	}
	return t.records.chosen, t.records.hasHandles && t.DrawsRecords()
}

// ChooseRecord highlights a record and brings it into view. The zero RecordID highlights none.
func (t *Tools) ChooseRecord(id model.RecordID) {
	t.doc.Finish()
	t.chooseRecord(id, true)
	if shapes := t.doc.GetShapes(); shapes.HasRecord(id) {
		t.camera.Inspect(shapes.Lists[id.ListIndex].GetBounds(id.Number - 1))
	}
	t.run.Changed()
}

// chooseRecord also makes the record's type the one that is drawn, if it has a figure.
func (t *Tools) chooseRecord(id model.RecordID, hasHandles bool) {
	t.records.chosen, t.records.hasHandles = id, hasHandles
	shapes := t.doc.GetShapes()
	if !shapes.HasRecord(id) {
		return
	}
	types := shapes.ListRecordTypes()
	if index := slices.Index(types, getRecordType(shapes, id)); index >= 0 {
		t.records.typeIndex = index
	} else if drawn, _ := t.GetRecordType(); drawn.ListIndex != id.ListIndex {
		t.records.typeIndex = slices.IndexFunc(types, func(other model.RecordType) bool { return other.ListIndex == id.ListIndex })
	}
}

// ChooseAdjacentRecord chooses the record that is offset places after the chosen one, or else the first or the last.
func (t *Tools) ChooseAdjacentRecord(offset int) {
	list, listIndex := t.GetActiveList()
	if list == nil || list.Records.Len() == 0 {
		return
	}
	number := 1
	if chosen, _ := t.GetChosenRecord(); chosen.Number > 0 {
		number = model.Range{Min: 1, Max: list.Records.Len()}.Clamp(chosen.Number + offset)
	} else if offset < 0 {
		number = list.Records.Len()
	}
	t.ChooseRecord(model.RecordID{ListIndex: listIndex, Number: number})
}

// GetActiveList returns the list of the type of record that is drawn, or nil.
func (t *Tools) GetActiveList() (list *model.FigureList, listIndex int) {
	recordType, found := t.GetRecordType()
	if !found {
		return nil, 0
	}
	return &t.doc.GetShapes().Lists[recordType.ListIndex], recordType.ListIndex
}

// FormatChosenRecord returns the chosen record as the input has it, or "".
func (t *Tools) FormatChosenRecord() string {
	if chosen, _ := t.GetChosenRecord(); chosen.Number > 0 {
		return string(t.doc.GetShapes().Lists[chosen.ListIndex].Records.AppendRecord(nil, chosen.Number-1))
	}
	return ""
}

func checkLengthIsFree(list *model.FigureList) error {
	if list.HasFixedLength {
		return i18n.Errorf("the input format fixes the number of these records, so they can only be moved")
	}
	return nil
}

// TypeRecords replaces the chosen record with the lines of typed, or appends them to the active list if none is chosen.
func (t *Tools) TypeRecords(typed string) error {
	list, listIndex := t.GetActiveList()
	if list == nil {
		return nil
	}
	parsed, err := list.Param.ParseRecords(typed)
	if err != nil || parsed.Len() == 0 {
		return err
	}
	size := t.doc.Board().Dimensions()
	if recordIndex, _, isOffBoard := parsed.FindOffBoard(size); isOffBoard {
		return i18n.Errorf("%q does not lie on the %d × %d board", parsed.AppendRecord(nil, recordIndex), size.Rows, size.Cols)
	}
	start, end := list.Records.Len(), list.Records.Len()
	chosen, _ := t.GetChosenRecord()
	if chosen.Number > 0 {
		start, end = chosen.Number-1, chosen.Number
	}
	if err := checkLengthIsFree(list); err != nil && parsed.Len() != end-start {
		return err
	}
	t.applyValues(t.doc.Board().WithRecords(list.Param, list.Records.Splice(start, end, listRecords(parsed)...)))
	if chosen.Number > 0 {
		t.chooseRecord(model.RecordID{ListIndex: listIndex, Number: start + 1}, true)
	}
	return nil
}

func listRecords(records *model.Records) [][]model.FieldValue {
	listed := make([][]model.FieldValue, records.Len())
	for i := range listed {
		listed[i] = records.GetRecord(i)
	}
	return listed
}

// applyValues makes the values of board, and all that follows from them, one undo step.
func (t *Tools) applyValues(board *model.Board) {
	t.doc.Finish()
	t.doc.SetBoard(board)
	t.doc.Finish()
}

// rearrangeChosen rearranges the list of the chosen record. edit is given the index of that and of every record, and
// returns the new order and the index of the record to choose.
func (t *Tools) rearrangeChosen(edit func(chosenIndex int, indexes []int) ([]int, int)) {
	chosen, _ := t.GetChosenRecord()
	if chosen.Number == 0 {
		return
	}
	list := &t.doc.GetShapes().Lists[chosen.ListIndex]
	indexes, chosenIndex := edit(chosen.Number-1, list.FilterIndexes(func(int) bool { return true }))
	if err := checkLengthIsFree(list); err != nil && len(indexes) != list.Records.Len() {
		t.doc.Refuse(err)
		return
	}
	t.applyValues(list.Rearrange(t.doc.Board(), indexes))
	t.chooseRecord(model.RecordID{ListIndex: chosen.ListIndex, Number: min(chosenIndex+1, len(indexes))}, true)
}

// DeleteRecord deletes the chosen record, and chooses the next.
func (t *Tools) DeleteRecord() {
	t.rearrangeChosen(func(index int, indexes []int) ([]int, int) { return slices.Delete(indexes, index, index+1), index })
}

// DuplicateRecord adds a copy of the chosen record after it.
func (t *Tools) DuplicateRecord() {
	t.rearrangeChosen(func(index int, indexes []int) ([]int, int) { return slices.Insert(indexes, index, index), index + 1 })
}

// ShiftRecord exchanges the chosen record with the one that is offset places after it.
func (t *Tools) ShiftRecord(offset int) {
	t.rearrangeChosen(func(index int, indexes []int) ([]int, int) {
		if swapped, isSwapped := document.Swapped(indexes, index, index+offset); isSwapped {
			return swapped, index + offset
		}
		return indexes, index
	})
}

// deleteRecords returns board, whose shapes are shapes, without the records that match in its lists of free length.
func deleteRecords(board *model.Board, shapes *model.Shapes, match func(list *model.FigureList, id model.RecordID) bool) *model.Board {
	for listIndex := range shapes.Lists {
		list := &shapes.Lists[listIndex]
		kept := list.FilterIndexes(func(index int) bool { return !match(list, model.RecordID{ListIndex: listIndex, Number: index + 1}) })
		if !list.HasFixedLength && len(kept) < list.Records.Len() {
			board = list.Rearrange(board, kept)
		}
	}
	return board
}

// clearRecords deletes the records that lie inside area.
func (t *Tools) clearRecords(area geom.Area) {
	t.records.chosen = model.RecordID{}
	t.applyValues(deleteRecords(t.doc.Board(), t.doc.GetShapes(), func(list *model.FigureList, id model.RecordID) bool {
		return list.IsInside(id.Number-1, area)
	}))
}

// getUsedArea returns the smallest area that holds the symbols of the layer in view, the named points and the figures, or none.
func (t *Tools) getUsedArea() geom.Area {
	used, shapes := t.doc.GetLayerBoard().Used(), t.doc.GetShapes()
	include := func(area geom.Area) {
		if !area.None() {
			used = used.With(area.Min).With(area.Max)
		}
	}
	if shapes.HasGrid() && shapes.Layers[t.doc.GetLayerIndex()].HasOwnSize {
		return used
	}
	for _, layer := range shapes.Layers {
		if !layer.HasOwnSize {
			include(layer.Content.Used())
		}
	}
	for _, list := range shapes.Lists {
		for recordIndex := range list.Records.Len() {
			include(list.GetBounds(recordIndex))
		}
	}
	for _, point := range cells.ListNamedPoints(t.doc.Board().Content) {
		if t.doc.IsGridless() {
			used = used.With(point.Cell)
		}
	}
	return used
}
