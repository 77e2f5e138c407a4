package editor

import (
	"strconv"
	"strings"

	"boardlab/gui/editor/player"
	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/text"
)

// GoTo visits a cell, written as its row and column, or the next piece of a colour. After a #, the number is a
// row of the result's list or, while stepping, a step.
func (e *Editor) GoTo(written string) error {
	number, numbered := strings.CutPrefix(strings.TrimSpace(written), "#")
	s := text.NewPunctuated([]byte(number))
	first := s.Number(i18n.Phrase{}, 0, model.MaxBlankSide)
	if s.InLine() && !numbered {
		cell, err := text.ReadCell(number, e.Doc.GetLayerBoard().Dimensions(), e.Doc.GetShapes().RulerOffset)
		if err == nil {
			e.Tools.Visit(cell)
		}
		return err
	}
	s.End()
	switch {
	case s.Err() != nil || first == 0:
		return i18n.Errorf("write a cell like 12,40, a colour like 7, or a move or step like #500")
	case numbered:
		e.Player.Seek(max(e.Player.Track, player.Parts), first-1)
	default:
		return e.visitColour(strconv.Itoa(first))
	}
	return nil
}

func (e *Editor) visitColour(token string) error {
	colour, err := e.Doc.Kind().ParseSymbol(token)
	if err != nil {
		colour = -1
	}
	var found geom.Cell
	passed := false
	for cell, piece := range e.Doc.GetLayerBoard().Pieces() {
		if piece == colour && (found.None() || passed) {
			found = cell
			if passed {
				break
			}
		}
		passed = passed || cell == e.Tools.Cursor
	}
	if found.None() {
		return i18n.Errorf("there is no colour %s on this board", token)
	}
	e.Tools.Visit(found)
	return nil
}

// GoToPartner visits the other piece of the pair that is pointed at.
func (e *Editor) GoToPartner() {
	cell, _ := e.Tools.PointedAt()
	if partner, found := e.Doc.Board().Content.(cells.Paired).Partner(cell); found {
		e.Tools.Visit(partner)
	} else {
		e.Doc.Refuse(i18n.Errorf("point at a piece that has a partner"))
	}
}
