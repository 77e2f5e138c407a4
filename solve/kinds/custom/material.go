package custom

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/i18n"
	"boardlab/model/schema"
	"boardlab/model/text"
)

// material is the model.Material of a described problem. Characters are held in bytes, and tokens in whole numbers.
type material interface {
	cells.CellFormat
	schema.GridCodec
	// filled returns content that has some pieces, row by row.
	filled(size geom.Size, cells []int) cells.Content
	count(c cells.Content, piece int) int
}

type cellFormat[T grid.Piece] struct {
	*pieces
	pins []string
	// ofASCII is one more than each character's piece, to spare a large grid the map.
	ofASCII [utf8.RuneSelf]int
}

// numbers implements model.Numeric.
type numbers struct{ *cellFormat[int] }

func (n numbers) Heat(piece int) int {
	if isRealPiece(piece) {
		return n.getRealHeat(piece)
	}
	value, _ := n.valueOf(piece)
	return n.heatOf(value)
}

// GetNumber returns the integer that piece is, if it is one.
func (n numbers) GetNumber(piece int) (number int, isNumber bool) {
	number, isNumber = n.valueOf(piece)
	return number, isNumber && !isRealPiece(piece)
}

func newMaterial(p *pieces, pins []string) material {
	if p.Tokens {
		return numbers{&cellFormat[int]{pieces: p, pins: pins}}
	}
	m := &cellFormat[byte]{pieces: p, pins: pins}
	for number, piece := range p.listed {
		if len(piece.Token) == 1 {
			m.ofASCII[piece.Token[0]] = number + 1
		}
	}
	return m
}

// New puts the first position at the top left, and the others back from the bottom right.
func (m *cellFormat[T]) New(size geom.Size) cells.Content {
	g := grid.Blank[T](size)
	for i, name := range m.pins {
		g.Pins = append(g.Pins, cells.NamedPoint{Name: name, Cell: size.CellAt(max(len(g.Cells)-i, 0) % len(g.Cells))})
	}
	return g
}

func (*cellFormat[T]) CheckSize(size geom.Size) error { return model.CheckGridSize(size) }

func (m *cellFormat[T]) filled(size geom.Size, pieces []int) cells.Content {
	g := m.New(size).(*grid.Dense[T])
	for i, piece := range pieces {
		g.Cells[i] = T(piece)
	}
	return g
}

func (*cellFormat[T]) count(c cells.Content, piece int) int {
	return c.(*grid.Dense[T]).Count(T(piece))
}

// ParseRows implements schema.GridCodec.
func (m *cellFormat[T]) ParseRows(rows []schema.Line, cols int) (cells.Content, error) {
	if rows == nil {
		return nil, model.AtLine(1, i18n.Errorf("the grid has no cells"))
	}
	size := geom.Size{Rows: len(rows), Cols: cols}
	if cols == 0 {
		size.Cols = m.syntax.CountCells(rows[0])
	}
	if cols == 0 && m.syntax.SpaceIsCell { // an editor may have trimmed the first row
		for _, l := range rows {
			size.Cols = max(size.Cols, m.syntax.CountCells(l))
		}
	}
	if err := m.CheckSize(size); err != nil {
		return nil, rows[0].WrapError(err)
	}
	g := m.New(size).(*grid.Dense[T])
	for i, l := range rows {
		width, err := m.readRow(l, g.Row(i+1))
		if err == nil && width != size.Cols {
			err = i18n.Errorf("this row has %d {cell|cells}, but the board is %d wide", width, size.Cols)
		}
		if err != nil {
			return nil, l.WrapError(err)
		}
	}
	return g, nil
}

// readRow returns how many cells the line has, which may be more than the row takes.
func (m *cellFormat[T]) readRow(l schema.Line, row []T) (width int, err error) {
	put := func(piece int) {
		if width < len(row) {
			row[width] = T(piece)
		}
		width++
	}
	if m.Tokens {
		for token := range strings.FieldsSeq(l.Trimmed) {
			piece, err := m.ParseSymbol(token)
			if err != nil {
				return 0, err
			}
			put(piece)
		}
		return width, nil
	}
	written := l.Trimmed
	if m.syntax.SpaceIsCell { // an editor may have trimmed the line, or padded it
		written = strings.TrimRight(l.Raw, " ")
		written += strings.Repeat(" ", max(len(row)-utf8.RuneCountInString(written), 0))
	}
	for _, letter := range written {
		if letter < utf8.RuneSelf && m.ofASCII[letter] > 0 {
			put(m.ofASCII[letter] - 1)
			continue
		}
		piece, err := m.ParseSymbol(string(letter))
		if err != nil {
			return 0, err
		}
		put(piece)
	}
	return width, nil
}

// AppendRows implements schema.GridCodec.
func (m *cellFormat[T]) AppendRows(out []byte, c cells.Content) []byte {
	return m.appendWith(out, c, gapOf(m.InputFormat))
}

func (m *cellFormat[T]) appendWith(out []byte, c cells.Content, gap string) []byte {
	g := c.(*grid.Dense[T])
	out = slices.Grow(out, g.Rows*(g.Cols*(1+len(gap))+1))
	for row := 1; row <= g.Rows; row++ {
		for _, piece := range g.Row(row) {
			if isRealPiece(int(piece)) {
				out = appendReal(out, int(piece))
			} else if int(piece) >= len(m.listed) {
				value, _ := m.valueOf(int(piece))
				out = strconv.AppendInt(out, int64(value), 10)
			} else if token := m.listed[piece].Token; len(token) == 1 {
				out = append(out, token[0])
			} else {
				out = append(out, token...)
			}
			if gap != "" {
				out = append(out, gap[0])
			}
		}
		out = append(out[:len(out)-len(gap)], '\n')
	}
	return out
}

func (m *cellFormat[T]) Keys() []string { return append(slices.Clone(m.pins), schema.GridKeyword) }

func (m *cellFormat[T]) Read(t cells.Table) (content cells.Content) {
	t.Require(schema.GridKeyword)
	t.Scan(schema.GridKeyword, func(rows []byte) (err error) {
		content, err = m.ParseRows(schema.SplitLines(string(rows), m.syntax.SpaceIsCell), 0)
		return err
	})
	return readNamedPoints(t, content, m.pins)
}

// readNamedPoints returns content with its named points where t has them.
func readNamedPoints(t cells.Table, content cells.Content, names []string) cells.Content {
	for i, name := range names {
		t.Require(name)
		t.Scan(name, func(written []byte) error {
			cell, err := text.ReadCell(string(written), content.Dimensions(), geom.Cell{})
			content = content.(cells.NamedPointHolder).MoveNamedPoint(i, cell)
			return err
		})
	}
	return content
}

func appendNamedPoints(out []byte, c cells.Content) []byte {
	for _, pin := range cells.ListNamedPoints(c) {
		out = fmt.Appendf(out, "%s = \"%d,%d\"\n", pin.Name, pin.Row, pin.Col)
	}
	return out
}

func (m *cellFormat[T]) Write(out []byte, c cells.Content) []byte {
	out = appendNamedPoints(out, c)
	if strings.Contains(m.Pieces, "'") { // three in a row would end a plain string
		rows := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(string(m.AppendRows(nil, c)))
		return fmt.Appendf(out, "grid = \"\"\"\n%s\"\"\"\n", rows)
	}
	return append(m.AppendRows(append(out, "grid = '''\n"...), c), "'''\n"...)
}

// WriteCells puts tabs between the cells, as a spreadsheet takes them.
func (m *cellFormat[T]) WriteCells(c cells.Content) []byte { return m.appendWith(nil, c, "\t") }

// ReadCells reads cells from a spreadsheet, where an empty one is the background, or a grid as people type one.
func (m *cellFormat[T]) ReadCells(data []byte) (cells.Content, error) {
	sheet := text.MeasureSheet(data)
	if !sheet.Found() {
		block, err := m.ParseRows(schema.SplitLines(string(data), m.syntax.SpaceIsCell), 0)
		if err != nil {
			return nil, err
		}
		return block.Extract(block.Area()), nil
	}
	if err := m.CheckSize(geom.Size(sheet)); err != nil {
		return nil, err
	}
	block, row := grid.Blank[T](geom.Size(sheet)), 0
	for _, l := range schema.SplitLines(string(data), true) {
		tokens := strings.Split(l.Raw, "\t")
		if len(tokens) != block.Cols || row == block.Rows {
			continue
		}
		row++
		for col, token := range tokens {
			if token != " " || !m.syntax.SpaceIsCell {
				token = strings.TrimSpace(token)
			}
			piece, err := m.ParseSymbol(token)
			if err != nil && token != "" {
				return nil, l.WrapError(err)
			}
			block.Row(row)[col] = T(piece)
		}
	}
	return block, nil
}
