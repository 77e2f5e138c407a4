package tools

import (
	"boardlab/gui/editor/document"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
)

// lifted is a selection on the move. While it stays selected each move starts again from the content that it was
// lifted off, so what it passes over comes back.
type lifted struct {
	from  cells.Content
	block cells.Content // what was pasted, if it is not yet part of from
	place geom.Placement
	// values are those of the board when it was lifted, with the records that were pasted in block's coordinates apart.
	values model.Values
	pasted []*model.Records
	result model.Identity
}

func (t *Tools) lift() lifted {
	shown := t.doc.GetLayerBoard()
	if l := t.lifted; l != nil && l.result == shown.Identity() && l.place.Target() == t.Selection {
		l.from, _ = cells.Grow(l.from, shown.Area().Max) // the board may have grown to take the block, and stays that size
		return *l
	}
	return lifted{from: shown.Content, values: shown.Values, place: geom.Placement{From: t.Selection, To: t.Selection.Min}}
}

func (l lifted) land() (cells.Content, error) {
	if l.block != nil {
		return l.from.Paste(cells.Orient(l.block, l.place.Orientation), l.place.To)
	}
	return l.from.Carry(l.place)
}

// hold keeps a selection lifted that has just landed.
func (t *Tools) hold(l lifted) {
	l.result = t.doc.GetLayerBoard().Identity()
	t.lifted, t.Selection = &l, l.place.Target()
}

func (t *Tools) pressSelect(at geom.Cell) {
	board := t.doc.GetLayerBoard().Area()
	if !t.Selection.Has(at) {
		t.anchor = at
		t.begin(at, true, func(to geom.Cell) { t.Selection = geom.Span(at, board.Clamp(to)) })
		return
	}
	l, start := t.lift(), t.Selection
	corners := geom.Area{Min: board.Min, Max: board.Max.Minus(start.Max.Minus(start.Min))}
	t.begin(at, true, func(to geom.Cell) {
		corner := corners.Clamp(start.Min.Plus(to.Minus(at)))
		if corner == l.place.To {
			return
		}
		l.place.To = corner
		landed, err := l.land()
		if err != nil {
			t.doc.Refuse(err)
			return
		}
		t.stroke.gesture.AmountsTo = cells.NewMoveOperation(geom.Placement{From: start, To: corner})
		t.doc.SetContent(landed)
		t.doc.SetBoard(t.carryRecords(l)(t.doc.Board()))
		t.hold(l)
	})
}

// SelectAll selects the whole board.
func (t *Tools) SelectAll() {
	t.Use(Select)
	t.Selection = t.doc.GetLayerBoard().Area()
}

// scope is what an edit is about: the selection, or else the whole board.
func (t *Tools) scope() geom.Area {
	if t.Selection.None() {
		return t.doc.GetLayerBoard().Area()
	}
	return t.Selection
}

// Orient turns or mirrors the stamp that is in use, or the selection, or else the whole board.
func (t *Tools) Orient(o geom.Orientation) {
	if t.Tool == Stamp && t.stamp != nil && t.Selection.None() {
		t.stamp = cells.Orient(t.stamp, o)
		t.run.Changed()
		return
	}
	if t.scope() == t.doc.GetLayerBoard().Area() {
		t.Selection = geom.Area{}
		t.doc.Operate(cells.NewReshapeOperation(t.size().Oriented(o)))
		return
	}
	t.doc.Finish()
	l := t.lift()
	l.place.Orientation = l.place.Then(o)
	turn := geom.Placement{From: t.Selection, To: t.Selection.Min, Orientation: o}
	t.doc.Edit(document.Edit{Operation: cells.NewMoveOperation(turn), Make: l.land, ChangeValues: t.carryRecords(l), Then: func() { t.hold(l) }})
}

// Swap exchanges two pieces in the selection, or else on the whole board.
func (t *Tools) Swap(one, other int) {
	area := t.scope()
	swap := func(c cells.Content) (cells.Content, error) { return c.Swap(area, one, other), nil }
	t.doc.Operate(cells.Operation{Do: swap, Undo: swap})
}

func (t *Tools) clear(area geom.Area) {
	if t.doc.IsGridless() {
		t.clearRecords(area)
		return
	}
	t.doc.Operate(cells.Operation{Do: func(c cells.Content) (cells.Content, error) { return c.Clear(area), nil }})
}
