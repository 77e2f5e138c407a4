package trace

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Past this, an output is not drawn.
const mostDrawn = 4 << 20

func linesOf(output []byte) (lines []string) {
	drawnOutput := output
	if len(output) > mostDrawn {
		drawnOutput = nil
	}
	for line := range strings.Lines(string(drawnOutput)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// overlay draws an output. Left to itself it draws only what could hardly be meant otherwise.
func overlay(b *model.Board, material cells.CellFormat, output []byte, draw string) []scene.Mark {
	lines := linesOf(output)
	if cells := gridIn(lines, b.Dimensions()); cells != nil && (draw == "grid" || draw == "" && len(cells) > 1) {
		return changes(b, material, cells)
	} else if draw != "" && draw != "path" {
		return nil
	}
	path := walkIn(lines, b, material)
	if path == nil {
		path = cellsIn(lines, b.Dimensions())
	}
	var marks []scene.Mark
	for i := 1; i < len(path); i++ {
		if stride := geom.Span(path[i-1], path[i]); draw == "" && max(stride.Rows(), stride.Cols()) != 2 {
			return nil
		}
		marks = append(marks, scene.Mark{Shape: scene.Trail, Role: scene.Focus, From: path[i-1], To: path[i]})
	}
	if marks != nil {
		marks = append(marks, scene.Mark{Shape: scene.Trail, Role: scene.Focus, From: path[len(path)-1], To: path[len(path)-1]})
	}
	return marks
}

// rowOf returns the cells of a line that is a row of some width.
func rowOf(line string, cols int) []string {
	words := strings.Fields(line)
	if len(words) == 1 && cols > 1 && utf8.RuneCountInString(line) == cols {
		words = strings.Split(line, "")
	}
	if len(words) != cols {
		return nil
	}
	return words
}

// gridIn finds a grid of some size, which may follow a line or two such as "Yes". It returns the cells row by row.
func gridIn(lines []string, size geom.Size) (cells []string) {
	const mostBefore = 2
	for first := min(mostBefore, len(lines)-size.Rows); first >= 0; first-- {
		cells = nil
		for _, line := range lines[first : first+size.Rows] {
			row := rowOf(line, size.Cols)
			if row == nil {
				break
			}
			cells = append(cells, row...)
		}
		// A lone number with as many digits as a row has cells is not a row.
		if _, err := strconv.Atoi(lines[first]); len(cells) == size.Rows*size.Cols && (size.Rows > 1 || err != nil) {
			return cells
		}
	}
	return nil
}

func changes(b *model.Board, material cells.CellFormat, cells []string) (marks []scene.Mark) {
	for i, token := range cells {
		cell := b.Dimensions().CellAt(i)
		if piece, err := material.ParseSymbol(token); err != nil || piece != b.At(cell) {
			marks = append(marks, scene.Mark{Shape: scene.Cover, Role: scene.Focus, From: cell, To: cell, Label: tidy(token, 20)})
		}
	}
	return marks
}

// walkIn follows the first line that is all U, D, L and R, if it stays on the board.
func walkIn(lines []string, b *model.Board, material cells.CellFormat) []geom.Cell {
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Trim(line, geom.DirectionLetters+" ") == "" })
	if at < 0 {
		return nil
	}
	path := []geom.Cell{model.FindStart(b.Content, material)}
	for _, letter := range strings.ReplaceAll(lines[at], " ", "") {
		next := path[len(path)-1].Plus(geom.Direction(strings.IndexRune(geom.DirectionLetters, letter)).Step())
		if !b.Has(next) {
			return nil
		}
		path = append(path, next)
	}
	return path
}

// cellsIn takes the lines that are two numbers, however punctuated. They count from 0 if any is 0.
func cellsIn(lines []string, size geom.Size) (cells []geom.Cell) {
	var shift geom.Cell
	for _, line := range lines {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,()", r) })
		if len(words) != 2 {
			continue
		}
		row, badRow := strconv.Atoi(words[0])
		col, badCol := strconv.Atoi(words[1])
		if badRow == nil && badCol == nil {
			cells = append(cells, geom.Cell{Row: row, Col: col})
			if row == 0 || col == 0 {
				shift = geom.TopLeft
			}
		}
	}
	for i := range cells {
		cells[i] = cells[i].Plus(shift)
		if !size.Has(cells[i]) {
			return nil
		}
	}
	return cells
}

// ExplainMismatch shows the cells that differ if output and expected are both grids, and otherwise draws a wrong path.
func ExplainMismatch(test *model.TestCase, output, expected []byte) scene.Scene {
	b, comparison := test.Boards[0], test.GetComparison()
	shown := scene.Scene{Content: b.Content}
	if len(test.Boards) > 1 {
		return shown
	}
	actualCells, expectedCells := gridIn(linesOf(output), b.Dimensions()), gridIn(linesOf(expected), b.Dimensions())
	for i := 0; actualCells != nil && len(expectedCells) > 1 && i < len(actualCells) && len(shown.Marks) < model.MaxViolationMarks; i++ {
		if comparison.Matches([]byte(actualCells[i]), []byte(expectedCells[i])) {
			continue
		}
		cell := b.Dimensions().CellAt(i)
		if shown.Marks == nil {
			shown.Message = i18n.T("%v is %s, and should be %s", cell, tidy(actualCells[i], 20), tidy(expectedCells[i], 20))
		}
		shown.Marks = append(shown.Marks, scene.MarkAt(scene.Frame, scene.Bad, cell), scene.TagAt(cell, scene.Bad, tidy(actualCells[i], 8)))
	}
	if shown.Marks != nil {
		return shown
	}
	for _, mark := range overlay(b, test.Problem.Kind.CellFormat, output, "") {
		if mark.Shape == scene.Trail && len(shown.Marks) < model.MaxViolationMarks {
			mark.Role = scene.Bad
			shown.Marks = append(shown.Marks, mark)
		}
	}
	return shown
}
