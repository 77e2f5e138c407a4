package model

import (
	"iter"
	"slices"
	"strings"

	"boardlab/model/geom"
)

// FigureList is a list whose records have figures.
type FigureList struct {
	Param   *Param
	Records *Records
	Figures []Figure
	// Tags has the values of the first field that select a record's type. It is nil if there is one type.
	Tags []string
	// DefaultRecord has a valid value for each field. It must not be modified.
	DefaultRecord []FieldValue
	// ParallelLists are the other lists with the same count, whose records correspond to this one's by index.
	ParallelLists []*Param
	// HasFixedLength says that a record cannot be added or deleted by itself.
	HasFixedLength bool
}

// PlacedFigure is a figure with its ends in one record.
type PlacedFigure struct {
	*Figure
	From, To geom.Cell
}

// Covers reports whether cell is inside a rectangle, or is an end of any other figure.
func (f PlacedFigure) Covers(cell geom.Cell) bool {
	return cell == f.From || cell == f.To || f.Kind == RectangleFigure && geom.Span(f.From, f.To).Has(cell)
}

// IterateFigures yields the figures of the record at recordIndex.
func (l *FigureList) IterateFigures(recordIndex int) iter.Seq[PlacedFigure] {
	return func(yield func(PlacedFigure) bool) {
		for i := range l.Figures {
			if from, to, found := l.Records.GetEnds(recordIndex, &l.Figures[i]); found && !yield(PlacedFigure{&l.Figures[i], from, to}) {
				return
			}
		}
	}
}

// GetBounds returns the smallest area that holds the figures of the record at recordIndex, or none.
func (l *FigureList) GetBounds(recordIndex int) (bounds geom.Area) {
	for figure := range l.IterateFigures(recordIndex) {
		bounds = bounds.With(figure.From).With(figure.To)
	}
	return bounds
}

// IsInside reports whether the record at recordIndex has figures, and all of them are inside area.
func (l *FigureList) IsInside(recordIndex int, area geom.Area) bool {
	bounds := l.GetBounds(recordIndex)
	return area.Has(bounds.Min) && area.Has(bounds.Max)
}

// GetTag returns the type of the record at recordIndex, or "" if the list has one type.
func (l *FigureList) GetTag(recordIndex int) string {
	if l.Tags == nil {
		return ""
	}
	return l.Records.GetString(recordIndex, 0)
}

// ListFiguresOf returns the figures of a record with the given tag.
func (l *FigureList) ListFiguresOf(tag string) []Figure {
	return slices.DeleteFunc(slices.Clone(l.Figures), func(figure Figure) bool { return figure.Tag != "" && figure.Tag != tag })
}

// FormatType returns the tag and the names of the fields of a record with that tag.
func (l *FigureList) FormatType(tag string) string {
	var names []string
	for _, field := range l.Records.fields {
		if field.Type == TagField {
			names = append(names, tag)
		} else if (field.Tag == "" || field.Tag == tag) && !slices.Contains(names, field.Name) {
			names = append(names, field.Name)
		}
	}
	return strings.Join(names, " ")
}

// Rearrange returns board with the records at indexes, in that order, as this list and as each of its ParallelLists.
func (l *FigureList) Rearrange(board *Board, indexes []int) *Board {
	for _, param := range append([]*Param{l.Param}, l.ParallelLists...) {
		if records := board.Values.GetRecords(param); records.Len() == l.Records.Len() {
			board = board.WithRecords(param, records.Select(indexes))
		}
	}
	return board
}

// FilterIndexes returns the index of each record for which keep returns true.
func (l *FigureList) FilterIndexes(keep func(recordIndex int) bool) (indexes []int) {
	for recordIndex := range l.Records.Len() {
		if keep(recordIndex) {
			indexes = append(indexes, recordIndex)
		}
	}
	return indexes
}

// RecordType identifies the records with one tag in one of Shapes.Lists.
type RecordType struct {
	ListIndex int
	Tag       string
}

// ListRecordTypes returns the types of record that have a figure.
func (s *Shapes) ListRecordTypes() (types []RecordType) {
	for listIndex, list := range s.Lists {
		if list.Tags == nil {
			types = append(types, RecordType{ListIndex: listIndex})
		}
		for _, tag := range list.Tags {
			if len(list.ListFiguresOf(tag)) > 0 {
				types = append(types, RecordType{listIndex, tag})
			}
		}
	}
	return types
}

// RecordID identifies a record of one of Shapes.Lists. The zero value identifies none.
type RecordID struct {
	ListIndex int
	// Number counts from 1.
	Number int
}

// HasRecord reports whether id identifies a record of s.
func (s *Shapes) HasRecord(id RecordID) bool {
	return id.Number > 0 && id.ListIndex < len(s.Lists) && id.Number <= s.Lists[id.ListIndex].Records.Len()
}

// ListRecordsAt returns the records with a figure that covers cell, the last first.
func (s *Shapes) ListRecordsAt(cell geom.Cell) (ids []RecordID) {
	for listIndex := range s.Lists {
		for recordIndex := range s.Lists[listIndex].Records.Len() {
			for figure := range s.Lists[listIndex].IterateFigures(recordIndex) {
				if figure.Covers(cell) {
					ids = append(ids, RecordID{listIndex, recordIndex + 1})
					break
				}
			}
		}
	}
	slices.Reverse(ids)
	return ids
}
