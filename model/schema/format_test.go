package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	test "boardlab/model/modeltest"
	"boardlab/model/schema"
)

// tokenCodec is a schema.GridCodec that accepts any cell. A piece is an index into tokens.
type tokenCodec struct {
	separator  string
	pointNames []string
	tokens     []string
}

func (c *tokenCodec) ParseRows(rows []schema.Line, _ int) (cells.Content, error) {
	content := grid.Blank[int](geom.Size{Rows: len(rows), Cols: len(strings.Split(rows[0].Trimmed, c.separator))})
	for i, row := range rows {
		for column, token := range strings.Split(row.Trimmed, c.separator) {
			content.Row(i + 1)[column] = len(c.tokens)
			c.tokens = append(c.tokens, token)
		}
	}
	for _, name := range c.pointNames {
		content.Pins = append(content.Pins, cells.NamedPoint{Name: name, Cell: geom.TopLeft})
	}
	return content, nil
}

func (c *tokenCodec) AppendRows(out []byte, content cells.Content) []byte {
	for row := range slices.Chunk(content.(*grid.Dense[int]).Cells, content.Dimensions().Cols) {
		var tokens []string
		for _, piece := range row {
			tokens = append(tokens, c.tokens[piece])
		}
		out = fmt.Appendln(out, strings.Join(tokens, c.separator))
	}
	return out
}

// expandLines replaces each slash with a line ending, and appends one.
func expandLines(text string) string { return strings.ReplaceAll(text, "/", "\n") + "\n" }

func newFormat(t *testing.T, source string, hasTokens bool) *schema.Format {
	layout := test.Must(schema.ParseLayout(expandLines(source), nil))(t)
	codec := &tokenCodec{pointNames: layout.ListPointNames()}
	if hasTokens {
		codec.separator = " "
	}
	return test.Must(schema.NewFormat(layout, schema.CellSyntax{Tokens: hasTokens}, codec))(t)
}

func TestParseLayoutReportsTheLineOfAnError(t *testing.T) {
	for source, expected := range map[string]string{
		"rows k":                         "line 1: one line must be the word grid",
		"grid/grid":                      "line 2: a further grid needs a name",
		"grid/grid a/a":                  "line 3: a is named twice",
		"grid/grid a h w":                `line 2: "h" is not a length`,
		"grid width=0":                   "line 1: width must be from 1 to 16",
		"n/grid/rows = n":                "line 3: define rows above the grid",
		"rows n/rows = n/cols = n":       "rows is named twice",
		"size/r.top r.left":              "line 2: a rectangle must be in a list",
		"size/1 * r.top r.left r.bottom": "line 2: the rectangle r needs",
		"size/1 * t=1 a | u=2 b":         "line 2: begin each record type",
		"size/p:moves(UUDD)":             "line 2: give a different letter",
		"size/p:moves[n]":                `line 2: "n" is not the name of a number above`,
		"rows/grid 3":                    "line 2: after grid comes only its number of rows",
		"grid//q * a":                    `line 3: "q" does not count the list`,
		"q/grid/q+x * a":                 `line 3: "q+x" does not count the list`,
		"q/grid/q *":                     "line 3: after the star",
		"q/grid/q * p.row":               "line 3: a position needs both p.row and p.col",
		"boards/grid/* a":                "line 3: where an input holds several boards, a list needs a count",
		"grid/until end/k":               "line 3: nothing can follow the line before this one",
		"reserved/grid":                  "line 1: reserved means something else here",
		"rows:word/grid":                 "line 1: rows means something else here",
		"p.row p.row0/grid":              "line 1: p is named twice",
	} {
		_, err := schema.ParseLayout(expandLines(source), []string{"reserved"})
		test.Contains(t, fmt.Sprint(err), expected)
	}
}

func TestParseGivesTypedValues(t *testing.T) {
	format := newFormat(t, "rows cols k op:word/start.col0 start.row0/grid/q/q-1 * cell.row cell.col note:line", false)
	board := test.Must(format.Parse([]byte(expandLines("2 3 -5 add/2 1/abc/def/3/1 2  two  spaces/2 3"))))(t)[0]
	test.Equal(t, "the number of params", len(format.Params), 3)
	test.Equal(t, "k", board.Values.Of(format.Params[0]), -5)
	test.Equal(t, "op", board.Values.Text(format.Params[1]), "add")
	test.Equal(t, "start", cells.ListNamedPoints(board.Content)[0].Cell, geom.Cell{Row: 2, Col: 3})
	test.Equal(t, "q", format.GetCount(board, "q"), 3)
	records := board.Values.GetRecords(format.Params[2])
	test.Equal(t, "the second cell.col", records.GetInteger(1, 1), 3)
	test.Equal(t, "the first note", records.GetString(0, 2), " two  spaces")
	edited := board.With(func(b *model.Board) { b.Values = b.Values.WithRecords(format.Params[2], records.Delete(0, 1)) })
	test.Equal(t, "the edited input", string(test.Must(format.Write([]*model.Board{edited}))(t)), expandLines("2 3 -5 add/2 1/abc/def/2/2 3"))
}

func TestWriteRefusesAListOfConstantLengthWithAnotherLength(t *testing.T) {
	format := newFormat(t, "rows cols/grid/3 * a", false)
	board := test.Must(format.Parse([]byte(expandLines("1 2/ab/7/8/9"))))(t)[0]
	list := format.Params[0]
	test.Equal(t, "the input", string(test.Must(format.Write([]*model.Board{board}))(t)), expandLines("1 2/ab/7/8/9"))
	board.Values = board.Values.WithRecords(list, board.Values.GetRecords(list).Delete(0, 1))
	_, err := format.Write([]*model.Board{board})
	test.Equal(t, "two records are refused", err != nil, true)
}

func TestWriteCanonicalIsTheInverseOfParse(t *testing.T) {
	for source, input := range map[string]string{
		"boards/size/grid":                "2/1/a/2/ab/cd",
		"cols rows/grid/until 0 0":        "2 1/ab/1 2/c/d/0 0",
		"blank/grid/until end":            "ab/cd//ef",
		"boards/blank/grid 2":             "2//a/b//c/d",
		"grid/rows cols/rows * a:word":    "ab/cd/2 2/x/yy",
		"rows cols/grid/* a b":            "1 1/a/1 2/3 4",
		"rows cols q/q * text:line/grid":  "1 1 3/ x//y /a",
		"rows cols/grid/2 * p.col0 p.row": "1 2/ab/0 1/1 1",
	} {
		format := newFormat(t, source, false)
		boards := test.Must(format.Parse([]byte(expandLines(input))))(t)
		test.Equal(t, source, string(test.Must(format.WriteCanonical(boards))(t)), expandLines(input))
	}
}

func TestWriteKeepsSpacingThatMayBeData(t *testing.T) {
	format := newFormat(t, "rows cols/grid/op:word", false)
	boards := test.Must(format.Parse([]byte("1\t2  \r\n\r\nab\r\nadd ")))(t)
	test.Equal(t, "verbatim", string(test.Must(format.Write(boards))(t)), "1\t2\n\nab\nadd \n")
	test.Equal(t, "canonical", string(test.Must(format.WriteCanonical(boards))(t)), "1 2\nab\nadd\n")
}

func TestParseReportsTheLineOfAnError(t *testing.T) {
	format := newFormat(t, "rows cols/start.row start.col/grid/q/q * a b", false)
	for input, expected := range map[string]string{
		"1":                          "line 1: expected cols, but the line ends",
		"1 1 x":                      `line 1: unexpected "x" at the end of the line`,
		"1 01":                       `line 1: expected a whole number for cols, found "01"`,
		"0 1":                        "line 1: rows must be from 1 to",
		"1 1/2 1/a/0":                "line 2: start: ",
		"2 1/1 1/a":                  "line 4: expected 2 lines of grid, but the text ends after 1",
		"1 1/1 1/a/-1":               "line 4: q is too small to count a list",
		"1 1/1 1/a/2/1 x/1 2":        `line 5: expected a whole number for b, found "x"`,
		"1 1/1 1/a/999999999999/1 x": "line 6: expected 999999999999 lines of a b, but the text ends after 1",
		"1 1/1 1/a/0/1 2":            `line 5: unexpected "1 2" after the end of the data`,
	} {
		_, err := format.Parse([]byte(expandLines(input)))
		test.Contains(t, fmt.Sprint(err), expected)
	}
}

func TestCheckBoardComparesAListWithItsCount(t *testing.T) {
	format := newFormat(t, "rows cols/grid/rows * a", false)
	board := test.Must(format.Parse([]byte(expandLines("2 1/a/b/7/8"))))(t)[0]
	text := test.Must(format.Params[0].Parse("\r\n  9 \r\n"))(t)
	test.Equal(t, "the canonical text", text, "9\n")
	test.Equal(t, "the errors", fmt.Sprint(format.CheckBoard(board.WithText(format.Params[0], text))), "[the list a has 1 line, but needs 2]")
}

func TestCollectTokenStats(t *testing.T) {
	stats := test.Must(newFormat(t, "rows cols/grid", true).CollectTokenStats([][]byte{[]byte(expandLines("3 4/x x x x/x -20 7 x/x x x x"))}))(t)
	test.Equal(t, "counts", fmt.Sprint(stats.Counts), "map[7:1 x:10]")
	test.Equal(t, "integers", stats.Integers, model.Range{Min: -20, Max: 7})
	test.Equal(t, "the border", fmt.Sprint(stats.BorderTokens, stats.HasInterior), "map[x:true] true")
}
