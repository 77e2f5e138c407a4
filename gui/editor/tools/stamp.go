package tools

import (
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// maxStampPreviewCells is the largest board, in cells, on which the stamp's cells are previewed. A preview copies the board.
const maxStampPreviewCells = 2_000_000

// stampPlacement is all that the result of a press with the stamp depends on.
type stampPlacement struct {
	board, block cells.Content
	target       geom.Area
	mirror       Mirror
}

// stampPreview caches the result of the last placement that was previewed.
type stampPreview struct {
	placement stampPlacement
	result    cells.Content
}

// captureStamp makes the selection, if there is one, the stamp.
func (t *Tools) captureStamp() {
	if !t.Selection.None() {
		t.stamp, t.Selection = t.doc.GetLayerBoard().Extract(t.Selection), geom.Area{}
	}
}

// placeStamp returns the placement that centres the stamp on a cell.
func (t *Tools) placeStamp(centre geom.Cell) stampPlacement {
	area := t.stamp.Area()
	corner := centre.Minus(geom.Cell{Row: (area.Rows() - 1) / 2, Col: (area.Cols() - 1) / 2})
	return stampPlacement{t.doc.GetLayerBoard().Content, t.stamp, geom.Area{Min: corner, Max: corner.Plus(area.Max.Minus(area.Min))}, t.GetMirror()}
}

// paintStamps returns the board with a copy of the stamp on each of targets, clipped to the board. A symbol that may be
// on only one cell is neither copied nor overwritten.
func (p stampPlacement) paintStamps(problem *model.Problem, targets ...geom.Area) cells.Content {
	board, singles := p.board.Area(), listSingleSymbols(problem)
	return assignCells(p.board, p.mirror, singles, func(yield func(geom.Cell, int) bool) {
		for _, target := range targets {
			if !target.Meets(board) {
				continue
			}
			for cell := range geom.Span(board.Clamp(target.Min), board.Clamp(target.Max)).Cells() {
				if piece := p.block.At(cell.Minus(target.Min).Plus(geom.TopLeft)); !slices.Contains(singles, piece) && !yield(cell, piece) {
					return
				}
			}
		}
	})
}

// pressStamp paints the stamp. A drag repeats it without overlap. With capture, or without a stamp, it drags out a new one.
func (t *Tools) pressStamp(at geom.Cell, capture bool) {
	board := t.doc.GetLayerBoard().Area()
	if capture || t.stamp == nil {
		t.begin(at, true, func(to geom.Cell) { t.Selection = geom.Span(at, board.Clamp(to)) })
		return
	}
	t.Selection = geom.Area{}
	placement, last, painted := t.placeStamp(at), at, map[geom.Cell]bool{}
	first := placement.target
	roundDown := func(offset, period int) int { return offset - (offset%period+period)%period }
	t.begin(at, false, func(to geom.Cell) {
		var targets []geom.Area
		for cell := range geom.Path(last, board.Clamp(to)) {
			offset := cell.Minus(first.Min)
			offset = geom.Cell{Row: roundDown(offset.Row, first.Rows()), Col: roundDown(offset.Col, first.Cols())}
			if !painted[offset] {
				painted[offset], targets = true, append(targets, geom.Area{Min: first.Min.Plus(offset), Max: first.Max.Plus(offset)})
			}
		}
		if last = board.Clamp(to); targets != nil {
			placement.board = t.doc.GetLayerBoard().Content
			t.doc.SetContent(placement.paintStamps(t.doc.Current().Problem, targets...))
		}
	})
}

// findStampPlacement returns where a press would put the stamp now.
func (t *Tools) findStampPlacement() (placement stampPlacement, found bool) {
	cell, isVisible := t.PointedAt()
	if t.Tool != Stamp || t.stamp == nil || !isVisible || t.Stroking() || t.Player() != nil {
		return stampPlacement{}, false
	}
	return t.placeStamp(cell), true
}

// PreviewStamp returns shown with the stamp under the pointer, if the stamp is in use and shown is the board's content.
func (t *Tools) PreviewStamp(shown cells.Content) cells.Content {
	placement, found := t.findStampPlacement()
	if size := t.size(); !found || shown != placement.board || size.Rows*size.Cols > maxStampPreviewCells || placement.block.Heavy() {
		t.stampPreview = stampPreview{}
		return shown
	}
	if placement != t.stampPreview.placement {
		t.stampPreview = stampPreview{placement, placement.paintStamps(t.doc.Current().Problem, placement.target)}
	}
	return t.stampPreview.result
}

// listStampMarks outlines the stamp under the pointer, and its mirror images.
func (t *Tools) listStampMarks() (marks []scene.Mark) {
	placement, found := t.findStampPlacement()
	if !found {
		return nil
	}
	board := t.size().Area()
	listImages := func(corner geom.Cell) []geom.Cell {
		return slices.Collect(t.reflectCells(geom.Path(board.Clamp(corner), board.Clamp(corner))))
	}
	lastCorners := listImages(placement.target.Max)
	for i, firstCorner := range listImages(placement.target.Min) {
		area := geom.Span(firstCorner, lastCorners[i])
		marks = append(marks, scene.Mark{Shape: scene.Frame, Role: scene.Focus, From: area.Min, To: area.Max})
	}
	return marks
}

func (t *Tools) getStampPrompt() string {
	if t.Tool != Stamp || t.stamp != nil || t.Player() != nil {
		return ""
	}
	return i18n.T("Drag out the cells of the stamp. Later, drag with the right button to take another.")
}
