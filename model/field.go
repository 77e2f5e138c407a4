package model

import (
	"strconv"

	"boardlab/model/geom"
)

// FieldType is the type of one field of an input line.
type FieldType uint8

// The field types. A point is a RowField and a ColumnField with the same name.
const (
	IntegerField FieldType = iota
	// WordField is a string without whitespace.
	WordField
	// TextField is the rest of its line. It keeps its whitespace and may be empty.
	TextField
	RowField
	ColumnField
	// RealField is a decimal number, which is held as it is written.
	RealField
	// MovesField is a string of steps from cell to cell.
	MovesField
	// TagField is the first field of a record, and selects which of the others the record has.
	TagField
	// HeightField and WidthField are the extent of a rectangle, in place of its bottom row and right column.
	HeightField
	WidthField
)

// Edge says which side of a rectangle a coordinate is.
type Edge uint8

// The edges. The coordinate of a point has NoEdge.
const (
	NoEdge Edge = iota
	MinEdge
	MaxEdge
)

// Field is a named, typed field of an input line.
type Field struct {
	Name string
	Type FieldType
	// Base is the coordinate of the first row or column, 0 or 1. It is 0 for a field that is not a coordinate.
	Base int
	Edge Edge
	// Tag is the value of the TagField in the records that have this field. It is "" if every record has it.
	Tag string
	// Letters spells the moves of a MovesField: up, down, left and right, and then any that do not move.
	Letters string
	// LengthField, if set, names the field that gives the length of a MovesField.
	LengthField string
}

// String returns the field as an input format spells it, such as k, op:word or start.row0.
func (f Field) String() string {
	base := ""
	if f.Base != 1 {
		base = strconv.Itoa(f.Base)
	}
	switch f.Type {
	case WordField:
		return f.Name + ":word"
	case TextField:
		return f.Name + ":line"
	case RowField:
		return f.Name + [...]string{".row", ".top", ".bottom"}[f.Edge] + base
	case ColumnField:
		return f.Name + [...]string{".col", ".left", ".right"}[f.Edge] + base
	case HeightField:
		return f.Name + ".height"
	case WidthField:
		return f.Name + ".width"
	case RealField:
		return f.Name + ":real"
	case MovesField:
		return f.formatMovesField()
	}
	return f.Name
}

func (f Field) formatMovesField() string {
	text := f.Name + ":moves"
	if f.Letters != geom.DirectionLetters {
		text += "(" + f.Letters + ")"
	}
	if f.LengthField != "" {
		text += "[" + f.LengthField + "]"
	}
	return text
}

// IsGeometric reports whether the field is part of a point or a rectangle.
func (f Field) IsGeometric() bool {
	return f.IsCoordinate() || f.Type == HeightField || f.Type == WidthField
}

// IsCoordinate reports whether the field is a row or a column.
func (f Field) IsCoordinate() bool { return f.Type == RowField || f.Type == ColumnField }

// IsString reports whether the field holds a string. Every other field holds an integer.
func (f Field) IsString() bool { return f.Type != IntegerField && !f.IsGeometric() }

// GetCoordinateRange returns the values of a coordinate field that lie on a board of the given size.
func (f Field) GetCoordinateRange(size geom.Size) Range {
	if f.Type == RowField {
		return Range{f.Base, size.Rows - 1 + f.Base}
	}
	return Range{f.Base, size.Cols - 1 + f.Base}
}

// ToBoardCoordinate converts value, as the input has it, to a row or column that counts from 1.
func (f Field) ToBoardCoordinate(value int) int { return value + 1 - f.Base }

// FromBoardCoordinate is the inverse of ToBoardCoordinate.
func (f Field) FromBoardCoordinate(coordinate int) int { return coordinate - 1 + f.Base }
