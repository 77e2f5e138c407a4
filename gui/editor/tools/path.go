package tools

import (
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// getPath returns the path that the Path tool draws. found is false if another tool is in use, or the board has no path.
func (t *Tools) getPath() (path model.Path, found bool) {
	if paths := t.doc.GetShapes().Paths; t.Tool == Path && t.pathIndex < len(paths) {
		return paths[t.pathIndex], true
	}
	return model.Path{}, false
}

func (t *Tools) findPathEnd(path model.Path) geom.Cell {
	return path.ListCells(t.doc.Board().Dimensions())[len(path.Moves)]
}

// withMoves returns the board in view with other moves as path. ok is false, and the reason is shown, if the input cannot have them.
func (t *Tools) withMoves(path model.Path, moves string) (board *model.Board, ok bool) {
	if moves == "" {
		t.doc.Refuse(i18n.Errorf("the input needs at least one move"))
		return nil, false
	}
	board, err := t.doc.WithText(path.Param, moves)
	if err != nil {
		t.doc.Refuse(err)
	}
	return board, err == nil
}

// pressPath extends the path to each cell of a stroke. A stroke from the path's start replaces it.
func (t *Tools) pressPath(at geom.Cell) {
	path, found := t.getPath()
	if !found {
		return
	}
	moves, end := []byte(path.Moves), t.findPathEnd(path)
	if at == path.Start && at != end {
		moves, end = nil, at
	}
	t.begin(at, false, func(to geom.Cell) {
		to = t.doc.Board().Area().Clamp(to)
		if count := len(moves) + geom.Span(end, to).Rows() + geom.Span(end, to).Cols(); count > model.MaxMoves {
			t.doc.Refuse(i18n.Errorf("%d moves is past the limit of %d", count, model.MaxMoves))
			return
		}
		for end != to {
			way := end.Heading(geom.Cell{Row: end.Row, Col: to.Col})
			if end.Col == to.Col {
				way = end.Heading(to)
			}
			moves, end = append(moves, path.Letters[way]), end.Plus(way.Step())
		}
		if len(moves) == 0 {
			return
		}
		if board, ok := t.withMoves(path, string(moves)); ok {
			t.doc.SetBoard(board)
		}
	})
}

// cutPath deletes the moves after the last visit to a cell or, at the end of the path, the last move.
func (t *Tools) cutPath(at geom.Cell) {
	path, found := t.getPath()
	if !found {
		return
	}
	for length, cell := range slices.Backward(path.ListCells(t.doc.Board().Dimensions())) {
		if cell == at {
			t.setMoves(path, path.Moves[:max(min(length, len(path.Moves)-1), 0)])
			return
		}
	}
}

// setMoves is one step of typing the path, which leaves the cursor at its end.
func (t *Tools) setMoves(path model.Path, moves string) {
	if board, ok := t.withMoves(path, moves); ok {
		t.applyValues(board)
		path.Moves = moves
		t.Cursor = t.findPathEnd(path)
		t.camera.Reveal(geom.Span(t.Cursor, t.Cursor))
	}
}

func (t *Tools) getPathPrompt() string {
	path, found := t.getPath()
	if !found {
		return ""
	}
	const maxShownLength = 40
	moves := path.Moves
	if len(moves) > maxShownLength {
		moves = "…" + moves[len(moves)-maxShownLength:]
	}
	return i18n.T("%s: %s (%d {move|moves})", path.Param.Key, moves, len(path.Moves)) + "\n" +
		i18n.T("Drag or press the arrows to add moves; Backspace deletes one. A drag from the start begins again.")
}
