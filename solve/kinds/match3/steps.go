package match3

import (
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// removedCells is how the array removed is drawn.
var removedCells = grid.NewAlphabet(cells.Symbol{Token: "."}, cells.Symbol{Token: "1", Glyph: cells.Tile, Colour: 11})

func removedPanel(size geom.Size, removed []stretch, marks ...scene.Mark) *scene.SecondGrid {
	return &scene.SecondGrid{Name: "removed", CellFormat: removedCells, Content: fill(grid.New(size), removed, 1), Marks: marks}
}

// trace is a watched run of a method.
type trace struct {
	method
	start   *grid.Grid
	steps   []step
	removed []stretch
}

func (m method) trace(g *grid.Grid) (t *trace, err error) {
	t = &trace{method: m, start: g}
	t.steps, err = scene.Record(func(yield func(step) bool) { t.removed = m.scan(g, yield) })
	return t, err
}

func (t *trace) sequence() scene.Sequence {
	return scene.NewRecordedSequence(t.steps, t.say, t.show, func(s step) bool { return s.code == codeNewStretch && s.left == 1 })
}

func (c *clearing) Steps() (scene.Sequence, error) {
	t, err := method{rules: c.rules}.trace(c.start)
	return t.sequence(), err
}

func (t *trace) cell(s step, i int32) geom.Cell { return t.start.CellAt(place(t.start, s.lane, i)) }

func (t *trace) board(s step) *grid.Grid {
	if t.clearsEarly {
		return fill(t.start, t.removed[:s.stretches], 0)
	}
	return t.start
}

func (t *trace) say(s step) string {
	switch s.code {
	case codeStart:
		return i18n.T("The board has %d {row|rows} and %d {column|columns}. Nothing is set in removed yet.", t.start.Rows, t.start.Cols)
	case codeClear:
		cleared := fill(t.start, t.removed, 0).Count(0) - t.start.Count(0)
		if t.clearsEarly {
			return i18n.T("The scan is over, and %d {cell was|cells were} cleared along the way.", cleared)
		}
		return sayCleared(cleared)
	}
	length, colour := s.right-s.left, s.colour
	switch {
	case s.code == codeNewStretch && colour == 0:
		return i18n.T("%s: left = %d stands on an empty cell, and right starts at %d.", s.lane.Name(), s.left, s.right)
	case s.code == codeNewStretch:
		return i18n.T("%s: left = %d stands on colour %d, and right starts at %d.", s.lane.Name(), s.left, colour, s.right)
	case s.code == codeGrow:
		return i18n.T("%v is the same, so right moves on to %d.", t.cell(s, s.right-1), s.right)
	case s.code == codeClearEarly:
		return i18n.T("right − left = %d, and those cells are cleared from the board at once.", length)
	case s.code == codeMark && s.cells < length:
		return i18n.T("right − left = %d, but only the first %d cells are set in removed.", length, s.cells)
	case s.code == codeMark:
		return i18n.T("right − left = %d, which is enough: set those cells in removed. The board stays as it is.", length)
	case colour == 0:
		return i18n.T("Empty cells never match, so left jumps to right.")
	case int(length) >= t.run:
		return i18n.T("The line ends before the colour changes, so this stretch is never measured.")
	}
	return i18n.T("The stretch ends with right − left = %d, less than %d. So left jumps to right.", length, t.run)
}

func sayCleared(cells int) string {
	if cells == 0 {
		return i18n.T("Nothing was marked, so the board stays as it is.")
	}
	return i18n.T("The scan is over. Only now is the board touched: %d {cell clears|cells clear} at once.", cells)
}

func (t *trace) show(s step) scene.Scene {
	shown, removed := scene.Scene{Content: t.board(s)}, t.removed[:s.stretches]
	if s.code == codeClear {
		shown = vanishing(t.board(s), fill(t.start, removed, 0))
	}
	between := s.code == codeStart || s.code == codeClear
	shown.CodeLine, shown.VisitCount = int(s.code), int(s.looked)
	shown.Counters = []scene.Counter{
		{Name: "left", Value: int(s.left), Unset: between, Role: scene.Focus}, {Name: "right", Value: int(s.right), Unset: between},
		{Name: "right − left", Value: int(s.right - s.left), Unset: between},
	}
	if between {
		shown.Grid = removedPanel(t.start.Size, removed)
		return shown
	}
	switch step := s.lane.Heading.Step(); {
	case step.Col == 0: // mark_column
		shown.CodeLine += model.CodeCopyStride
	case step.Row != 0: // mark_diagonal
		shown.CodeLine += 2 * model.CodeCopyStride
	}
	lane, tone := s.lane.Mark(scene.Lane, scene.Focus), scene.Focus
	if s.code == codeMark {
		tone, shown.Counters[2].Role = scene.Good, scene.Good
	} else if s.code == codeClearEarly {
		tone = scene.Bad
	}
	left, last := t.cell(s, s.left), t.cell(s, s.right-1)
	right := scene.Mark{Shape: scene.Flag, From: last, To: last.Plus(s.lane.Heading.Step()), Label: "right"}
	if t.start.Has(right.To) {
		right.From = right.To
	}
	shown.Marks = []scene.Mark{lane, {Shape: scene.Flag, Role: scene.Focus, From: left, To: left, Label: "left"}, right}
	loop := scene.Mark{Shape: scene.Loop, Role: tone, From: left, To: s.lane.Cell(min(int(s.right)-1, s.lane.Len()) - 1)}
	shown.Marks, shown.Grid = append(shown.Marks, loop), removedPanel(t.start.Size, removed, lane)
	return shown
}
