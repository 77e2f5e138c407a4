package document

import (
	"cmp"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/history"
)

// Gesture is a drag, or the typing in one field: many changes that make one step to undo.
type Gesture struct {
	field string
	// AmountsTo is what it has done so far, if the history can store that as an operation.
	AmountsTo cells.Operation
}

// BeginDrag ends the last gesture, and begins another.
func (d *State) BeginDrag() *Gesture {
	d.Finish()
	d.gesture = &Gesture{}
	return d.gesture
}

// Continues reports whether a gesture is still under way. Any other edit ends it.
func (d *State) Continues(g *Gesture) bool { return g != nil && g == d.gesture }

// Dragging reports whether a drag is under way.
func (d *State) Dragging() bool { return d.gesture != nil && d.gesture.field == "" }

func (d *State) typing(field string) {
	if d.gesture == nil || d.gesture.field != field {
		d.Finish()
		d.gesture = &Gesture{field: field}
	}
}

// Finish ends the gesture under way, making it one step to undo.
func (d *State) Finish() {
	var via cells.Operation
	if d.gesture != nil {
		via, d.gesture = d.gesture.AmountsTo, nil
	}
	if d.GetLayerIndex() > 0 { // the history applies an operation to the first layer
		via = cells.Operation{}
	}
	d.history.Commit(d.Index, via)
}

// Abandon takes back the gesture under way.
func (d *State) Abandon() {
	d.gesture = nil
	d.alter(func() int {
		d.history.Rollback()
		return d.Index
	})
}

// set changes the puzzle within the current undo step.
func (d *State) set(p *model.Document, index int) {
	d.alter(func() int {
		d.history.Set(p)
		return index
	})
}

func (d *State) withBoard(b *model.Board) *model.Document {
	return d.Current().Splice(d.Index, d.Index+1, b)
}

// SetContent changes the layer in view, as part of a gesture.
func (d *State) SetContent(content cells.Content) {
	if content != d.GetLayerBoard().Content && !d.refusesBoardEdit() {
		d.set(d.withBoard(replaceLayer(d.Kind(), d.Board(), d.getLayer(), content)), d.Index)
	}
}

// TypeContent changes the board in view as part of some typing, which is one step to undo.
func (d *State) TypeContent(content cells.Content) {
	d.typing("cells")
	d.SetContent(content)
}

// Apply makes a changed board one step to undo.
func (d *State) Apply(b *model.Board) { d.ApplyDocument(d.withBoard(b), d.Index) }

// ApplyDocument makes a changed puzzle one step to undo, and shows one of its boards.
func (d *State) ApplyDocument(p *model.Document, index int) {
	if err := model.CheckBoardCount(len(p.Boards)); err != nil {
		d.Refuse(err)
		return
	}
	d.Finish()
	d.set(p, index)
	d.Finish()
}

// Edit is a change to the whole of the board in view.
type Edit struct {
	cells.Operation
	// Make, if set, gives the result, which the operation then only comes close to.
	Make func() (cells.Content, error)
	// Slow says that it takes long even on a small board.
	Slow bool
	// ChangeValues, if set, returns the edited board with the same edit made to its values.
	ChangeValues func(*model.Board) *model.Board
	// Then, if set, follows an edit that is made.
	Then func()
}

// Operate makes an operation one step to undo, or shows why it cannot be made.
func (d *State) Operate(operation cells.Operation) { d.Edit(Edit{Operation: operation}) }

// Edit is Operate with options.
func (d *State) Edit(edit Edit) {
	if d.refusesBoardEdit() {
		return
	}
	d.Finish()
	p, index, board := d.Current(), d.Index, d.Board()
	edit, layer := d.retarget(edit)
	if target, do := cmp.Or(layer.Content, board.Content), edit.Do; edit.Make == nil {
		edit.Make, edit.Exact = func() (cells.Content, error) { return do(target) }, true
	}
	if layer.Param != nil { // the history applies an operation to the first layer
		edit.Operation = cells.Operation{}
	}
	d.run.Edit(edit.Slow || board.Heavy() || board.Values.IsSlowToReshape(), func() func() {
		content, err := edit.Make()
		if err != nil {
			return func() { d.Refuse(err) }
		}
		var edited *model.Board
		if edit.Reshape != nil {
			edited = p.Problem.Kind.FinishReshape(board, content, *edit.Reshape)
		} else {
			edited = replaceLayer(p.Problem.Kind, board, layer, content)
		}
		if edit.ChangeValues != nil {
			edited = p.Problem.Kind.Conform(edit.ChangeValues(edited))
		}
		next := p.Splice(index, index+1, edited)
		change := history.Compare(p, next, index, edit.Operation)
		return func() {
			d.alter(func() int {
				d.history.Push(next, change)
				return index
			})
			if edit.Then != nil {
				edit.Then()
			}
		}
	})
}

// Undo takes back the last step.
func (d *State) Undo() { d.travel((*history.History).PlanUndo) }

// Redo makes the last step undone again.
func (d *State) Redo() { d.travel((*history.History).PlanRedo) }

func (d *State) travel(plan func(*history.History) (history.UndoStep, bool)) {
	d.Finish()
	trip, possible := plan(d.history)
	if !possible {
		return
	}
	if d.Notice == d.subtaskNotice { // it may be about the step that is undone
		d.Notice = nil
	}
	d.run.Edit(trip.GetFocus().Heavy(), func() func() {
		end := trip.ComputeResult()
		return func() { d.alter(func() int { return d.history.ApplyStep(trip, end) }) }
	})
}
