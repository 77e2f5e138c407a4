package stepper

import (
	"slices"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/geom"
	"boardlab/model/grid"
	"boardlab/model/i18n"
	"boardlab/model/scene"
)

// Annotations are what a caller adds to the steps.
type Annotations struct {
	// Result is the sentence of the last position, and Warning is appended to every sentence.
	Result, Warning string
	// Captions are the program's own, by step.
	Captions map[int]string
	// DrawsItself says that the program writes on the board, so that no array is shown unless one is chosen.
	DrawsItself bool
	// Decorate, if set, completes the scene of a step. isResult is set for the last position.
	Decorate func(step int, isResult bool, shown *scene.Scene)
	// Reference, if set, is another program's run on the same board.
	Reference *Trace
}

// View is a trace under a lesson's choices. Its positions are the end of the input, each step after that, and the result.
type View struct {
	*Trace
	Annotations
	// Stride is the lesson's, or else the one that suits the program.
	Stride model.Stride
	// Choices are the arrays in view, with the first on the board. One is always there, though it may be model.NoArray.
	Choices []model.ArrayChoice

	content cells.Content
	// panes has the board first, and then each array beside it.
	panes []pane
	// lists has the arrays in view that are shown as lists.
	lists []pane
	// primary is the array whose writes ByWrite stops at, and writeSteps lists those steps.
	primary    *pane
	writeSteps []int
	// bookmarks is keyed by step, and markedSteps lists those with a bookmark, a caption, a fault or a difference.
	bookmarks   map[int]model.Bookmark
	markedSteps []int
	comparison  *comparison
	showsCalls  bool
}

// pane is a grid of cells that shows an array.
type pane struct {
	// table is nil on a bare board.
	table     *Table
	alignment Alignment
	size      geom.Size
	isBoard   bool
}

// isList reports whether the pane is a map or a set that is listed, since its keys are too far apart to draw.
func (p pane) isList() bool { return p.size == geom.Size{} }

// getAlignment returns where the subscripts of some table fall on the pane.
func (p pane) getAlignment(table *Table) (alignment Alignment, isAligned bool) {
	if table == p.table {
		return p.alignment, true
	}
	if p.isBoard || p.table == nil {
		return table.Alignment, table.FitsBoard
	}
	alignment = table.Alignment
	alignment.Offset = alignment.Offset.Plus(p.alignment.Offset).Minus(p.table.Alignment.Offset)
	return alignment, table.FitsBoard == p.table.FitsBoard
}

// NewView returns the view of a lesson. It passes over an array or a bookmark that this run does not have.
func (t *Trace) NewView(config model.TraceConfig, annotations Annotations) *View {
	v := &View{Trace: t, Annotations: annotations, Stride: config.Stride, content: t.board.Content}
	choices, _ := model.ParseArrayChoices(config.Overlay) // it was checked when it was read
	v.createPanes(choices)
	if annotations.Reference != nil {
		v.comparison = v.compare(annotations.Reference)
	}
	if v.primary != nil {
		for _, index := range v.primary.table.computed {
			if step := int(v.primary.table.Writes[index].Step); step > t.start {
				v.writeSteps = append(v.writeSteps, step)
			}
		}
		v.writeSteps = slices.Compact(v.writeSteps)
	}
	bookmarks, _ := model.ParseBookmarks([]byte(config.Bookmarks))
	v.markSteps(bookmarks)
	if v.Stride == model.ByWrite && config.Overlay == "" && len(v.Captions) > 0 {
		v.Stride = model.ByBookmark
	} else if v.Stride == model.ByWrite && v.writeSteps == nil {
		v.Stride = model.ByLine
	}
	v.showsCalls = t.hasRecursion()
	return v
}

func (v *View) createPanes(choices []model.ArrayChoice) {
	choices = slices.DeleteFunc(choices, func(c model.ArrayChoice) bool { return c.Name != model.NoArray && v.FindTable(c.Name) == nil })
	if table := v.GetDefaultTable(); len(choices) == 0 && table != nil && !v.DrawsItself {
		choices = []model.ArrayChoice{{Name: table.Title}}
	}
	if len(choices) == 0 || !v.canCoverBoard(choices[0]) {
		choices = slices.Insert(choices, 0, model.ArrayChoice{Name: model.NoArray})
	}
	v.Choices, v.panes = choices[:1], []pane{{size: v.content.Dimensions(), isBoard: true}}
	if table := v.FindTable(choices[0].Name); choices[0].Name != model.NoArray && v.hasBoard() {
		v.panes[0].table, v.panes[0].alignment = table, table.Alignment
		if choice := choices[0]; choice.HasCorner {
			v.panes[0].alignment.IsTransposed, v.panes[0].alignment.Offset = choice.IsTransposed, geom.Cell{Row: choice.Corner[0], Col: choice.Corner[1]}
			if choice.IsTransposed {
				v.panes[0].alignment.Offset = geom.Cell{Row: choice.Corner[1], Col: choice.Corner[0]}
			}
		}
	} else if choices[0].Name != model.NoArray {
		v.panes[0] = newArrayPane(table)
		v.content = grid.New(v.panes[0].size)
	}
	for _, choice := range choices[1:] {
		if table := v.FindTable(choice.Name); choice.Name != model.NoArray && len(v.panes) < model.MaxArrayChoices {
			v.Choices, v.panes = append(v.Choices, choice), append(v.panes, newArrayPane(table))
		}
	}
	if i := slices.IndexFunc(v.panes, func(p pane) bool { return p.table != nil }); i >= 0 {
		v.primary = new(v.panes[i])
	}
	v.lists = slices.DeleteFunc(slices.Clone(v.panes[1:]), func(p pane) bool { return !p.isList() })
	v.panes = append(v.panes[:1], slices.DeleteFunc(v.panes[1:], pane.isList)...)
}

// canCoverBoard reports whether a choice can be first. Of a raw test, the first array stands in for the board.
func (v *View) canCoverBoard(choice model.ArrayChoice) bool {
	if choice.Name == model.NoArray {
		return true
	}
	table := v.FindTable(choice.Name)
	return v.board.IsRaw() && !newArrayPane(table).isList() || v.hasBoard() && (choice.HasCorner || table.FitsBoard)
}

func newArrayPane(table *Table) pane {
	alignment, size := table.getExtent()
	return pane{table: table, alignment: alignment, size: size}
}

// GetContent returns what the scenes have in place of the board.
func (v *View) GetContent() cells.Content { return v.content }

// GetBoardChoice returns the first of the Choices, with its alignment.
func (v *View) GetBoardChoice() model.ArrayChoice {
	choice, alignment := v.Choices[0], v.panes[0].alignment
	if v.panes[0].table != nil && v.panes[0].isBoard {
		choice.HasCorner, choice.IsTransposed, choice.Corner = true, alignment.IsTransposed, [2]int{alignment.Offset.Row, alignment.Offset.Col}
		if alignment.IsTransposed {
			choice.Corner = [2]int{alignment.Offset.Col, alignment.Offset.Row}
		}
	}
	return choice
}

func (t *Trace) hasRecursion() bool {
	for i, call := range t.Calls {
		if i > 0 && call.Parent >= 0 && t.Calls[call.Parent].Function == call.Function {
			return true
		}
	}
	return false
}

// markSteps finds the bookmarks' steps. A line that calls a function is bookmarked where it ends, which is where it writes.
func (v *View) markSteps(bookmarks []model.Bookmark) {
	v.bookmarks = map[int]model.Bookmark{}
	for _, bookmark := range bookmarks {
		if step, found := v.findExecution(bookmark.Line, bookmark.Count); found && step > v.start {
			v.bookmarks[step], v.markedSteps = bookmark, append(v.markedSteps, step)
		}
	}
	for step := range v.Captions {
		v.markedSteps = append(v.markedSteps, step)
		if step <= v.start { // its own steps begin while it reads
			v.Trace = v.withStart(step - 1)
		}
	}
	if v.Fault != nil {
		v.markedSteps = append(v.markedSteps, v.Fault.Step)
	}
	if v.comparison != nil && v.comparison.step > v.start {
		v.markedSteps = append(v.markedSteps, v.comparison.step)
	}
	slices.Sort(v.markedSteps)
	v.markedSteps = slices.Compact(v.markedSteps)
}

func (t *Trace) withStart(start int) *Trace {
	changed := *t
	changed.start = start
	return &changed
}

// Len returns the number of positions.
func (v *View) Len() int { return v.getLastStep() - v.start + 2 }

// GetStep returns the step whose effect a position shows.
func (v *View) GetStep(position int) int { return min(v.start+position, v.getLastStep()) }

// GetPosition is the inverse of GetStep. The steps that read the input are all at position 0.
func (v *View) GetPosition(step int) int { return max(step-v.start, 0) }

// Sequence returns every position.
func (v *View) Sequence() scene.Sequence {
	return scene.Sequence{Len: v.Len(), GetMessage: func(i int) string { return v.GetScene(i).Message }, Scene: v.GetScene}
}

// ListStops returns the positions that the stride stops at, with each question before its answer.
func (v *View) ListStops() scene.Sequence {
	type stop struct {
		position   int
		isQuestion bool
	}
	var stops []stop
	for position := 0; position < v.Len(); position = v.FindStop(v.Stride, position, 1) {
		if v.IsQuestion(position) {
			stops = append(stops, stop{position: position, isQuestion: true})
		}
		stops = append(stops, stop{position: position})
	}
	getScene := func(i int) scene.Scene {
		if stops[i].isQuestion {
			question, _ := v.GetQuestion(stops[i].position)
			return question
		}
		return v.GetScene(stops[i].position)
	}
	return scene.Sequence{Len: len(stops), GetMessage: func(i int) string { return getScene(i).Message }, Scene: getScene}
}

// describeStart returns the sentence of position 0.
func (v *View) describeStart() string {
	if v.start < 0 || len(v.Captions) > 0 {
		return i18n.T("The program starts.")
	}
	return i18n.T("The input has been read.")
}
