package custom_test

import (
	"fmt"
	"strings"
	"testing"

	"boardlab/model"
	"boardlab/model/geom"
	test "boardlab/model/modeltest"
	"boardlab/model/tomlfile"
	"boardlab/solve/kinds/custom"
	"boardlab/solve/kinds/kindtest"
	"boardlab/solve/shrink"
)

func formatInput(t *testing.T, kind *model.Kind, board *model.Board) string {
	t.Helper()
	return strings.ReplaceAll(strings.TrimSuffix(string(test.Must(kind.FormatInput([]*model.Board{board}))(t)), "\n"), "\n", "/")
}

func parseShapeExample(t *testing.T, example kindtest.ShapeExample) (*model.Kind, *model.Board) {
	t.Helper()
	kind := test.Must(custom.Describe(example.GetFormat()))(t)
	return kind, test.Must(kind.ParseInput(example.GetInput()))(t)[0]
}

func TestEveryShapeIsWrittenSavedAndRotatedExactly(t *testing.T) {
	for name, example := range kindtest.ShapeExamples {
		t.Run(name, func(t *testing.T) {
			kind, board := parseShapeExample(t, example)
			test.Equal(t, "the canonical input", string(test.Must(kind.WriteCanonical([]*model.Board{board}))(t)), string(example.GetInput()))
			test.Contains(t, string(test.Must(tomlfile.Encode(kind.NewDocument(board)))(t)), "format = 3\n")
			reopened := saveAndOpen(t, kind.NewDocument(board))
			test.Equal(t, "the reopened input", formatInput(t, reopened.Problem.Kind, reopened.Boards[0]), example.Input)
			rotated := test.Must(kind.ReshapeBoard(board, board.Dimensions().Oriented(geom.Clockwise)))(t)
			test.Equal(t, "the rotated input", formatInput(t, kind, rotated), example.Rotated)
			back := test.Must(kind.ReshapeBoard(rotated, rotated.Dimensions().Oriented(geom.Anticlockwise)))(t)
			test.Equal(t, "the input rotated back", formatInput(t, kind, back), example.Input)
			test.Must(kind.FormatInput([]*model.Board{kind.NewBlankBoard()}))(t)
		})
	}
}

func TestCountsFollowADeletedRow(t *testing.T) {
	for name, expected := range map[string]string{
		"two grids":    "1 3/#../##.",
		"listed cells": "999999999 1000000000 1/999999998 5 -2",
		"rectangles":   "2 4/..#./..../2/1 1 1 3/1 2 2 4",
		"clues":        "1 3/8/4 5 6",
	} {
		kind, board := parseShapeExample(t, kindtest.ShapeExamples[name])
		smaller := test.Must(kind.ReshapeBoard(board, board.Dimensions().Inserted(geom.TopLeft, geom.Cell{Row: -1})))(t)
		test.Equal(t, name, formatInput(t, kind, smaller), expected)
	}
}

func TestEveryShapeIsShrunk(t *testing.T) {
	for name, expected := range map[string]string{
		"stack":        "1 1 1/./",
		"own size":     "1 1/./.",
		"listed cells": "1 1 0",
		"moves":        "1 1 1/./E",
		"clues":        "1 1/1/1",
	} {
		kind, board := parseShapeExample(t, kindtest.ShapeExamples[name])
		isWritable := func(candidate *model.TestCase) bool { _, err := candidate.FormatInput(); return err == nil }
		minimal := test.Must(shrink.Minimize(kind.NewTest(board), isWritable, func() bool { return false }))(t)
		test.Equal(t, name, formatInput(t, kind, minimal.Boards[0]), expected)
	}
}

func TestAnInputThatDoesNotFitAShapeIsRefusedAtItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"stack", "0 1 1", "line 1: the number of grids must be from 1"},
		{"own size", "1 0/.", "line 2: pattern: a board needs"},
		{"derived size", "-1 2 0 0", "line 1: n+1 must be from 1"},
		{"record types", "2 2/1/3 1 1", "line 3: expected one of 1, Q"},
		{"moves", "1 2 2/../NX", "line 3: expected only the letters NSWE"},
		{"moves", "1 2 2/../N", "line 3: path has 1 move, but needs 2"},
		{"clues", "2 3/7 8/4 5", "line 3: expected 3 values of b, found 2"},
		{"wide cells", "1 2/abcde", "line 2: expected cells of 3 characters"},
		{"reals", "1 1 x/1", "line 1: expected a decimal number"},
	} {
		kind, _ := parseShapeExample(t, kindtest.ShapeExamples[c[0]])
		_, err := kind.ParseInput(kindtest.ShapeExample{Input: c[1]}.GetInput())
		test.Contains(t, fmt.Sprint(err), c[2])
	}
}
