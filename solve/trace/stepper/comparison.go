package stepper

import (
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// comparison is the first cell on which a program's array ends up different from the reference's.
type comparison struct {
	own, reference pane
	lastStep       int
	// step made the first difference, or is the last if the program never writes that cell.
	step    int
	cell    geom.Cell
	message string
	// differences has the step from which each differing cell keeps its value.
	differences map[geom.Cell]int
}

// getFinal returns a cell's last write, and its value, which is zero if it is drawn blank.
func (p pane) getFinal(cell geom.Cell) (write int, value arrays.Scalar) {
	element, found := p.table.FindElement(p.alignment.getIndex(cell, 0))
	if !found {
		return -1, value
	}
	history := p.table.GetHistory(element)
	if len(history) == 0 {
		return -1, value
	}
	write = int(history[len(history)-1])
	if value = p.table.Writes[write].Value; p.table.isBlank(write) {
		return write, arrays.Scalar{}
	}
	if value.Kind != recording.Opaque && value.Float() == float64(int64(value.Float())) && value.Kind == recording.Real {
		value.Bits = int64(value.Float())
	}
	return write, value
}

func (p pane) formatFinal(cell geom.Cell) string {
	if write, _ := p.getFinal(cell); write >= 0 {
		return p.table.formatWrite(write)
	}
	return "–"
}

// compare returns nil unless the reference keeps an array that agrees with the one on the board where it starts, and not everywhere.
func (v *View) compare(reference *Trace) *comparison {
	own := v.panes[0]
	if own.table == nil || !own.isBoard || own.table.Rank == arrays.MaxRank || !v.isComplete() || !reference.isComplete() {
		return nil
	}
	for _, table := range reference.Tables {
		other := pane{table: table, alignment: table.Alignment, size: own.size}
		if !table.FitsBoard || len(table.computed) == 0 || table.Rank == arrays.MaxRank || table.isBoardCopy != own.table.isBoardCopy {
			continue
		}
		if c := v.findDifferences(own, other); c != nil {
			c.lastStep = reference.getLastStep()
			if len(c.differences) == 0 {
				return nil
			}
			return c
		}
	}
	return nil
}

// isComplete reports whether the program ran to its end, so that its arrays are final.
func (t *Trace) isComplete() bool { return !t.IsTruncated && (t.Fault == nil || !t.Fault.IsFatal) }

// findDifferences returns nil if two arrays have different meanings: that is, unless they agree on the first cell that either computes,
// or on half of the cells that they both do.
func (v *View) findDifferences(own, other pane) *comparison {
	c := &comparison{own: own, reference: other, differences: map[geom.Cell]int{}}
	sharedCount, equalCount, firstOrder := 0, 0, [2]int{len(v.Steps) + 1}
	for cell := range own.size.Area().Cells() {
		ownWrite, ownValue := own.getFinal(cell)
		otherWrite, otherValue := other.getFinal(cell)
		isShared := ownValue.Kind != recording.Unset && otherValue.Kind != recording.Unset
		if isShared {
			sharedCount++
		}
		if ownValue.Bits == otherValue.Bits && (isShared || ownValue.Bits == 0) || ownValue.Kind == recording.Opaque {
			if isShared {
				equalCount++
			}
			continue
		}
		order := [2]int{len(v.Steps), otherWrite}
		if ownWrite >= 0 && own.table.roles[ownWrite] == computedRole {
			order[0] = int(own.table.Writes[ownWrite].Step)
		}
		c.differences[cell] = min(order[0], v.getLastStep())
		if order[0] < firstOrder[0] || order[0] == firstOrder[0] && order[1] < firstOrder[1] {
			firstOrder, c.cell, c.step = order, cell, c.differences[cell]
		}
	}
	firstCell := other.alignment.getCell(other.table.Indices[other.table.Writes[other.table.computed[0]].Element])
	_, differsAtFirst := c.differences[firstCell]
	isSameSort := own.table.isBinary == other.table.isBinary || own.table.Name == other.table.Name ||
		min(len(own.table.computed), len(other.table.computed)) <= 2
	if !isSameSort || differsAtFirst && (equalCount == 0 || 2*equalCount < sharedCount) {
		return nil
	}
	name, referenceName := own.table.formatElement(own.alignment.getIndex(c.cell, 0)), other.table.formatElement(other.alignment.getIndex(c.cell, 0))
	c.message = i18n.T("The first difference: line %d leaves %s = %s, where the reference has %s = %s.",
		v.GetLine(c.step), name, own.formatFinal(c.cell), referenceName, other.formatFinal(c.cell))
	if firstOrder[0] == len(v.Steps) {
		c.message = i18n.T("The first difference: %s is never computed, where the reference has %s = %s.", name, referenceName, other.formatFinal(c.cell))
	}
	return c
}

// addTo puts the reference's final array beside the board, and marks the cells that have their differing values by step.
func (c *comparison) addTo(shown *scene.Scene, step int) {
	array := c.reference.showArray(c.lastStep)
	array.Title = i18n.T("reference: %s", array.Title)
	for cell := range c.own.size.Area().Cells() {
		if since, differs := c.differences[cell]; differs && since <= step {
			shown.Marks = append(shown.Marks, newElement(cell, scene.Bad, c.own.formatFinal(cell)))
		}
	}
	if step >= c.step {
		array.Marks = []scene.Mark{newElement(c.cell, scene.Focus, c.reference.formatFinal(c.cell))}
	}
	shown.Arrays = append(shown.Arrays, array)
}
