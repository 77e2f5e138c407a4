package tools

import (
	"unicode"

	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// typing is the state of the Type tool.
type typing struct {
	// token is what has been typed of the cell at at, where cells are more than a character.
	token string
	at    geom.Cell
	// wrapped is where the cursor went by itself from the end of a row, so that Enter then has nothing to do.
	wrapped geom.Cell
}

func (t *Tools) typesTokens() bool {
	_, numeric := t.doc.Kind().CellFormat.(cells.Numeric)
	return numeric
}

// Typed returns what has been typed of the cell under the cursor.
func (t *Tools) Typed() string {
	if t.Tool != Type || t.typing.at != t.Cursor {
		return ""
	}
	return t.typing.token
}

// TypeLetter paints the cursor's cell and moves on. A token is ended by a blank.
func (t *Tools) TypeLetter(letter rune) {
	defer t.run.Changed()
	t.ShowCursor, t.Hover, t.Selection = true, geom.Cell{}, geom.Area{}
	if t.GetChosenClue().Line > 0 {
		t.typeClueLetter(letter)
		return
	}
	token := t.Typed() + string(letter)
	piece, err := t.doc.Kind().ParseSymbol(token)
	switch {
	case !cells.Supports[cells.Paintable](t.doc.Board().Content):
	case t.typesTokens() && unicode.IsSpace(letter):
		t.endToken()
	case t.typesTokens():
		t.typeToken(token)
	case err == nil:
		t.doc.TypeContent(t.painted(t.doc.GetLayerBoard().Content, t.Cursor, piece))
		t.moveOn(1)
	case !unicode.IsSpace(letter) && t.doc.Kind().HasEditableFormat():
		t.doc.Refuse(i18n.Errorf("%w; add a symbol in the Input tab", err))
	case !unicode.IsSpace(letter):
		t.doc.Refuse(err)
	}
}

func (t *Tools) typeToken(token string) {
	t.typing.token, t.typing.at = token, t.Cursor
	if piece, err := t.doc.Kind().ParseSymbol(token); err == nil || token == "" {
		t.doc.TypeContent(t.painted(t.doc.GetLayerBoard().Content, t.Cursor, piece))
	}
}

// endToken reports whether the cursor is free to go on.
func (t *Tools) endToken() bool {
	if t.Typed() == "" {
		return true
	}
	_, err := t.doc.Kind().ParseSymbol(t.Typed())
	t.typing.token = ""
	if err != nil {
		t.doc.Refuse(err)
	} else {
		t.moveOn(1)
	}
	return err == nil
}

func (t *Tools) moveOn(by int) {
	size := t.size()
	next := size.CellAt(min(max(size.Index(t.Cursor)+by, 0), size.Rows*size.Cols-1))
	t.typing = typing{}
	if by > 0 && t.Cursor.Col == size.Cols {
		t.typing.wrapped = next
	}
	t.Cursor = next
	t.camera.Reveal(geom.Span(next, next))
}

// typeEnter goes to the start of the next row. Each row is one step to undo.
func (t *Tools) typeEnter() {
	if t.GetChosenClue().Line > 0 {
		t.endClue()
	} else if t.endToken() && t.typing.wrapped != t.Cursor && t.Cursor.Row < t.size().Rows {
		t.moveOn(t.size().Cols - t.Cursor.Col + 1)
	}
	t.typing, t.ShowCursor = typing{}, true
	t.doc.Finish()
	t.run.Changed()
}

// TypeBack takes back the last character, or else empties the cell before the cursor.
func (t *Tools) TypeBack() {
	defer t.run.Changed()
	if typed := []rune(t.clue.typed); t.GetChosenClue().Line > 0 {
		t.typeClue(string(typed[:max(len(typed)-1, 0)]))
		return
	} else if !cells.Supports[cells.Paintable](t.doc.Board().Content) {
		return
	}
	token := []rune(t.Typed())
	if len(token) == 0 && t.typing.wrapped != t.size().Area().Max {
		t.moveOn(-1)
	}
	t.typing.wrapped = geom.Cell{}
	t.typeToken(string(token[:max(len(token)-1, 0)]))
}
