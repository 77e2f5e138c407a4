package tools

import (
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

func (t *Tools) size() geom.Size { return t.doc.GetLayerBoard().Dimensions() }

// Resize changes the board's size. anchor says which part stays put, in halves: 0 the top or left, 2 the bottom or right.
func (t *Tools) Resize(size geom.Size, anchor geom.Cell) error {
	if err := t.doc.Kind().CheckSize(size); err != nil {
		return err
	}
	corner := geom.Cell{Row: 1 + (t.size().Rows-size.Rows)*anchor.Row/2, Col: 1 + (t.size().Cols-size.Cols)*anchor.Col/2}
	t.reframe(geom.Placement{From: size.Area(), To: corner}.Target())
	return nil
}

func (t *Tools) reframe(area geom.Area) {
	if area != t.size().Area() {
		t.Selection = geom.Area{}
		t.camera.Release()
		t.doc.Operate(cells.NewReshapeOperation(t.size().Framed(area)))
	}
}

// Crop cuts the board down to the selection, or else to its content.
func (t *Tools) Crop() {
	area := t.Selection
	if area.None() {
		area = t.getUsedArea()
	}
	if area.None() {
		t.doc.Refuse(i18n.Errorf("the board is empty, so there is nothing to crop to"))
		return
	}
	t.reframe(area)
}

// lines is the selection, or else the cursor's cell.
func (t *Tools) lines() geom.Area {
	if t.Selection.None() {
		return geom.Span(t.Cursor, t.Cursor)
	}
	return t.Selection
}

func extent(area geom.Area, across bool) geom.Cell {
	if across {
		return geom.Cell{Col: area.Cols()}
	}
	return geom.Cell{Row: area.Rows()}
}

// InsertLines adds as many rows or columns as are selected, on one side of them.
func (t *Tools) InsertLines(side geom.Direction) {
	area := t.lines()
	count := extent(area, side.Across())
	if side.Forwards() {
		area.Min = area.Min.Plus(count)
	}
	t.doc.Operate(cells.NewReshapeOperation(t.size().Inserted(area.Min, count)))
}

// DeleteLines removes the selected columns, or rows.
func (t *Tools) DeleteLines(columns bool) {
	area := t.lines()
	t.Selection = geom.Area{}
	t.doc.Operate(cells.NewReshapeOperation(t.size().Inserted(area.Min, extent(area, columns).Times(-1))))
}
