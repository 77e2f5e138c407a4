package tools

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/picture"
)

// clueState is the clue that the Type tool is on, and what has been typed of it.
type clueState struct {
	picture.Clue
	typed string
}

// GetChosenClue returns the clue that is being typed, or one whose Line is 0. On a board without cells, the Type tool is
// always on a clue.
func (t *Tools) GetChosenClue() picture.Clue {
	lists, clue := t.doc.GetShapes().Clues, t.clue.Clue
	if clue.Line == 0 && !cells.Supports[cells.Paintable](t.doc.Board().Content) {
		clue.Line = 1
	}
	if t.Tool != Type || clue.ListIndex >= len(lists) {
		return picture.Clue{}
	}
	clue.Line = min(clue.Line, lists[clue.ListIndex].Records.Len())
	return clue
}

// ChooseClue starts typing at a clue.
func (t *Tools) ChooseClue(clue picture.Clue) {
	t.Use(Type)
	t.moveToClue(clue)
	t.run.Changed()
}

func (t *Tools) moveToClue(clue picture.Clue) {
	t.doc.Finish()
	t.clue, t.Cursor = clueState{Clue: clue}, geom.Cell{Row: clue.Line, Col: 1}
	if t.doc.GetShapes().Clues[clue.ListIndex].IsPerColumn {
		t.Cursor = geom.Cell{Row: 1, Col: clue.Line}
	}
	t.camera.Reveal(geom.Span(t.Cursor, t.Cursor))
}

// parseClue returns the record that has been typed for the chosen clue.
func (t *Tools) parseClue() ([]model.FieldValue, error) {
	records, err := t.doc.GetShapes().Clues[t.GetChosenClue().ListIndex].Param.ParseRecords(t.clue.typed)
	if err == nil && records.Len() != 1 {
		err = i18n.Errorf("type one clue")
	}
	if err != nil {
		return nil, err
	}
	return records.GetRecord(0), nil
}

// typeClue sets the text of the chosen clue, and the clue itself if that is valid.
func (t *Tools) typeClue(typed string) {
	clue := t.GetChosenClue()
	t.clue = clueState{clue, strings.TrimLeft(typed, " ")}
	if record, err := t.parseClue(); err == nil {
		clues := t.doc.GetShapes().Clues[clue.ListIndex]
		t.doc.TypeBoard(t.doc.Board().WithRecords(clues.Param, clues.Records.Splice(clue.Line-1, clue.Line, record)))
	}
}

// typeClueLetter adds letter to the chosen clue. A space ends it, once each of its fields has been typed.
func (t *Tools) typeClueLetter(letter rune) {
	fields := t.doc.GetShapes().Clues[t.GetChosenClue().ListIndex].Records.Fields()
	if typedCount := len(strings.Fields(t.clue.typed)); unicode.IsSpace(letter) && (typedCount == 0 || typedCount >= len(fields)) {
		t.endClue()
	} else {
		t.typeClue(t.clue.typed + string(letter))
	}
}

// endClue goes on to the next clue, unless what has been typed is invalid.
func (t *Tools) endClue() {
	clue, lists := t.GetChosenClue(), t.doc.GetShapes().Clues
	if _, err := t.parseClue(); err != nil && t.clue.typed != "" {
		t.clue.typed = ""
		t.doc.Refuse(err)
		return
	}
	if clue.Line++; clue.Line > lists[clue.ListIndex].Records.Len() {
		clue = picture.Clue{ListIndex: (clue.ListIndex + 1) % len(lists), Line: 1}
	}
	t.moveToClue(clue)
}

// arrowClue moves between the clues, and between those and the board's edge. It reports whether it took the key.
func (t *Tools) arrowClue(way geom.Direction) bool {
	clue, lists := t.GetChosenClue(), t.doc.GetShapes().Clues
	if t.Tool != Type || clue.Line == 0 && (way.Forwards() || t.size().Has(t.Cursor.Plus(way.Step()))) {
		return false
	}
	if clue.Line > 0 && lists[clue.ListIndex].IsPerColumn == way.Across() {
		clue.Line = model.Range{Min: 1, Max: lists[clue.ListIndex].Records.Len()}.Clamp(clue.Line + way.Step().Row + way.Step().Col)
		t.moveToClue(clue)
		return true
	}
	// The last list of an axis is the nearest to the board.
	next, step := picture.Clue{ListIndex: len(lists), Line: t.Cursor.Col}, way.Step().Row+way.Step().Col
	if way.Across() {
		next.Line = t.Cursor.Row
	}
	if clue.Line > 0 {
		next = clue
	}
	for next.ListIndex += step; next.ListIndex >= 0 && next.ListIndex < len(lists); next.ListIndex += step {
		if lists[next.ListIndex].IsPerColumn != way.Across() {
			t.moveToClue(next)
			return true
		}
	}
	if way.Forwards() && cells.Supports[cells.Paintable](t.doc.Board().Content) {
		t.clue = clueState{}
	}
	return true
}

func (t *Tools) getCluePrompt() string {
	clue := t.GetChosenClue()
	if clue.Line == 0 {
		return ""
	}
	shapes := t.doc.GetShapes()
	clues, line := shapes.Clues[clue.ListIndex], clue.Line+shapes.RulerOffset.Row
	if clues.IsPerColumn {
		line = clue.Line + shapes.RulerOffset.Col
	}
	text := cmp.Or(t.clue.typed, string(clues.Records.AppendRecord(nil, clue.Line-1)))
	return i18n.T("%v: %s. Space goes on.", fmt.Sprintf("%s[%d]", clues.Param.Key, line), text)
}
