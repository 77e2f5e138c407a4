package stepper

import (
	"cmp"
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// findSingleWrite returns the one write that a position makes to the primary array, and its cell.
func (v *View) findSingleWrite(position int) (write int, cell geom.Cell, found bool) {
	if v.primary == nil || position <= 0 || position >= v.Len()-1 {
		return 0, cell, false
	}
	table := v.primary.table
	start, end := table.FindWrites(v.GetStep(position))
	if end != start+1 {
		return 0, cell, false
	}
	cell = v.primary.alignment.getCell(table.Indices[table.Writes[start].Element])
	return start, cell, v.primary.size.Has(cell)
}

// CanAsk reports whether a position writes a value that a class could predict.
func (v *View) CanAsk(position int) bool {
	_, _, found := v.findSingleWrite(position)
	return found
}

// IsQuestion reports whether the lesson has the class predict the value that a position writes.
func (v *View) IsQuestion(position int) bool {
	return v.bookmarks[v.GetStep(position)].IsQuestion && v.CanAsk(position)
}

// FindQuestion returns the next position after from that CanAsk.
func (v *View) FindQuestion(from int) (position int, found bool) {
	for position = v.FindStop(model.ByWrite, from, 1); position < v.Len(); position = v.FindStop(model.ByWrite, position, 1) {
		if v.CanAsk(position) {
			return position, true
		}
	}
	return from, false
}

// GetQuestion returns the scene of a position with the value that it writes hidden.
func (v *View) GetQuestion(position int) (question scene.Scene, found bool) {
	write, cell, found := v.findSingleWrite(position)
	if !found {
		return question, false
	}
	table, step := v.primary.table, v.GetStep(position)
	question = v.GetScene(position)
	// The variables and the queue could give the answer away, so they are as they were before.
	before := v.GetScene(position - 1)
	question.Counters, question.Lists = before.Counters, before.Lists
	marks, lazyMarks := &question.Marks, &question.LazyMarks
	if !v.primary.isBoard && v.panes[0].table != table {
		marks, lazyMarks = &question.Arrays[0].Marks, &question.Arrays[0].LazyMarks
	}
	*lazyMarks = v.primary.showArray(step - 1).LazyMarks
	*marks = append(slices.DeleteFunc(*marks, func(m scene.Mark) bool { return m.Shape == scene.Element && m.From == cell }),
		newElement(cell, scene.Focus, "?"))
	name := table.formatElement(table.Indices[table.Writes[write].Element])
	question.Message, question.Answer = i18n.T("What does line %d write to %s?", v.GetLine(step), name), table.formatWrite(write)
	if bookmark := v.bookmarks[step]; bookmark.IsQuestion {
		question.Message = cmp.Or(bookmark.Caption, question.Message)
	}
	return question, true
}
