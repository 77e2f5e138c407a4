// Package schema is the grammar of a custom problem's input. It parses an input format into a Layout, parses and writes
// input files by it, and infers an input format from sample inputs.
//
// It knows the lines and fields of an input, and not what the cells of the grid mean: a GridCodec converts those.
package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"boardlab/model"
)

// The keywords of an input format.
const (
	// SizeField is the field that gives both sides of a square grid.
	SizeField     = "size"
	GridKeyword   = "grid"
	boardsKeyword = "boards"
	blankKeyword  = "blank"
	untilKeyword  = "until"
	endKeyword    = "end"
	// stackKey is the key of the grids that follow the first in a stack without a name.
	stackKey = "grid-layers"
)

// ElementKind is what an Element stands for.
type ElementKind uint8

// The element kinds.
const (
	// LineElement is one line of fields.
	LineElement ElementKind = iota
	// ListElement is a list of records, each a line of fields.
	ListElement
	GridElement
	// BlankElement is an empty line.
	BlankElement
)

// Element is one line of an input format. It stands for one or more consecutive lines of a test case.
type Element struct {
	Kind   ElementKind
	Fields []model.Field
	// The length of a list is the value of the field named CountField plus CountOffset. Without a CountField it is
	// CountOffset alone, unless UntilEnd is set and the list is the rest of the input.
	CountField  string
	CountOffset int
	UntilEnd    bool
	// IsInline says that the records of a list, which have one field, are all on one line.
	IsInline bool
	// Tags lists the values of a list's model.TagField, if it has one.
	Tags []string

	// FixedRowCount is the number of rows of the first grid, if the input format gives it, and otherwise 0.
	FixedRowCount int
	// Name is that of a further grid, and Sides is its rows and columns unless those are the board's.
	Name  string
	Sides [2]Length
	// IsStack says that there are several grids, counted as a list is.
	IsStack bool
	// BlankBefore and BlankAfter say that an empty line precedes or follows each grid.
	BlankBefore, BlankAfter bool
	// CellWidth, unless 0, is the number of characters of each cell, which then have nothing between them.
	CellWidth int
	// HasReals says that a cell can be any decimal number.
	HasReals bool
}

// Length is Factor times the value of the field named Field, plus Offset. The zero Length is not set.
type Length struct {
	Field          string
	Factor, Offset int
}

// IsSet reports whether the Length is given.
func (l Length) IsSet() bool { return l != Length{} }

// Evaluate returns the length for a value of its field, which is first limited so that the result cannot overflow.
func (l Length) Evaluate(value int) int {
	return l.Factor*model.Range{Min: -2 * model.MaxBlankSide, Max: 2 * model.MaxBlankSide}.Clamp(value) + l.Offset
}

// Solve returns the value of the field for which Evaluate is nearest to length from below.
func (l Length) Solve(length int) int { return (length - l.Offset) / max(l.Factor, 1) }

// String returns the length as an input format spells it, such as 8, n or 2n+1.
func (l Length) String() string {
	if l.Field == "" {
		return strconv.Itoa(l.Offset)
	}
	text := l.Field
	if l.Factor != 1 {
		text = strconv.Itoa(l.Factor) + text
	}
	if l.Offset != 0 {
		text += fmt.Sprintf("%+d", l.Offset)
	}
	return text
}

// GetCountLength returns the number of records of a list, or of grids of a stack.
func (e Element) GetCountLength() Length { return Length{e.CountField, 1, e.CountOffset} }

// IsGrid reports whether the element is a GridElement.
func (e Element) IsGrid() bool { return e.Kind == GridElement }

// HasLayersParam reports whether the element has grids other than the board's content.
func (e Element) HasLayersParam() bool { return e.IsGrid() && (e.Name != "" || e.IsStack) }

// IsList reports whether the element is a ListElement.
func (e Element) IsList() bool { return e.Kind == ListElement }

// GetKey returns the key of the param that holds a list: the names of its fields, joined by hyphens. For a grid
// it is that of the param that holds its layers.
func (e Element) GetKey() string {
	if e.IsGrid() {
		return cmp.Or(e.Name, stackKey)
	}
	var names []string
	for _, field := range e.Fields {
		names = append(names, field.Name)
	}
	return strings.Join(slices.Compact(names), "-")
}

// FormatFields returns the fields as an input format spells them.
func (e Element) FormatFields() string {
	if e.Tags == nil {
		return formatFields(e.Fields)
	}
	var variants []string
	for _, tag := range e.Tags {
		variants = append(variants, strings.TrimSpace(e.Fields[0].Name+"="+tag+" "+formatFields(e.ListFieldsOfTag(tag))))
	}
	return strings.Join(variants, " | ")
}

func formatFields(fields []model.Field) string {
	var words []string
	for _, field := range fields {
		words = append(words, field.String())
	}
	return strings.Join(words, " ")
}

// ListFieldsOfTag returns the fields that follow tag in a record.
func (e Element) ListFieldsOfTag(tag string) []model.Field {
	return slices.DeleteFunc(slices.Clone(e.Fields), func(field model.Field) bool { return field.Tag != tag })
}

// EndsInText reports whether the last field is a model.TextField.
func (e Element) EndsInText() bool {
	return len(e.Fields) > 0 && e.Fields[len(e.Fields)-1].Type == model.TextField
}

// IsTextLine reports whether the only field is a model.TextField, so that a line of the element may be blank.
func (e Element) IsTextLine() bool { return len(e.Fields) == 1 && e.EndsInText() }

// endsInString reports whether the last field is a word or text, so that trailing spaces may be data.
func (e Element) endsInString() bool {
	return len(e.Fields) > 0 && e.Fields[len(e.Fields)-1].IsString()
}

// Layout is a parsed input format. It is immutable once ParseLayout returns it.
type Layout struct {
	// Elements are those of one test case, in input order.
	Elements []Element
	// HasCaseCount says that the first line of an input is its number of test cases.
	HasCaseCount bool
	// Repeats says that test cases follow each other up to the line Terminator or, if that is "", to the end of the input.
	Repeats    bool
	Terminator string
	// Sides has the rows and the columns of the board, where a line such as rows = n+1 defines them.
	Sides [2]Length
	// IsExtended says that the input format uses syntax that file format 2 lacks.
	IsExtended bool
	// Params declares the members of a board's Values, in input order. Derived fields and points outside lists have no
	// param, since they follow from the board.
	Params      []*model.Param
	paramsByKey map[string]*model.Param
	// derivations has, by name, the source of each field whose value follows from the board.
	derivations map[string]derivation
}

// IsMultiTest reports whether one input can hold several test cases.
func (l *Layout) IsMultiTest() bool { return l.HasCaseCount || l.Repeats }

// ListScalarFields returns the fields that are not in a list.
func (l *Layout) ListScalarFields() (fields []model.Field) {
	for _, element := range l.Elements {
		if !element.IsList() {
			fields = append(fields, element.Fields...)
		}
	}
	return fields
}

// HasScalarField reports whether a field outside the lists has the given name.
func (l *Layout) HasScalarField(name string) bool {
	return slices.ContainsFunc(l.ListScalarFields(), func(field model.Field) bool { return field.Name == name })
}

// IsSizeField reports whether name is rows, cols or size.
func IsSizeField(name string) bool {
	return name == model.RowsKey || name == model.ColsKey || name == SizeField
}

// FindListCountedBy returns the list from whose length the value of the field name is derived.
func (l *Layout) FindListCountedBy(name string) (list Element, found bool) {
	source, isDerived := l.derivations[name]
	if !isDerived || source.elementIndex < 0 || !l.Elements[source.elementIndex].IsList() {
		return Element{}, false
	}
	return l.Elements[source.elementIndex], true
}

// GetSide returns the Length of the board's rows, for axis 0, or of its columns. It is not set if the input lacks that side.
func (l *Layout) GetSide(axis int) Length {
	for _, name := range []string{SizeField, sideFields[axis]} {
		if l.HasScalarField(name) {
			return Length{Field: name, Factor: 1}
		}
	}
	return l.Sides[axis]
}

// sideFields has the size field of each axis.
var sideFields = [2]string{model.RowsKey, model.ColsKey}

// IsSquare reports whether one field gives both sides of the board.
func (l *Layout) IsSquare() bool { return l.GetSide(0).Field != "" && l.GetSide(0) == l.GetSide(1) }

// ListPointNames returns the names of the points outside lists, in the order of a board's model.NamedPoint values.
func (l *Layout) ListPointNames() (names []string) {
	for _, field := range l.ListScalarFields() {
		if field.IsCoordinate() && !slices.Contains(names, field.Name) {
			names = append(names, field.Name)
		}
	}
	return names
}

// HasUndescribedDependency reports whether part of an input may depend on its size or values in a way that the layout
// does not state: it has a text field, or it has fields and none is a size.
func (l *Layout) HasUndescribedDependency() bool {
	hasSize := l.GetSide(0).IsSet() || l.GetSide(1).IsSet()
	return !hasSize && len(l.ListScalarFields()) > 0 || slices.ContainsFunc(l.Elements, Element.EndsInText)
}

// HasGrid reports whether the input has a dense grid. If not, the content of a board is a sparse.Blank.
func (l *Layout) HasGrid() bool { return slices.ContainsFunc(l.Elements, Element.IsGrid) }

// HasRealCells reports whether a cell of some grid can be any decimal number.
func (l *Layout) HasRealCells() bool {
	return slices.ContainsFunc(l.Elements, func(e Element) bool { return e.HasReals })
}

// EndsGridAtBlank reports whether a blank line ends a grid whose rows are not counted, since another may follow.
func (l *Layout) EndsGridAtBlank() bool {
	return l.IsMultiTest() || slices.ContainsFunc(l.Elements, Element.HasLayersParam)
}
