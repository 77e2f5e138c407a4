package schema

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
)

// CellSyntax is how the cells of a row are written.
type CellSyntax struct {
	// Tokens says that cells are separated by whitespace. Otherwise each character is a cell.
	Tokens bool
	// SpaceIsCell says that the space is one of those characters.
	SpaceIsCell bool
}

// GetCellSyntax returns the syntax that the symbols of format imply.
func GetCellSyntax(format model.InputFormat) CellSyntax {
	return CellSyntax{Tokens: format.Tokens, SpaceIsCell: !format.Tokens && strings.Contains(format.Pieces, " ")}
}

// CountCells returns the number of cells that line has as a row.
func (s CellSyntax) CountCells(line Line) int {
	switch {
	case s.Tokens:
		return line.countWords()
	case s.SpaceIsCell:
		return utf8.RuneCountInString(line.Raw)
	}
	return line.countCharacters()
}

// GridCodec converts between the rows of a grid and a board's content.
type GridCodec interface {
	// ParseRows parses a grid of columnCount columns or, if that is 0, of the width of its rows. The content has a
	// model.NamedPoint for each name in Layout.ListPointNames.
	ParseRows(rows []Line, columnCount int) (cells.Content, error)
	// AppendRows appends a line for each row of content to out.
	AppendRows(out []byte, content cells.Content) []byte
}

// NewFormat returns the format with layout, and completes the layout's params of layers. Its errors are those of a layout
// that needs another syntax of cells.
func NewFormat(layout *Layout, syntax CellSyntax, codec GridCodec) (*Format, error) {
	f := &Format{Layout: layout, Cells: syntax, Grid: codec}
	for _, element := range layout.Elements {
		if (element.CellWidth > 0 || element.HasReals) && !syntax.Tokens {
			return nil, model.AtLine(1, i18n.Errorf("a grid with width= or :real needs cells that are tokens, with blanks between the symbols"))
		}
		if element.HasLayersParam() {
			param := layout.GetParam(element)
			param.ParseLayers, param.FormatLayers = f.parseLayers, f.formatLayers
			param.Parse = func(text string) (string, error) {
				layers, err := f.parseLayers(text)
				return f.formatLayers(layers), err
			}
		}
	}
	return f, nil
}

// parseLayer is GridCodec.ParseRows without named points.
func (f *Format) parseLayer(rows []Line, columnCount int) (cells.Content, error) {
	content, err := f.Grid.ParseRows(rows, columnCount)
	if err != nil || len(cells.ListNamedPoints(content)) == 0 {
		return content, err
	}
	return content.Extract(content.Area()), nil
}

// parseLayers parses grids that have empty lines between them.
func (f *Format) parseLayers(text string) (layers []cells.Content, err error) {
	for lines := SplitLines(text, f.Cells.SpaceIsCell); len(lines) > 0; {
		rowCount := 1
		for rowCount < len(lines) && !lines[rowCount].followsBlank {
			rowCount++
		}
		if len(layers) == model.MaxLayers {
			return nil, lines[0].WrapError(i18n.Errorf("the number of grids must be from %d to %d", 1, model.MaxLayers))
		}
		layer, err := f.parseLayer(lines[:rowCount], 0)
		if err != nil {
			return nil, err
		}
		layers, lines = append(layers, layer), lines[rowCount:]
	}
	return layers, nil
}

// formatLayers is the inverse of parseLayers.
func (f *Format) formatLayers(layers []cells.Content) string {
	var out []byte
	for i, layer := range layers {
		if i > 0 {
			out = append(out, '\n')
		}
		out = f.Grid.AppendRows(out, layer)
	}
	return string(out)
}

// Format parses and writes the inputs of one problem.
type Format struct {
	*Layout
	Cells CellSyntax
	Grid  GridCodec
}

// Parse returns a board for each test case in input. If WriteCanonical would lose whitespace that may be data, the first
// board also holds the verbatim input. The error is a model.LineError, unless there are too many test cases.
func (f *Format) Parse(input []byte) ([]*model.Board, error) {
	reader, boards, err := f.read(input, readBoards)
	if err != nil {
		return nil, err
	}
	canonical, err := f.WriteCanonical(boards)
	if err == nil && !bytes.Equal(canonical, input) { // CheckBoard reports a board that cannot be written
		boards[0].Values = boards[0].Values.WithVerbatim(reader.buildVerbatim(boards), canonical)
	}
	return boards, nil
}

// ScanResult is what Scan finds in an input.
type ScanResult struct {
	// Grids has the rows of every grid of every test case.
	Grids [][]Line
	// SkipsBlankBeforeText says that a blank line was skipped where a text field could have taken it.
	SkipsBlankBeforeText bool
}

// Scan checks input against the layout without parsing its cells, so it does not use f.Grid or check that points are on the board.
func (f *Format) Scan(input []byte) (ScanResult, error) {
	reader, _, err := f.read(input, scanLines)
	if err != nil {
		return ScanResult{}, err
	}
	return reader.scanResult, nil
}
