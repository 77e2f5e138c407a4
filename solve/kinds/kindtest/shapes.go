package kindtest

import (
	"strings"

	"boardlab/model"
)

// ShapeExample is an input format of a custom problem with one input. Each slash in its texts is a line ending.
type ShapeExample struct {
	Source string
	// Pieces has spaces if the cells are tokens.
	Pieces string
	// Rotated is Input after a clockwise rotation, and Invalid is an input that a validator must reject.
	Input, Rotated, Invalid string
}

// GetFormat returns the example's input format.
func (e ShapeExample) GetFormat() model.InputFormat {
	return model.InputFormat{Input: strings.ReplaceAll(e.Source, "/", "\n") + "\n", Pieces: e.Pieces, Tokens: strings.Contains(e.Pieces, " ")}
}

// GetInput returns the example's input file.
func (e ShapeExample) GetInput() []byte { return []byte(strings.ReplaceAll(e.Input, "/", "\n") + "\n") }

// ShapeExamples has an example of each shape that an input format can express.
var ShapeExamples = map[string]ShapeExample{
	"two grids": {"rows cols/grid/grid second", ".#", "2 3/..#/#../.../##.", "3 2/#./../.#/#./#./..", "1 2/../."},
	"stack":     {"depth rows cols/depth * grid blank", ".#SE", "2 1 3/S.#//#.E/", "2 3 1/S/./#//#/./E/", "2 1 1/./"},
	"own size":  {"size m/grid/grid pattern m m", ".#", "3 2/#../.../.../##/..", "3 2/..#/.../.../.#/.#", "1 2/./../."},
	"listed cells": {"rows cols n/n * cell.row cell.col v", ".#", "1000000000 1000000000 2/1 1 7/999999999 5 -2",
		"1000000000 1000000000 2/1 1000000000 7/5 2 -2", "3 3 1/4 1 0"},
	"derived size": {"n m horse.row0 horse.col0/rows = n+1/cols = m+1", ".#", "6 4 3 1", "4 6 1 3", "2 2 3 0"},
	"rectangles": {"rows cols/grid/q/q * r.top r.left r.bottom r.right", ".#", "3 4/#.../..#./..../2/1 1 2 3/2 2 3 4",
		"4 3/..#/.../.#./.../2/1 2 3 3/2 1 4 2", "2 2/../../1/2 1 1 1"},
	"extents": {"cols rows n/n * r.width r.height r.left0 r.top0", ".#", "6 3 1/2 1 3 0", "3 6 1/1 2 2 3", "3 3 1/2 1 2 0"},
	"record types": {"rows cols/q/q * op=1 cell.row cell.col v | op=Q from.row from.col to.row to.col | op=R", ".#",
		"2 3/3/1 1 2 9/Q 1 1 2 3/R", "3 2/3/1 2 2 9/Q 1 2 3 1/R", "2 2/1/2 1 1"},
	"moves":      {"rows cols n/grid/path:moves(NSWE)[n]", ".#S", "2 3 3/S../.#./EES", "3 2 3/.S/#./../SSW", "1 1 2/S/N"},
	"clues":      {"rows cols/a[rows]/b[cols]", ".#", "2 3/7 8/4 5 6", "3 2/4 5 6/8 7", "1 2/1/1"},
	"wide cells": {"rows cols/grid width=3", "... abc", "2 3/...abc.../abc......", "3 2/abc.../...abc/......", "1 2/...ab"},
	"reals":      {"rows cols p:real/grid:real", "0 1", "2 2 0.25/0.50 -1.5/3 -0.0", "2 2 0.25/3 0.50/-0.0 -1.5", "1 1 0.5/1.x"},
}
