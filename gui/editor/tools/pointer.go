package tools

import (
	"boardlab/model"
	"boardlab/model/geom"
)

// PointedAt returns the cell under the mouse, or else the cursor's, and whether the user can see which that is.
func (t *Tools) PointedAt() (cell geom.Cell, visible bool) {
	if t.doc.GetLayerBoard().Has(t.Hover) {
		return t.Hover, true
	}
	return t.Cursor, t.ShowCursor
}

// Press begins a stroke at a cell. With erase, the tool takes pieces away.
func (t *Tools) Press(at geom.Cell, erase bool) {
	defer t.run.Changed()
	t.doc.Finish()
	t.ShowCursor = false
	if !t.doc.GetLayerBoard().Has(at) {
		t.Selection, t.picker, t.Pointed, t.records.chosen = geom.Area{}, picker{}, geom.Cell{}, model.RecordID{}
		return
	}
	if t.Cursor = at; !t.DrawsRecords() && t.Tool != Point {
		t.records.chosen = model.RecordID{}
	}
	switch playing := t.Player() != nil; {
	case !t.Tool.Edits():
		t.show(at, erase)
	case erase && (playing || t.Picking()):
		t.picker = picker{}
	case t.Tool == Stamp && !playing:
		t.pressStamp(at, erase)
	case erase && t.Tool == Path:
		t.cutPath(at)
	case erase && t.Tool == Figure, (erase || t.Tool == Eraser) && t.doc.IsGridless():
		t.eraseRecords(at)
	case erase && (t.Tool == Fill || t.Tool == Line || t.Tool == Rectangle):
		t.apply(t.Tool, at, 0)
	case erase:
		t.apply(Eraser, at, 0)
	case playing:
		t.pick(at)
	default:
		t.apply(t.Tool, at, t.Brush)
	}
}

// Drag continues a stroke, to a cell that may be off the board.
func (t *Tools) Drag(to geom.Cell) {
	if t.Stroking() && (to != t.stroke.last || t.Tool == Pen) {
		t.stroke.last, t.Cursor = to, t.doc.GetLayerBoard().Area().Clamp(to)
		t.stroke.drag(to)
		t.run.Changed()
	}
}

// Release ends a stroke.
func (t *Tools) Release() {
	if at := t.labelAt; at != nil {
		t.labelAt = nil
		t.OnLabel(*at)
	}
	if t.Stroking() {
		t.dropStubs()
		if t.Tool == Stamp {
			t.captureStamp()
		}
		if t.stroke.onRelease != nil {
			t.stroke.onRelease()
		}
		t.doc.Finish()
		t.stroke = stroke{}
		t.run.Changed()
	}
}

// Cancel takes back the stroke or the move that is under way, and reports whether there was one.
func (t *Tools) Cancel() bool {
	stroking, picking := t.Stroking(), t.Picking()
	if stroking {
		t.Selection = geom.Area{}
		t.doc.Abandon()
	} else {
		t.picker = picker{}
	}
	return stroking || picking
}

// PointAt follows the mouse; the zero cell means that it has left.
func (t *Tools) PointAt(cell geom.Cell) {
	if !t.doc.GetLayerBoard().Has(cell) {
		cell = geom.Cell{}
	}
	if cell != t.Hover {
		t.Hover = cell
		t.run.Changed()
	}
}

// Enter acts at the cursor as a click would. A tool that is dragged takes one Enter to begin and one to end.
func (t *Tools) Enter() {
	if t.Stroking() {
		t.Release()
		return
	} else if t.Tool == Type {
		t.typeEnter()
		return
	}
	t.Press(t.Cursor, false)
	t.ShowCursor, t.Hover = true, geom.Cell{}
	if !t.stroke.holds {
		t.Release()
	}
}

// Arrow moves the cursor, or chooses a direction for the move being picked. With extend it stretches the selection.
func (t *Tools) Arrow(way geom.Direction, extend bool) {
	defer t.run.Changed()
	t.ShowCursor, t.Hover = true, geom.Cell{}
	if t.Picking() {
		t.pickWay(way)
		return
	}
	if path, found := t.getPath(); found && !t.Stroking() {
		t.setMoves(path, path.Moves+path.Letters[way:way+1])
		return
	}
	if t.arrowClue(way) {
		return
	}
	to := t.doc.GetLayerBoard().Area().Clamp(t.camera.Layout().Beside(t.Cursor, way))
	if extend && !t.Stroking() && t.Player() == nil {
		if t.Selection.None() || geom.Span(t.anchor, t.Cursor) != t.Selection {
			t.anchor = t.Cursor
		}
		t.Selection = geom.Span(t.anchor, to)
	}
	t.Cursor, t.typing = to, typing{}
	t.Drag(to)
	t.camera.Reveal(geom.Span(to, to))
}

// Erase empties the selection, or else deletes the last move of the path, the chosen record, or what is under the cursor.
func (t *Tools) Erase() {
	if !t.Tool.Edits() && t.Resting == Point {
		return
	}
	if !t.Selection.None() {
		t.clear(t.Selection)
		return
	}
	if chosen, _ := t.GetChosenRecord(); chosen.Number > 0 {
		t.DeleteRecord()
		return
	}
	if path, found := t.getPath(); found {
		t.cutPath(t.findPathEnd(path))
		return
	}
	t.ShowCursor = true
	if t.DrawsRecords() || t.doc.IsGridless() {
		t.eraseRecords(t.Cursor)
		t.Release()
		return
	}
	t.doc.Finish()
	t.doc.SetContent(t.doc.GetLayerBoard().Erase(geom.Path(t.Cursor, t.Cursor)))
	t.doc.Finish()
}

// Visit puts the cursor on a cell, close enough to read it.
func (t *Tools) Visit(cell geom.Cell) {
	t.doc.Finish()
	t.Cursor, t.Hover, t.ShowCursor = cell, geom.Cell{}, true
	t.camera.Visit(cell)
	t.run.Changed()
}
