package schema

import (
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// derivation is the source of a field whose value follows from the board: the first thing whose length the field gives.
// Anything else that the field gives the length of must conform to it.
type derivation struct {
	// elementIndex is that of the source, or -1 for a side of the board.
	elementIndex int
	length       Length
	measure      func(*model.Board) int
}

func getSide(size geom.Size, axis int) int { return [2]int{size.Rows, size.Cols}[axis] }

// declareDerivations sets derivations from Sides and Elements.
func (l *Layout) declareDerivations() {
	l.derivations = map[string]derivation{}
	declare := func(elementIndex int, length Length, measure func(*model.Board) int) {
		if length.Field != "" && !l.IsDerived(length.Field) {
			l.derivations[length.Field] = derivation{elementIndex, length, measure}
		}
	}
	for axis, name := range sideFields {
		for _, length := range []Length{{name, 1, 0}, {SizeField, 1, 0}, l.Sides[axis]} {
			declare(-1, length, func(b *model.Board) int { return getSide(b.Dimensions(), axis) })
		}
	}
	for index, element := range l.Elements {
		if element.IsList() {
			declare(index, element.GetCountLength(), func(b *model.Board) int { return l.GetRecords(b, element).Len() })
		} else if element.IsStack {
			declare(index, element.GetCountLength(), func(b *model.Board) int { return len(l.ListGrids(b, element)) })
		}
		for axis, side := range element.Sides {
			declare(index, side, func(b *model.Board) int {
				if grids := l.ListGrids(b, element); len(grids) > 0 {
					return getSide(grids[0].Dimensions(), axis)
				}
				return max(side.Evaluate(1), getSide(b.Dimensions(), axis))
			})
		}
		for _, field := range element.Fields {
			declare(index, Length{field.LengthField, 1, 0}, func(b *model.Board) int { return len(l.FormatField(b, field)) })
		}
	}
}

// IsDerived reports whether the value of the field name follows from the board, as a size or a count does.
func (l *Layout) IsDerived(name string) bool {
	_, isDerived := l.derivations[name]
	return isDerived
}

// IsDerivedFrom reports whether the value of the field name follows from the element at elementIndex or, for -1, from a
// side of the board.
func (l *Layout) IsDerivedFrom(name string, elementIndex int) bool {
	return l.IsDerived(name) && l.derivations[name].elementIndex == elementIndex
}

// GetCount returns the value on board of a derived field, or 0 if name is "".
func (l *Layout) GetCount(board *model.Board, name string) int {
	if name == "" {
		return 0
	}
	source := l.derivations[name]
	return source.length.Solve(source.measure(board))
}

// GetMinCount returns the least value of a derived field: that for an empty list, or for one of anything else.
func (l *Layout) GetMinCount(name string) int {
	length := l.derivations[name].length
	if _, isListCount := l.FindListCountedBy(name); isListCount {
		return -length.Offset
	}
	return length.Solve(length.Factor)
}

// Evaluate returns the value of length on board.
func (l *Layout) Evaluate(board *model.Board, length Length) int {
	return length.Evaluate(l.GetCount(board, length.Field))
}

// GetParam returns the param that holds the records of a list, or the layers of a grid that HasLayersParam.
func (l *Layout) GetParam(element Element) *model.Param { return l.paramsByKey[element.GetKey()] }

// ListGrids returns the grids of a GridElement on board. The caller must not modify the slice.
func (l *Layout) ListGrids(board *model.Board, grid Element) (grids []cells.Content) {
	if grid.HasLayersParam() {
		grids = board.Values.Get(l.GetParam(grid)).Layers
	}
	if grid.Name == "" {
		return append([]cells.Content{board.Content}, grids...)
	}
	return grids
}

// GetGridSize returns the size that each grid of a GridElement must have on board.
func (l *Layout) GetGridSize(board *model.Board, grid Element) geom.Size {
	if !grid.Sides[0].IsSet() {
		return board.Dimensions()
	}
	return geom.Size{Rows: l.Evaluate(board, grid.Sides[0]), Cols: l.Evaluate(board, grid.Sides[1])}
}

// GetGridCount returns the number of grids that a GridElement must have on board.
func (l *Layout) GetGridCount(board *model.Board, grid Element) int {
	if !grid.IsStack {
		return 1
	}
	return l.Evaluate(board, grid.GetCountLength())
}
