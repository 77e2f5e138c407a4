package tools

import (
	"math"
	"slices"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/scene"
)

// show presses with one of the tools that leave the pieces alone.
func (t *Tools) show(at geom.Cell, erase bool) {
	switch {
	case erase && t.Tool.Draws():
		t.doc.SetDrawings(t.doc.Board().Drawings.Without(at))
	case t.Tool == Point && (erase || at == t.Pointed):
		t.Pointed, t.records.chosen = geom.Cell{}, model.RecordID{}
	case t.Tool == Point:
		t.Pointed, t.records.chosen = at, model.RecordID{}
		if covering := t.doc.GetShapes().ListRecordsAt(at); covering != nil {
			t.chooseRecord(covering[0], false)
		}
	case t.Tool == Guess:
		t.toggleGuess(at)
	case t.Tool == Label:
		t.labelAt = new(t.exactIn(at))
	case t.Tool.Draws():
		t.draw(at)
	}
}

// exactIn is the middle of a cell that the keyboard, and not the mouse, has chosen.
func (t *Tools) exactIn(cell geom.Cell) geom.Point {
	cell = t.doc.Board().Area().Clamp(cell)
	if t.Exact.Cell() == cell && !t.ShowCursor {
		return t.Exact
	}
	return cell.Middle()
}

func (t *Tools) draw(from geom.Cell) {
	earlier, form := slices.Clip(t.doc.Board().Drawings), map[*Tool]scene.DrawingType{Pen: scene.Pen, Ring: scene.Ring, Arrow: scene.Arrow}[t.Tool]
	var points []geom.Point
	t.begin(from, true, func(to geom.Cell) {
		if form == scene.Pen {
			points = t.extend(points, t.exactIn(to))
		} else {
			points = []geom.Point{from.Middle(), t.doc.Board().Area().Clamp(to).Middle()}
		}
		t.doc.Draw(append(earlier, scene.Drawing{Type: form, Points: slices.Clip(points)}))
	})
}

// extend leaves out a point that is too near the last to be seen apart from it.
func (t *Tools) extend(path []geom.Point, next geom.Point) []geom.Point {
	const leastPixels = 3
	if n := len(path); n > 0 && math.Hypot(next.Row-path[n-1].Row, next.Col-path[n-1].Col)*t.camera.View.Cell < leastPixels*t.camera.Scale {
		return path
	}
	return append(path, next)
}

// dropStubs takes back an arrow that ends where it began, which could not be seen.
func (t *Tools) dropStubs() {
	drawings := t.doc.Board().Drawings
	if last := len(drawings) - 1; t.Tool == Arrow && last >= 0 && drawings[last].Points[0] == drawings[last].Points[len(drawings[last].Points)-1] {
		t.doc.Draw(drawings[:last])
	}
}

// AddLabel writes on the board.
func (t *Tools) AddLabel(at geom.Point, text string) {
	text = strings.Join(strings.Fields(text), " ")
	if text != "" {
		t.doc.SetDrawings(append(slices.Clip(t.doc.Board().Drawings), scene.Drawing{Type: scene.Label, Points: []geom.Point{at}, Text: text}))
	}
}

func (t *Tools) toggleGuess(at geom.Cell) {
	cells := model.GuessedAt(t.doc.Board().Content, at)
	if slices.Contains(t.Guessed, at) {
		t.Guessed = slices.DeleteFunc(slices.Clone(t.Guessed), func(c geom.Cell) bool { return slices.Contains(cells, c) })
	} else {
		t.Guessed = slices.Concat(t.Guessed, cells)
	}
}

func (t *Tools) classMarks() (marks []scene.Mark) {
	for _, cell := range t.Guessed {
		marks = append(marks, scene.MarkAt(scene.Frame, scene.Focus, cell), scene.TagAt(cell, scene.Focus, "?"))
	}
	if !t.Pointed.None() {
		marks = append(marks, scene.MarkAt(scene.Tint, scene.Focus, t.Pointed), scene.MarkAt(scene.Frame, scene.Plain, t.Pointed))
	}
	return marks
}
