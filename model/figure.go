package model

import (
	"slices"

	"boardlab/model/geom"
)

// FigureKind is what a Figure is drawn as.
type FigureKind uint8

// The figure kinds.
const (
	PointFigure FigureKind = iota
	// ArrowFigure is two points, from the first to the second.
	ArrowFigure
	RectangleFigure
)

// Figure is the fields of a record that locate something on the board. It has two ends, which are equal for a point.
type Figure struct {
	Kind FigureKind
	// Name is that of its first field, and Tag is that field's.
	Name, Tag string
	// rowFields and columnFields have the field index of each end.
	rowFields, columnFields [2]int
}

// ListFigures returns the figures in fields, in input order. Two points in a record of exactly two points are an arrow.
func ListFigures(fields []Field) (figures []Figure) {
	for i, field := range fields {
		if field.Type != RowField || field.Edge == MaxEdge {
			continue
		}
		find := func(coordinate FieldType, edge Edge, extent FieldType) int {
			return slices.IndexFunc(fields, func(f Field) bool {
				return f.Name == field.Name && (f.Type == coordinate && f.Edge == edge || f.Type == extent)
			})
		}
		column := find(ColumnField, field.Edge, TagField)
		figure := Figure{Name: field.Name, Tag: field.Tag, rowFields: [2]int{i, i}, columnFields: [2]int{column, column}}
		if field.Edge == MinEdge {
			figure.Kind = RectangleFigure
			figure.rowFields[1], figure.columnFields[1] = find(RowField, MaxEdge, HeightField), find(ColumnField, MaxEdge, WidthField)
		}
		figures = append(figures, figure)
	}
	for i := 0; i+1 < len(figures); i++ {
		first, second := figures[i], figures[i+1]
		isAlone := (i == 0 || figures[i-1].Tag != first.Tag) && (i+2 == len(figures) || figures[i+2].Tag != first.Tag)
		if isAlone && first.Tag == second.Tag && first.Kind == PointFigure && second.Kind == PointFigure {
			first.Kind, first.rowFields[1], first.columnFields[1] = ArrowFigure, second.rowFields[0], second.columnFields[0]
			figures = slices.Replace(figures, i, i+2, first)
		}
	}
	return figures
}

// GetEnds returns the two ends of figure in a record. found is false if the record's tag rules the figure out.
func (r *Records) GetEnds(recordIndex int, figure *Figure) (from, to geom.Cell, found bool) {
	if !r.HasField(recordIndex, figure.rowFields[0]) {
		return from, to, false
	}
	read := func(indexes [2]int) (first, second int) {
		first, second = r.GetInteger(recordIndex, indexes[0])+1-r.fields[indexes[0]].Base, r.GetInteger(recordIndex, indexes[1])
		if field := &r.fields[indexes[1]]; field.Type == RowField || field.Type == ColumnField {
			return first, second + 1 - field.Base
		}
		return first, first + second - 1
	}
	from.Row, to.Row = read(figure.rowFields)
	from.Col, to.Col = read(figure.columnFields)
	return from, to, true
}

// SetEnds moves the figure in record, whose fields are fields. The ends of a rectangle are any two opposite corners.
func (f *Figure) SetEnds(fields []Field, record []FieldValue, from, to geom.Cell) {
	if f.Kind == RectangleFigure {
		area := geom.Span(from, to)
		from, to = area.Min, area.Max
	}
	representable := Range{-MaxValue, MaxValue}
	write := func(indexes [2]int, first, second int) {
		record[indexes[0]].Integer = representable.Clamp(fields[indexes[0]].FromBoardCoordinate(first))
		if field := fields[indexes[1]]; field.IsCoordinate() {
			record[indexes[1]].Integer = representable.Clamp(field.FromBoardCoordinate(second))
		} else {
			record[indexes[1]].Integer = representable.Clamp(second - first + 1)
		}
	}
	write(f.rowFields, from.Row, to.Row)
	write(f.columnFields, from.Col, to.Col)
}

// FindOffBoard returns the first field, in input order, that puts a figure outside a board of the given size or leaves
// a rectangle without a cell.
func (r *Records) FindOffBoard(size geom.Size) (recordIndex, fieldIndex int, found bool) {
	figures := ListFigures(r.fields)
	for recordIndex = 0; recordIndex < r.length && figures != nil; recordIndex++ {
		fieldIndex = len(r.fields)
		for i := range figures {
			figure := &figures[i]
			from, to, hasFigure := r.GetEnds(recordIndex, figure)
			check := func(indexes [2]int, first, second, side int) {
				if first < 1 || first > side {
					fieldIndex = min(fieldIndex, indexes[0])
				}
				if second < 1 || second > side || figure.Kind == RectangleFigure && second < first {
					fieldIndex = min(fieldIndex, indexes[1])
				}
			}
			if hasFigure {
				check(figure.rowFields, from.Row, to.Row, size.Rows)
				check(figure.columnFields, from.Col, to.Col, size.Cols)
			}
		}
		if fieldIndex < len(r.fields) {
			return recordIndex, fieldIndex, true
		}
	}
	return 0, 0, false
}

// MapFigures returns the list with the ends of each figure replaced by those that move returns. A record is dropped if
// move does not keep one of its figures. It returns r itself if nothing changes.
func (r *Records) MapFigures(move func(kind FigureKind, from, to geom.Cell) (newFrom, newTo geom.Cell, keep bool)) *Records {
	figures := ListFigures(r.fields)
	if figures == nil {
		return r
	}
	return r.Map(func(recordIndex int, record []FieldValue) bool {
		for i := range figures {
			from, to, found := r.GetEnds(recordIndex, &figures[i])
			if !found {
				continue
			}
			newFrom, newTo, keep := move(figures[i].Kind, from, to)
			if !keep {
				return false
			}
			if newFrom != from || newTo != to {
				figures[i].SetEnds(r.fields, record, newFrom, newTo)
			}
		}
		return true
	})
}
