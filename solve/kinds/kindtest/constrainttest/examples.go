// Package constrainttest has example problems for the tests of all that uses constraint expressions.
package constrainttest

import (
	"strings"

	"boardlab/model"
	"boardlab/model/constraint"
	test "boardlab/model/modeltest"
	"boardlab/solve/kinds/custom"
)

// Example is a custom problem with constraint expressions, and a valid input. In Input and Sample, a slash ends a line.
type Example struct {
	Input, Pieces, Constraints, Sample string
}

// Examples covers each function and operator of the constraint language.
var Examples = map[string]Example{
	"maze": {"rows cols k/grid", ".#SG", `rows * cols <= 1000000
1 <= k <= count("#")
count("S") == 1, count("G") == 1
reachable("S", "G", ".")`, "2 3 1/S.#/..G"},
	"cave": {"rows cols/start.row0 start.col0 goal.col goal.row/grid", ".#", `3 <= rows, cols <= 1000
border("#") && connected(".")
start != goal
reachable(start, goal, ".")
2 * count("#") >= rows * cols`, "3 4/1 1 3 2/####/#..#/####"},
	"blocked": {"rows cols/grid", ".#", `rows + cols > 3
!reachable(cell(1, 1), cell(rows, cols), ".")`, "2 2/.#/#."},
	"balanced": {"rows cols/grid", "01", `count("0") = count("1")
connected("1") or rows % 2 == 1`, "2 2/01/01"},
	"permutation": {"size/grid", "0 ", `size <= 1e3
1 <= grid <= size^2
distinct(grid)`, "2/1 2/4 3"},
	"queries": {"rows cols q/grid/q * r1 c1 r2 c2 v", ".#", `1 <= q <= 2e5
1 <= r1 <= r2 <= rows, 1 <= c1 <= c2 <= cols
abs(v) <= 10^9 && v / 2 * 2 == v
min(r2 - r1, c2 - c1) <= 3
distinct(r1, c1, r2, c2)`, "2 2 2/.#/../1 1 2 2 4/1 2 1 2 -6"},
	"listed cells": {"rows cols n/n * p.row p.col w", ".#", `rows, cols <= 10^9
1 <= n <= min(rows * cols - 1, 1000)
distinct(p)
p.row + p.col > 2, 1 <= w <= p.row`, "3 3 2/1 2 1/3 3 2"},
	"second grid": {"rows cols/grid/grid second", ".#", `count(second, "#") == count("#") + 1
reachable(second, cell(1, 1), cell(rows, cols), ".") && connected(second, ".")`, "2 2/../../.#/.."},
	"obstacles": {"rows cols s.row0 s.col0 n/n * wall.row wall.col v:real", ".#", `3 <= rows, cols <= 2000
distinct(wall), 3 * count(wall) >= rows
reachable(s, cell(rows, cols), !wall) && connected(!wall)
-2.5 < v <= -1e-2`, "3 3 0 0 1/2 2 -0.5"},
	"record types": {"rows cols p:real/grid/q/q * op=1 a.row a.col v | op=Q k", ".#", `0.25 <= p < 0.5
20 <= v <= 30 + a.row
k % 2 == 0, distinct(a)`, "2 2 0.250/../../4/1 1 2 20/Q 4/1 2 2 32/Q -2"},
	"cases": {"boards/rows cols k w:word/grid", ".#", `2 <= cases <= 20
total(rows * cols) <= 500
total(k) <= 100 and k >= 1
w == "a" || len(w) > 2`, "2/2 2 4 a/.#/../3 3 3 a/.../.../..."},
}

// NewDocument returns the problem with its sample.
func (e Example) NewDocument(t test.T) *model.Document {
	splitLines := func(text string) string { return strings.ReplaceAll(text, "/", "\n") + "\n" }
	format := model.InputFormat{Input: splitLines(e.Input), Pieces: strings.TrimSpace(e.Pieces), Tokens: strings.Contains(e.Pieces, " ")}
	kind := test.Must(custom.Describe(format))(t)
	problem := kind.Problem(model.ProblemConfig{Constraints: test.Must(constraint.Parse(e.Constraints, kind))(t)})
	return problem.NewDocument(test.Must(kind.ParseInput([]byte(splitLines(e.Sample))))(t)...)
}
