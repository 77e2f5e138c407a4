package expand_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"boardlab/model"
	"boardlab/model/constraint"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/sparse"
	"boardlab/model/tomlfile"
	"boardlab/solve"
	"boardlab/solve/expand"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/kinds/kindtest"
	"boardlab/solve/kinds/pairs"
)

// newDocument returns a custom problem with one board. Each slash in the texts is a line ending.
func newDocument(t test.T, example kindtest.ShapeExample, constraints string) *model.Document {
	kind := test.Must(custom.Describe(example.GetFormat()))(t)
	config := model.ProblemConfig{Constraints: test.Must(constraint.Parse(strings.ReplaceAll(constraints, "/", "\n"), kind))(t)}
	return kind.Problem(config).NewDocument(test.Must(kind.ParseInput(example.GetInput()))(t)...)
}

func newMaze(t test.T, input, constraints string) *model.Document {
	return newDocument(t, kindtest.ShapeExample{Source: "rows cols/grid", Pieces: ".#SG", Input: input}, constraints)
}

func formatBoard(t test.T, document *model.Document, board *model.Board) string {
	return strings.ReplaceAll(strings.TrimSuffix(string(test.Must(document.Problem.NewTest(board).FormatInput())(t)), "\n"), "\n", "/")
}

const snake = "5 3/S../##./.../.##/..G"

var snakeExpansion = model.Expansion{RowBand: model.Range{Min: 1, Max: 4}, ColBand: model.Exactly(2)}

func TestExpandedInput(t *testing.T) {
	repeat := func(rows, cols int) model.Expansion { return model.Expansion{Size: geom.Size{Rows: rows, Cols: cols}} }
	inMode := func(mode model.ExpansionMode, rows, cols int) model.Expansion {
		return model.Expansion{Mode: mode, Size: geom.Size{Rows: rows, Cols: cols}}
	}
	const grid, listedCells = "rows cols/grid", "rows cols n/n * cell.row cell.col v"
	for name, c := range map[string]struct {
		format, input, constraints string
		expansion                  model.Expansion
		expected                   string
	}{
		"whole copies": {grid, snake, "rows <= 12/cols <= 4", snakeExpansion, "9 4/S.../###./..../.###/..../###./..../.###/...G"},
		"cut copy":     {grid, "2 2/S#/.G", "", repeat(4, 5), "4 5/S#.#./...../.#.#./...G."},
		"mirror":       {grid, "1 3/##.", "", inMode(model.ExpandMirror, 1, 8), "1 8/##..####"},
		"scale":        {grid, "2 2/S#/.G", "", inMode(model.ExpandScale, 4, 4), "4 4/S.##/..##/..../...G"},
		"stated count": {grid, "1 2/S#", `count("S") <= 9`, repeat(1, 4), "1 4/S#S#"},
		"wall count":   {grid, "1 2/.#", `rows == 1/cols <= 100/count("#") <= 3`, repeat(0, 0), "1 6/.#.#.#"},
		"odd side":     {grid, "1 1/#", "rows <= 4/cols <= 4/rows % 2 == 1", repeat(0, 0), "3 4/####/####/####"},
		"exact side":   {grid, "1 2/.#", "rows == 1/cols == 5", repeat(0, 0), "1 5/.#.#."},
		"area":         {grid, "1 1/#", "rows * cols <= 6", repeat(2, 0), "2 3/###/###"},
		"square":       {"size/grid", "2/.#/..", "size <= 5", repeat(0, 0), "4/.#.#/..../.#.#/...."},
		"named points": {"rows cols a.row a.col b.row b.col/grid", "2 2 1 1 2 2/../#.", "", repeat(4, 4), "4 4 1 1 4 4/..../#.#./..../#.#."},
		"layers":       {"rows cols/grid/grid second", "1 2/.#/#.", "", repeat(1, 4), "1 4/.#.#/#.#."},
		"clues":        {"rows cols/a[rows]/b[cols]", "1 2/7/4 5", "", inMode(model.ExpandMirror, 2, 4), "2 4/7 7/4 5 5 4"},
		"listed cells": {listedCells, "2 2 1/1 2 7", "", repeat(4, 4), "4 4 4/1 2 7/1 4 7/3 2 7/3 4 7"},
		"vast scale":   {listedCells, "2 2 1/2 2 7", "n <= 9", inMode(model.ExpandScale, 1e9, 1e9), "1000000000 1000000000 1/1000000000 1000000000 7"},
		"rectangles": {"rows cols/grid/q/q * r.top r.left r.bottom r.right", "1 2/.#/2/1 1 1 2/1 2 1 2", "q <= 3", repeat(1, 8),
			"1 8/.#.#.#.#/3/1 1 1 8/1 2 1 2/1 6 1 6"},
		"path": {"rows cols n/grid/path:moves[n]", "1 2 1/S./R", "", inMode(model.ExpandScale, 1, 6), "1 6 3/S...../RRR"},
	} {
		t.Run(name, func(t *testing.T) {
			document := newDocument(t, kindtest.ShapeExample{Source: c.format, Pieces: ".#SG", Input: c.input}, c.constraints)
			result := test.Must(expand.ForDocument(document, "").Expand(t.Context(), document.Boards[0], c.expansion))(t)
			test.Equal(t, "input", formatBoard(t, document, result.Board), c.expected)
		})
	}
}

func TestErrorNamesTheConstraint(t *testing.T) {
	document := newMaze(t, "3 3/S../##./G..", `rows <= 50/cols <= 50/reachable("S", "G", ".")/count("#") <= 2`)
	_, err := expand.ForDocument(document, "").Expand(t.Context(), document.Boards[0], model.Expansion{})
	violation, found := errors.AsType[*expand.ViolationError](err)
	test.Equal(t, "is a violation", found, true)
	test.Contains(t, violation.Error(), "48 × 48", `count("#") <= 2`)

	blocked := newMaze(t, snake, `rows <= 50/cols <= 50/reachable("S", "G", ".")`) // valid only with one copy of the rows
	_, err = expand.ForDocument(blocked, "").Expand(t.Context(), blocked.Boards[0], model.Expansion{RowBand: model.Range{Min: 2, Max: 4}})
	test.Contains(t, fmt.Sprint(err), "reachable")

	_, err = expand.ForDocument(document, "").Expand(t.Context(), document.Boards[0], model.Expansion{RowBand: model.Range{Min: 2, Max: 4}})
	test.Contains(t, fmt.Sprint(err), "not within rows 1 to 3")
}

func TestSubtaskBoundsTheSize(t *testing.T) {
	document := newMaze(t, snake, "rows <= 1000/cols <= 1000").WithConfig(func(config *model.ProblemConfig) {
		config.Subtasks = []model.Subtask{{Name: "small", Limits: model.Limits{"rows": {Min: 1, Max: 20}, "cols": {Min: 1, Max: 20}}}}
	})
	result := test.Must(expand.ForDocument(document, "small").Expand(t.Context(), document.Boards[0], snakeExpansion))(t)
	test.Equal(t, "size", result.Board.Dimensions(), geom.Size{Rows: 17, Cols: 20})
	test.Equal(t, "subtask", result.Board.Subtask, "small")
}

func drawExpansion(t *rapid.T, size geom.Size) model.Expansion {
	band := geom.Span(test.Cell(t, size), test.Cell(t, size))
	return model.Expansion{
		Mode:    model.ExpansionMode(test.Between(t, 0, len(model.ExpansionModes)-1)),
		RowBand: model.Range{Min: band.Min.Row, Max: band.Max.Row}, ColBand: model.Range{Min: band.Min.Col, Max: band.Max.Col},
		Size: geom.Size{Rows: size.Rows + test.Between(t, 0, 12), Cols: size.Cols + test.Between(t, 0, 12)},
	}
}

// The walls of a grid are gathered, and listed cells are copied, by separate code.
func TestListedCellsFollowTheGrid(t *testing.T) {
	example := kindtest.ShapeExample{Source: "rows cols/grid/n/n * cell.row cell.col", Pieces: ".#", Input: "3 4/#..#/.#../..##/5/1 1/1 4/2 2/3 3/3 4"}
	document := newDocument(t, example, "")
	test.Check(t, 200, func(rt *rapid.T) {
		expansion := drawExpansion(rt, document.Boards[0].Dimensions())
		board := test.Must(expand.ForDocument(document, "").Expand(t.Context(), document.Boards[0], expansion))(rt).Board
		var walls, listed []int
		for cell := range board.Pieces() {
			walls = append(walls, expansion.Size.Index(cell))
		}
		list := document.Problem.Kind.GetShapes(board).Lists[0]
		for i := range list.Records.Len() {
			cell, _, _ := list.Records.GetEnds(i, &list.Figures[0])
			listed = append(listed, expansion.Size.Index(cell))
		}
		test.Equal(rt, "listed cells", fmt.Sprint(slices.Sorted(slices.Values(listed))), fmt.Sprint(walls))
	})
}

func TestEveryShapeStaysReadable(t *testing.T) {
	for name, example := range kindtest.ShapeExamples {
		document := newDocument(t, example, "")
		source, kind := document.Boards[0], document.Problem.Kind
		t.Run(name, func(t *testing.T) {
			test.Check(t, 40, func(rt *rapid.T) {
				expansion := drawExpansion(rt, source.Dimensions())
				if kind.Square {
					expansion.Size.Cols = expansion.Size.Rows
				}
				board := test.Must(expand.ForDocument(document, "").Expand(t.Context(), source, expansion))(rt).Board
				parsed := test.Must(kind.ParseInput(test.Must(kind.FormatInput([]*model.Board{board}))(rt)))(rt)
				test.Equal(rt, "size", parsed[0].Dimensions(), expansion.Size)
			})
		})
	}
}

func TestPairsShareNoCell(t *testing.T) {
	test.Check(t, 200, func(rt *rapid.T) {
		source := test.Board(rt, pairs.Kind, 5)
		source = source.WithContent(test.Must(sparse.Of(source).WithMoves(nil))(rt))
		document := pairs.Kind.NewDocument(source)
		board := test.Must(expand.ForDocument(document, "").Expand(t.Context(), source, drawExpansion(rt, source.Dimensions())))(rt).Board
		parsed := test.Must(pairs.Kind.ParseInput(test.Must(pairs.Kind.FormatInput([]*model.Board{board}))(rt)))(rt)
		test.Equal(rt, "keeps every pair", len(sparse.Of(parsed[0]).List) >= len(sparse.Of(source).List), true)
	})
}

func TestDerivationSurvivesSavingAndReordering(t *testing.T) {
	document := newMaze(t, snake, "rows <= 12/cols <= 4")
	source, expander := document.Boards[0].With(func(b *model.Board) { b.ID = "a\"\nb" }), expand.ForDocument(document, "")
	large := test.Must(expander.Expand(t.Context(), source, snakeExpansion))(t).Board
	large.Derivation = &model.Derivation{Expansion: snakeExpansion, SourceID: source.ID, Checksum: expander.ComputeChecksum(source, snakeExpansion)}
	text := test.Must(tomlfile.Encode(document.WithBoards(large, source.With(func(b *model.Board) { b.Name = "renamed" }))))(t)
	opened := test.Must(tomlfile.Decode(t.Context(), text, solve.Kinds))(t)
	test.Equal(t, "derivation", fmt.Sprint(*opened.Boards[0].Derivation), fmt.Sprint(*large.Derivation))
	test.Equal(t, "source index", opened.FindSource(opened.Boards[0].Derivation), 1)
	test.Equal(t, "outdated count", len(expand.FindOutdated(opened)), 0)

	edited := opened.Splice(1, 2, opened.Boards[1].WithContent(opened.Boards[1].Clear(geom.Span(geom.Cell{Row: 2, Col: 1}, geom.Cell{Row: 2, Col: 1}))))
	test.Equal(t, "outdated count after an edit", len(expand.FindOutdated(edited)), 1)
	loosened := opened.WithConfig(func(config *model.ProblemConfig) { config.Constraints = nil })
	test.Equal(t, "outdated count under other constraints", len(expand.FindOutdated(loosened)), 1)
}

func BenchmarkExpandSnake(b *testing.B) {
	document := newMaze(b, snake, `rows <= 1000/cols <= 1000/reachable("S", "G", ".")`)
	for b.Loop() {
		test.Must(expand.ForDocument(document, "").Expand(b.Context(), document.Boards[0], snakeExpansion))(b)
	}
}
