package tools

import (
	"iter"
	"slices"

	"boardlab/gui/editor/document"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// stroke is a press and what follows it, by mouse or by keyboard.
type stroke struct {
	drag func(to geom.Cell)
	// holds says that Enter only begins the stroke, and a second Enter ends it.
	holds   bool
	last    geom.Cell
	gesture *document.Gesture
	// onRelease, if set, is called at its end.
	onRelease func()
}

// Stroking reports whether a stroke is under way.
func (t *Tools) Stroking() bool { return t.doc.Continues(t.stroke.gesture) }

func (t *Tools) begin(at geom.Cell, holds bool, drag func(to geom.Cell)) {
	t.stroke = stroke{drag: drag, holds: holds, last: at, gesture: t.doc.BeginDrag()}
	drag(at)
}

// apply presses with a tool and a piece, which is 0 for erasing.
func (t *Tools) apply(tool *Tool, at geom.Cell, piece int) {
	pin := slices.IndexFunc(cells.ListNamedPoints(t.doc.GetLayerBoard().Content), func(p cells.NamedPoint) bool { return p.Cell == at })
	if start := t.doc.GetLayerBoard().Content; (tool == Brush || tool == Figure) && pin >= 0 && !t.hasHandleAt(at) {
		t.begin(at, true, func(to geom.Cell) {
			t.doc.SetContent(start.(cells.NamedPointHolder).MoveNamedPoint(pin, start.Area().Clamp(to)))
		})
		return
	} else if tool == Figure || tool.paints() && t.doc.IsGridless() {
		t.pressFigure(tool, at)
		return
	} else if piece != 0 && tool.paints() && t.doc.Current().Problem.IsSingle(piece) {
		t.begin(at, false, func(to geom.Cell) { t.doc.SetContent(t.painted(start, start.Area().Clamp(to), piece)) })
		return
	}
	switch tool {
	case Brush:
		t.brush(at, piece)
	case Eraser:
		t.brush(at, 0)
	case Fill:
		t.fill(at, piece)
	case Line:
		t.shape(at, piece, geom.Path)
	case Rectangle:
		t.shape(at, piece, func(a, b geom.Cell) iter.Seq[geom.Cell] { return geom.Span(a, b).Cells() })
	case Select:
		t.pressSelect(at)
	case Type:
		t.ShowCursor, t.typing, t.clue = true, typing{}, clueState{}
	case Path:
		t.pressPath(at)
	case Record:
		t.pick(at)
	case Pick:
		if found := t.doc.GetLayerBoard().At(at); found != 0 || slices.Contains(t.doc.Kind().Brushes(), 0) {
			t.UseBrush(found)
		}
	}
}

// painted returns content with a piece on a cell. A piece of which there is only one leaves where it was.
func (t *Tools) painted(c cells.Content, at geom.Cell, piece int) cells.Content {
	if old := c; piece != 0 && t.doc.Current().Problem.IsSingle(piece) {
		c = c.Erase(func(yield func(geom.Cell) bool) {
			for cell, other := range old.Pieces() {
				if other == piece && !yield(cell) {
					return
				}
			}
		})
	}
	return c.(cells.Paintable).Paint(geom.Path(at, at), piece)
}

func (t *Tools) brush(at geom.Cell, piece int) {
	if piece != 0 && cells.Supports[cells.Paired](t.doc.GetLayerBoard().Content) {
		t.placePair(at)
		return
	}
	last := at
	t.begin(at, false, func(to geom.Cell) {
		if path, content := t.reflectCells(geom.Path(last, to)), t.doc.GetLayerBoard().Content; piece == 0 {
			t.doc.SetContent(content.Erase(path))
		} else {
			t.doc.SetContent(content.(cells.Paintable).Paint(path, piece))
		}
		last = to
	})
}

// placePair picks up the piece on a cell, or places the next one; either can then be dragged to an empty cell.
func (t *Tools) placePair(at geom.Cell) {
	start := t.doc.GetLayerBoard().Content
	lifted := start.At(at) != 0
	if !lifted {
		placed, err := start.(cells.Paired).Place(at)
		if err != nil {
			t.doc.Refuse(err)
			return
		}
		start = placed
	}
	t.begin(at, lifted, func(to geom.Cell) {
		if to == at {
			t.doc.SetContent(start)
		} else if start.Has(to) && start.At(to) == 0 {
			t.doc.SetContent(start.(cells.Paired).MovePiece(at, to))
		}
	})
}

func (t *Tools) fill(at geom.Cell, piece int) {
	starts := t.GetMirror().listImages(t.size(), at)
	with := func(piece int) func(cells.Content) (cells.Content, error) {
		return func(c cells.Content) (cells.Content, error) {
			for _, start := range starts {
				c = c.(cells.Paintable).Fill(start, piece)
			}
			return c, nil
		}
	}
	t.doc.Operate(cells.Operation{Do: with(piece), Undo: with(t.doc.GetLayerBoard().At(at))})
}

func (t *Tools) shape(from geom.Cell, piece int, cellList func(from, to geom.Cell) iter.Seq[geom.Cell]) {
	start := t.doc.GetLayerBoard().Content
	t.begin(from, true, func(to geom.Cell) {
		t.doc.SetContent(start.(cells.Paintable).Paint(t.reflectCells(cellList(from, start.Area().Clamp(to))), piece))
	})
}
