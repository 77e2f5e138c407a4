package editor

import (
	"boardlab/gui/editor/player"
	"boardlab/model/geom"
	"boardlab/model/picture"
)

// Button is a mouse button.
type Button int

// The buttons.
const (
	LeftButton Button = iota
	RightButton
	MiddleButton
)

// mouse is the press that is under way. It goes to the camera or to the tools.
type mouse struct {
	held      bool
	button    Button
	pressedAt picture.Point
	// grab is a drag of the camera: by the middle button, a scroll bar or the minimap.
	grab func(to picture.Point)
}

// MouseDown takes a press at a point of the viewport.
func (e *Editor) MouseDown(at picture.Point, button Button) {
	if e.mouse.held && button != e.mouse.button {
		return // a second button must not cut a drag short
	}
	e.mouse = mouse{true, button, at, e.Camera.NavigatorAt(at)}
	switch {
	case button == MiddleButton:
		e.mouse.grab = e.Camera.Panning(at, picture.Point{X: 1, Y: 1})
	case e.mouse.grab != nil:
		e.mouse.grab(at)
	default:
		e.Run.Enqueue(func() { e.press(at, button) })
	}
}

// MouseMove follows the pointer, with or without a button down.
func (e *Editor) MouseMove(at picture.Point) {
	switch {
	case e.mouse.grab != nil:
		e.mouse.grab(at)
	case e.Run.Busy() && !e.mouse.held:
		e.Tools.PointAt(e.Camera.CellAt(at))
	default:
		e.Run.Enqueue(func() { e.moveTool(at) })
	}
}

func (e *Editor) press(at picture.Point, button Button) {
	if e.inspectsCells() {
		e.inspectCell(at)
	} else if clue, isClue := e.Camera.View.FindClueAt(at); isClue && !e.Player.OnText() && e.Tools.Tool.Edits() {
		e.Tools.ChooseClue(clue)
	} else if !e.Player.OnText() {
		e.Tools.Exact = e.Camera.View.PointAt(at)
		e.Tools.Press(e.Camera.CellAt(at), button == RightButton)
	} else if !e.Player.Presenting {
		e.Player.Seek(player.Overview, 0)
	}
}

func (e *Editor) moveTool(at picture.Point) {
	e.Tools.Exact = e.Camera.View.PointAt(at)
	to := e.Camera.CellAt(at)
	e.Tools.PointAt(to)
	if to.None() || at != e.mouse.pressedAt {
		to = e.Camera.View.CellAt(at)
	}
	e.Tools.Drag(to)
	if e.Tools.Stroking() && !e.Camera.View.Room().Has(at) {
		e.Camera.Reveal(geom.Span(e.Tools.Cursor, e.Tools.Cursor)) // dragging past the edge scrolls
	}
}

// ButtonUp ends the drag, if that is the button that began it.
func (e *Editor) ButtonUp(button Button) {
	if button == e.mouse.button {
		e.MouseUp()
	}
}

// MouseUp ends a drag.
func (e *Editor) MouseUp() {
	e.mouse.grab, e.mouse.held = nil, false
	e.Run.Enqueue(e.Tools.Release)
}

// Zoom magnifies about the cell that is pointed at.
func (e *Editor) Zoom(factor float64) {
	cell, visible := e.Tools.PointedAt()
	if !visible {
		cell = geom.Cell{}
	}
	e.Camera.Zoom(cell, factor)
}
