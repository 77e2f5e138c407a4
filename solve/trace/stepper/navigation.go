package stepper

import (
	"slices"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
)

// FindStop returns the next position, forwards or backwards, at which a stride stops. It is -1 or Len beyond either end.
func (v *View) FindStop(stride model.Stride, from, by int) int {
	last := v.Len() - 1
	if from+by <= 0 || from+by >= last {
		return min(max(from+by, -1), last+1)
	}
	step := v.start + from
	limit := findNeighbour(v.markedSteps, step, by, v.start, v.start+last)
	switch stride {
	case model.ByWrite:
		return findNeighbour(v.writeSteps, step, by, min(limit, step), max(limit, step)) - v.start
	case model.ByBookmark:
		return limit - v.start
	}
	call := v.Steps[max(v.GetStep(from), 0)].Call
	for step += by; step != limit; step += by {
		if stride == model.ByLine || stride == model.OverCalls && v.Steps[step].Call <= call || stride == model.ByIteration && v.beginsIteration(step) {
			break
		}
	}
	return step - v.start
}

// findNeighbour returns the nearest of some sorted steps after or before step, within first and last.
func findNeighbour(steps []int, step, by, first, last int) int {
	i, found := slices.BinarySearch(steps, step)
	if by > 0 && found {
		i++
	}
	switch {
	case by > 0 && i < len(steps):
		return min(steps[i], last)
	case by > 0:
		return last
	case i > 0:
		return max(steps[i-1], first)
	}
	return first
}

// beginsIteration reports whether a step has jumped back within its call.
func (t *Trace) beginsIteration(step int) bool {
	return step > 0 && t.Steps[step].Call == t.Steps[step-1].Call && !t.getSite(step).IsResumed && t.GetLine(step) <= t.GetLine(step-1)
}

// FindLine returns the next position, forwards or backwards, at which a line begins to run.
func (v *View) FindLine(line, from, by int) (position int, found bool) {
	for step := min(v.start+from, len(v.Steps)) + by; step > v.start && step < len(v.Steps); step += by {
		if site := v.getSite(step); int(site.Line) == line && !site.IsResumed {
			return step - v.start, true
		}
	}
	return from, false
}

// findExecution returns the step that ends the count-th execution of a line.
func (t *Trace) findExecution(line, count int) (step int, found bool) {
	for step = range t.Steps {
		if site := t.getSite(step); int(site.Line) == line && !site.IsResumed {
			if count--; count == 0 {
				return t.findEndOfLine(step), true
			}
		}
	}
	return 0, false
}

func (t *Trace) findEndOfLine(step int) int {
	call := t.Steps[step].Call
	for next := step + 1; next < len(t.Steps) && t.Steps[next].Call >= call; next++ {
		if t.Steps[next].Call > call {
			continue
		}
		if !t.getSite(next).IsResumed || t.GetLine(next) != t.GetLine(step) {
			break
		}
		step = next
	}
	return step
}

// GetBookmark returns the bookmark of a position. If it has none, the result is one that would name it.
func (v *View) GetBookmark(position int) (bookmark model.Bookmark, isSet bool) {
	step := v.GetStep(position)
	if bookmark, isSet = v.bookmarks[step]; isSet || step < 0 {
		return bookmark, isSet
	}
	for v.getSite(step).IsResumed && step > int(v.frames[v.Steps[step].Call].firstStep) {
		call := v.Steps[step].Call
		for step--; v.Steps[step].Call != call; step-- {
		}
	}
	bookmark.Line = v.GetLine(step)
	for ; step >= 0; step-- {
		if site := v.getSite(step); int(site.Line) == bookmark.Line && !site.IsResumed {
			bookmark.Count++
		}
	}
	return bookmark, false
}

// HistoryEntry is one value that a cell has had.
type HistoryEntry struct {
	Position, Line int
	Value          string
}

// ListHistory returns the name of the element that a cell of a pane shows at a position, and each value that it is given.
func (v *View) ListHistory(paneIndex int, cell geom.Cell, position int) (name string, entries []HistoryEntry) {
	p := v.panes[min(paneIndex, len(v.panes)-1)]
	if paneIndex >= len(v.panes) || p.table == nil || !p.size.Has(cell) {
		return "", nil
	}
	index := p.alignment.getIndex(cell, p.findLayer(v.GetStep(position)))
	element, found := p.table.FindElement(index)
	if !found {
		return p.table.formatElement(index), nil
	}
	for _, i := range p.table.GetHistory(element) {
		write := p.table.Writes[i]
		entry := HistoryEntry{v.GetPosition(int(write.Step)), v.GetLine(int(write.Step)), p.table.formatWrite(int(i))}
		if len(entries) > 0 && entry.Position == 0 { // only the value that it has once the input is read
			entries = entries[:0]
		}
		entries = append(entries, entry)
	}
	return p.table.formatElement(index), entries
}

// FindProblem returns the position of the fault or of the first difference from the reference, whichever comes first.
func (v *View) FindProblem() (position int, found bool) {
	position = v.Len() - 1
	if v.comparison != nil {
		position, found = v.GetPosition(v.comparison.step), true
	}
	if v.Fault != nil {
		position, found = min(position, v.GetPosition(v.Fault.Step)), true
	}
	return position, found
}

// DescribeFault returns the fault as a sentence, or "" if there is none.
func (t *Trace) DescribeFault() string {
	if t.Fault == nil {
		return ""
	}
	sentence := i18n.T("Line %d: %s.", t.Fault.Line, t.Fault.Message)
	if earlier := t.Fault.Earlier; earlier != nil {
		sentence += " " + i18n.T("Before that, line %d: %s.", earlier.Line, earlier.Message)
	}
	return sentence
}

// HasBookmarks reports whether ByBookmark stops anywhere between the ends.
func (v *View) HasBookmarks() bool { return len(v.markedSteps) > 0 }
