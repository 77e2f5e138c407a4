package schema

import (
	"bytes"
	"cmp"
	"strconv"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/i18n"
)

// Write returns the input that has boards as its test cases: the verbatim input if they are unedited and have one, and
// otherwise the canonical input.
func (f *Format) Write(boards []*model.Board) ([]byte, error) {
	canonical, err := f.WriteCanonical(boards)
	if err != nil || len(boards) == 0 {
		return canonical, err
	}
	if verbatim, found := boards[0].Values.FindVerbatim(canonical); found {
		return []byte(verbatim), nil
	}
	return canonical, nil
}

// WriteCanonical returns the input for boards with one space between fields, and only the blank lines of the layout.
func (f *Format) WriteCanonical(boards []*model.Board) (out []byte, err error) {
	if f.HasCaseCount {
		out = append(strconv.AppendInt(out, int64(len(boards)), 10), '\n')
	}
	for _, board := range boards {
		if errs := f.CheckBoard(board); errs != nil {
			return nil, errs[0]
		}
		for i, element := range f.Elements {
			if element.Kind == BlankElement && i == 0 && len(out) == 0 { // a leading blank line only separates test cases
				continue
			}
			if out, err = f.appendElement(out, board, element); err != nil {
				return nil, err
			}
		}
	}
	if f.Terminator != "" {
		out = append(append(out, f.Terminator...), '\n')
	}
	return out, nil
}

func (f *Format) appendGrids(out []byte, board *model.Board, element Element) ([]byte, error) {
	for _, content := range f.ListGrids(board, element) {
		if element.BlankBefore {
			out = append(out, '\n')
		}
		start := len(out)
		if out = f.Grid.AppendRows(out, content); element.CellWidth > 0 {
			for token := range bytes.FieldsSeq(out[start:]) {
				if utf8.RuneCount(token) != element.CellWidth {
					return nil, i18n.Errorf("the cell %q does not have %d {character|characters}", i18n.Shortened(string(token), 24), element.CellWidth)
				}
			}
			out = append(out[:start], bytes.ReplaceAll(out[start:], []byte(" "), nil)...)
		}
		if element.BlankAfter {
			out = append(out, '\n')
		}
	}
	return out, nil
}

func (f *Format) appendElement(out []byte, board *model.Board, element Element) ([]byte, error) {
	switch {
	case element.IsGrid():
		return f.appendGrids(out, board, element)
	case element.IsInline:
		values := bytes.TrimSuffix(f.GetRecords(board, element).AppendLines(nil), []byte("\n"))
		return append(append(out, bytes.ReplaceAll(values, []byte("\n"), []byte(" "))...), '\n'), nil
	case element.IsList():
		return f.GetRecords(board, element).AppendLines(out), nil
	}
	for i, field := range element.Fields {
		text := f.FormatField(board, field)
		if i > 0 && text != "" {
			out = append(out, ' ')
		}
		out = append(out, text...)
	}
	return append(out, '\n'), nil
}

// CheckBoard returns each reason why board cannot be written as an input.
func (l *Layout) CheckBoard(board *model.Board) (errs []error) {
	size := board.Dimensions()
	if l.HasScalarField(SizeField) && size.Rows != size.Cols {
		errs = append(errs, i18n.Errorf("the board is %d × %d, but this problem's are square", size.Rows, size.Cols))
	}
	for axis, side := range l.Sides {
		if side.IsSet() && l.Evaluate(board, side) != getSide(size, axis) {
			errs = append(errs, i18n.Errorf("the board is %d × %d, but this problem has %s = %v", size.Rows, size.Cols, sideFields[axis], side))
		}
	}
	for _, element := range l.Elements {
		if element.HasLayersParam() {
			errs = append(errs, l.checkLayers(board, element)...)
		}
		for _, field := range element.Fields {
			if field.LengthField == "" {
				continue
			}
			if actual, expected := len(l.FormatField(board, field)), l.GetCount(board, field.LengthField); actual != expected {
				errs = append(errs, i18n.Errorf("%s has %d {move|moves}, but needs %d", field.Name, actual, expected))
			}
		}
		if element.FixedRowCount > 0 && size.Rows != element.FixedRowCount {
			errs = append(errs, i18n.Errorf("the board has %d {row|rows}, but this problem's have %d", size.Rows, element.FixedRowCount))
		}
		if !element.IsList() || element.UntilEnd {
			continue
		}
		actual, expected := l.GetRecords(board, element).Len(), l.GetCount(board, element.CountField)+element.CountOffset
		if actual != expected {
			errs = append(errs, i18n.Errorf("the list %s has %d {line|lines}, but needs %d", element.FormatFields(), actual, expected))
		}
	}
	return errs
}

func (l *Layout) checkLayers(board *model.Board, element Element) []error {
	grids, name := l.ListGrids(board, element), cmp.Or(element.Name, GridKeyword)
	if expected := max(l.GetGridCount(board, element), 1); len(grids) != expected {
		return []error{i18n.Errorf("%s has %d {layer|layers}, but needs %d", name, len(grids), expected)}
	}
	expected := l.GetGridSize(board, element)
	for _, grid := range grids {
		if size := grid.Dimensions(); size != expected {
			return []error{i18n.Errorf("%s is %d × %d, but must be %d × %d", name, size.Rows, size.Cols, expected.Rows, expected.Cols)}
		}
	}
	return nil
}
