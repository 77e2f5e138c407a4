package stepper

import (
	"slices"

	"boardlab/solve/trace/recording"
)

// findDependencies returns the other elements that a write was computed from: those that its line read, and those read by the
// earlier lines of its call that assigned the variables which it uses.
func (t *Trace) findDependencies(table *Table, write int) (elements []int32) {
	const maxLookBackSteps, maxElementCount = 120, 12
	step, target := int(table.Writes[write].Step), table.Writes[write].Element
	call := t.Steps[step].Call
	add := func(element int32) {
		if element != target && !slices.Contains(elements, element) && len(elements) < maxElementCount {
			elements = append(elements, element)
		}
	}
	needed := slices.Clone(t.source.getLine(t.GetLine(step)).identifiers)
	for _, a := range t.source.getLine(t.GetLine(step)).assignments { // as in "last = dist[x][y] = ...", which does not use last
		if i := slices.Index(needed, a.name); i >= 0 && a.isTotal {
			needed = slices.Delete(needed, i, i+1)
		}
	}
	// isNeeded holds from a line's last step back to its first, across any calls that it makes.
	isNeeded := true
	for count := 0; count < maxLookBackSteps; count++ {
		if isNeeded {
			for _, read := range table.ListReads(step) {
				add(read.Element)
			}
		}
		isResumed := t.getSite(step).IsResumed
		if step == int(t.frames[call].firstStep) {
			break
		}
		for step--; step >= 0 && t.Steps[step].Call > call; {
			child := t.findChild(call, t.Steps[step].Call)
			if isNeeded && isResumed {
				t.addReturnedElements(table, step, add)
			}
			step = int(t.frames[child].firstStep) - 1
		}
		if step < 0 || t.Steps[step].Call != call {
			break
		}
		if !isResumed {
			needed, isNeeded = t.source.getLine(t.GetLine(step)).propagate(needed)
		}
	}
	slices.Sort(elements)
	return elements
}

// findChild returns the ancestor of call, or call itself, that parent made.
func (t *Trace) findChild(parent, call int32) int32 {
	for t.Calls[call].Parent != parent && t.Calls[call].Parent != recording.NoCall {
		call = t.Calls[call].Parent
	}
	return call
}

// addReturnedElements adds the element that the return statement of a call stored or, failing that, read. lastStep is the call's last.
func (t *Trace) addReturnedElements(table *Table, lastStep int, add func(element int32)) {
	for step := lastStep; step >= max(lastStep-1, 0) && t.Steps[step].Call == t.Steps[lastStep].Call; step-- {
		if start, end := table.FindWrites(step); end == start+1 && t.source.getLine(t.GetLine(step)).mentions("return") {
			add(table.Writes[start].Element)
			return
		}
		if reads := table.ListReads(step); len(reads) > 0 {
			add(reads[len(reads)-1].Element)
			return
		}
	}
}

// propagate reports whether a line assigns one of the needed variables, and returns those that are needed before it.
func (l *sourceLine) propagate(needed []string) (before []string, assignsNeeded bool) {
	var settled []string
	for _, a := range l.assignments {
		if slices.Contains(needed, a.name) {
			if assignsNeeded = true; a.isTotal {
				settled = append(settled, a.name)
			}
		}
	}
	if !assignsNeeded {
		return needed, false
	}
	for _, name := range l.identifiers {
		if !slices.Contains(needed, name) {
			needed = append(needed, name)
		}
	}
	return slices.DeleteFunc(needed, func(name string) bool { return slices.Contains(settled, name) }), true
}
