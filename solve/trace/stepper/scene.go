package stepper

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"boardlab/model"
	"boardlab/model/geom"
	"boardlab/model/i18n"
	"boardlab/model/scene"
	"boardlab/solve/trace/arrays"
	"boardlab/solve/trace/recording"
)

// GetScene returns the scene of a position.
func (v *View) GetScene(position int) scene.Scene {
	v.memoryMutex.Lock()
	defer v.memoryMutex.Unlock()
	step, isResult := v.GetStep(position), position == v.Len()-1
	isStep := position > 0 && !isResult
	previous := v.seek(v.GetStep(max(v.findPreviousStop(position), 0))).listScalars()
	s := v.seek(step)
	shown := scene.Scene{Content: v.content, CodeLine: v.GetLine(step)}
	if isResult && v.isComplete() {
		shown.CodeLine = 0
	}
	for i, p := range v.panes {
		array := v.showPane(s, p, isStep)
		if i == 0 {
			shown.Title, shown.RulerOffset, shown.Marks, shown.LazyMarks = array.Title, array.RulerOffset, array.Marks, array.LazyMarks
		} else {
			shown.Arrays = append(shown.Arrays, array)
		}
	}
	for _, p := range v.lists {
		shown.Lists = append(shown.Lists, p.table.showEntries(step))
	}
	if v.panes[0].isBoard && v.panes[0].table != nil && len(v.layers) > 1 {
		layer := v.layers[v.findBoardLayer(v.panes[0], step)]
		shown.Content, shown.Title = layer.Content, shown.Title+" · "+layer.Name
	}
	if v.comparison != nil {
		v.comparison.addTo(&shown, step)
	}
	if len(v.queues) > 0 && !v.DrawsItself {
		list, marks := s.showQueue(v.panes[0])
		shown.Lists, shown.Marks = append(shown.Lists, list), append(shown.Marks, marks...)
	}
	if v.showsCalls && !v.DrawsItself {
		shown.Lists = append(shown.Lists, s.showCalls())
	}
	shown.Counters = s.showScalars(previous, isStep)
	switch {
	case isResult:
		shown.Message = v.Result
	case position == 0:
		shown.Message = v.describeStart()
	default:
		shown.Message = v.describeStep(s, shown.Counters)
	}
	shown.Message = strings.TrimSpace(shown.Message + " " + v.Warning)
	if v.Decorate != nil {
		v.Decorate(step, isResult, &shown)
	}
	return shown
}

// findPreviousStop returns the position with which the variables are compared.
func (v *View) findPreviousStop(position int) int {
	if _, isWrite := slices.BinarySearch(v.writeSteps, v.GetStep(position)); isWrite && v.Stride == model.ByWrite {
		return v.FindStop(model.ByWrite, position, -1)
	}
	return position - 1
}

// findLayer returns the layer of a three-dimensional array that was last written.
func (p pane) findLayer(step int) int32 {
	computed := p.table.computed
	if p.table.Rank < arrays.MaxRank || len(computed) == 0 {
		return 0
	}
	count := sort.Search(len(computed), func(i int) bool { return int(p.table.Writes[computed[i]].Step) > step })
	return p.alignment.getLayer(p.table.Indices[p.table.Writes[computed[max(count-1, 0)]].Element])
}

func (p pane) getTitle(layer int32) string {
	switch {
	case p.table.Rank < arrays.MaxRank:
		return p.table.Title
	case p.alignment.layerAxis == firstAxis:
		return fmt.Sprintf("%s[%d]", p.table.Title, layer)
	}
	return fmt.Sprintf("%s[·][·][%d]", p.table.Title, layer)
}

// newElement returns an element without a shade.
func newElement(cell geom.Cell, role scene.ColorRole, label string) scene.Mark {
	return scene.Mark{Shape: scene.Element, Role: role, From: cell, To: cell, Label: label, Piece: -1}
}

// getMark returns the mark of an element after a write. The board already shows what its copy has read.
func (p pane) getMark(write int, cell geom.Cell) (mark scene.Mark, isShown bool) {
	table := p.table
	value := table.Writes[write].Value
	if table.isBlank(write) || p.isBoard && table.isBoardCopy && value == table.GetValue(table.Indices[table.Writes[write].Element], table.inputEnd) {
		return mark, false
	}
	mark = newElement(cell, scene.Plain, table.FormatValue(value))
	if p.isBoard && !table.isBoardCopy && mark.Label == "." { // a picture's empty cell
		return mark, false
	}
	if share := (value.Float() - table.lowest) / (table.highest - table.lowest); table.roles[write] == computedRole {
		mark.Piece = scene.MaxShade / 2
		if !math.IsNaN(share) {
			mark.Piece = int(scene.MaxShade * min(max(share, 0), 1))
		}
	}
	return mark, true
}

// showArray returns a pane's elements after a step.
func (p pane) showArray(step int) scene.Array {
	if p.table == nil {
		return scene.Array{Size: p.size}
	}
	layer := p.findLayer(step)
	array := scene.Array{Title: p.getTitle(layer), Size: p.size, RulerOffset: p.alignment.Offset.Minus(geom.TopLeft)}
	array.LazyMarks = func(visible geom.Area, yield func(scene.Mark) bool) {
		whole := p.size.Area()
		for cell := range geom.Span(whole.Clamp(visible.Min), whole.Clamp(visible.Max)).Cells() {
			element, found := p.table.FindElement(p.alignment.getIndex(cell, layer))
			if !found {
				continue
			}
			if write := p.table.FindLastWrite(element, step); write >= 0 {
				if mark, isShown := p.getMark(write, cell); isShown && !yield(mark) {
					return
				}
			}
		}
	}
	return array
}

func (v *View) showPane(s state, p pane, isStep bool) scene.Array {
	const maxFocusCount = 64
	array := p.showArray(s.step)
	if !isStep {
		return array
	}
	if !v.DrawsItself && (p.isBoard && !v.board.IsRaw() || v.primary != nil && p.table == v.primary.table) {
		array.Marks = slices.Concat(s.listRecursionPath(p), s.listCursors(p))
	}
	if p.table == nil {
		return array
	}
	start, end := p.table.FindWrites(s.step)
	if reads := p.table.ListReads(s.step); start == end && len(reads) > 1 && len(reads) <= maxFocusCount { // a single read has a cursor
		for _, read := range reads {
			if cell := p.alignment.getCell(p.table.Indices[read.Element]); p.size.Has(cell) {
				array.Marks = append(array.Marks, scene.MarkAt(scene.Frame, scene.Focus, cell))
			}
		}
	}
	for write := start; write < end && end-start <= maxFocusCount; write++ {
		cell := p.alignment.getCell(p.table.Indices[p.table.Writes[write].Element])
		if !p.size.Has(cell) || p.table.roles[write] == initialRole && end-start > 1 {
			continue
		}
		array.Marks = append(array.Marks, newElement(cell, scene.Focus, p.table.formatWrite(write)))
		if end-start > 1 {
			continue
		}
		for _, element := range v.findDependencies(p.table, write) {
			if from := p.alignment.getCell(p.table.Indices[element]); p.size.Has(from) && from != cell {
				array.Marks = append(array.Marks, scene.Mark{Shape: scene.Source, Role: scene.Focus, From: from, To: cell})
			}
		}
	}
	return array
}

// formatWrite returns the value that a write gives, even if it is one that is drawn blank.
func (table *Table) formatWrite(index int) string {
	switch write := table.Writes[index]; {
	case write.Origin == arrays.Uninitialised:
		return "?"
	case write.Value.Kind == recording.Unset:
		return "–"
	default:
		return table.FormatValue(write.Value)
	}
}

// showEntries returns the entries of a map or a set after a step, those that were written last at the end.
func (table *Table) showEntries(step int) scene.List {
	const maxItemCount, maxWriteCount = 24, 2000
	list, isSeen := scene.List{Name: table.Title}, map[int32]bool{}
	start, end := table.FindWrites(step)
	for i := end - 1; i >= 0 && !list.MoreBefore; i-- {
		write := table.Writes[i]
		list.MoreBefore = len(list.Items) == maxItemCount || end-i > maxWriteCount
		if !list.MoreBefore && !isSeen[write.Element] && write.Value.Kind != recording.Unset {
			item := scene.Item{Text: strings.TrimPrefix(table.formatElement(table.Indices[write.Element]), table.Variable.Name) + " = " + table.formatWrite(i)}
			if i >= start {
				item.Role = scene.Focus
			}
			list.Items = append(list.Items, item)
		}
		isSeen[write.Element] = true
	}
	slices.Reverse(list.Items)
	list.Centre = max(len(list.Items)-1, 0)
	return list
}

func (s state) showCalls() scene.List {
	const maxItemCount = 24
	calls := s.listCalls(maxItemCount + 1)
	list := scene.List{Name: i18n.T("call stack"), MoreBefore: len(calls) > maxItemCount}
	for _, call := range slices.Backward(calls[:min(len(calls), maxItemCount)]) {
		list.Items = append(list.Items, scene.Item{Text: s.formatCall(call)})
	}
	if list.Centre = max(len(list.Items)-1, 0); len(list.Items) > 0 {
		list.Items[list.Centre].Role = scene.Focus
	}
	return list
}

// showScalars returns the variables that change, highlighting those that differ from previous. Where there are too many, it keeps
// the ones that the latest lines mention.
func (s state) showScalars(previous []scalar, isStep bool) []scene.Counter {
	const maxCount, lookBackSteps = 7, 40
	type ranked struct {
		scene.Counter
		order, age int
	}
	var candidates []ranked
	for i, v := range s.listScalars() {
		counter := ranked{Counter: scene.Counter{Name: v.name, Text: v.text}, order: i}
		if isStep && !slices.Contains(previous, v) && (v.call == recording.NoCall || s.isWritten(v) || s.isChanged(v, previous)) {
			counter.Role = scene.Focus
		} else if s.isConstant[v.variable] {
			continue
		}
		for counter.age < lookBackSteps && !s.source.getLine(s.GetLine(s.step-counter.age)).mentions(v.name) {
			counter.age++
		}
		if counter.age < lookBackSteps || v.call == recording.NoCall && s.isAssigned(v.name) {
			candidates = append(candidates, counter)
		}
	}
	slices.SortStableFunc(candidates, func(a, b ranked) int { return cmp.Compare(a.age, b.age) })
	candidates = candidates[:min(len(candidates), maxCount)]
	slices.SortFunc(candidates, func(a, b ranked) int { return cmp.Compare(a.order, b.order) })
	counters := make([]scene.Counter, len(candidates))
	for i, c := range candidates {
		counters[i] = c.Counter
	}
	return counters
}

// isWritten reports whether a local variable that was out of scope before has just been given its value.
func (s state) isWritten(v scalar) bool { return s.source.getLine(s.GetLine(s.step)).mentions(v.name) }

func (s state) isChanged(v scalar, previous []scalar) bool {
	return slices.ContainsFunc(previous, func(old scalar) bool { return old.slot == v.slot })
}

// isAssigned reports whether a global variable is a result: something that a line outside any loop header changes.
func (s state) isAssigned(name string) bool {
	return slices.ContainsFunc(s.source, func(line sourceLine) bool {
		isAccumulated := strings.Contains(line.code, name+"++") || strings.Contains(line.code, "++"+name) ||
			slices.Contains(line.assignments, assignment{name: name})
		return isAccumulated && line.mentions(name) && !line.mentions("for") && !line.readsInput
	})
}

// describeStep returns the teacher's caption or the program's, or else says what the step did.
func (v *View) describeStep(s state, counters []scene.Counter) string {
	step := s.step
	switch bookmark := v.bookmarks[step]; {
	case v.Fault != nil && v.Fault.Step == step:
		return v.DescribeFault()
	case v.comparison != nil && v.comparison.step == step:
		return v.comparison.message
	case bookmark.Caption != "" && !bookmark.IsQuestion:
		return bookmark.Caption
	case v.Captions[step] != "":
		return v.Captions[step]
	}
	var effects []string
	for _, p := range slices.Concat(v.panes, v.lists) {
		if p.table != nil {
			effects = append(effects, v.describeWrites(p.table, step)...)
		}
	}
	call := v.Steps[step].Call
	if effects == nil && step == int(v.frames[call].firstStep) {
		return i18n.T("Line %d: %s is called.", v.GetLine(step), s.formatCall(call))
	}
	for _, counter := range counters {
		if _, isWrite := slices.BinarySearch(v.writeSteps, step); counter.Role == scene.Focus && !isWrite {
			effects = append(effects, counter.Name+" = "+counter.Text)
		}
	}
	if effects == nil {
		return i18n.T("Line %d.", v.GetLine(step))
	}
	return i18n.T("Line %d: %s.", v.GetLine(step), i18n.List(slices.Compact(effects)))
}

func (t *Trace) describeWrites(table *Table, step int) (effects []string) {
	const maxWriteCount, maxSourceCount = 2, 4
	start, end := table.FindWrites(step)
	if end-start > maxWriteCount {
		return []string{i18n.T("%d elements of %s are set", end-start, table.Title)}
	}
	for write := start; write < end; write++ {
		effect := table.formatElement(table.Indices[table.Writes[write].Element]) + " = " + table.formatWrite(write)
		var sources []string
		for _, element := range t.findDependencies(table, write) {
			sources = append(sources, table.formatElement(table.Indices[element]))
		}
		if end-start == 1 && len(sources) > 0 && len(sources) <= maxSourceCount {
			effect = i18n.T("%s, from %s", effect, i18n.List(sources))
		}
		effects = append(effects, effect)
	}
	return effects
}

// GetCells returns the first array in view after a step, cell by cell. An element that does not exist is nil.
func (v *View) GetCells(step int) (title string, rows [][]*int64) {
	if v.primary == nil {
		return "", nil
	}
	p := *v.primary
	if p.table.FitsBoard && !p.isBoard {
		p.alignment, p.size = p.table.Alignment, v.board.Dimensions()
	}
	layer := p.findLayer(step)
	rows = make([][]*int64, p.size.Rows)
	for cell := range p.size.Area().Cells() {
		var number *int64
		if value := p.table.GetValue(p.alignment.getIndex(cell, layer), step); value.Kind == recording.Real && math.Abs(value.Float()) < math.MaxInt64 {
			number = new(int64(value.Float()))
		} else if value.Kind != recording.Unset && value.Kind != recording.Opaque && value.Kind != recording.Real {
			number = &value.Bits
		}
		rows[cell.Row-1] = append(rows[cell.Row-1], number)
	}
	return p.table.Title, rows
}
