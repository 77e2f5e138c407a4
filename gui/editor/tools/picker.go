package tools

import (
	"cmp"
	"slices"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// picker gathers a move, for recording or for play: first its cell, then its directions.
type picker struct {
	at   geom.Cell
	ways []geom.Direction
}

// Picking reports whether a move has its cell, and waits for directions.
func (t *Tools) Picking() bool { return !t.picker.at.None() }

// PickedCell returns that cell.
func (t *Tools) PickedCell() geom.Cell { return t.picker.at }

// DropPick forgets it.
func (t *Tools) DropPick() { t.picker = picker{} }

// pick takes a click. One in the row or column of the chosen cell is a direction; any other starts again.
func (t *Tools) pick(cell geom.Cell) {
	if way, inLine := t.picker.at.Toward(cell); inLine && t.Picking() {
		t.pickWay(way)
		return
	}
	if cell == t.picker.at {
		t.picker = picker{}
		return
	}
	t.picker = picker{at: cell}
	if t.completeMove() {
		return
	}
	// Dragging out of the cell gives the first direction too.
	t.begin(cell, false, func(to geom.Cell) {
		if way, inLine := cell.Toward(to); inLine && t.picker.at == cell && len(t.picker.ways) == 0 {
			t.pickWay(way)
		}
	})
}

func (t *Tools) pickWay(way geom.Direction) {
	if i := slices.Index(t.picker.ways, way); i >= 0 {
		t.picker.ways = slices.Delete(t.picker.ways, i, i+1)
		return
	}
	t.picker.ways = append(t.picker.ways, way)
	t.completeMove()
}

func (t *Tools) completeMove() bool {
	if len(t.picker.ways) < t.doc.Current().Problem.RuleSet.Game.Directions {
		return false
	}
	move := cells.Move{At: t.picker.at}
	copy(move.Ways[:], t.picker.ways)
	t.picker = picker{}
	if play := t.Player(); play != nil {
		play(move)
	} else {
		t.SetMoves(append(slices.Clip(t.Moves()), move))
	}
	return true
}

// Moves returns those that the board in view has recorded.
func (t *Tools) Moves() []cells.Move {
	if recorder, records := t.doc.Board().Content.(cells.Recorder); records {
		return recorder.Recorded()
	}
	return nil
}

// SetMoves replaces them, and reports whether it could.
func (t *Tools) SetMoves(moves []cells.Move) bool {
	content, err := t.doc.Board().Content.(cells.Recorder).WithMoves(moves)
	if err != nil {
		t.doc.Refuse(err)
		return false
	}
	t.doc.Apply(t.doc.Board().WithContent(content))
	return true
}

// Prompt says what to do next, in the middle of a move.
func (t *Tools) Prompt() string {
	switch {
	case t.Typed() != "":
		return i18n.T("%v: %s. Space goes on.", t.doc.GetShapes().FormatCell(t.Cursor), t.Typed())
	case !t.Picking():
		return cmp.Or(t.getStampPrompt(), t.getCluePrompt(), t.getPathPrompt())
	case len(t.picker.ways) == 0:
		return i18n.T("From %v, choose a direction: click along its row or column, or press an arrow.", t.picker.at)
	}
	return i18n.T("From %v %v, choose the second direction.", t.picker.at, t.picker.ways[0])
}

// pickerMarks shows the chosen cell with an arrow for each direction: strong once it is chosen.
func (t *Tools) pickerMarks() []scene.Mark {
	if !t.Picking() {
		return nil
	}
	at := t.picker.at
	marks := []scene.Mark{scene.MarkAt(scene.Frame, scene.Focus, at)}
	for _, way := range geom.Directions {
		next := t.camera.Layout().Beside(at, way)
		if slices.Contains(t.picker.ways, way) {
			marks = append(marks, scene.Mark{Shape: scene.Sight, Role: scene.Focus, From: at, To: next.Plus(way.Step())}, scene.TagAt(at, scene.Focus, way.String()))
		} else if t.doc.Board().Has(next) {
			marks = append(marks, scene.MarkAt(scene.Tint, scene.Focus, next))
		}
	}
	return marks
}
