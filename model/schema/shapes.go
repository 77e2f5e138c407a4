package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// findClueAxis returns 0 if the list at elementIndex has a record for each row, and 1 if it has one for each column. Of the
// lists that are counted by the side of a square, the first is of the rows, the second of the columns, and so on.
func (l *Layout) findClueAxis(elementIndex int) (axis int, isClueList bool) {
	fitsAxis := func(list Element, axis int) bool {
		if !list.IsList() || list.CountField == "" || list.EndsInText() || slices.ContainsFunc(list.Fields, model.Field.IsGeometric) {
			return false
		}
		count := list.GetCountLength()
		return count == l.GetSide(axis) || count == Length{sideFields[axis], 1, 0} || count == Length{SizeField, 1, 0}
	}
	list := l.Elements[elementIndex]
	if !fitsAxis(list, 1) {
		return 0, fitsAxis(list, 0)
	}
	if !fitsAxis(list, 0) {
		return 1, true
	}
	for _, earlier := range l.Elements[:elementIndex] {
		if fitsAxis(earlier, 0) && fitsAxis(earlier, 1) {
			axis = 1 - axis
		}
	}
	return axis, true
}

// IsClueList reports whether the element at elementIndex is a list with a record for each row or each column.
func (l *Layout) IsClueList(elementIndex int) bool {
	_, isClueList := l.findClueAxis(elementIndex)
	return isClueList
}

// hasOwnSize reports whether a side of the grids at elementIndex is independent of the board's size.
func (l *Layout) hasOwnSize(elementIndex int) bool {
	return slices.ContainsFunc(l.Elements[elementIndex].Sides[:], func(side Length) bool { return side.IsSet() && !l.IsDerivedFrom(side.Field, -1) })
}

// CollectShapes is model.Geometry.GetShapes, where findStart returns the cell that a path starts from.
func (l *Layout) CollectShapes(board *model.Board, findStart func() geom.Cell) *model.Shapes {
	shapes := &model.Shapes{RulerOffset: l.GetRulerOffset()}
	for index, element := range l.Elements {
		axis, isClueList := l.findClueAxis(index)
		switch figures := model.ListFigures(element.Fields); {
		case element.IsGrid():
			shapes.Layers = append(shapes.Layers, l.listLayers(board, index)...)
		case isClueList:
			shapes.Clues = append(shapes.Clues, model.Clues{Param: l.GetParam(element), Records: l.GetRecords(board, element), IsPerColumn: axis == 1})
		case element.IsList() && figures != nil:
			shapes.Lists = append(shapes.Lists, model.FigureList{
				Param: l.GetParam(element), Records: l.GetRecords(board, element), Figures: figures, HasFixedLength: !l.hasFreeLength(index),
				Tags: element.Tags, DefaultRecord: element.NewDefaultRecord(), ParallelLists: l.listParallelLists(index),
			})
		}
		for _, field := range element.Fields {
			if field.Type == model.MovesField {
				path := model.Path{Param: l.paramsByKey[field.Name], Start: findStart(), Moves: l.FormatField(board, field), Letters: field.Letters}
				shapes.Paths = append(shapes.Paths, path)
			}
		}
	}
	return shapes
}

// listParallelLists returns the params of the other lists that have the count of the one at elementIndex.
func (l *Layout) listParallelLists(elementIndex int) (params []*model.Param) {
	for index, element := range l.Elements {
		if index != elementIndex && element.IsList() && element.CountField != "" && element.GetCountLength() == l.Elements[elementIndex].GetCountLength() {
			params = append(params, l.GetParam(element))
		}
	}
	return params
}

// hasFreeLength reports whether the list or stack at elementIndex can grow and shrink by itself.
func (l *Layout) hasFreeLength(elementIndex int) bool {
	return l.Elements[elementIndex].UntilEnd || l.IsDerivedFrom(l.Elements[elementIndex].CountField, elementIndex)
}

func (l *Layout) listLayers(board *model.Board, elementIndex int) (layers []model.Layer) {
	element := l.Elements[elementIndex]
	for i, content := range l.ListGrids(board, element) {
		layer := model.Layer{Name: cmp.Or(element.Name, GridKeyword), Content: content, Index: i, HasOwnSize: l.hasOwnSize(elementIndex)}
		if element.Name == "" {
			layer.Index--
		}
		if layer.Index >= 0 {
			layer.Param = l.GetParam(element)
		}
		if element.IsStack {
			layer.Name = fmt.Sprint(layer.Name, " ", i+1)
		}
		if element.IsStack && l.hasFreeLength(elementIndex) {
			layer.Stack = l.GetParam(element)
		}
		layers = append(layers, layer)
	}
	return layers
}

// GetRulerOffset returns -1 for each axis whose first coordinate field counts from 0, and 0 for any other. Without such a
// field, an axis counts from 0 if its side is a value plus 1.
func (l *Layout) GetRulerOffset() geom.Cell {
	getOffset := func(axis int, coordinate model.FieldType) int {
		for _, element := range l.Elements {
			if i := slices.IndexFunc(element.Fields, func(f model.Field) bool { return f.Type == coordinate && f.Edge != model.MaxEdge }); i >= 0 {
				return element.Fields[i].Base - 1
			}
		}
		if l.Sides[axis].Factor == 1 && l.Sides[axis].Offset == 1 {
			return -1
		}
		return 0
	}
	return geom.Cell{Row: getOffset(0, model.RowField), Col: getOffset(1, model.ColumnField)}
}

// ReshapeValues implements model.Geometry. On a board without a grid, a listed cell is deleted with its row or column.
func (l *Layout) ReshapeValues(board *model.Board, reshape geom.Reshape) model.Values {
	values := board.Values
	for index, element := range l.Elements {
		if element.HasLayersParam() {
			values = values.WithLayers(l.GetParam(element), l.reshapeLayers(board, index, reshape))
		} else if l.IsClueList(index) {
			values = values.WithRecords(l.GetParam(element), l.reshapeClues(board, index, reshape))
		} else if element.IsList() && !l.HasGrid() && board.Values.HasPointDeletedBy(reshape) {
			values = values.WithRecords(l.GetParam(element), l.GetRecords(board, element).MapFigures(
				func(kind model.FigureKind, from, to geom.Cell) (geom.Cell, geom.Cell, bool) {
					return from, to, kind != model.PointFigure || !reshape.Deletes(from)
				}))
		}
		for _, field := range element.Fields {
			if field.Type == model.MovesField {
				values = values.WithText(l.paramsByKey[field.Name], turnMoves(l.FormatField(board, field), field.Letters, reshape.Orientation))
			}
		}
	}
	return values.Reshape(reshape)
}

func turnMoves(moves, letters string, orientation geom.Orientation) string {
	return strings.Map(func(letter rune) rune {
		if way := strings.IndexRune(letters[:len(geom.Directions)], letter); way >= 0 {
			return rune(letters[orientation.Turn(geom.Direction(way))])
		}
		return letter
	}, moves)
}

// reshapeLayers turns every layer of the element at elementIndex, and shifts the lines of those that follow the board's size.
func (l *Layout) reshapeLayers(board *model.Board, elementIndex int, reshape geom.Reshape) []cells.Content {
	layers := slices.Clone(board.Values.Get(l.GetParam(l.Elements[elementIndex])).Layers)
	for i, layer := range layers {
		own := layer.Dimensions().Oriented(reshape.Orientation)
		if turned := reshape.From.Oriented(reshape.Orientation).To; !l.hasOwnSize(elementIndex) {
			own.Rows, own.Cols = reshape.Rows, reshape.Cols
			own.To = geom.Size{Rows: own.To.Rows + reshape.To.Rows - turned.Rows, Cols: own.To.Cols + reshape.To.Cols - turned.Cols}
		}
		if reshaped, err := layer.Reshape(own); err == nil { // otherwise CheckBoard reports its size
			layers[i] = reshaped
		}
	}
	return layers
}

// findOppositeClues returns the index of the list that takes the place of the one at elementIndex when the board is
// transposed: that of the same rank along the other axis. It is elementIndex itself if there is none with the same types.
func (l *Layout) findOppositeClues(elementIndex int) int {
	var indexes [2][]int
	for index := range l.Elements {
		if axis, isClueList := l.findClueAxis(index); isClueList {
			indexes[axis] = append(indexes[axis], index)
		}
	}
	axis, _ := l.findClueAxis(elementIndex)
	rank, others := slices.Index(indexes[axis], elementIndex), indexes[1-axis]
	hasSameType := func(a, b model.Field) bool { return a.Type == b.Type && a.Tag == b.Tag }
	if rank < len(others) && slices.EqualFunc(l.Elements[elementIndex].Fields, l.Elements[others[rank]].Fields, hasSameType) {
		return others[rank]
	}
	return elementIndex
}

// reshapeClues returns the clues at elementIndex for the reshaped board. A new line copies the clue of the line before it.
func (l *Layout) reshapeClues(board *model.Board, elementIndex int, reshape geom.Reshape) *model.Records {
	list, source := l.Elements[elementIndex], elementIndex
	if reshape.Transposed {
		source = l.findOppositeClues(elementIndex)
	}
	axis, _ := l.findClueAxis(elementIndex)
	old, length := l.GetRecords(board, l.Elements[source]), getSide(reshape.To, axis)
	if length > maxConformedLength || old.Len() == 0 {
		return l.GetRecords(board, list)
	}
	shift, isReversed := [2]geom.Shift{reshape.Rows, reshape.Cols}[axis], [2]bool{reshape.UpsideDown, reshape.Mirrored}[axis]
	builder := model.NewRecordsBuilder(list.Fields, length)
	for line := 1; line <= length; line++ {
		oldLine := line
		if line >= shift.From {
			oldLine = line - shift.By
		}
		if line >= shift.From && oldLine < shift.From {
			oldLine = shift.From - 1
		}
		if isReversed {
			oldLine = old.Len() + 1 - line
		}
		builder.Append(old.GetRecord(model.Range{Min: 1, Max: old.Len()}.Clamp(oldLine) - 1))
	}
	return builder.Build()
}

// maxConformedLength is the length past which a list is not padded to fit. CheckBoard then reports it.
const maxConformedLength = model.MaxMoves

// Conform implements model.Geometry. It pads a list with its last record, and a grid with the background.
func (l *Layout) Conform(board *model.Board) *model.Board {
	for _, element := range l.Elements {
		if element.HasLayersParam() && l.checkLayers(board, element) != nil {
			board = board.With(func(b *model.Board) {
				b.Values = b.Values.WithLayers(l.GetParam(element), l.conformLayers(board, element))
			})
		}
		if element.IsList() && !element.UntilEnd {
			board = l.conformList(board, element)
		}
		for _, field := range element.Fields {
			if field.LengthField == "" {
				continue
			}
			moves, length := l.FormatField(board, field), l.GetCount(board, field.LengthField)
			if length != len(moves) && length > 0 && length <= maxConformedLength {
				board = board.WithText(l.paramsByKey[field.Name], (moves + strings.Repeat(getDefaultText(field), length))[:length])
			}
		}
	}
	return board
}

func (l *Layout) conformList(board *model.Board, list Element) *model.Board {
	records, length := l.GetRecords(board, list), l.GetCount(board, list.CountField)+list.CountOffset
	if length == records.Len() || length < 0 || length > maxConformedLength {
		return board
	}
	keptCount, padding := min(length, records.Len()), list.NewDefaultRecord()
	if keptCount > 0 {
		padding = records.GetRecord(keptCount - 1)
	}
	return board.WithRecords(l.GetParam(list), records.Splice(keptCount, records.Len(), slices.Repeat([][]model.FieldValue{padding}, length-keptCount)...))
}

func (l *Layout) conformLayers(board *model.Board, element Element) []cells.Content {
	old, size := board.Values.Get(l.GetParam(element)).Layers, l.GetGridSize(board, element)
	count := max(l.GetGridCount(board, element), 1)
	if count > model.MaxLayers || model.CheckGridSize(size) != nil || count > model.MaxGridCells/(size.Rows*size.Cols) && count > len(old)+1 {
		return old
	}
	if element.Name == "" {
		count--
	}
	firstCell := geom.Span(geom.TopLeft, geom.TopLeft)
	layers := slices.Repeat([]cells.Content{board.Extract(firstCell).Clear(firstCell)}, count)
	copy(layers, old)
	for i, layer := range layers {
		if layer.Dimensions() != size {
			layers[i], _ = layer.Reshape(layer.Dimensions().Framed(size.Area())) // the size has been checked
		}
	}
	return layers
}
